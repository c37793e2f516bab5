package kernel_test

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/cockroachdb/datadriven"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/kernel"
)

// TestTranscripts plays the stories in testdata. Each command is followed by
// all that the kernel then does. Give -rewrite to record them anew.
//
//	run [SETTING=N ...] [gates=G,...] [autonomy=C,...] [conflict]   start a run
//	edit [SETTING=N ...] [goal]                                     change its intent
//	propose NODE ACTION [OPTION ...]                                end NODE's attempt; lines may follow:
//	    child NAME [path=P] [after=P,...] [priority=N] [timeout=N] [needs=CAPABILITY] [goal]
//	    answer CHILD DISPOSITION [score=N] [amend] [with=P] [note=TEXT]
//	    uphold | dismiss                                            one for each ImpactProposal
//	fail NODE                                                       end its attempt without a proposal
//	wait SECONDS | approve [other] | reject note=TEXT | pick VERSION | tree
func TestTranscripts(t *testing.T) {
	datadriven.Walk(t, "testdata", func(t *testing.T, file string) {
		var s story
		datadriven.RunTest(t, file, func(t *testing.T, d *datadriven.TestData) string {
			s.t, s.told = t, nil

			s.play(parse(d.Cmd+" "+rawArguments(d)), d.Input)
			s.settle()
			return strings.Join(append(s.told, s.standing()...), "\n")
		})
	})
}

func rawArguments(d *datadriven.TestData) string {
	words := make([]string, len(d.CmdArgs))
	for i, argument := range d.CmdArgs {
		words[i] = strings.TrimSuffix(argument.Key+"="+strings.Join(argument.Vals, ","), "=")
	}
	return strings.Join(words, " ")
}

// line is a command: its words, and its options by name.
type line struct {
	words   []string
	options map[string]string
}

func parse(text string) line {
	l := line{words: strings.Fields(text), options: map[string]string{}}
	for _, word := range l.words {
		name, value, _ := strings.Cut(word, "=")
		l.options[name] = strings.ReplaceAll(cmp.Or(value, "yes"), "_", " ")
	}
	return l
}

func (l line) has(name string) bool { return l.options[name] != "" }

func number[T ~int32 | ~int64](l line, name string, otherwise T) T {
	if n, err := strconv.Atoi(l.options[name]); err == nil {
		return T(n)
	}
	return otherwise
}

func list[T ~string](l line, name string) (items []T) {
	for item := range strings.FieldsFuncSeq(l.options[name], func(r rune) bool { return r == ',' }) {
		items = append(items, T(item))
	}
	return items
}

type story struct {
	*world
	t       *testing.T
	dice    dice
	auditor *auditor
	told    []string
}

func (s *story) play(command line, details string) {
	switch command.words[0] {
	case "run":
		s.begin(command)
	case "edit":
		s.adjust(&s.mandate, command)
		s.auditor.mostTokens = max(s.auditor.mostTokens, s.mandate.Grant.Tokens)
	case "propose":
		a := s.spend(command)
		a.outcome, a.proposal = v1alpha1.Submitted, s.proposal(a.spec, command, details)
		s.auditor.onProposal(a)
	case "fail":
		s.spend(command).outcome = v1alpha1.PodFailed
	case "wait":
		seconds, _ := strconv.Atoi(command.words[1])
		s.now += v1alpha1.RunTime(seconds * 1000)
	case "approve", "reject":
		s.answer(command)
	case "pick":
		version, _ := strconv.ParseInt(command.words[1], 10, 32)
		s.pickDraft(int32(version))
	case "tree":
		for _, at := range s.paths {
			status := s.nodes[at].status
			s.told = append(s.told, fmt.Sprintf("%-6s %-15s spent=%d leased=%d free=%d",
				at, status.Phase, status.Balance.Spent.Tokens, status.Balance.Leased.Tokens, status.Balance.Free.Tokens))
		}
	default:
		s.t.Fatalf("unknown command %s", command.words[0])
	}
}

