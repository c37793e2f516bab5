package websearch

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"ramify.dev/ramify/internal/toolserver"
)

const query = `{"query":"R&D 预算"}`

// serve starts the tool server in front of a stand-in for SearXNG that gives one fixed reply.
func serve(t *testing.T, status int, reply string) toolserver.Endpoint {
	standIn := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/base/search" || r.FormValue("q") != "R&D 预算" || r.FormValue("format") != "json" {
			t.Errorf("SearXNG was asked for %s", r.URL)
		}
		w.Header().Set("Location", "/elsewhere")
		w.WriteHeader(status)
		_, _ = io.WriteString(w, reply)
	}))
	t.Cleanup(standIn.Close)
	server := httptest.NewServer(Handler(standIn.URL + "/base/"))
	t.Cleanup(server.Close)
	return toolserver.Endpoint{URL: server.URL}
}

func TestOffersSearch(t *testing.T) {
	tools, err := toolserver.New().Tools(t.Context(), serve(t, http.StatusOK, ""))
	if err != nil || len(tools) != 1 || tools[0].Name != "search" {
		t.Fatalf("Tools() = %v, %v; want search alone", tools, err)
	}
	for arguments, wantValid := range map[string]bool{query: true, `{}`: false, `{"query":1}`: false} {
		if err := toolserver.CheckArguments(tools[0].InputSchema, json.RawMessage(arguments)); (err == nil) != wantValid {
			t.Errorf("CheckArguments(%s) = %v, want valid: %t", arguments, err, wantValid)
		}
	}
}

func TestReturnsTheFirstEightWebPages(t *testing.T) {
	hits := []string{`{"url":null,"title":"A key-value result"}`, `{"url":"magnet:?xt=1","title":"A torrent"}`}
	var want []toolserver.Link
	for i := range 10 {
		link := toolserver.Link{URL: fmt.Sprint("https://a.test/?a=1&b=", i), Title: fmt.Sprint("Page ", i), Snippet: fmt.Sprint("About ", i)}
		hit := fmt.Sprintf(`{"url":%q,"title":%q,"content":%q,"score":1.5}`, link.URL, link.Title, link.Snippet)
		hits, want = append(hits, hit, hit), append(want, link)
	}
	endpoint := serve(t, http.StatusOK, `{"results":[`+strings.Join(hits, ",")+`],"unresponsive_engines":[["brave","timeout"]]}`)
	got, err := toolserver.New().Call(t.Context(), endpoint, "search", json.RawMessage(query))
	if err != nil || got.Failed {
		t.Fatalf("Call() = %+v, %v", got, err)
	}
	if diff := cmp.Diff(want[:8], got.Links); diff != "" {
		t.Errorf("links (-want +got):\n%s", diff)
	}
}

func TestSaysWhyThereAreNoResults(t *testing.T) {
	for name, tc := range map[string]struct {
		arguments  string
		status     int
		reply      string
		wantFailed bool
		wantText   string
	}{
		"nothing found":    {query, http.StatusOK, `{"results":[],"unresponsive_engines":[]}`, false, `{"results":[]}`},
		"engines failed":   {query, http.StatusOK, `{"results":[],"unresponsive_engines":[["brave","CAPTCHA"]]}`, true, "brave: CAPTCHA"},
		"JSON not enabled": {query, http.StatusForbidden, "", true, "add json to search.formats"},
		"rate limited":     {query, http.StatusTooManyRequests, "", true, "429 Too Many Requests"},
		"a redirect":       {query, http.StatusFound, "", true, "302 Found"},
		"a web page":       {query, http.StatusOK, "<html>", true, "not SearXNG's JSON"},
		"other JSON":       {query, http.StatusOK, "{}", true, "not SearXNG's JSON"},
		"an empty query":   {`{"query":" "}`, http.StatusOK, "", true, "the query is empty"},
	} {
		t.Run(name, func(t *testing.T) {
			got, err := toolserver.New().Call(t.Context(), serve(t, tc.status, tc.reply), "search", json.RawMessage(tc.arguments))
			if err != nil || got.Failed != tc.wantFailed || !strings.Contains(got.Text, tc.wantText) || got.Links != nil {
				t.Errorf("Call() = %+v, %v; want failed: %t, with %q", got, err, tc.wantFailed, tc.wantText)
			}
		})
	}
}
