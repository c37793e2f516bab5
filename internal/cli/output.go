package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf16"

	"ramify.dev/ramify/api/v1alpha1"
)

// format is the value of -o.
type format string

const (
	formatText format = "text"
	formatJSON format = "json"
)

func (f *format) String() string { return string(*f) }
func (*format) Type() string     { return "format" }

func (f *format) Set(value string) error {
	if *f = format(value); *f != formatText && *f != formatJSON {
		return errors.New("it must be text or json")
	}
	return nil
}

func printJSON[T any](w io.Writer, value T) error {
	data, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return err
	}
	// JSON escapes only some of what a terminal obeys. The escapes decode to the same text.
	var safe strings.Builder
	for _, r := range string(data) {
		if isCommand(r) {
			fmt.Fprintf(&safe, `\u%04x`, utf16.Encode([]rune{r})[0])
		} else {
			safe.WriteRune(r)
		}
	}
	_, err = fmt.Fprintln(w, safe.String())
	return err
}

// isCommand reports whether a terminal would obey r rather than show it.
func isCommand(r rune) bool {
	return unicode.IsControl(r) && r != '\n' && r != '\t' || unicode.Is(unicode.Bidi_Control, r) && r >= '\u202a'
}

// printable keeps text from models and users from commanding the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if isCommand(r) {
			return unicode.ReplacementChar
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n"))
}

func oneLine[T ~string](text T) string {
	return strings.Join(strings.Fields(printable(string(text))), " ")
}

func counted[T int | int32 | int64](n T, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func bill(spent v1alpha1.Spent) string {
	text := counted(spent.Nodes, "node") + ", " + counted(spent.Tokens, "token")
	if spent.Cost != "0" {
		text += ", cost " + spent.Cost
	}
	return text
}