func (s *story) begin(command line) {
	mandate := defaultMandate()
	s.adjust(&mandate, command)
	s.world = newWorld(realRules, mandate)
	s.auditor = newAuditor(s.world, tally{}, true)
	s.committed = func(node *object, before *kernel.Status, events kernel.Events) {
		s.auditor.onCommit(node, before, events)
		for _, event := range events {
			if isWorthTelling(event) {
				s.told = append(s.told, fmt.Sprintf("%s %s", node.spec.Path, event))
			}
		}
	}
}

// isWorthTelling leaves out the bookkeeping that another line implies.
func isWorthTelling(event kernel.Event) bool {
	switch event := event.(type) {
	case kernel.Created, kernel.Granted, kernel.AttemptSettled, kernel.Appealed, kernel.Recorded:
		return false
	case kernel.Contracted:
		return event.Contract.Version > 1
	case kernel.Grounded:
		return len(event.Base) > 0
	case kernel.Directed:
		return event.Kind == "RequestRevision"
	case kernel.Regrouped:
		return event.Policy != v1alpha1.All
	case kernel.Ended:
		return event.Termination != "" && event.Termination != v1alpha1.Recalled
	case kernel.ChildReturned:
		return len(event.Envelope.SideEffects) > 0
	case kernel.Moved:
		return slices.Contains([]v1alpha1.NodePhase{
			v1alpha1.NodeCompleted, v1alpha1.NodeSuspended, v1alpha1.NodeRejected, v1alpha1.NodeCancelled, v1alpha1.NodeSuperseded,
		}, event.To)
	}
	return true
}

func (s *story) standing() []string {
	if question := s.waitingFor(); question != nil {
		return []string{"=> waiting for a person at the gate " + string(question.Gate)}
	}
	if s.hasEnded() {
		s.auditor.atEnd()
		phase, reason := kernel.Conclusion(s.nodes[v1alpha1.RootPath].status)
		return []string{fmt.Sprintf("=> %s (%s)", phase, reason)}
	}
	return nil
}

func (s *story) adjust(m *kernel.Mandate, l line) {
	limits := &m.Limits
	m.Grant.Tokens, m.Grant.Nodes, m.Deadline = number(l, "tokens", m.Grant.Tokens), number(l, "nodes", m.Grant.Nodes), number(l, "seconds", m.Deadline/1000)*1000
	limits.MaxDepth, limits.MaxParallelChildren = number(l, "depth", limits.MaxDepth), number(l, "parallel", limits.MaxParallelChildren)
	limits.MaxRevisions = number(l, "revisions", limits.MaxRevisions)
	if l.has("gates") {
		m.Gates = list[v1alpha1.Gate](l, "gates")
		limits.GatePlans = m.WaitsAt(v1alpha1.GatePlan)
	}
	if l.has("autonomy") {
		limits.Autonomy.Capabilities = list[v1alpha1.Capability](l, "autonomy")
	}
	if l.has("goal") {
		m.Contract.Digest, m.Contract.Title, m.Contract.Conflict = s.dice.newDigest(), "the edited piece", ""
	}
	if l.has("conflict") {
		m.Contract.Conflict = `mustInclude "spring tide" conflicts with mustNotInclude "tide".`
	}
}

// spend bills the node's live attempt.
func (s *story) spend(command line) *attempt {
	at := path(command.words[1])
	node := s.nodes[at]
	if node == nil || node.status.Attempt == nil {
		s.t.Fatalf("%s has no live attempt", at)
	}
	a := s.attempts[attemptID{at, node.status.Attempt.Number}]
	s.finishCall(a, resources{Tokens: number(command, "spend", int64(1000))})
	return a
}

func (s *story) answer(command line) {
	_, question := s.review(s.nodes[v1alpha1.RootPath].revision)
	s.approval = &v1alpha1.ApprovalSpec{Question: *question, Verdict: v1alpha1.Approved, Note: v1alpha1.Feedback(command.options["note"])}
	if command.words[0] == "reject" {
		s.approval.Verdict = v1alpha1.Rejected
	}
	if command.has("other") {
		s.approval.Digest = s.dice.newDigest()
	}
	s.auditor.onAnswer(*s.approval)
}
