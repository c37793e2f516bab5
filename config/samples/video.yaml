apiVersion: ramify.dev/v1alpha1
kind: AccountProfile
metadata:
  name: curious-minds
spec:
  audience: students who watch on their phones
  values: [Say how sure we are., Never talk down.]
  voice: Quick and friendly, with one dry joke at most.
  bannedPhrases: [mind-blowing, like and subscribe]
  visualHabits: [Hand-drawn diagrams on squared paper.]
  examples:
    - title: Yawning
      text: You just read the word yawn, and now you want to. Why? Honestly, no one is sure. Here is the best guess.
      scores: {accountFit: 5}
---
apiVersion: ramify.dev/v1alpha1
kind: RootIntent
metadata:
  name: tides
spec:
  goal: Explain why there are two high tides a day, and not one.
  account: curious-minds
  format: Video
  hardConstraints:
    duration: {minSeconds: 45, maxSeconds: 75}
