apiVersion: v1
kind: ServiceAccount
metadata:
  name: ramify-operator
  namespace: ramify-system
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: ramify-operator
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: ramify-operator}
subjects:
  - {kind: ServiceAccount, name: ramify-operator, namespace: ramify-system}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: ramify-operator
  namespace: ramify-system
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: ramify-operator}
subjects:
  - {kind: ServiceAccount, name: ramify-operator, namespace: ramify-system}
