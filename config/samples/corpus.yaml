apiVersion: v1
kind: ConfigMap
metadata:
  name: house-notes
  labels: {ramify.dev/corpus: ""}
data:
  voice.md: |
    # How we open

    We open every video with a moment that the viewer has lived through.
---
apiVersion: ramify.dev/v1alpha1
kind: Corpus
metadata:
  name: house
spec:
  sources:
    - {configMap: house-notes, publisher: Our studio}
