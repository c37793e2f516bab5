# research, cut down for a small or slow model: one question a wave, and little to choose from.
apiVersion: ramify.dev/v1alpha1
kind: Playbook
metadata:
  name: research-small
spec:
  extends: research
  research: {maxWaves: 2, questionsPerWave: 1, sentencesPerPassage: 2}
