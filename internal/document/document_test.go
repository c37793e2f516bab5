package document

import (
	"strings"
	"testing"

	"ramify.dev/ramify/api/v1alpha1"
)

func TestDecodeRefusesAnotherFormat(t *testing.T) {
	for data, cause := range map[string]string{
		`{"format": "ramify.dev/brief/v2", "content": []}`: "found format ramify.dev/brief/v2",
		`{"content": {}}`: "names no format",
		`{"format`:        "unexpected end",
	} {
		if _, err := Brief.Decode([]byte(data)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("Decode(%s) = %v, want %q", data, err, cause)
		}
	}
}

func TestEncodingIsStable(t *testing.T) {
	body := Brief.Encode(v1alpha1.Brief{Goal: "Tides.", Preferences: map[string]v1alpha1.Statement{"tone": "calm", "audience": "all"}})
	const want = `{"format":"ramify.dev/brief/v1","content":{"goal":"Tides.","preferences":{"audience":"all","tone":"calm"}}}`
	if string(body.Bytes) != want {
		t.Errorf("got %s, want %s", body.Bytes, want)
	}
}
