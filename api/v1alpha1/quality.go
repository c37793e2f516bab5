package v1alpha1

import "slices"

// Dimension is one part of the quality vector.
// +kubebuilder:validation:Enum=goalAchievement;factualGrounding;narrativeCoherence;informationGain;originality;accountFit;audienceEffect;actionability;costEfficiency
type Dimension string

const (
	// AccountFit is what an account's own examples are the measure of.
	AccountFit Dimension = "accountFit"
	// CostEfficiency is worked out by code. Critics score the rest.
	CostEfficiency Dimension = "costEfficiency"
)

// Dimensions lists them in the order of a Quality.
var Dimensions = []Dimension{
	"goalAchievement", "factualGrounding", "narrativeCoherence", "informationGain",
	"originality", AccountFit, "audienceEffect", "actionability", CostEfficiency,
}

// Score is from 1 (poor) to 5 (excellent). In a Quality, 0 means not scored.
// +kubebuilder:validation:Minimum=0
// +kubebuilder:validation:Maximum=5
type Score int32

// TopScore is the highest.
const TopScore Score = 5

// Quality is a score for each of goalAchievement, factualGrounding,
// narrativeCoherence, informationGain, originality, accountFit, audienceEffect,
// actionability and costEfficiency, in that order.
// +listType=atomic
// +kubebuilder:validation:MinItems=9
// +kubebuilder:validation:MaxItems=9
type Quality []Score

// NewQuality lays scores out as a vector.
func NewQuality(scores map[Dimension]Score) Quality {
	quality := make(Quality, len(Dimensions))
	for i, dimension := range Dimensions {
		quality[i] = scores[dimension]
	}
	return quality
}

// Of returns one score.
func (q Quality) Of(dimension Dimension) Score {
	if i := slices.Index(Dimensions, dimension); i >= 0 && i < len(q) {
		return q[i]
	}
	return 0
}

// Example is a finished piece to learn from. No result may copy a long span of it.
type Example struct {
	// title says what it is.
	// +optional
	// +kubebuilder:validation:MaxLength=200
	Title string `json:"title,omitempty"`
	// text is the piece.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=8000
	Text string `json:"text"`
	// scores are your team's, from 1 to 5, such as {originality: 2}. The critic
	// of each dimension is shown them, to calibrate its own. Writers are not
	// shown an example that has a score below 4.
	// +optional
	// +kubebuilder:validation:MaxProperties=8
	// +kubebuilder:validation:XValidation:rule="self.all(name, name in ['goalAchievement', 'factualGrounding', 'narrativeCoherence', 'informationGain', 'originality', 'accountFit', 'audienceEffect', 'actionability'] && self[name] >= 1)",message="must give 1 to 5 for goalAchievement, factualGrounding, narrativeCoherence, informationGain, originality, accountFit, audienceEffect or actionability"
	Scores map[Dimension]Score `json:"scores,omitempty"`
	// why explains the scores.
	// +optional
	Why Statement `json:"why,omitempty"`
}
