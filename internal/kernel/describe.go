package kernel

import (
	"cmp"
	"fmt"
	"strings"

	"ramify.dev/ramify/api/v1alpha1"
)

// How each event is told to a person. The notes in them may come from a model.

func (e Created) String() string { return "is created with " + amount(e.Grant) }
func (e Moved) String() string   { return "is " + string(e.To) }
func (e Granted) String() string { return "may spend " + amount(e.Total) + " in all" }

func (e Contracted) String() string {
	return fmt.Sprintf("takes contract %d, goal %d: %s", e.Contract.Version, e.Contract.GoalVersion, e.Contract.Title)
}

func (e Directed) String() string { return noted("is told "+string(e.Kind), string(e.Note)) }

func (e Grounded) String() string {
	clauses := []string{fmt.Sprintf("works for generation %d of its parent", e.Origin.SpawnGeneration)}
	for _, base := range e.Base {
		clauses = append(clauses, fmt.Sprintf("from %s v%d", base.Producer, base.Version))
	}
	return join(clauses, ", ")
}

func (e AttemptStarted) String() string {
	return fmt.Sprintf("starts attempt %d, which may %s", e.Number, join(e.Mask.Actions, ", "))
}

func (e AttemptSettled) String() string {
	return fmt.Sprintf("settles its attempt, %s, at %d tokens", e.Outcome, e.Spent.Tokens)
}

func (e Stalled) String() string { return noted("stalls", string(e.Note)) }
func (e Decided) String() string { return noted("decides on "+string(e.Action), string(e.Reason)) }

func (e Produced) String() string {
	work := e.Artifact.Work
	clauses := []string{
		fmt.Sprintf("keeps %s v%d", work.Type, work.Version) + when(e.Best, " as its best") + when(!e.Best && work.Type == v1alpha1.Draft, " as a candidate"),
	}
	for _, fault := range work.Faults {
		clauses = append(clauses, "failing "+string(fault.Check))
	}
	return join(clauses, ", ")
}

func (e Revising) String() string { return "revises" + when(!e.Gained, ", having gained nothing") }

func (e Turned) String() string {
	return noted("goes on by the recipe "+string(cmp.Or(e.Recipe, v1alpha1.Direct)), string(e.Direction))
}

func (e Appealed) String() string { return "uses up its appeal for " + string(e.Reason) }

func (e Ended) String() string {
	return noted("stops"+when(e.Termination != "", " for "+string(e.Termination)), string(e.Note))
}

func (e Returned) String() string {
	returned := e.Envelope
	text := fmt.Sprintf("returns %s (%s) after attempt %d, recommending %s", returned.Completion, returned.Reason, returned.Attempts, returned.Recommended)
	if request := returned.TopUp; request != nil {
		text += fmt.Sprintf(", and asks for %s for a gain of %d", amount(request.Amount), request.ExpectedGain)
	}
	return text + when(returned.Needs != "", ", and needs "+string(returned.Needs))
}

func (Replanned) String() string { return "starts a new spawn generation" }

func (e Regrouped) String() string {
	return "waits by the policy " + string(e.Policy) +
		when(e.Quorum > 0, fmt.Sprintf(", for %d of %s", e.Quorum, join(e.Members, ", "))) + when(e.Deadline > 0, ", until "+clock(e.Deadline))
}

func (e Integrated) String() string {
	var clauses []string
	clauses = appendIf(clauses, "committed "+join(e.Committed, ", "), len(e.Committed) > 0)
	clauses = appendIf(clauses, "set aside "+join(e.SetAside, ", "), len(e.SetAside) > 0)
	clauses = appendIf(clauses, "invalidated "+join(e.Invalidated, ", "), len(e.Invalidated) > 0)
	clauses = appendIf(clauses, "met its contract", e.ContractMet)
	clauses = appendIf(clauses, "gaps: "+join(e.Gaps, " "), len(e.Gaps) > 0)
	return "has " + strings.Join(clauses, "; ")
}

func (e ChildPlanned) String() string  { return "plans " + task(e.ChildProposal) }
func (e ChildRetasked) String() string { return "gives a new goal to " + task(e.ChildProposal) }
func (e ChildDropped) String() string  { return "drops " + string(e.Child) }

func (e ChildFunded) String() string {
	if e.BlockedBy != "" {
		return fmt.Sprintf("starts %s, blocked by %s", e.Child, e.BlockedBy)
	}
	return fmt.Sprintf("funds %s with %s, until %s", e.Child, amount(e.Lease), clock(e.Deadline))
}

func (e ChildRecalled) String() string {
	return "recalls " + string(e.Child) + when(e.Fate != "", " to "+string(e.Fate))
}

func (e ChildReturned) String() string {
	returned := e.Envelope
	return noted(fmt.Sprintf("receives %s from %s (its commit %d)", returned.Completion, returned.Node, returned.Trace), join(returned.SideEffects, " "))
}

func (e ChildLost) String() string { return "writes off " + string(e.Child) + ", which was deleted" }

func (e ChildAnswered) String() string {
	return noted(fmt.Sprintf("answers %s with %s", e.Child, e.Disposition)+when(e.Amendment != nil, " under a new contract"), string(e.Reason))
}

func (e ChildHeard) String() string {
	verb := "does not grant"
	if e.Granted {
		verb = "grants"
	}
	return noted(fmt.Sprintf("%s the appeal of %s", verb, e.Child), string(e.Note))
}

func (e ChildRevisited) String() string {
	return "takes up the return of " + string(e.Child) + " again"
}

func task(child v1alpha1.ChildProposal) string {
	return noted(string(child.Path)+when(len(child.DependsOn) > 0, " after "+join(child.DependsOn, ", ")), string(child.Contract.Title))
}

func amount(r v1alpha1.Resources) string {
	return fmt.Sprintf("%d tokens", r.Tokens) + when(r.Nodes == 1, " and 1 node") + when(r.Nodes > 1, fmt.Sprintf(" and %d nodes", r.Nodes))
}

func clock(at v1alpha1.RunTime) string { return fmt.Sprintf("%ds", at/1000) }

func noted(text, note string) string { return text + when(note != "", ": "+note) }

func when(holds bool, text string) string {
	if holds {
		return text
	}
	return ""
}
