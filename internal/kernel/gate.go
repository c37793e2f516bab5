package kernel

import "ramify.dev/ramify/api/v1alpha1"

// Gate is the RootCompletionGate. It lists what keeps the root's return from
// meeting its contract; only a return with nothing missing closes the root. faults are
// found anew in the deliverable as stored: the gate takes nobody's word for what code can check.
func Gate(returned *v1alpha1.ReturnEnvelope, faults []v1alpha1.Fault) (missing []v1alpha1.Note) {
	work := returned.Deliverable
	if work == nil {
		return []v1alpha1.Note{"Nothing was written."}
	}
	for _, fault := range work.Faults {
		faults = appendIf(faults, fault, !hasFault(faults, fault.Check))
	}
	for _, fault := range faults {
		missing = append(missing, fault.Note)
	}
	if len(missing) == 0 && returned.Completion != v1alpha1.Satisfied && !isAbout(returned.Question, v1alpha1.GateJudgment) {
		missing = append(missing, "The revision that was asked for is not finished.")
	}
	return missing
}
