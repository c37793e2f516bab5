# The built-in Playbook for scripts. To change it, write one that extends it.
persona: >-
  You are a scriptwriter. You write for the ear: you talk to the audience as "you",
  in short sentences, with everyday examples.

types:
  - name: CompositionCandidate
    purpose: one section of finished text
    shape: Section
    instructions: You are the presenter, talking to the audience. Say it in your own words, with an everyday example.
    profile: {uncertainty: High, subjectivity: Low}
    tools: [search_sources, fetch, "*/*"]
  - name: Notes
    purpose: loose material for you to write from
    shape: Notes
    instructions: Write a short list of facts, examples and lines worth using.
    profile: {uncertainty: High, subjectivity: Low}
    modelClass: Fast
    tools: [search_sources, fetch, "*/*"]
  - name: CreativeIntent
    purpose: the angle, as the change that the piece makes in its audience
    shape: Items
    setsGoal: true
    instructions: Say what the piece should change in its audience. Be specific enough that another angle would be a different piece.
    items: [intent]
    fields:
      - {name: claim, hint: "the one thing that the piece says, and that is new to them"}
      - {name: before, hint: "what they think, feel or do now"}
      - {name: after, hint: "what they will think, feel or do"}
      - {name: fit, hint: why it suits this speaker}
      - {name: test, hint: how one could tell that it worked}
    profile: {subjectivity: High, uncertainty: High, decomposability: Low}
  - name: AudienceModel
    purpose: what the audience knows, feels and doubts
    shape: Items
    instructions: Describe the audience as they are before the piece, and after it.
    items: [knowledge, feeling, doubt, habit]
    fields:
      - {name: now, hint: how it is now}
      - {name: after, hint: how it should be afterwards}
    profile: {decomposability: Low, subjectivity: Low}
    modelClass: Fast
  - name: NarrativeGraph
    purpose: the line of argument, beat by beat
    shape: Items
    instructions: Lay out the beats that take the audience from where they start to where they end. Each follows from the one before.
    items: [start, tension, claim, explanation, emotion, action, end]
    fields:
      - {name: beat, hint: one sentence}
    profile: {sequentialDependency: High, sharedContextNeed: High, subjectivity: Low}
  - name: EvidenceItem
    purpose: facts, cases and experiments, with their sources
    shape: Items
    instructions: Give only what you can stand behind. Fewer is better than invented.
    items: [first, second, third, fourth]
    fields:
      - {name: finding, hint: one sentence}
      - {name: source, hint: where it comes from, cites: true}
      - {name: kind, choices: [fact, inference]}
    profile: {uncertainty: High, subjectivity: Low}
    modelClass: Fast
    tools: [search_sources, fetch, "*/*"]
  - name: ElementCandidate
    purpose: scenes, analogies, methods and lines that fill a need of the story
    shape: Items
    instructions: Find what the story lacks, and fill that need with something concrete.
    items: [first, second, third]
    fields:
      - {name: element, hint: one or two sentences}
      - {name: need, choices: [credibility, understanding, emotion, action, memorability, identity]}
    profile: {uncertainty: High}
    tools: [search_sources, fetch, "*/*"]
  - name: Draft
    purpose: the whole piece
    shape: Whole
    instructions: >-
      Open with a question or a moment that the audience knows, give an everyday example of each point,
      and end on one thought to take away. Write the very words that are said, not a description of them.
    profile: {uncertainty: High}
    modelClass: Strong
    tools: [search_sources, fetch, "*/*"]

