package extract

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/source"
)

const (
	maxTitleBytes = 300
	maxLabelBytes = 200
)

// tidy cleans and bounds the texts of a document, and takes out its blank parts.
func tidy(document source.Document) source.Document {
	document.Title = v1alpha1.Clip(clean(document.Title), maxTitleBytes)
	document.Publisher = v1alpha1.Clip(clean(document.Publisher), maxLabelBytes)
	for i := range document.Parts {
		part := &document.Parts[i]
		part.Section = v1alpha1.Clip(clean(part.Section), maxLabelBytes)
		part.Text = strings.TrimSpace(clean(part.Text))
	}
	document.Parts = slices.DeleteFunc(document.Parts, func(part source.Part) bool { return part.Text == "" })
	return document
}

// clean returns valid UTF-8 in NFC, with LF line ends and no other control character than tab.
func clean(text string) string {
	const byteOrderMark, softHyphen = '\ufeff', '\u00ad'
	return norm.NFC.String(strings.Map(func(r rune) rune {
		switch r {
		case '\t':
			return r
		case '\n', '\r', '\v', '\f', '\u0085', '\u2028', '\u2029':
			return '\n'
		case byteOrderMark, softHyphen:
			return -1
		}
		if unicode.IsControl(r) {
			return -1
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n")))
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// unwrap puts text that was only wrapped on one line.
func unwrap(text string) string {
	var joined strings.Builder
	for line := range strings.Lines(text) {
		if line = oneLine(line); line != "" {
			joined.WriteString(joint(joined.String(), line))
			joined.WriteString(line)
		}
	}
	return joined.String()
}

// joint is what a line break stands for where text was wrapped.
func joint(before, after string) string {
	last, _ := utf8.DecodeLastRuneInString(before)
	first, _ := utf8.DecodeRuneInString(after)
	if before == "" || unspaced(last) || unspaced(first) {
		return ""
	}
	return " "
}

// unspaced tells the letters and punctuation of Chinese and Japanese, which put no space between words.
func unspaced(r rune) bool {
	return unicode.Is(unicode.Han, r) || '\u3001' <= r && r <= '\u30ff' || '\uff01' <= r && r <= '\uff9f'
}

// raised marks a superscript number after a number, so that 10⁶ does not read as 106.
func raised(before, superscript string) string {
	last, _ := utf8.DecodeLastRuneInString(before)
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(superscript, "-−"))
	if unicode.IsDigit(last) && unicode.IsDigit(first) {
		return "^" + superscript
	}
	return superscript
}
