package view

import (
	"context"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"ramify.dev/ramify/api/v1alpha1"
)

// Answer gives the user's verdict on what an intent asks now. If digest is set,
// it has to be what the intent asks about.
func (r *Reader) Answer(ctx context.Context, name string, verdict v1alpha1.ApprovalVerdict, note v1alpha1.Feedback, digest v1alpha1.Digest) (*v1alpha1.Approval, error) {
	intent, err := r.intent(ctx, name)
	if err != nil {
		return nil, err
	}
	summary := summarize(intent)
	switch question := summary.WaitingFor; {
	case question == nil:
		return nil, fmt.Errorf("%s is %s, and asks for no approval", name, summary.Phase)
	case digest != "" && digest != question.Digest:
		return nil, fmt.Errorf("%s now asks about %s, which is not what you have read", name, question.Digest)
	}
	approval := &v1alpha1.Approval{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: r.namespace, GenerateName: string(intent.Run().NodeName(v1alpha1.RootPath)) + "-", Labels: intent.Run().Labels(),
			// It goes with the intent, and so says nothing of a later one of the same name.
			OwnerReferences: []metav1.OwnerReference{{APIVersion: v1alpha1.GroupVersion.String(), Kind: "RootIntent", Name: name, UID: intent.UID}},
		},
		Spec: v1alpha1.ApprovalSpec{Question: *summary.WaitingFor, Intent: v1alpha1.ObjectName(name), Verdict: verdict, Note: note},
	}
	return approval, r.client.Create(ctx, approval)
}
