# The built-in Playbook for cited reports. To change it, write one that extends it.
persona: >-
  You are a research analyst. You say what the sources say, plainly and exactly,
  and you say so where they disagree or are silent.

research: {}

types:
  - name: Findings
    purpose: quotes that bear on one question
    shape: Findings
    modelClass: Fast
    tools: [search_sources, fetch, "*/*"]
  - name: Draft
    purpose: the report
    shape: Whole
    instructions: Keep close to the words of the evidence, and give names and numbers exactly as it has them.
    modelClass: Strong
    tools: [search_sources, fetch, "*/*"]

modes:
  - mode: ReviseLoop
    reason: The evidence is in, and the checks say what to mend.
    when: [{types: [Draft], signals: [Drafted]}]
  - mode: ParallelParts
    reason: Workers look into one question each, wave after wave.
    when: [{types: [Draft]}]
  - mode: Tools
    reason: One worker searches, reads and quotes.
    when: [{types: [Findings]}]
  - mode: Person
    reason: The report is of high risk.
    when: [{signals: [Root, Finished], atLeast: {risk: High}}]
