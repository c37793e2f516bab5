package kernel_test

import (
	"encoding/json"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/budget"
	"ramify.dev/ramify/internal/kernel"
)

// A WorkNode may take 32 KiB, of which the API server's metadata takes up to 4.
const maxSpecAndStatusBytes = 28 << 10

// tally counts what the simulations have reached, so that a quiet simulator cannot pass.
type tally map[string]int

const largestNode = "largest node, in bytes"

// auditor checks the architecture's invariants after every write, from what it has
// seen happen and not from the kernel's own books. It panics at the first breach.
type auditor struct {
	*world
	seen       tally
	atDefaults bool
	mostTokens int64
	// drafts records the attempt that really wrote each text.
	drafts map[v1alpha1.Digest]*attempt
	// offers records the parent's contract that each child's contract was really written under.
	offers   map[v1alpha1.Digest]v1alpha1.Digest
	approved map[v1alpha1.Question]bool
	plans    map[path]v1alpha1.Question
	gated    bool
	// refuted records each item that its owner has ruled against.
	refuted map[v1alpha1.Ref]bool
}

func newAuditor(w *world, seen tally, atDefaults bool) *auditor {
	a := &auditor{
		world: w, seen: seen, atDefaults: atDefaults, mostTokens: w.mandate.Grant.Tokens, gated: w.mandate.WaitsAt(v1alpha1.GateFinal),
		drafts: map[v1alpha1.Digest]*attempt{}, approved: map[v1alpha1.Question]bool{}, plans: map[path]v1alpha1.Question{},
		refuted: map[v1alpha1.Ref]bool{},
		offers:  map[v1alpha1.Digest]v1alpha1.Digest{},
	}
	w.committed, w.patched = a.onCommit, a.onPatch
	return a
}

func require(holds bool, invariant string, node path) {
	if !holds {
		panic(fmt.Sprintf("%s (node %s)", invariant, node))
	}
}

func (a *auditor) onProposal(from *attempt) {
	if draft := from.proposal.Draft; draft != nil {
		a.drafts[draft.Digest] = from
	}
	if patch := from.proposal.Patch; patch != nil {
		for _, child := range patch.Children {
			a.offers[child.Contract.Digest] = from.spec.Contract.Digest
		}
	}
}

func (a *auditor) onAnswer(approval v1alpha1.ApprovalSpec) {
	a.approved[approval.Question] = a.approved[approval.Question] || approval.Verdict == v1alpha1.Approved
}

// onCharge follows a call's lease up to the root.
func (a *auditor) onCharge(by *attempt) {
	at := by.spec.Node
	if a.nodes[at].deleted {
		return
	}
	live := a.nodes[at].status.Attempt
	require(live != nil && live.Number == by.spec.Number, "escrow: a call is charged to a lease that has been taken back", at)
	for ; at != v1alpha1.RootPath; at = at.Parent() {
		books, record := a.nodes[at].status.Balance, childOf(a.nodes[at.Parent()].status, at)
		require(record.State == v1alpha1.ChildWorking && budget.Covers(record.Grant, budget.Add(books.Spent, books.Leased)),
			"escrow: a node spends what its parent has not leased to it", at)
	}
}

func childOf(parent *kernel.Status, at path) v1alpha1.Child {
	if i := slices.IndexFunc(parent.Children, func(c v1alpha1.Child) bool { return c.Path == at }); i >= 0 {
		return parent.Children[i]
	}
	return v1alpha1.Child{}
}

func (a *auditor) onPatch(node *object, next v1alpha1.WorkNodeSpec) {
	was := node.spec.Directive
	require(node.deleted || next.Directive.Number == was.Number || next.Directive.Kind == v1alpha1.Recall || node.status.Directive == was.Number,
		"ownership: a directive replaces one that was not acknowledged", next.Path)
	require(next.Path.Depth() <= next.Limits.MaxDepth && int64(len(a.paths)) <= a.mandate.Grant.Nodes, "limits: the tree is too deep or too large", next.Path)
}

