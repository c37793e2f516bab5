// Command retrieval measures how much of a data set's gold evidence Ramify finds, with
// one query and with whole research runs. It works on the cluster of $KUBECONFIG.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/config"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/evidence"
	"ramify.dev/ramify/internal/protocol"
	"ramify.dev/ramify/internal/source"
	"ramify.dev/ramify/internal/view"
)

const (
	namespace = "default"
	depth     = 10
)

// task is one line of a tasks file. It has a question, or a claim and its label.
type task struct {
	Question   string      `json:"question"`
	Claim      string      `json:"claim"`
	Label      string      `json:"label"`
	Supporting []source.ID `json:"supporting"`
}

// recall is the share of the gold documents among the first of found, in percent.
func (t task) recall(found []source.ID) float64 {
	found = found[:min(len(found), depth)]
	missed := slices.DeleteFunc(slices.Clone(t.Supporting), func(id source.ID) bool { return slices.Contains(found, id) })
	return 100 - 100*float64(len(missed))/float64(len(t.Supporting))
}

type bench struct {
	corpus, playbook string
	reader           *view.Reader
	objects          client.Client
}

func main() {
	var b bench
	flag.StringVar(&b.corpus, "corpus", "", "The Corpus that holds the data set's documents.")
	flag.StringVar(&b.playbook, "playbook", "", "If set, each task is also a run of this Playbook. A run that exists is reused.")
	count := flag.Int("first", 1000, "How many of the tasks that have gold documents to take.")
	flag.Parse()
	if err := b.run(context.Background(), json.NewDecoder(os.Stdin), *count); err != nil {
		fmt.Fprintln(os.Stderr, "retrieval:", err)
		os.Exit(1)
	}
}

func (b *bench) connect() error {
	scheme := runtime.NewScheme()
	cluster, err := config.GetConfig()
	if err := errors.Join(err, v1alpha1.AddToScheme(scheme)); err != nil {
		return err
	}
	if b.objects, err = client.New(cluster, client.Options{Scheme: scheme}); err != nil {
		return err
	}
	b.reader, err = view.NewReader(cluster, namespace)
	return err
}

func (b *bench) run(ctx context.Context, tasks *json.Decoder, count int) error {
	if err := b.connect(); err != nil {
		return err
	}
	var searched, researched float64
	done := 0
	for done < count {
		var next task
		if err := tasks.Decode(&next); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		if len(next.Supporting) == 0 {
			continue
		}
		done++
		byQuery, err := b.search(ctx, next)
		if searched += byQuery; err == nil && b.playbook != "" {
			var byRun float64
			byRun, err = b.research(ctx, fmt.Sprintf("%s-%s-%d", b.corpus, b.playbook, done), next)
			researched += byRun
		}
		if err != nil {
			return err
		}
	}
	fmt.Printf("%d tasks. Recall at %d with one query: %.1f\n", done, depth, searched/float64(done))
	if b.playbook != "" {
		fmt.Printf("Recall among the %d best pieces of evidence: %.1f\n", depth, researched/float64(done))
	}
	return nil
}

func (b *bench) search(ctx context.Context, t task) (float64, error) {
	hits, err := b.reader.SearchCorpus(ctx, b.corpus, protocol.CorpusSearch{Query: t.Question + t.Claim, Limit: depth})
	var found []source.ID
	for _, hit := range hits {
		found = append(found, hit.ID)
	}
	return t.recall(found), err
}

func (b *bench) research(ctx context.Context, name string, t task) (float64, error) {
	intent := &v1alpha1.RootIntent{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name}, Spec: v1alpha1.RootIntentSpec{
		Playbook: v1alpha1.ObjectName(b.playbook), Brief: v1alpha1.Brief{Goal: t.Question, Sources: []v1alpha1.Source{{Corpus: v1alpha1.ObjectName(b.corpus)}}},
	}}
	if t.Claim != "" {
		intent.Spec.Goal = "Check this claim: " + t.Claim
	}
	err := client.IgnoreAlreadyExists(b.objects.Create(ctx, intent))
	for ; err == nil && !intent.Status.Phase.Final(); time.Sleep(200 * time.Millisecond) {
		err = b.objects.Get(ctx, client.ObjectKeyFromObject(intent), intent)
	}
	if err != nil {
		return 0, err
	}
	result, err := b.reader.Result(ctx, name, "", false)
	if err != nil || result.Blackboard == nil {
		fmt.Printf("%s\t%s\tno report: %v\n", name, intent.Status.Phase, err)
		return 0, nil
	}
	board := result.Blackboard
	var found []source.ID
	for _, quote := range board.Evidence {
		found = append(found, quote.Source.ID)
	}
	var verdict evidence.Status
	if i := slices.IndexFunc(board.Claims, func(claim evidence.Claim) bool { return claim.ID == board.Memory.Hypothesis }); i >= 0 {
		verdict = board.Claims[i].Status
	}
	fmt.Printf("%s\t%s\trecall %.0f\t%d tokens\t%s\t%d quotes\t%d cited\t%d removed\t%s %s\n",
		name, result.Phase, t.recall(found), result.Spent.Tokens, board.Memory.Stop, len(found), len(result.Citations), len(result.Removed), t.Label, verdict)
	return t.recall(found), nil
}
