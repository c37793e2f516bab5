package v1alpha1

import (
	"crypto/sha256"
	"fmt"
	"strings"
)

// A Job's name becomes a label value, which limits every name to 63 bytes.
const (
	maxNameLength    = 63
	intentNameLength = 20
	runNameLength    = 8
)

// Labels returns the labels that every object of the run carries.
func (r RunRef) Labels() map[string]string {
	return map[string]string{LabelRun: string(r.ID), LabelIntent: fit(string(r.Intent))}
}

// NodeName names the WorkNode at path.
func (r RunRef) NodeName(path NodePath) ObjectName { return r.name(path, "") }

// ContractName names a version of the node's NodeContract.
func (r RunRef) ContractName(path NodePath, version int32) ObjectName {
	return r.name(path, fmt.Sprint("-c", version))
}

// AttemptName names a NodeAttempt and its Job.
func (r RunRef) AttemptName(path NodePath, number int32) ObjectName {
	return r.name(path, fmt.Sprint("-a", number))
}

// ArtifactName names a version of the node's work.
func (r RunRef) ArtifactName(path NodePath, version int32) ObjectName {
	return r.name(path, fmt.Sprint("-v", version))
}

// Name names the Artifact.
func (a *ArtifactSpec) Name() ObjectName {
	switch a.Type {
	case EvaluationReport:
		return a.Run.name(a.Producer, fmt.Sprint("-e", a.Version))
	case DecisionRecord:
		return a.Run.name(a.Producer, fmt.Sprint("-d", a.Version))
	default:
		return a.Run.ArtifactName(a.Producer, a.Version)
	}
}

// ChangeName names the RootIntentChangeProposal that has a digest.
func (r RunRef) ChangeName(digest Digest) ObjectName { return r.name(RootPath, "-"+digest.Short()) }

func (r RunRef) name(path NodePath, suffix string) ObjectName {
	intent := strings.TrimRight(string(r.Intent[:min(len(r.Intent), intentNameLength)]), ".-")
	name := fmt.Sprintf("%s-%s-%s%s", intent, r.ID[:min(len(r.ID), runNameLength)], path, suffix)
	return ObjectName(fit(strings.ReplaceAll(name, ".", "-")))
}

// fit shortens a long name and keeps it distinct with a hash of the whole.
func fit(name string) string {
	if len(name) <= maxNameLength {
		return name
	}
	hash := sha256.Sum256([]byte(name))
	suffix := fmt.Sprintf("-%x", hash[:6])
	return name[:maxNameLength-len(suffix)] + suffix
}