func (a *auditor) onCommit(node *object, before *kernel.Status, events kernel.Events) {
	at, status, limits := node.spec.Path, node.status, node.spec.Limits
	require(status.Log.Sequence == before.Log.Sequence+1, "replay: a commit does not follow the one before it", at)
	if err := kernel.Check(status); err != nil {
		require(false, "books: "+err.Error(), at)
	}
	require(budget.Covers(status.Balance.Free, resources{}) && a.billed <= a.mostTokens, "escrow: more is committed than was granted", at)

	var working int32
	for _, child := range status.Children {
		if child.State == v1alpha1.ChildWorking {
			working++
		}
		require(child.Reworks <= limits.MaxRevisions, "limits: a child is reworked too often", at)
	}
	require(working <= limits.MaxParallelChildren, "limits: too many children are at work", at)
	require(max(status.Planned, int32(len(status.Children))) <= limits.MaxChildren, "limits: a node has too many children", at)
	require(status.Revisions <= limits.MaxRevisions, "limits: a node is revised too often", at)
	require(status.Stalls <= limits.MaxStalls, "limits: a node stalls too often", at)
	for i, receipt := range status.Inbox {
		require(!slices.ContainsFunc(status.Inbox[:i], func(r v1alpha1.Receipt) bool { return r.Child == receipt.Child && r.Directive == receipt.Directive }),
			"re-entry: a return is in the inbox twice", at)
		require(status.Return == nil || receipt.Disposition != "", "re-entry: a node returns over an unanswered return", at)
	}
	a.checkEvents(node, before, events)

	if a.atDefaults {
		stored, err := json.Marshal(v1alpha1.WorkNode{Spec: node.spec, Status: *status})
		a.seen[largestNode] = max(a.seen[largestNode], len(stored))
		require(err == nil && len(stored) <= maxSpecAndStatusBytes, fmt.Sprintf("size: a node takes %d bytes", len(stored)), at)
	}
}

func (a *auditor) checkEvents(node *object, before *kernel.Status, events kernel.Events) {
	at, decided, onlyNews := node.spec.Path, false, true
	for _, event := range events {
		a.count(event)
		switch event := event.(type) {
		case kernel.ChildReturned, kernel.Moved:
			continue
		case kernel.Decided:
			decided = true
		case kernel.AttemptStarted:
			earlier := a.attempts[attemptID{at, event.Number - 1}]
			require(earlier == nil || earlier.outcome != "" || earlier.calls == 0 && earlier.inFlight.Tokens == 0, "attempts: two are live", at)
		case kernel.ChildAnswered:
			if event.Disposition == v1alpha1.Accept {
				require(decided, "re-entry: work is accepted that no one judged", at)
				a.checkAcceptance(before, childOf(before, event.Child), event.Scores)
			}
		case kernel.ChildFunded:
			a.checkStart(node, event.Child)
		case kernel.ChildPlanned:
			if ending := node.status.Ending; ending != nil && ending.Question != nil {
				a.plans[event.Path] = *ending.Question
			}
		case kernel.Ended:
			require(decided || event.Termination != "" || node.status.Polishing || node.status.Chosen, "re-entry: a node calls itself finished without deciding", at)
		case kernel.Returned:
			a.checkQuiet(at)
			a.checkCurrent(node.status)
		case kernel.ImpactRuled:
			require(event.Target.Producer.Parent() == at, "ownership: a node rules on what it does not own", at)
			if event.Upheld {
				a.refuted[v1alpha1.Ref{Producer: event.Target.Producer, Item: event.Target.Item}] = true
			}
		case kernel.Directed:
			if at == v1alpha1.RootPath && event.Kind == "Accept" {
				a.checkResult(node)
			}
		}
		onlyNews = false
	}
	require(!onlyNews || node.status.StateRevision == before.StateRevision, "versions: an inbox append advances stateRevision", at)
}

func (a *auditor) checkStart(parent *object, child path) {
	at, offer := parent.spec.Path, childOf(parent.status, child).Directive.Contract.Digest
	require(at != v1alpha1.RootPath || !parent.spec.Limits.GatePlans || a.approved[a.plans[child]], "gate: a child starts whose plan is not approved", at)
	if writtenUnder, planned := a.offers[offer]; planned && offer != "" {
		require(writtenUnder == parent.status.Contract.Digest, "versions: a child starts on a goal from an old contract", child)
	}
}

func (a *auditor) checkAcceptance(parent *kernel.Status, child v1alpha1.Child, scores []int32) {
	returned := child.Return
	work := returned.Deliverable
	require(work != nil && len(work.Faults) == 0 && slices.Min(append(scores, 5)) >= 3, "acceptance: work is accepted below its minimum", child.Path)
	require(returned.Origin.ParentContract == parent.Contract.Version && returned.Origin.SpawnGeneration == parent.SpawnGeneration,
		"versions: a stale return is accepted", child.Path)
	if author := a.drafts[work.Digest]; author != nil {
		require(author.spec.Contract.Digest == child.Directive.Contract.Digest, "versions: work under an old contract is accepted", child.Path)
	}
}

