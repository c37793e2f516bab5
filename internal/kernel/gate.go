package kernel

import (
	"slices"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/validate"
)

// Gate is the RootCompletionGate. It lists what keeps the root's return from
// meeting terms; only a return with nothing missing closes the root. text is
// the deliverable as stored: the gate takes nobody's word for what code can check.
func Gate(terms v1alpha1.Terms, returned *v1alpha1.ReturnEnvelope, text string) (missing []v1alpha1.Note) {
	work := returned.Deliverable
	if work == nil {
		return []v1alpha1.Note{"Nothing was written."}
	}
	faults := validate.Text(text, terms)
	for _, fault := range work.Faults {
		if !slices.ContainsFunc(faults, func(found v1alpha1.Fault) bool { return found.Check == fault.Check }) {
			faults = append(faults, fault)
		}
	}
	for _, fault := range faults {
		missing = append(missing, fault.Note)
	}
	if len(missing) == 0 && returned.Completion != v1alpha1.Satisfied {
		missing = append(missing, "The revision that was asked for is not finished.")
	}
	return missing
}
