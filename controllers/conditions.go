package controllers

import (
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"ramify.dev/ramify/api/v1alpha1"
)

// setConditions gives Ready, Reconciling and Stalled one reason and message, as kstatus reads them.
func setConditions(conditions *[]metav1.Condition, shared metav1.Condition, done, succeeded bool) {
	set := func(kind string, holds bool) {
		shared.Type, shared.Status = kind, metav1.ConditionFalse
		switch {
		case holds:
			shared.Status = metav1.ConditionTrue
		case kind != v1alpha1.ConditionReady:
			meta.RemoveStatusCondition(conditions, kind)
			return
		}
		meta.SetStatusCondition(conditions, shared)
	}
	set(v1alpha1.ConditionReady, succeeded)
	set(v1alpha1.ConditionReconciling, !done)
	set(v1alpha1.ConditionStalled, done && !succeeded)
}
