# The baseline: a fixed workflow on the same kernel. The last step is evaluated and patched like any Draft.
extends: script
graph:
  - {name: goal, type: CreativeIntent, task: Set the goal of the piece.}
  - {name: narrative, type: NarrativeGraph, task: Lay out its narrative., after: [goal]}
  - {name: elements, type: ElementCandidate, task: Find elements for the narrative., after: [narrative]}
  - {name: assembly, type: Draft, task: Fill the narrative with the elements., after: [narrative, elements]}
