package quality

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"ramify.dev/ramify/api/v1alpha1"
)

func TestFrontKeepsWhatNothingBeatsOnEveryScore(t *testing.T) {
	safe, bold := v1alpha1.Quality{5, 5, 0, 0, 2, 0, 0, 0, 5}, v1alpha1.Quality{3, 3, 4, 0, 5, 0, 0, 0, 5}
	worse, cheap := v1alpha1.Quality{4, 5, 5, 0, 2, 0, 0, 0, 5}, v1alpha1.Quality{2, 2, 2, 0, 2, 0, 0, 0, 5}
	got := Front([]v1alpha1.Quality{worse, safe, cheap, bold, safe}, func(q v1alpha1.Quality) v1alpha1.Quality { return q })
	if diff := cmp.Diff([]v1alpha1.Quality{safe, bold, safe}, got); diff != "" {
		t.Errorf("front (-want +got):\n%s", diff)
	}
}

func TestLowerScoreOfTwoCriticsCounts(t *testing.T) {
	evaluation := Evaluation{PassMark: 3, Findings: []Finding{
		{Scores: map[v1alpha1.Dimension]v1alpha1.Score{"originality": 5}},
		{Scores: map[v1alpha1.Dimension]v1alpha1.Score{"originality": 2, "accountFit": 4}},
	}}
	if diff := cmp.Diff(v1alpha1.Quality{0, 0, 0, 0, 2, 4, 0, 0, 3}, evaluation.Vector(CostEfficiency(2000, 100))); diff != "" || !evaluation.IsSplit() {
		t.Errorf("vector (-want +got):\n%s", diff)
	}
}
