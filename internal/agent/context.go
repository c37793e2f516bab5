package agent

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/passage"
	"ramify.dev/ramify/internal/protocol"
)

// A third of a window is kept for the reply, and a little for the chat template and the notices below.
const (
	replyShare    = 3
	framingTokens = 200
	tokensPerWord = 2

	omission = "[…]\n"
	leftOut  = "[…] marks material that is left out for lack of room."
)

// turn is where in a conversation material goes. The most stable comes first, so that providers' prefix caches hit.
type turn int

const (
	backgroundTurn turn = iota
	workTurn
	// ownTurn holds what the model wrote earlier, as its own words.
	ownTurn
	turns
)

// need says what gives way first when a window is short: the highest.
type need int

const (
	essential need = iota
	structural
	supporting
	background
	optional
)

// block is one piece of material, in passages that can be shown or left out one by one.
type block struct {
	// name is what the manifest calls it.
	name        string
	turn        turn
	need        need
	open, close string
	passages    []string
	// worth ranks each passage against the others of the same need.
	worth []float64
	// refs are the edges of work that is made with it in view.
	refs []v1alpha1.Ref
}

// proseBlock is text whose opening and ending are worth most.
func proseBlock(name, tag, attributes, text string, need need) block {
	b := block{name: name, turn: workTurn, need: need, open: "<" + tag + attributes + ">\n", close: "\n</" + tag + ">\n"}
	b.passages = passage.Split(inert(text), passage.Size)
	for i := range b.passages {
		b.worth = append(b.worth, -float64(min(i, len(b.passages)-1-i)))
	}
	return b
}

// selection is the material that fits a call.
type selection struct {
	turns    [turns]string
	manifest protocol.Context
	refs     []v1alpha1.Ref
}

// fit selects whole passages, by need and worth, up to room tokens. Whatever is
// left out is marked in the prompt and named in the manifest.
func fit(blocks []block, room int) selection {
	type place struct{ block, passage int }
	var places []place
	shown := make([][]bool, len(blocks))
	for i, b := range blocks {
		shown[i] = make([]bool, len(b.passages))
		for j := range b.passages {
			places = append(places, place{i, j})
		}
	}
	slices.SortStableFunc(places, func(x, y place) int {
		return cmp.Or(cmp.Compare(blocks[x.block].need, blocks[y.block].need), cmp.Compare(blocks[y.block].worth[y.passage], blocks[x.block].worth[x.passage]))
	})
	for _, at := range places {
		b := blocks[at.block]
		cost := passage.Tokens(b.passages[at.passage] + omission)
		if !slices.Contains(shown[at.block], true) {
			cost += passage.Tokens(b.open + omission + b.close)
		}
		if cost <= room {
			shown[at.block][at.passage], room = true, room-cost
		}
	}

	var chosen selection
	for i, b := range blocks {
		switch manifest := &chosen.manifest; {
		case !slices.Contains(shown[i], true):
			manifest.LeftOut = append(manifest.LeftOut, b.name)
			continue
		case slices.Contains(shown[i], false):
			manifest.InPart = append(manifest.InPart, b.name)
		default:
			manifest.Whole = append(manifest.Whole, b.name)
		}
		chosen.turns[b.turn] += b.render(shown[i])
		chosen.refs = append(chosen.refs, b.refs...)
	}
	if len(chosen.manifest.LeftOut) > 0 {
		chosen.turns[workTurn] += omission
	}
	if len(chosen.manifest.LeftOut)+len(chosen.manifest.InPart) > 0 {
		chosen.turns[workTurn] += leftOut
	}
	return chosen
}

func (b block) render(shown []bool) string {
	var text strings.Builder
	for i, passage := range b.passages {
		if shown[i] {
			text.WriteString(passage)
		} else if i == 0 || shown[i-1] {
			text.WriteString(omission)
		}
	}
	return b.open + strings.TrimSpace(text.String()) + b.close
}

// replyTokens is the room that every call leaves for its reply.
func (a *agent) replyTokens(class v1alpha1.ModelClass) int {
	limits := a.input.Models[class]
	return min(limits.MaxOutputTokens, limits.ContextWindow/replyShare)
}

// replyWords is the longest text that is sure to fit one reply.
func (a *agent) replyWords(class v1alpha1.ModelClass) int32 {
	return int32(a.replyTokens(class) / tokensPerWord) //nolint:gosec // The schema bounds it.
}

// room is how many tokens of material a prompt can have. Nothing else in it is ever cut.
func (a *agent) room(p prompt) (int, error) {
	window, fixed := a.input.Models[p.class].ContextWindow, passage.Tokens(p.system+p.task)+framingTokens
	room := window - a.replyTokens(p.class) - fixed
	if room < 0 {
		return 0, unusableReply(fmt.Sprintf(
			"The request and its constraints take about %d tokens, which leaves no room for a reply in a window of %d. Raise the ModelProvider's contextWindow, or move material to sources.",
			fixed, window))
	}
	return room, nil
}
