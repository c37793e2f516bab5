package protocol

import (
	"fmt"
	"net/http"
)

// Code says why the gateway refused a request.
type Code string

// The gateway's refusals. Only Paused is worth repeating a request for.
const (
	BadRequest     Code = "bad_request"
	Unauthorized   Code = "unauthorized"
	NotFound       Code = "not_found"
	AttemptSealed  Code = "attempt_sealed"
	LeaseExhausted Code = "lease_exhausted"
	CallFailed     Code = "call_failed"
	Paused         Code = "paused"
)

var statuses = map[Code]int{
	BadRequest:     http.StatusBadRequest,
	Unauthorized:   http.StatusUnauthorized,
	NotFound:       http.StatusNotFound,
	AttemptSealed:  http.StatusGone,
	LeaseExhausted: http.StatusPaymentRequired,
	CallFailed:     http.StatusFailedDependency,
	Paused:         http.StatusServiceUnavailable,
}

// Status is the HTTP status that goes with the code.
func (c Code) Status() int { return statuses[c] }

// Refusal is an error in the shape that OpenAI clients decode.
type Refusal struct {
	Code    Code   `json:"code"`
	Message string `json:"message"`
}

// Refuse makes a Refusal.
func Refuse(code Code, format string, args ...any) *Refusal {
	return &Refusal{Code: code, Message: fmt.Sprintf(format, args...)}
}

func (r *Refusal) Error() string { return r.Message }

// ErrorBody is the body of every response that is not a success.
type ErrorBody struct {
	Error *Refusal `json:"error"`
}
