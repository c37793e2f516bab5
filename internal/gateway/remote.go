package gateway

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/blob"
	"ramify.dev/ramify/internal/evidence"
	"ramify.dev/ramify/internal/protocol"
	"ramify.dev/ramify/internal/source"
	"ramify.dev/ramify/internal/tools"
)

// fetch reads only what the request names or a search has found, so no model can carry text out in an address.
func (g *Gateway) fetch(ctx context.Context, c *caller, scope tools.Scope, call protocol.ToolCall, timeLeft time.Duration) (retrieved evidence.Retrieved, err error) {
	known := source.Addresses(scope.Brief.Goal)
	if search, err := c.run.Retrieved(ctx, call.Via); err == nil {
		known = search.Leads
	} else if !errors.Is(err, blob.ErrNotFound) {
		return retrieved, err
	}
	id := source.Canonical(call.URL)
	switch refusal := g.Tools.Web.Allows(call.URL); {
	case !slices.Contains(known, call.URL):
		return retrieved, protocol.Refuse(protocol.BadRequest, "The request does not name that URL, and no search has found it.")
	case refusal != nil:
		retrieved.Unread = []source.Unread{{ID: id, Cause: v1alpha1.Notef("%v.", refusal)}}
		return retrieved, nil
	case !scope.Admits(source.StandingOf(id)):
		retrieved.Unread = []source.Unread{tools.Excluded(id)}
		return retrieved, nil
	}
	return g.sendOnce(ctx, c, errand{
		call: call, digest: errandDigest(c, scope, call.Tool, string(id)), timeout: min(timeLeft, time.Minute),
		send: func(ctx context.Context) evidence.Retrieval { return g.Tools.Fetch(ctx, scope, call.URL) },
	})
}

func (g *Gateway) callRemote(ctx context.Context, c *caller, scope tools.Scope, remote tools.Remote, call protocol.ToolCall, timeLeft time.Duration) (evidence.Retrieved, error) {
	arguments, fault := remote.Arguments(call)
	e := errand{call: call, digest: errandDigest(c, scope, call.Tool, string(arguments)), timeout: min(timeLeft, remote.Timeout())}
	if e.hasEffect = remote.Use == v1alpha1.ToolActs; e.hasEffect { // An edit to the intent must not make it a new call.
		e.digest = errandDigest(c, tools.Scope{}, call.Tool, string(arguments))
	}
	e.send = func(ctx context.Context) evidence.Retrieval { return g.Tools.Call(ctx, scope, remote, arguments) }
	e.objection = func(ctx context.Context) (v1alpha1.Note, error) {
		if fault == nil {
			fault = g.Tools.Check(ctx, remote, arguments)
		}
		switch {
		case fault != nil:
			return v1alpha1.Notef("The call was not sent: %v.", fault), nil //nolint:nilerr // The model is told, and can try again.
		case e.hasEffect && !remote.Unattended:
			return g.consent(ctx, c, v1alpha1.PendingCall{Digest: e.digest, Tool: call.Tool, Arguments: string(arguments)})
		}
		return "", nil
	}
	return g.sendOnce(ctx, c, e)
}

// consent pauses the attempt until a person has answered, and returns their objection if they have one.
func (g *Gateway) consent(ctx context.Context, c *caller, call v1alpha1.PendingCall) (v1alpha1.Note, error) {
	var approvals v1alpha1.ApprovalList
	if err := g.Client.List(ctx, &approvals, client.InNamespace(c.attempt.Namespace)); err != nil {
		return "", err
	}
	switch answer := approvals.Newest(func(spec v1alpha1.ApprovalSpec) bool {
		return spec.Intent == c.attempt.Spec.Run.Intent && spec.Question == call.Question()
	}); {
	case answer == nil:
		note := v1alpha1.Notef("A call to %s needs a person's approval.", call.Tool)
		return "", cmp.Or(g.write(ctx, c, func(attempt *v1alpha1.NodeAttempt) error {
			attempt.Status.Obstacle = &v1alpha1.Obstacle{Reason: v1alpha1.ApprovalNeeded, Note: note, Call: &call}
			return nil
		}), error(protocol.Refuse(protocol.Paused, "%s", note)))
	case answer.Spec.Verdict == v1alpha1.Rejected:
		return v1alpha1.Notef("A person refused the call: %s", answer.Spec.Note), nil
	}
	return "", nil
}
