package test

import (
	"testing"

	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/scripted"
)

func TestDeletionStopsSpendingAndLeavesNoObject(t *testing.T) {
	t.Parallel()
	for _, policy := range []metav1.DeletionPropagation{metav1.DeletePropagationBackground, metav1.DeletePropagationForeground} {
		t.Run(string(policy), func(t *testing.T) {
			t.Parallel()
			slow := holdCalls(func(call scripted.Call) bool { return call.Node == "1.1" })
			w := newWorld(t, slow.around(scripted.Tree(1)))
			w.apply()
			w.awaitHeld(slow)
			first := w.intent()
			w.must(cluster.Client.Delete(t.Context(), first, client.PropagationPolicy(policy)))
			w.eventually("the run is gone", func() bool {
				var nodes v1alpha1.WorkNodeList
				var attempts v1alpha1.NodeAttemptList
				var jobs batchv1.JobList
				w.list(&nodes)
				w.list(&attempts)
				w.list(&jobs)
				return w.intent().UID == "" && len(nodes.Items)+len(attempts.Items)+len(jobs.Items)+len(w.livePods()) == 0
			})
			slow.release()
			w.eventually("the call in flight ends", func() bool { return len(w.model.Billed()) >= 3 })

			w.apply()
			second := w.expectSuccess()
			if second.Status.RunID == first.Status.RunID {
				t.Error("the new intent took over the deleted one's run")
			}
			// The deleted run made the root's two calls and the one in flight; the new one makes ten.
			if calls := len(w.model.Billed()); calls != 3+10 {
				t.Errorf("%d calls were paid for, want 13", calls)
			}
		})
	}
}

func TestOnlyAMeaningfulEditRunsAgain(t *testing.T) {
	t.Parallel()
	w := newWorld(t, scripted.Plain)
	w.apply()
	first, paid := w.expectSuccess(), len(w.model.Billed())

	labelled := first.DeepCopy()
	labelled.Labels = map[string]string{"team": "video"}
	w.must(cluster.Client.Patch(t.Context(), labelled, client.MergeFrom(first)))
	w.edit(withTokens(900_000))
	if same := w.expectSuccess(); same.Status.Result.Artifact != first.Status.Result.Artifact || len(w.model.Billed()) != paid {
		t.Errorf("a label and a larger budget led to %d more calls", len(w.model.Billed())-paid)
	}

	w.edit(func(spec *v1alpha1.RootIntentSpec) { spec.Rerun = "again" })
	again := w.expectSuccess()
	if again.Status.RunID == first.Status.RunID || *again.Status.Spent != *first.Status.Spent || len(w.model.Billed()) != 2*paid {
		t.Errorf("the rerun is %s with spent = %+v, after %s with %+v", again.Status.RunID, *again.Status.Spent, first.Status.RunID, *first.Status.Spent)
	}
	w.eventually("the old tree is gone", func() bool { return !w.exists(first.Run().NodeName("1"), &v1alpha1.WorkNode{}) })
}

func TestLoweredBudgetTakesBackWhatWasLeased(t *testing.T) {
	t.Parallel()
	slow := holdWriting("1.1")
	w := newWorld(t, slow.around(scripted.Tree(1)))
	w.apply()
	w.awaitHeld(slow)
	w.edit(withTokens(5000))
	w.eventually("1.1 is stopped", func() bool { return w.attempt("1.1", 1).Status.Outcome == v1alpha1.Aborted })
	slow.release()
	w.expectExactBill(w.expect(v1alpha1.RunFailed, v1alpha1.BudgetExhausted))
}

func TestVanishedAttemptIsChargedInFull(t *testing.T) {
	t.Parallel()
	slow := holdWriting("1")
	w := newWorld(t, slow.around(scripted.Plain))
	w.apply()
	w.awaitHeld(slow)
	attempt := w.attempt("1", 1)
	stripped := attempt.DeepCopy()
	stripped.Finalizers = nil
	w.must(cluster.Client.Patch(t.Context(), stripped, client.MergeFrom(attempt)))
	w.must(cluster.Client.Delete(t.Context(), attempt))
	slow.release()

	spent, second := w.expectSuccess().Status.Spent, w.attempt("1", 2).Status.Spent
	if want := attempt.Spec.Lease.Tokens + second.Tokens; spent.Tokens != want || second.Tokens == 0 {
		t.Errorf("spent %d tokens, want the first lease and the second attempt's bill, %d", spent.Tokens, want)
	}
}

func TestDeletedChildIsWrittenOffAndNotRunAgain(t *testing.T) {
	t.Parallel()
	slow := holdWriting("1.2")
	w := newWorld(t, slow.around(scripted.Tree(2)))
	w.apply()
	w.awaitHeld(slow)
	child := w.node("1.2")
	w.must(cluster.Client.Delete(t.Context(), child))
	slow.release()

	if spent := w.expectSuccess().Status.Spent; spent.Tokens < child.Spec.Grant.Tokens || w.node("1.2").UID != "" {
		t.Errorf("spent %d tokens, want at least the lost child's grant of %d, and the child gone", spent.Tokens, child.Spec.Grant.Tokens)
	}
}