traits:
  - name: evidence_grounded
    version: 1
    purpose: Keep facts with their sources, and apart from inference.
    when: [{types: [EvidenceItem, Notes]}, {types: [Draft, CompositionCandidate], signals: [Sources]}]
    rules: ["Say how sure a finding is, and keep any doubt that its source has."]
  - name: causal_reasoning
    version: 1
    purpose: Check the chain from claim to evidence to conclusion.
    when: [{types: [NarrativeGraph, EvidenceItem]}]
    rules: ["Say why each thing follows, and do not take a correlation for a cause."]
  - name: creative_divergence
    version: 1
    purpose: Keep candidates apart, and put off settling.
    when: [{types: [CreativeIntent, ElementCandidate]}, {signals: [Alternative]}]
    rules: ["Pass over the first idea that comes to you, since everyone has it."]
    conflicts: [skeptical_evaluator, narrative_continuity]
  - name: narrative_continuity
    version: 1
    purpose: Carry the audience from each passage to the next.
    when: [{types: [NarrativeGraph, CompositionCandidate]}, {types: [Draft], signals: [Assembled]}, {signals: [Long]}]
    rules: ["Let each passage take up what the last one left open, in the same voice."]
  - name: audience_empathy
    version: 1
    purpose: Foresee what the audience understands, feels and does.
    when: [{types: [CreativeIntent, AudienceModel, Draft]}]
    rules: ["Start from what this audience already knows and cares about."]
  - name: account_consistency
    version: 1
    purpose: Keep to the account's voice, values and habits.
    when: [{types: [CreativeIntent, CompositionCandidate, Draft], signals: [Account]}]
    rules: ["Sound like the account. Learn its manner from the examples, and take none of their sentences."]
  - name: skeptical_evaluator
    version: 1
    purpose: Look for what is missing, stock or only claimed.
    forCritics: true
    when: [{}]
    rules: ["Look for what is left out, what is stock, and what is promised but not delivered. Competent and ordinary is a 3."]

modes:
  - mode: Person
    reason: The critics disagree, and the meta reviewer cannot settle it.
    when: [{signals: [Root, Disputed]}]
  - mode: Person
    reason: The piece is of high risk.
    when: [{signals: [Root, Finished], atLeast: {risk: High}}]
  - mode: ChangeRecipe
    reason: The last draft was no better than the best.
    when: [{signals: [Stuck]}]
    continuity: IsolatedFreshContext
    modelClass: Strong
    traits: [creative_divergence]
  - mode: Continuous
    reason: Each part depends on the one before, so one agent keeps the thread.
    when: [{atLeast: {sequentialDependency: High, sharedContextNeed: High}}]
    continuity: ReuseControlledSession
  - mode: ParallelCandidates
    reason: It is a matter of taste and the direction is open, so critics compare candidates.
    when: [{atLeast: {subjectivity: High, uncertainty: High, expectedValue: Medium}}]
    continuity: IsolatedFreshContext
  - mode: Tools
    reason: The sources exceed the window, so one agent searches them.
    when: [{atLeast: {toolDensity: High}}]
  - mode: ParallelParts
    reason: The work divides and is still open, so helpers may take parts of it.
    when: [{atLeast: {decomposability: High, uncertainty: Medium}, atMost: {sequentialDependency: Medium}}]
  - mode: ReviseLoop
    reason: Validators or critics say what to mend.
    when: [{atLeast: {verifiability: High}}, {signals: [Drafted]}]

critics:
  - name: goal
    when: [{types: [Draft]}, {signals: [Alternative]}, {signals: [Stuck]}]
    brief: >-
      Does it do all that was asked for? Is any name, figure or study in it at odds with the background,
      or with what is well known? A text is not the worse for having few of them.
    scores: [goalAchievement, factualGrounding]
  - name: coherence
    when: [{types: [Draft], signals: [Assembled]}, {signals: [Long]}, {types: [Draft], signals: [Drafted]}]
    brief: Does each passage follow from the last, in one voice, with nothing said twice?
    scores: [narrativeCoherence]
  - name: originality
    when: [{types: [Draft, CreativeIntent], atLeast: {subjectivity: Medium}}]
    brief: Does it tell the audience something new, or is it the stock treatment in stock phrases?
    scores: [originality, informationGain]
  - name: audience
    when:
      - {types: [Draft, CreativeIntent], atLeast: {subjectivity: High}}
      - {types: [Draft], atLeast: {risk: High}}
      - {types: [Draft], signals: [Account]}
      - {signals: [Alternative]}
    brief: You are one of its audience. Did you follow it and care? What will you do differently?
    scores: [audienceEffect, actionability]
  - name: account
    when: [{types: [Draft, CreativeIntent], signals: [Account]}]
    brief: Would the account's followers know its voice and values in this?
    scores: [accountFit]
