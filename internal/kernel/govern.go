package kernel

import (
	"cmp"
	"strings"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/budget"
)

// Mandate is what a RootIntent asks of the root at present.
type Mandate struct {
	Run v1alpha1.RunRef
	// Contract has no version: Govern counts those.
	Contract v1alpha1.ContractRef
	Limits   v1alpha1.Limits
	Grant    v1alpha1.Resources
	Deadline v1alpha1.RunTime
}

// RootSpec is the spec that a run's root starts with.
func (m Mandate) RootSpec() v1alpha1.WorkNodeSpec {
	m.Contract.Version = 1
	return v1alpha1.WorkNodeSpec{
		Run: m.Run, Path: v1alpha1.RootPath, Limits: m.Limits, Grant: m.Grant, Deadline: m.Deadline,
		Directive: v1alpha1.Directive{Number: 1, Kind: v1alpha1.Start, Contract: m.Contract},
	}
}

// Answers reports whether the root has returned under the mandate's contract
// and its latest directive, so that the gate can judge the return.
func (m Mandate) Answers(spec v1alpha1.WorkNodeSpec, root *Status) bool {
	return root.Return != nil && root.Directive == spec.Directive.Number && root.Contract.Digest == m.Contract.Digest
}

// Govern returns the root's next spec. missing is the gate's verdict, and is
// read only if the root answers the mandate.
func Govern(m Mandate, spec v1alpha1.WorkNodeSpec, root *Status, now v1alpha1.RunTime, missing []v1alpha1.Note) v1alpha1.WorkNodeSpec {
	order := spec.Directive
	acknowledged := root.Directive == order.Number
	atWork := !acknowledged || root.Return == nil
	answered := m.Answers(spec, root)
	lowered := !budget.Covers(m.Grant, spec.Grant)
	spec.Limits, spec.Grant, spec.Deadline = m.Limits, m.Grant, m.Deadline

	direct := func(kind v1alpha1.DirectiveKind, note v1alpha1.Note) {
		spec.Directive.Number, spec.Directive.Kind, spec.Directive.Note = order.Number+1, kind, note
	}
	switch {
	case atWork && order.Kind == v1alpha1.Recall: // Every lease has to come back first.
	case atWork && lowered:
		direct(v1alpha1.Recall, "The budget was lowered.")
	case !acknowledged:
	case m.Contract.Digest != order.Contract.Digest:
		direct(v1alpha1.Start, "The intent was edited.")
		spec.Directive.Contract = m.Contract
		spec.Directive.Contract.Version = order.Contract.Version + 1
	case answered:
		if kind := m.answer(root.Return, now, missing); kind != order.Kind || !isClosing(kind) {
			direct(kind, joinNotes(missing))
		}
	}
	return spec
}

// answer is the RootIntent's disposition of the root's return. A parked root is
// asked again on every edit, which is how a larger budget continues a run.
func (m Mandate) answer(returned *v1alpha1.ReturnEnvelope, now v1alpha1.RunTime, missing []v1alpha1.Note) v1alpha1.DirectiveKind {
	left := budget.Max(budget.Sub(m.Grant, returned.Spent), v1alpha1.Resources{})
	switch {
	case len(missing) == 0:
		return directive(v1alpha1.Accept)
	case m.Contract.Conflict != "", now >= m.Deadline, !budget.Covers(left, m.Limits.MinimumLease), returned.Stalls >= m.Limits.MaxStalls:
		return directive(v1alpha1.Park)
	case returned.Termination != "" && returned.Termination != v1alpha1.RevisionLimitReached:
		return v1alpha1.Start // It was interrupted, and has the means to go on.
	case canRevise(returned, m.Limits):
		return directive(v1alpha1.RequestRevision)
	}
	return directive(v1alpha1.Park)
}

func isClosing(kind v1alpha1.DirectiveKind) bool {
	_, closes := closedPhases[kind]
	return closes
}

func joinNotes(notes []v1alpha1.Note) v1alpha1.Note {
	texts := make([]string, len(notes))
	for i, note := range notes {
		texts[i] = string(note)
	}
	return v1alpha1.Notef("%s", strings.Join(texts, " "))
}

// Conclusion is how a run has ended, once its root has acknowledged the gate's last word.
func Conclusion(root *Status) (v1alpha1.RunPhase, v1alpha1.TerminationReason) {
	// A root that thought itself finished is parked only when it cannot be sent back.
	termination := cmp.Or(root.Return.Termination, v1alpha1.RevisionLimitReached)
	switch {
	case root.Phase == v1alpha1.NodeCompleted:
		return v1alpha1.RunSucceeded, v1alpha1.AcceptedByParent
	case root.Return.Deliverable != nil:
		return v1alpha1.RunIncomplete, termination
	}
	return v1alpha1.RunFailed, termination
}
