package view

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/budget"
	"ramify.dev/ramify/internal/eventlog"
	"ramify.dev/ramify/internal/kernel"
	"ramify.dev/ramify/internal/playbook"
)

// Verification is what replaying a run found.
type Verification struct {
	Name    string `json:"name"`
	Nodes   int32  `json:"nodes"`
	Commits int32  `json:"commits"`
	// Faults is empty if everything holds.
	Faults []string `json:"faults"`
}

// audit is a run's objects and logs, side by side.
type audit struct {
	logs     map[v1alpha1.NodePath][]eventlog.Commit
	attempts map[v1alpha1.ObjectName]*v1alpha1.NodeAttempt
}

// Verify replays every event log of an intent's run, here and not in the
// operator, and checks its hashes, each node's state, and that no budget has
// been made or lost. The run may still be going.
func (r *Reader) Verify(ctx context.Context, name string) (Verification, error) {
	result := Verification{Name: name, Faults: []string{}}
	intent, err := r.intent(ctx, name)
	if err != nil {
		return result, err
	}
	// Each of these is read after what it has to account for, so none can be behind.
	var nodes v1alpha1.WorkNodeList
	var attempts v1alpha1.NodeAttemptList
	if err := r.listRun(ctx, intent, &nodes); err != nil {
		return result, err
	}
	history, err := r.history(ctx, intent, true)
	if err := cmp.Or(err, r.listRun(ctx, intent, &attempts)); err != nil {
		return result, err
	}

	fault := func(path v1alpha1.NodePath, err error) {
		if err != nil {
			result.Faults = append(result.Faults, fmt.Sprintf("node %s: %v", path, err))
		}
	}
	run := audit{logs: map[v1alpha1.NodePath][]eventlog.Commit{}, attempts: map[v1alpha1.ObjectName]*v1alpha1.NodeAttempt{}}
	for i := range attempts.Items {
		run.attempts[v1alpha1.ObjectName(attempts.Items[i].Name)] = &attempts.Items[i]
	}
	for _, node := range history.Nodes {
		commits, err := decode(node)
		if fault(node.Path, err); err == nil {
			run.logs[node.Path] = commits
		}
	}
	for i := range nodes.Items {
		node := &nodes.Items[i]
		result.Nodes, result.Commits = result.Nodes+1, result.Commits+node.Status.Log.Sequence
		if commits := run.logs[node.Spec.Path]; commits != nil {
			fault(node.Spec.Path, run.checkNode(node, commits[:min(len(commits), int(node.Status.Log.Sequence))]))
		}
		if node.Spec.Path == v1alpha1.RootPath {
			fault(node.Spec.Path, checkBill(intent, node))
		}
	}
	return result, nil
}

func (a audit) checkNode(node *v1alpha1.WorkNode, commits []eventlog.Commit) error {
	replayed, err := eventlog.Fold(commits)
	if err != nil {
		return err
	}
	if len(commits) > 0 && !equality.Semantic.DeepEqual(replayed, node.Status) {
		return errors.New("its status is not what its log replays to")
	}
	var attempt int32
	for _, commit := range commits {
		for _, event := range commit.Events {
			switch event := event.(type) {
			case kernel.AttemptStarted:
				attempt = event.Number
			case kernel.AttemptSettled:
				err = checkAttempt(a.attempts[node.Spec.Run.AttemptName(node.Spec.Path, attempt)], event)
			case kernel.ChildReturned:
				err = a.checkReturn(event.Envelope)
			}
			if err != nil {
				return fmt.Errorf("commit %d: %w", commit.Sequence, err)
			}
		}
	}
	return nil
}

// checkAttempt holds a settlement against the attempt's own calls, if it is still there.
func checkAttempt(attempt *v1alpha1.NodeAttempt, settled kernel.AttemptSettled) error {
	if attempt == nil {
		return nil
	}
	var charged v1alpha1.Resources
	for _, call := range attempt.Status.Calls {
		charged = budget.Add(charged, call.Charged)
	}
	switch {
	case charged != settled.Spent:
		return fmt.Errorf("attempt %d was settled at %+v, and its calls come to %+v", attempt.Spec.Number, settled.Spent, charged)
	case !budget.Covers(attempt.Spec.Lease, charged) && !slices.ContainsFunc(attempt.Status.Calls, isOverrun):
		return fmt.Errorf("attempt %d spent %+v of a lease of %+v", attempt.Spec.Number, charged, attempt.Spec.Lease)
	}
	return nil
}

func isOverrun(call v1alpha1.Call) bool { return !budget.Covers(call.Reserved, call.Charged) }

// checkReturn finds what a parent received in the child's own log, if it is still there.
func (a audit) checkReturn(received v1alpha1.ReturnEnvelope) error {
	commits, trace := a.logs[received.Node], int(received.Trace)
	if commits == nil {
		return nil
	}
	if trace >= 1 && trace <= len(commits) && slices.ContainsFunc(commits[trace-1].Events, func(event kernel.Event) bool {
		sent, ok := event.(kernel.Returned)
		return ok && equality.Semantic.DeepEqual(sent.Envelope, received)
	}) {
		return nil
	}
	return fmt.Errorf("commit %d of %s does not hold the return that was received from it", trace, received.Node)
}

// checkBill holds a finished run's bill against the root's books and the budget.
func checkBill(intent *v1alpha1.RootIntent, root *v1alpha1.WorkNode) error {
	if !summarize(intent).Phase.Final() {
		return nil
	}
	bill, books := intent.Status.Spent, root.Status.Balance.Spent
	if bill.Tokens != books.Tokens || bill.Cost != budget.FormatMoney(books.CostMicros) || bill.Nodes != books.Nodes {
		return fmt.Errorf("the intent's bill is %+v, and the root's books say %+v", *bill, books)
	}
	if granted := playbook.Grant(intent.Spec.Budget); !budget.Covers(granted, books) {
		return fmt.Errorf("the run has spent %+v, more than the intent's budget now is; a provider overran by %d tokens", books, bill.OverrunTokens)
	}
	return nil
}
