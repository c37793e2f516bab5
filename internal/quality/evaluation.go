package quality

import (
	"cmp"
	"maps"
	"slices"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/document"
)

// ReportFormat is how an EvaluationReport is stored.
const ReportFormat document.Format[Evaluation] = "ramify.dev/evaluation/v1"

// Evaluation is what the critics made of one version. All of it is model-labelled.
type Evaluation struct {
	// PassMark is the least score that a critic is content with.
	PassMark v1alpha1.Score `json:"passMark"`
	Findings []Finding      `json:"findings"`
	// Meta is set if the critics disagreed.
	Meta *MetaReview `json:"meta,omitempty"`
}

// Finding is one critic's view.
type Finding struct {
	Critic v1alpha1.Identifier                   `json:"critic"`
	Scores map[v1alpha1.Dimension]v1alpha1.Score `json:"scores"`
	Advice v1alpha1.Note                         `json:"advice"`
	// Blames is the item that the fault lies in, if it is not in the work itself.
	Blames *v1alpha1.Ref `json:"blames,omitempty"`
}

// Outcome is the meta reviewer's answer.
type Outcome string

// The outcomes.
const (
	Revise    Outcome = "revise"
	Pass      Outcome = "pass"
	AskPerson Outcome = "ask_a_person"
)

// MetaReview settles a disagreement, or says that it cannot.
type MetaReview struct {
	Reason  v1alpha1.Note `json:"reason"`
	Outcome Outcome       `json:"outcome"`
}

func (f Finding) lowest() v1alpha1.Score {
	return slices.Min(append(slices.Collect(maps.Values(f.Scores)), v1alpha1.TopScore))
}

// Complaints lists the findings with a score below the pass mark.
func (e Evaluation) Complaints() []Finding {
	return slices.DeleteFunc(slices.Clone(e.Findings), func(f Finding) bool { return f.lowest() >= e.PassMark })
}

// IsSplit reports whether one critic fails the work while another gives it full marks.
func (e Evaluation) IsSplit() bool {
	return len(e.Complaints()) > 0 && slices.ContainsFunc(e.Findings, func(f Finding) bool { return f.lowest() == v1alpha1.TopScore })
}

// IsWanting reports whether the work should be revised.
func (e Evaluation) IsWanting() bool {
	return len(e.Complaints()) > 0 && (e.Meta == nil || e.Meta.Outcome == Revise)
}

// Vector gathers the scores. Where two critics score one dimension, the lower counts.
func (e Evaluation) Vector(cost v1alpha1.Score) v1alpha1.Quality {
	scores := map[v1alpha1.Dimension]v1alpha1.Score{}
	for _, finding := range e.Findings {
		for dimension, score := range finding.Scores {
			scores[dimension] = min(score, cmp.Or(scores[dimension], score))
		}
	}
	scores[v1alpha1.CostEfficiency] = cost
	return v1alpha1.NewQuality(scores)
}
