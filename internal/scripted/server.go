// Package scripted is a stand-in for a model server, for tests, benchmarks and
// demos without a model. Its replies are made by rule, and it keeps its own
// count of tokens for Ramify's books to be checked against.
package scripted

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"

	"ramify.dev/ramify/internal/model"
)

// bytesPerToken is the server's tokenizer.
const bytesPerToken = 4

// Script decides the reply to a call. It may block until ctx ends.
type Script func(ctx context.Context, call Call) Reply

// Reply is what a script answers.
type Reply struct {
	Content string
	// ToolCalls are sent as they are.
	ToolCalls []model.ToolCall
	// Status, if set, refuses the call with Content as the message. A refusal is not billed.
	Status int
	// HangUp bills the call and drops the connection.
	HangUp bool
	// NoUsage leaves the count out of the reply.
	NoUsage bool
	// IgnoreCap sends all of Content, whatever the output cap.
	IgnoreCap bool
}

// Server is an OpenAI-compatible endpoint that follows a script.
type Server struct {
	Script Script
	// Model and Key, if set, are the only ones accepted.
	Model, Key string
	// Window, if set, is the most tokens that a prompt and its output cap may come to.
	Window int

	mutex  sync.Mutex
	billed []Call
	usage  model.Usage
}

// Billed returns the calls that the server has charged for, in order.
func (s *Server) Billed() []Call {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return slices.Clone(s.billed)
}

// Usage returns the server's own count of tokens.
func (s *Server) Usage() model.Usage {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.usage
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var request wireRequest
	switch err := json.NewDecoder(r.Body).Decode(&request); {
	case !strings.HasSuffix(r.URL.Path, "/chat/completions"):
		refuse(w, http.StatusNotFound, "No such path.")
	case err != nil:
		refuse(w, http.StatusBadRequest, err.Error())
	case s.Key != "" && r.Header.Get("Authorization") != "Bearer "+s.Key:
		refuse(w, http.StatusUnauthorized, "Incorrect API key provided: "+strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "))
	case s.Model != "" && request.Model != s.Model:
		refuse(w, http.StatusNotFound, fmt.Sprintf("The model %s does not exist.", request.Model))
	default:
		s.complete(w, r, request)
	}
}

func (s *Server) complete(w http.ResponseWriter, r *http.Request, request wireRequest) {
	call := request.call()
	if needed := int(tokens(call.Prompt)) + max(request.MaxTokens, request.MaxCompletionTokens); s.Window > 0 && needed > s.Window {
		refuse(w, http.StatusBadRequest, fmt.Sprintf("The context length is %d tokens, and the request needs %d.", s.Window, needed))
		return
	}
	reply := s.Script(r.Context(), call)
	if reply.Status != 0 {
		refuse(w, reply.Status, reply.Content)
		return
	}
	finish := "stop"
	if limit := max(request.MaxTokens, request.MaxCompletionTokens) * bytesPerToken; limit > 0 && len(reply.Content) > limit && !reply.IgnoreCap {
		reply.Content, finish = strings.ToValidUTF8(reply.Content[:limit], ""), "length"
	}
	usage := model.Usage{PromptTokens: tokens(call.Prompt), CompletionTokens: tokens(reply.Content)}
	usage.TotalTokens = usage.PromptTokens + usage.CompletionTokens
	s.bill(call, usage)
	if reply.HangUp {
		panic(http.ErrAbortHandler)
	}

	completion := model.Reply{ID: "scripted", Object: "chat.completion", Model: request.Model, Choices: []model.Choice{{
		Message: model.Message{Role: "assistant", Content: model.Content(reply.Content), ToolCalls: reply.ToolCalls}, FinishReason: finish,
	}}}
	if !reply.NoUsage {
		completion.Usage = &usage
	}
	respond(w, http.StatusOK, completion)
}

func (s *Server) bill(call Call, usage model.Usage) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.billed = append(s.billed, call)
	s.usage.PromptTokens += usage.PromptTokens
	s.usage.CompletionTokens += usage.CompletionTokens
	s.usage.TotalTokens += usage.TotalTokens
}

func tokens(text string) uint32 { return uint32((len(text) + bytesPerToken - 1) / bytesPerToken) } //nolint:gosec // Requests are small.

func refuse(w http.ResponseWriter, status int, message string) {
	respond(w, status, map[string]map[string]string{"error": {"message": message}})
}

func respond[T any](w http.ResponseWriter, status int, body T) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	if err := json.NewEncoder(w).Encode(body); err != nil {
		panic(http.ErrAbortHandler) // The client has gone.
	}
}
