package extract

import (
	"slices"
	"strings"
	"testing"

	"ramify.dev/ramify/api/v1alpha1"
)

func TestJSONLines(t *testing.T) {
	lines := func(lines ...string) File { return named("a.jsonl", strings.Join(lines, "\n")) }
	check(t, map[string]readCase{
		"every field": {
			file: lines(`{"id":"a","title":"T","text":"Up\r\n\u0000.","role":"data","account":"acme","date":2024,"publisher":"P","type":"paper","trust":"low","other":[]}`),
			want: from(v1alpha1.Provenance{
				Role: v1alpha1.RoleData, Account: "acme", Date: "2024", Publisher: "P", Type: v1alpha1.Paper, Trust: v1alpha1.Low,
			}, document("a", "T", plain("Up\n."))),
		},
		"ids": {
			file: lines(`{"id":12345678901234567890,"text":"a"}`, `{"_id":"b","text":"b"}`, ``, `{"id":null,"text":"c"}`),
			want: slices.Concat(document("12345678901234567890", "", plain("a")), document("b", "", plain("b")), document("a.jsonl:4", "", plain("c"))),
		},
		"bad lines do not stop the rest": {
			file: lines(`{"id":1,"text":"a"}`, `{"id":"1","text":"b"}`, `{"id":`, `[]`, `{"id":2}`, `{"text":["a"]}`, `{"id":{},"text":"a"}`,
				`{"text":"a","trust":"total"}`, `{"id":2,"text":"c"}`),
			want: slices.Concat(document("1", "", plain("a")), document("2", "", plain("c"))),
			unread: []string{
				`line 2: the id "1" was already used on line 1`, "line 3: it is not one JSON object", "line 4: it is a JSON array",
				`line 5: the field "text" is missing`, `line 6: the field "text" is a JSON array`, `line 7: the field "id"`, `line 8: the trust "total"`,
			},
		},
		"nothing but bad lines": {file: lines(strings.Repeat("x\n", maxFaults+1)), unread: []string{"starting with line 1:"}},
	})
}
