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
	// accepted is the children's work that the node can build on, and setAside what it has just turned down.
	accepted, setAside []protocol.Part
	submission         protocol.Submission
}

func (a *agent) work(ctx context.Context) (protocol.Submission, error) {
	if err := a.review(ctx); err != nil {
		return a.submission, err
	}
	decision, err := a.decide(ctx)
	if err != nil {
		return a.submission, err
	}
	a.submission.Action, a.submission.Reason = moves[decision.Action].action, decision.Reason

	switch decision.Action {
	case write:
		err = a.write(ctx)
	case join:
		a.submission.Draft = &protocol.Draft{Text: a.joined()}
	case delegate, replan:
		err = a.plan(ctx, decision)
	case reopen:
		err = a.reopen(ctx)
	case pivot:
		err = a.pivot(ctx)
	case object:
		err = a.object(ctx, decision.Reason)
	case wait, reassign, handIn:
	}
	if err == nil && a.submission.Draft != nil {
		err = a.judgeRules(ctx)
	}
	a.settleRest(decision)
	return a.submission, err
}
