---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: nodecontracts.ramify.dev
spec:
  group: ramify.dev
  names:
    categories:
    - ramify
    kind: NodeContract
    listKind: NodeContractList
    plural: nodecontracts
    shortNames:
    - nc
    singular: nodecontract
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.node
      name: Node
      type: string
    - jsonPath: .spec.version
      name: Version
      type: integer
    - jsonPath: .spec.terms.goal.title
      name: Title
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: |-
          NodeContract is one version of what a parent and a child agree "done" means.
          It is immutable: a change is a new version.
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          kind:
            description: |-
              Kind is a string value representing the REST resource this object represents.
              Servers may infer this from the endpoint the client submits requests to.
              Cannot be updated.
              In CamelCase.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
            type: string
          metadata:
            type: object
          spec:
            description: spec is the contract. Immutable.
            properties:
              digest:
                description: digest addresses the stored copy of terms.
                maxLength: 71
                pattern: ^sha256:[0-9a-f]{64}$
                type: string
              node:
                description: node is the path of the node that works under it.
                maxLength: 64
                pattern: ^1(\.[1-9][0-9]*)*$
                type: string
              run:
                description: run is the run that the contract belongs to.
                properties:
                  id:
                    description: id is the RootIntent's status.runId when the object
                      was made.
                    maxLength: 12
                    pattern: ^[0-9a-f]{12}$
                    type: string
                  intent:
                    description: intent is the name of the RootIntent.
                    maxLength: 253
                    minLength: 1
                    type: string
                required:
                - id
                - intent
                type: object
              terms:
                description: terms say what is to be delivered.
                properties:
                  brief:
                    description: brief addresses the stored goal, sources and preferences
                      of the RootIntent.
                    maxLength: 71
                    pattern: ^sha256:[0-9a-f]{64}$
                    type: string
                  checks:
                    description: 'checks are the minimum: work that fails one cannot
                      be accepted.'
                    properties:
                      length:
                        description: length bounds the text, in words; each CJK character
                          counts as one. Checked by code.
                        properties:
                          max:
                            description: max is the most words allowed.
                            format: int32
                            maximum: 100000
                            minimum: 1
                            type: integer
                          min:
                            description: min is the fewest words allowed.
                            format: int32
                            maximum: 100000
                            minimum: 0
                            type: integer
                        type: object
                        x-kubernetes-validations:
                        - message: min must not exceed max
                          rule: '!has(self.min) || !has(self.max) || self.min <= self.max'
                      mustInclude:
                        description: mustInclude lists phrases that must all appear.
                          Checked by code.
                        items:
                          description: |-
                            Phrase is matched as whole words, whatever the letter case, character width,
                            Unicode form, spacing, hyphens or Markdown emphasis.
                          maxLength: 200
                          type: string
                          x-kubernetes-validations:
                          - message: must hold a word or a symbol
                            rule: self.matches('[^\\s\\p{Z}\\p{C}\\p{Pd}*_~\\x60]')
                        maxItems: 32
                        type: array
                        x-kubernetes-list-type: atomic
                      mustNotInclude:
                        description: mustNotInclude lists phrases of which none may
                          appear. Checked by code.
                        items:
                          description: |-
                            Phrase is matched as whole words, whatever the letter case, character width,
                            Unicode form, spacing, hyphens or Markdown emphasis.
                          maxLength: 200
                          type: string
                          x-kubernetes-validations:
                          - message: must hold a word or a symbol
                            rule: self.matches('[^\\s\\p{Z}\\p{C}\\p{Pd}*_~\\x60]')
                        maxItems: 64
                        type: array
                        x-kubernetes-list-type: atomic
                      rules:
                        description: rules are judged one by one by a critic that
                          sees only the rule and the text.
                        items:
                          description: Statement is a sentence or two.
                          maxLength: 500
                          minLength: 1
                          type: string
                        maxItems: 8
                        type: array
                        x-kubernetes-list-type: atomic
                    type: object
                  deliverable:
                    description: deliverable is Whole, Section or Notes.
                    enum:
                    - Whole
                    - Section
                    - Notes
                    type: string
                  goal:
                    description: goal is the result that the node answers for.
                    properties:
                      statement:
                        description: statement is the goal in full.
                        maxLength: 16000
                        type: string
                      title:
                        description: title names the goal in a few words.
                        maxLength: 80
                        type: string
                    required:
                    - statement
                    - title
                    type: object
                  language:
                    description: language is the language that the text must be in,
                      if the intent names one.
                    maxLength: 35
                    type: string
                  outline:
                    description: |-
                      outline lists the titles of the sections planned with this one, in order.
                      The others are outside the node's scope.
                    items:
                      description: Title names a node's task in a few words. It may
                        come from a model.
                      maxLength: 80
                      type: string
                    maxItems: 16
                    type: array
                    x-kubernetes-list-type: atomic
                  position:
                    description: position is this section's place in outline, from
                      1.
                    format: int32
                    type: integer
                  targetWords:
                    description: targetWords is the length to aim for.
                    format: int32
                    type: integer
                required:
                - brief
                - deliverable
                - goal
                type: object
              version:
                description: version counts the node's contracts, and their goals,
                  from 1.
                format: int32
                type: integer
            required:
            - digest
            - node
            - run
            - terms
            - version
            type: object
            x-kubernetes-validations:
            - message: is immutable
              rule: self == oldSelf
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources: {}
