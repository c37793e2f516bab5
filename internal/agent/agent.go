// Package agent runs one attempt in a pod: fetch the input, judge what children
// returned, decide, execute, submit. It talks only to the gateway.
//
// Every request is a function of the input and of earlier replies, and is named
// for its step. So a pod that replaces a lost one walks the same path, and gets
// from the journal each reply that has been paid for.
package agent

import (
	"context"
	"errors"
	"fmt"
	"log/slog"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/protocol"
)

// Run carries out the attempt that the gateway's token belongs to. It returns
// an error only if another pod should try.
func Run(ctx context.Context, gateway *Gateway) error {
	err := attempt(ctx, gateway)
	if refusal, ok := errors.AsType[*protocol.Refusal](err); ok && refusal.Code == protocol.AttemptSealed {
		slog.Info("Nothing left to do", "reason", refusal.Message)
		return nil
	}
	return err
}

func attempt(ctx context.Context, gateway *Gateway) error {
	input, err := gateway.input(ctx)
	if err != nil {
		return fmt.Errorf("fetching the input: %w", err)
	}
	submission, err := (&agent{gateway: gateway, input: input}).work(ctx)
	if err != nil {
		if !isDeadEnd(err) {
			return err
		}
		submission = protocol.Submission{GaveUp: err.Error()}
	}
	slog.Info("Submitting", "node", input.Node, "action", submission.Action, "gaveUp", submission.GaveUp)
	return gateway.submit(ctx, submission)
}

// isDeadEnd reports whether another pod would only meet the same error.
func isDeadEnd(err error) bool {
	if refusal, ok := errors.AsType[*protocol.Refusal](err); ok {
		return refusal.Code == protocol.LeaseExhausted || refusal.Code == protocol.CallFailed || refusal.Code == protocol.BadRequest
	}
	_, unusable := errors.AsType[unusableReply](err)
	return unusable
}

type agent struct {
	gateway *Gateway
	input   *protocol.Input
	// accepted is the children's work that the node can build on.
	accepted []protocol.Part
}

func (a *agent) work(ctx context.Context) (submission protocol.Submission, err error) {
	if submission.Verdicts, err = a.review(ctx); err != nil {
		return submission, err
	}
	if revisions(submission.Verdicts) > 0 {
		submission.Action = v1alpha1.WaitChildren
		return submission, nil
	}

	decision, err := a.decide(ctx)
	if err != nil {
		return submission, err
	}
	submission.Action, submission.Reason = moves[decision.Action].action, decision.Reason
	switch decision.Action {
	case delegate:
		submission.Tasks, err = a.outline(ctx, decision.Helpers)
	case write:
		submission.Draft, err = a.write(ctx)
	case join:
		submission.Draft = &protocol.Draft{Text: a.joined()}
	case handIn:
	}
	if err == nil && submission.Draft != nil {
		submission.Draft.Rulings, err = a.judgeRules(ctx, submission.Draft)
	}
	return submission, err
}
