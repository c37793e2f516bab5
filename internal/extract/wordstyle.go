package extract

import "strings"

type paragraphKind int

const (
	bodyParagraph paragraphKind = iota
	headingParagraph
	titleParagraph
)

// wordValue is an element that holds its value in an attribute.
type wordValue struct {
	Value string `xml:"val,attr"`
}

// on reads a switch, which is on if it is there without a value.
func (v *wordValue) on() bool {
	return v != nil && v.Value != "0" && v.Value != "false" && v.Value != "off"
}

type paragraphProperties struct {
	Style        wordValue  `xml:"pStyle"`
	OutlineLevel *wordValue `xml:"outlineLvl"`
}

// kind is what the properties make of a paragraph that would otherwise be of the inherited kind.
func (p paragraphProperties) kind(inherited paragraphKind) paragraphKind {
	const bodyLevel = "9"
	switch {
	case p.OutlineLevel == nil || inherited == titleParagraph:
		return inherited
	case p.OutlineLevel.Value == bodyLevel:
		return bodyParagraph
	}
	return headingParagraph
}

type wordStyles struct {
	Styles []struct {
		ID         string              `xml:"styleId,attr"`
		Name       wordValue           `xml:"name"`
		BasedOn    wordValue           `xml:"basedOn"`
		Properties paragraphProperties `xml:"pPr"`
	} `xml:"style"`
}

// kinds maps the IDs of styles, which Word translates, by their names, which it does not.
func (s wordStyles) kinds() map[string]paragraphKind {
	kinds := map[string]paragraphKind{}
	for _, style := range s.Styles {
		switch name := strings.ToLower(style.Name.Value); {
		case name == "title":
			kinds[style.ID] = titleParagraph
		case strings.HasPrefix(name, "heading ") || kinds[style.BasedOn.Value] == headingParagraph:
			kinds[style.ID] = style.Properties.kind(headingParagraph)
		default:
			kinds[style.ID] = style.Properties.kind(bodyParagraph)
		}
	}
	return kinds
}
