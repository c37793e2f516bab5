apiVersion: ramify.dev/v1alpha1
kind: RootIntent
metadata:
  name: google-effect
spec:
  goal: Write a three-minute video script on the Google effect.
  language: en
  sources:
    - title: Notes
      text: |
        The Google effect: we forget facts that we expect to find online, and remember where to find them.
        In 2011 the psychologist Betsy Sparrow had people type trivia into a computer. Those told that it
        would be erased recalled more than those told that it was saved. Later attempts to repeat
        parts of the study have failed, so the size of the effect is disputed.
        Leaning on outside memory is old: couples and teams have always shared out who remembers what.
        What helps: try to recall a fact before you look it up. Retrieval strengthens memory.
  hardConstraints:
    mustInclude: [Betsy Sparrow]
    mustNotInclude: [digital dementia]
    length: {min: 350, max: 500}
  preferences:
    audience: students
    tone: curious
    method: delegate the sections to helpers # Left to itself, a model may write so short a piece alone.
