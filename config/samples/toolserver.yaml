# Web search through ramify-websearch. The operator also needs --fetch-allow-host.
apiVersion: ramify.dev/v1alpha1
kind: ToolServer
metadata:
  name: web
spec:
  url: http://ramify-websearch.ramify-system.svc:8090
  namespaces: [default]
  tools:
    - {name: search, use: Search}
