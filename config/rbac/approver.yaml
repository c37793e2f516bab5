# Bind this, with ramify-viewer, to those who may answer a namespace's gates.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: ramify-approver
rules:
  - apiGroups: [ramify.dev]
    resources: [approvals]
    verbs: [create]
