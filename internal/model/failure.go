package model

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"time"

	"ramify.dev/ramify/api/v1alpha1"
)

// FailureKind says whether a failed call was billed, and who can mend it.
type FailureKind int

// Every kind but Unknown is a refusal, which costs nothing.
const (
	// Unknown calls may have been billed.
	Unknown FailureKind = iota
	// Unavailable may pass by itself: a rate limit, an empty balance, a server that is down.
	Unavailable
	// Failing may be an outage, or may be this one prompt for ever.
	Failing
	// KeyRefused needs a new key.
	KeyRefused
	// Misconfigured needs a change to the ModelProvider.
	Misconfigured
	// PromptRefused is about this prompt alone: too long, or filtered.
	PromptRefused
)

// Failure is a call that gave no reply.
type Failure struct {
	Kind FailureKind
	// Status is the HTTP status, if there was one.
	Status int
	// Message gives the cause. It never holds the key.
	Message string
	// RetryAfter is how long the server asked to be left alone.
	RetryAfter time.Duration
	// Usage is set if the server counted the call all the same.
	Usage *Usage
}

const (
	statusProxyTimeout = 524 // Cloudflare's, in front of many providers.
	// maxRetryAfter bounds how long a run goes without noticing a new key or provider.
	maxRetryAfter = 5 * time.Minute
)

var (
	aboutThePrompt = regexp.MustCompile(`(?i)content_filter|content.policy|data_inspection_failed|context.(length|size|window)|prompt is too long|content exists risk|range of input length`)
	// Providers echo a key with its middle starred out.
	maskedKey = regexp.MustCompile(`[\w-]*\*{3,}[\w-]*`)
)

func (e Endpoint) refusal(response *http.Response, body []byte) *Failure {
	kind := Misconfigured
	switch status := response.StatusCode; {
	case status == http.StatusGatewayTimeout, status == statusProxyTimeout:
		kind = Unknown // A proxy gave up; the model behind it may not have.
	case status == http.StatusUnauthorized, status == http.StatusForbidden:
		kind = KeyRefused
	case status == http.StatusTooManyRequests, status == http.StatusPaymentRequired, status == http.StatusRequestTimeout:
		kind = Unavailable
	case status == http.StatusRequestEntityTooLarge, aboutThePrompt.Match(body):
		kind = PromptRefused
	case status >= http.StatusInternalServerError:
		kind = Failing
	}
	failure := e.failure(kind, fmt.Sprintf("answered %d: %s", response.StatusCode, explanation(body)))
	failure.Status = response.StatusCode
	failure.RetryAfter = min(retryAfter(response.Header), maxRetryAfter)
	return failure
}

func (e Endpoint) failure(kind FailureKind, what string) *Failure {
	const maxBytes = 240
	if e.Key != "" {
		what = strings.ReplaceAll(what, e.Key, "[key]")
	}
	what = v1alpha1.Clip(strings.Join(strings.Fields(maskedKey.ReplaceAllString(what, "[key]")), " "), maxBytes)
	return &Failure{Kind: kind, Message: fmt.Sprintf("Model %q %s.", e.Model, strings.TrimSuffix(what, "."))}
}

// explanation is the message of an OpenAI-style error, or else the body as it came.
func explanation(body []byte) string {
	var standard struct {
		Error struct{ Message string }
	}
	_ = json.Unmarshal(body, &standard) // Servers differ, and the raw body is as good.
	return cmp.Or(standard.Error.Message, string(body), "an empty body")
}

func retryAfter(header http.Header) time.Duration {
	if millis, err := strconv.ParseUint(header.Get("Retry-After-Ms"), 10, 32); err == nil {
		return time.Duration(millis) * time.Millisecond
	}
	if seconds, err := strconv.ParseUint(header.Get("Retry-After"), 10, 16); err == nil {
		return time.Duration(seconds) * time.Second
	}
	if at, err := http.ParseTime(header.Get("Retry-After")); err == nil {
		return max(time.Until(at), 0)
	}
	return 0
}
