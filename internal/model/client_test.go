package model

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"ramify.dev/ramify/api/v1alpha1"
)

const key = "sk-secret-abcd"

var hello = Request{Messages: []Message{{Role: "user", Content: "Hi."}}}

func serve(t *testing.T, handler http.HandlerFunc) Endpoint {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return Endpoint{ModelProviderSpec: v1alpha1.ModelProviderSpec{BaseURL: server.URL + "/v1/", Model: "m"}, Key: key}
}

func answering(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", "7")
		w.Header().Set("Location", "/elsewhere")
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

func TestFailuresAreToldApart(t *testing.T) {
	for name, tc := range map[string]struct {
		status     int
		body, says string
		kind       FailureKind
	}{
		"a key that is echoed":   {401, `{"error": {"message": "Bad key sk-secret-abcd or sk-se****abcd"}}`, "Bad key [key] or [key].", KeyRefused},
		"an error as a string":   {404, `{"error": "model 'm' not found"}`, "model 'm' not found", Misconfigured},
		"an error in an array":   {400, `[{"error": {"message": "API key not valid"}}]`, "API key not valid", Misconfigured},
		"a redirect":             {307, ``, "answered 307", Misconfigured},
		"an empty balance":       {402, `{"error": {"message": "Insufficient Balance"}}`, "Insufficient Balance", Unavailable},
		"a rate limit":           {429, `slow down`, "slow down", Unavailable},
		"a prompt too long":      {400, `{"error": {"code": "context_length_exceeded", "message": "Too long"}}`, "Too long", PromptRefused},
		"a proxy's timeout":      {504, `<html>`, "answered 504", Unknown},
		"an error under a 200":   {200, `{"error": {"message": "Upstream died"}}`, "Upstream died", Unknown},
		"a count out of reason":  {200, `{"choices": [{}], "usage": {"total_tokens": -5}}`, "no completion", Unknown},
		"a page, not a response": {200, `<html>`, "baseURL is probably wrong", Misconfigured},
		"half a response":        {200, `{"choices`, "no completion", Unknown},
		"a 500 about the prompt": {500, `context size exceeded`, "context size", PromptRefused},
		"any other 500":          {500, `oops`, "oops", Failing},
	} {
		t.Run(name, func(t *testing.T) {
			_, failure := NewClient().Complete(t.Context(), serve(t, answering(tc.status, tc.body)), hello, 100)
			if failure == nil || failure.Kind != tc.kind || !strings.Contains(failure.Message, tc.says) || failure.Usage != nil {
				t.Fatalf("got %+v, want kind %d saying %q", failure, tc.kind, tc.says)
			}
			if tc.status != http.StatusOK && failure.RetryAfter != 7*time.Second {
				t.Errorf("RetryAfter = %v", failure.RetryAfter)
			}
		})
	}
}

func TestCallThatWasNeverSentIsFree(t *testing.T) {
	server := httptest.NewServer(nil)
	server.Close()
	endpoint := Endpoint{ModelProviderSpec: v1alpha1.ModelProviderSpec{BaseURL: server.URL}}
	if _, failure := NewClient().Complete(t.Context(), endpoint, hello, 100); failure == nil || failure.Kind != Unavailable {
		t.Errorf("got %+v", failure)
	}
}

func TestRequestFollowsTheProvidersSettings(t *testing.T) {
	const start = `{"messages":[{"role":"user","content":"Hi."}],`
	for want, settings := range map[string]v1alpha1.ModelProviderSpec{
		`"response_format":{"type":"json_schema","json_schema":{"b":1,"a":2}},"model":"m","max_tokens":100}`: {},
		`"response_format":{"type":"json_object"},"model":"m","max_tokens":100}`:                             {StructuredOutput: v1alpha1.JSONObject},
		`"temperature":0.6,"model":"m","max_completion_tokens":100}`: {
			StructuredOutput: v1alpha1.PromptOnly, OutputCapField: v1alpha1.MaxCompletionTokens, Temperature: "0.6",
		},
	} {
		request := hello
		request.ResponseFormat = &ResponseFormat{Type: "json_schema", JSONSchema: []byte(`{"b":1,"a":2}`)}
		settings.Model = "m"
		if got, err := json.Marshal(encode(Endpoint{ModelProviderSpec: settings}, request, 100)); err != nil || string(got) != start+want {
			t.Errorf("got %s (%v), want %s", got, err, start+want)
		}
	}
}

func TestHiddenReasoningIsChargedAndAFullCapIsACut(t *testing.T) {
	reply, failure := NewClient().Complete(t.Context(), serve(t, answering(http.StatusOK,
		`{"choices": [{"message": {"content": "Hi"}, "finish_reason": "stop"}], "usage": {"prompt_tokens": 20, "completion_tokens": 100, "total_tokens": 500}}`,
	)), hello, 100)
	if failure != nil {
		t.Fatal(failure.Message)
	}
	if input, output, _ := reply.Usage.Tokens(); input != 20 || output != 480 || reply.Choices[0].FinishReason != "length" {
		t.Errorf("got %d in, %d out, %+v", input, output, reply.Choices)
	}
}
