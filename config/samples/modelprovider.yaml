# The key goes in the operator's namespace:
#   kubectl -n ramify-system create secret generic openai --from-literal=apiKey=...
apiVersion: ramify.dev/v1alpha1
kind: ModelProvider
metadata:
  name: default
spec:
  baseURL: https://api.openai.com/v1
  model: gpt-4.1-mini
  apiKeySecretRef: {name: openai}
  outputCapField: max_completion_tokens
  namespaces: ["*"]
  price: {input: "0.40", output: "1.60"} # For a million tokens. Put in what you pay.