// checkQuiet looks at the real nodes below one that returns.
func (a *auditor) checkQuiet(at path) {
	for _, below := range a.paths {
		if node := a.nodes[below]; below != at && at.Contains(below) && !node.deleted {
			require(node.status.Attempt == nil && node.status.Return != nil && node.status.Phase != v1alpha1.NodeReturned,
				"re-entry: a node returns over an open child", at)
		}
	}
}

// checkCurrent holds work that is returned as sound to the edges that its author really gave it.
func (a *auditor) checkCurrent(node *kernel.Status) {
	work := node.Return.Deliverable
	if work == nil || len(work.Faults) > 0 || node.Chosen {
		return
	}
	for _, used := range a.drafts[work.Digest].proposal.Draft.Uses {
		if used.Producer.Parent() != work.Producer {
			continue
		}
		child := childOf(node, used.Producer)
		var head *v1alpha1.Work
		if child.State == v1alpha1.ChildClosed && child.Directive.Kind == "Accept" {
			head = child.Return.Deliverable
		} else if child.Rollback != nil {
			head = &child.Rollback.Work
		}
		require(head != nil && (len(used.Items) > 0 || head.Version == used.Version), "lineage: sound work rests on a version that does not stand", work.Producer)
		for _, item := range used.Items {
			require(slices.Contains(head.Items, item) && !a.refuted[v1alpha1.Ref{Producer: used.Producer, Item: item}],
				"lineage: sound work rests on an item that does not stand", work.Producer)
		}
	}
}

func (a *auditor) checkResult(root *object) {
	work := root.status.Return.Deliverable
	require(work != nil && a.drafts[work.Digest] != nil, "gate: the root is closed without a draft", v1alpha1.RootPath)
	author := a.drafts[work.Digest]
	if root.status.Chosen { // The reconciler, not the kernel, holds a picked draft to the contract.
		require(len(work.Faults) == 0 && work.Digest == root.spec.Choice.Work.Digest, "gate: the root is closed on a draft that was not picked", v1alpha1.RootPath)
		return
	}
	require(root.status.Referred == "" || a.approved[v1alpha1.Question{Gate: v1alpha1.GateJudgment, Digest: work.Digest}],
		"gate: the root is closed without the judgment that it asked for", v1alpha1.RootPath)
	require(len(author.proposal.Draft.Faults) == 0 && author.spec.Contract.Digest == root.status.Contract.Digest,
		"gate: the root is closed on a draft that fails its contract", v1alpha1.RootPath)
	require(!a.gated || root.status.Referred != "" || a.approved[v1alpha1.Question{Gate: v1alpha1.GateFinal, Digest: work.Digest}],
		"gate: the root is closed without an approval of its result", v1alpha1.RootPath)
}

func (a *auditor) atEnd() {
	root, anyLost := a.nodes[v1alpha1.RootPath].status, false
	for _, at := range a.paths {
		node := a.nodes[at]
		anyLost = anyLost || node.deleted
		var replayed kernel.Status
		for _, events := range node.log {
			if a.atDefaults { // Through the stored form too, now and then.
				stored, err := json.Marshal(events)
				events = nil
				require(err == nil && json.Unmarshal(stored, &events) == nil, "replay: events cannot be stored", at)
			}
			kernel.Apply(&replayed, events...)
		}
		replayed.Log = node.status.Log
		require(equality.Semantic.DeepEqual(&replayed, node.status), "replay: the log gives another status", at)
	}
	spent := root.Balance.Spent.Tokens
	require(spent == a.billed || anyLost && spent > a.billed, "escrow: the root's books differ from the model server's count", v1alpha1.RootPath)
	phase, reason := kernel.Conclusion(root)
	a.seen["run "+string(phase)]++
	a.seen[fmt.Sprint("depth ", slices.MaxFunc(a.paths, func(x, y path) int { return int(x.Depth() - y.Depth()) }).Depth())]++
	a.seen["termination "+string(reason)]++
}

func (a *auditor) count(event kernel.Event) {
	a.seen["event "+kernel.Name(event)]++
	switch event := event.(type) {
	case kernel.Decided:
		a.seen["action "+string(event.Action)]++
	case kernel.ChildAnswered:
		a.seen["disposition "+string(event.Disposition)]++
	case kernel.Regrouped:
		a.seen["policy "+string(event.Policy)]++
	case kernel.Returned:
		a.seen["completion "+string(event.Envelope.Completion)]++
		a.seen["reason "+string(event.Envelope.Reason)]++
		a.seen["termination "+string(event.Envelope.Termination)]++
	}
}
