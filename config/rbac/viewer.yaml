# Bind this in a namespace to let someone follow its runs and read their results.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: ramify-viewer
rules:
  - apiGroups: [ramify.dev]
    resources: [rootintents, worknodes, nodecontracts, nodeattempts, artifacts, approvals, rootintentchangeproposals, accountprofiles, corpora]
    verbs: [get, list, watch]
  - apiGroups: [""]
    resources: [serviceaccounts/token]
    resourceNames: [ramify-reader]
    verbs: [create]
---
# Anyone may knock: the gateway opens only to a namespace's reader or writer token.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: ramify-gateway-proxy
  namespace: ramify-system
rules:
  - apiGroups: [""]
    resources: [services/proxy]
    resourceNames: ["ramify-gateway:gateway"]
    verbs: [get, create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: ramify-gateway-proxy
  namespace: ramify-system
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: ramify-gateway-proxy}
subjects:
  - {apiGroup: rbac.authorization.k8s.io, kind: Group, name: "system:authenticated"}
