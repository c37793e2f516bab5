# A whole domain: lesson plans. It extends nothing, so it has only what is here.
apiVersion: ramify.dev/v1alpha1
kind: Playbook
metadata:
  name: lesson
spec:
  persona: You are a teacher, planning a lesson that a colleague could give.
  types:
    - name: Objective
      purpose: what pupils can do afterwards
      shape: Items
      setsGoal: true
      items: [first, second]
      fields:
        - {name: outcome, hint: something that can be observed}
        - {name: level, choices: [recall, apply, analyse]}
    - name: Draft
      purpose: the lesson plan
      shape: Whole
      instructions: Give each activity its minutes, and end with a check of each objective.
  graph:
    - {name: objectives, type: Objective, task: Set the objectives.}
  critics:
    - name: pupil
      when: [{types: [Draft]}]
      brief: You are a pupil. Would you know what to do at each step?
      scores: [audienceEffect, actionability]
