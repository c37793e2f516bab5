package test

import (
	"encoding/json"
	"strings"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/budget"
	"ramify.dev/ramify/internal/eventlog"
	"ramify.dev/ramify/internal/kernel"
	"ramify.dev/ramify/internal/playbook"
)

const maxNodeBytes = 32 << 10

// audit checks what must hold of every run that has ended.
func (w *world) audit(intent *v1alpha1.RootIntent) {
	w.Helper()
	mandate, spent := playbook.NewCharter(intent, playbook.Setting{}, playbook.Means{}).Mandate, intent.Status.Spent
	if used := spent.Tokens - spent.OverrunTokens; used > mandate.Grant.Tokens || spent.Nodes > mandate.Grant.Nodes {
		w.Errorf("the run spent %+v of %+v", *spent, mandate.Grant)
	}
	if cost := budget.Micros(v1alpha1.Money(spent.Cost)); cost > mandate.Grant.CostMicros {
		w.Errorf("the run cost %s, over its cap of %s", spent.Cost, intent.Spec.Budget.Cost)
	}
	var nodes v1alpha1.WorkNodeList
	w.list(&nodes)
	for i := range nodes.Items {
		if node := &nodes.Items[i]; node.Spec.Run == intent.Run() && node.DeletionTimestamp == nil {
			w.auditNode(intent, node, mandate.Limits)
		}
	}
	if report, stderr, code := w.ramify("verify", intentName); code != 0 && spent.OverrunTokens == 0 {
		w.Errorf("the run does not verify: %s%s", report, stderr)
	}
}

func (w *world) auditNode(intent *v1alpha1.RootIntent, node *v1alpha1.WorkNode, limits v1alpha1.Limits) {
	w.Helper()
	path, status, books := node.Spec.Path, node.Status, node.Status.Balance
	if path.Depth() > limits.MaxDepth || status.Revisions > limits.MaxRevisions || status.Stalls > limits.MaxStalls ||
		status.Planned > limits.MaxChildren {
		w.Errorf("%s is past a limit: %d revisions, %d stalls, %d children", path, status.Revisions, status.Stalls, status.Planned)
	}
	if status.Return == nil || status.Attempt != nil || books != (v1alpha1.Balance{Granted: books.Spent, Spent: books.Spent}) {
		w.Errorf("%s is %s, and still holds something: %+v", path, status.Phase, books)
	}
	owner := intent.Name
	if path != v1alpha1.RootPath {
		owner = string(intent.Run().NodeName(path.Parent()))
	}
	if got := metav1.GetControllerOf(node); got == nil || got.Name != owner {
		w.Errorf("%s is owned by %v, want %s", path, got, owner)
	}
	if stored, err := json.Marshal(node); err != nil || len(stored) > maxNodeBytes {
		w.Errorf("%s takes %d bytes (%v)", path, len(stored), err)
	}

	var replayed kernel.Status
	w.eventually("the last commit is marked", func() bool {
		var err error
		replayed, err = w.log(path).Replay(w.Context())
		w.must(err)
		return replayed.Log.Sequence >= status.Log.Sequence
	})
	if diff := cmp.Diff(status, replayed, cmpopts.EquateEmpty()); diff != "" {
		w.Errorf("the replay of %s differs (-status +replay):\n%s", path, diff)
	}
}

// expectExactBill checks the run's books against the model server's own count.
func (w *world) expectExactBill(intent *v1alpha1.RootIntent) {
	w.Helper()
	if spent, counted := intent.Status.Spent, int64(w.model.Usage().TotalTokens); spent.Tokens != counted || spent.EstimatedTokens != 0 {
		w.Errorf("spent = %+v, and the model server counted %d tokens", *spent, counted)
	}
}

func (w *world) expectNoCallRepeated() {
	w.Helper()
	seen := map[string]bool{}
	for _, call := range w.model.Billed() {
		if seen[call.Prompt] {
			w.Errorf("node %s paid twice for its %q call", call.Node, call.Step)
		}
		seen[call.Prompt] = true
	}
}

func (w *world) log(path v1alpha1.NodePath) eventlog.Log {
	return eventlog.Log{Run: store.Run(w.namespace, w.intent().Status.RunID), Node: path}
}

// happening is an event with when and where it was committed.
type happening struct {
	at    time.Time
	node  v1alpha1.NodePath
	event kernel.Event
}

func (w *world) history(path v1alpha1.NodePath) (history []happening) {
	w.Helper()
	commits, err := w.log(path).Read(w.Context(), w.node(path).Status.Log)
	w.must(err)
	for _, commit := range commits {
		for _, event := range commit.Events {
			history = append(history, happening{at: commit.At, node: path, event: event})
		}
	}
	return history
}

func eventsOf[E kernel.Event](history []happening) (events []E) {
	for _, happened := range history {
		if event, ok := happened.event.(E); ok {
			events = append(events, event)
		}
	}
	return events
}

func (w *world) phases(path v1alpha1.NodePath) string {
	w.Helper()
	var phases []string
	for _, moved := range eventsOf[kernel.Moved](w.history(path)) {
		phases = append(phases, string(moved.To))
	}
	return strings.Join(phases, " ")
}
