package agent

import (
	"context"
	"fmt"
	"slices"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/evidence"
)

// A small model gives all the statements of a call one verdict, so each has a call of its own while there are few.
const mostVerifierCalls = 16

type shownStatement struct {
	Key, Text string
	Quotes    []evidence.Evidence
}

type verifyView struct {
	Statements []shownStatement
	// AllowsNoFact is for a script, not all of which states facts.
	AllowsNoFact bool
}

func statementKey(i int) string { return fmt.Sprint("statement", i+1) }

func shownStatements(board *evidence.Board, batch []*evidence.Statement) (shown []shownStatement) {
	for i, statement := range batch {
		shown = append(shown, shownStatement{Key: statementKey(i), Text: statement.Text, Quotes: board.Quotes(statement.Cites)})
	}
	return shown
}

func statementBatches(a *agent, board *evidence.Board, statements []*evidence.Statement, count int) [][]*evidence.Statement {
	return batches(a, v1alpha1.Standard, statements, count, func(s *evidence.Statement) string {
		return s.Text + each(board.Quotes(s.Cites), " ", evidence.Evidence.InContext)
	})
}

// verify gives statements their verdicts. The verifier sees each with its quotes, and nothing of the request or of how it was written.
func (a *agent) verify(ctx context.Context, board *evidence.Board, statements []*evidence.Statement, verdicts ...evidence.Verdict) error {
	for _, batch := range statementBatches(a, board, statements, len(statements)/mostVerifierCalls+1) {
		checks := form{name: "verdicts"}
		for i := range batch {
			checks.fields = append(checks.fields, field{name: statementKey(i), choices: oneOf(verdicts...)})
		}
		shown := verifyView{Statements: shownStatements(board, batch), AllowsNoFact: slices.Contains(verdicts, evidence.NoFact)}
		answer, err := ask[map[string]evidence.Verdict](ctx, a, prompt{step: "verify", class: v1alpha1.Standard, system: render("verifier", struct{}{}), task: render("verify", shown)}, checks)
		if err != nil {
			return err
		}
		for i, statement := range batch {
			statement.Verdict = answer[statementKey(i)]
		}
	}
	return nil
}
