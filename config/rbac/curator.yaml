# Bind this, with ramify-viewer, to those who may change a namespace's corpora.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: ramify-curator
rules:
  - apiGroups: [ramify.dev]
    resources: [corpora]
    verbs: [create, update, patch, delete]
  - apiGroups: [""]
    resources: [serviceaccounts/token]
    resourceNames: [ramify-writer]
    verbs: [create]
