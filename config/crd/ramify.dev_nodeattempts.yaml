---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: nodeattempts.ramify.dev
spec:
  group: ramify.dev
  names:
    categories:
    - ramify
    kind: NodeAttempt
    listKind: NodeAttemptList
    plural: nodeattempts
    shortNames:
    - na
    singular: nodeattempt
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.node
      name: Node
      type: string
    - jsonPath: .status.outcome
      name: Outcome
      type: string
    - jsonPath: .status.proposal.action
      name: Action
      type: string
    - jsonPath: .status.spent.tokens
      name: Tokens
      type: integer
    - jsonPath: .status.obstacle.reason
      name: Waiting
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: |-
          NodeAttempt is one round of a node's work: judge what children returned,
          decide, execute, submit. It runs as one Job of the same name.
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
            description: spec is the attempt's whole input. Immutable.
            properties:
              contract:
                description: contract is the contract that it works under.
                properties:
                  conflict:
                    description: conflict says why no text could meet the terms. The
                      node then returns at once.
                    maxLength: 400
                    type: string
                  digest:
                    description: digest addresses the stored terms.
                    maxLength: 71
                    pattern: ^sha256:[0-9a-f]{64}$
                    type: string
                  title:
                    description: title names the task.
                    maxLength: 80
                    type: string
                  version:
                    description: version counts the node's contracts from 1.
                    format: int32
                    type: integer
                required:
                - digest
                - version
                type: object
              draft:
                description: draft is the node's best draft so far.
                properties:
                  attempt:
                    description: attempt is the number of the attempt that wrote it.
                      It is unset for an Assembly.
                    format: int32
                    type: integer
                  digest:
                    description: digest addresses the body.
                    maxLength: 71
                    pattern: ^sha256:[0-9a-f]{64}$
                    type: string
                  faults:
                    description: faults lists the checks of the contract that it fails.
                    items:
                      description: Fault is a failed check.
                      properties:
                        by:
                          description: 'by is the size of the miss: words for a length,
                            otherwise a count.'
                          format: int32
                          type: integer
                        check:
                          description: check is the validator.
                          enum:
                          - Finished
                          - Language
                          - MustInclude
                          - MustNotInclude
                          - MinLength
                          - MaxLength
                          - Rules
                          type: string
                        note:
                          description: note says what is wrong.
                          maxLength: 400
                          type: string
                      required:
                      - by
                      - check
                      - note
                      type: object
                    maxItems: 7
                    type: array
                    x-kubernetes-list-type: atomic
                  producer:
                    description: producer is the path of the node that made it.
                    maxLength: 64
                    pattern: ^1(\.[1-9][0-9]*)*$
                    type: string
                  type:
                    description: type is Draft or Assembly.
                    enum:
                    - Draft
                    - Assembly
                    type: string
                  version:
                    description: version counts that node's Artifacts from 1.
                    format: int32
                    type: integer
                  words:
                    description: words is its length; each CJK character counts as
                      one.
                    format: int32
                    type: integer
                required:
                - digest
                - producer
                - type
                - version
                type: object
              feedback:
                description: feedback is why the parent asked for a revision.
                maxLength: 400
                type: string
              lastStall:
                description: lastStall is why the attempt before this one was fruitless.
                maxLength: 400
                type: string
              lease:
                description: lease is the most that it may spend.
                properties:
                  costMicros:
                    description: |-
                      costMicros is money, in millionths of a unit. A run without a money cap
                      is granted more than it can spend.
                    format: int64
                    type: integer
                  nodes:
                    description: nodes counts WorkNodes.
                    format: int64
                    type: integer
                  tokens:
                    description: tokens counts model tokens, input plus output.
                    format: int64
                    type: integer
                  toolCalls:
                    description: toolCalls counts calls to tools.
                    format: int64
                    type: integer
                type: object
              mask:
                description: mask is what it may propose.
                properties:
                  actions:
                    description: |-
                      actions are the next actions to choose from. WaitChildren is the only
                      action once a revision is requested, and is not legal otherwise.
                    items:
                      description: ParentNextAction is what a node does next.
                      enum:
                      - ExecuteLocal
                      - SpawnChildren
                      - WaitChildren
                      - Return
                      type: string
                    maxItems: 8
                    type: array
                    x-kubernetes-list-type: atomic
                  maxChildren:
                    description: maxChildren is the widest fan-out that SpawnChildren
                      can fund.
                    format: int32
                    type: integer
                  maxRevisions:
                    description: maxRevisions is how many children can be sent back
                      at once.
                    format: int32
                    type: integer
                  returns:
                    description: returns lists the returns that must each get a verdict.
                    items:
                      description: VerdictMask is the legal answers to one return.
                      properties:
                        child:
                          description: child is who returned.
                          maxLength: 64
                          pattern: ^1(\.[1-9][0-9]*)*$
                          type: string
                        dispositions:
                          description: dispositions are the answers to choose from.
                          items:
                            description: ChildDisposition is a parent's answer to
                              a return.
                            enum:
                            - Accept
                            - RequestRevision
                            - Park
                            - Reject
                            - Cancel
                            - Supersede
                            type: string
                          maxItems: 6
                          type: array
                          x-kubernetes-list-type: atomic
                      required:
                      - child
                      - dispositions
                      type: object
                    maxItems: 16
                    type: array
                    x-kubernetes-list-type: atomic
                required:
                - actions
                type: object
              node:
                description: node is the path of its node.
                maxLength: 64
                pattern: ^1(\.[1-9][0-9]*)*$
                type: string
              number:
                description: number counts the node's attempts from 1.
                format: int32
                type: integer
              parts:
                description: |-
                  parts is the work of the node's children that is accepted or awaits a
                  verdict, in the order planned.
                items:
                  description: Part is a child's return, as its parent's agent sees
                    it.
                  properties:
                    child:
                      description: child is the child's path.
                      maxLength: 64
                      pattern: ^1(\.[1-9][0-9]*)*$
                      type: string
                    completion:
                      description: completion is how complete the work is.
                      enum:
                      - Satisfied
                      - Partial
                      - Unsatisfied
                      - Failed
                      - Cancelled
                      type: string
                    contract:
                      description: contract is the child's contract.
                      properties:
                        conflict:
                          description: conflict says why no text could meet the terms.
                            The node then returns at once.
                          maxLength: 400
                          type: string
                        digest:
                          description: digest addresses the stored terms.
                          maxLength: 71
                          pattern: ^sha256:[0-9a-f]{64}$
                          type: string
                        title:
                          description: title names the task.
                          maxLength: 80
                          type: string
                        version:
                          description: version counts the node's contracts from 1.
                          format: int32
                          type: integer
                      required:
                      - digest
                      - version
                      type: object
                    deliverable:
                      description: deliverable is the work, if there is any.
                      properties:
                        attempt:
                          description: attempt is the number of the attempt that wrote
                            it. It is unset for an Assembly.
                          format: int32
                          type: integer
                        digest:
                          description: digest addresses the body.
                          maxLength: 71
                          pattern: ^sha256:[0-9a-f]{64}$
                          type: string
                        faults:
                          description: faults lists the checks of the contract that
                            it fails.
                          items:
                            description: Fault is a failed check.
                            properties:
                              by:
                                description: 'by is the size of the miss: words for
                                  a length, otherwise a count.'
                                format: int32
                                type: integer
                              check:
                                description: check is the validator.
                                enum:
                                - Finished
                                - Language
                                - MustInclude
                                - MustNotInclude
                                - MinLength
                                - MaxLength
                                - Rules
                                type: string
                              note:
                                description: note says what is wrong.
                                maxLength: 400
                                type: string
                            required:
                            - by
                            - check
                            - note
                            type: object
                          maxItems: 7
                          type: array
                          x-kubernetes-list-type: atomic
                        producer:
                          description: producer is the path of the node that made
                            it.
                          maxLength: 64
                          pattern: ^1(\.[1-9][0-9]*)*$
                          type: string
                        type:
                          description: type is Draft or Assembly.
                          enum:
                          - Draft
                          - Assembly
                          type: string
                        version:
                          description: version counts that node's Artifacts from 1.
                          format: int32
                          type: integer
                        words:
                          description: words is its length; each CJK character counts
                            as one.
                          format: int32
                          type: integer
                      required:
                      - digest
                      - producer
                      - type
                      - version
                      type: object
                    note:
                      description: note is the child's explanation of unfinished work.
                      maxLength: 400
                      type: string
                  required:
                  - child
                  - completion
                  - contract
                  type: object
                maxItems: 16
                type: array
                x-kubernetes-list-type: atomic
              run:
                description: run is the run that the attempt belongs to.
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
            required:
            - contract
            - lease
            - mask
            - node
            - number
            - run
            type: object
            x-kubernetes-validations:
            - message: is immutable
              rule: self == oldSelf
          status:
            description: status is the attempt's call journal and result.
            properties:
              calls:
                description: calls is the journal. Refused calls cost nothing and
                  are left out.
                items:
                  description: Call is one send of one request to a provider.
                  properties:
                    charged:
                      description: charged is what the call was settled at.
                      properties:
                        costMicros:
                          description: |-
                            costMicros is money, in millionths of a unit. A run without a money cap
                            is granted more than it can spend.
                          format: int64
                          type: integer
                        nodes:
                          description: nodes counts WorkNodes.
                          format: int64
                          type: integer
                        tokens:
                          description: tokens counts model tokens, input plus output.
                          format: int64
                          type: integer
                        toolCalls:
                          description: toolCalls counts calls to tools.
                          format: int64
                          type: integer
                      type: object
                    estimated:
                      description: estimated means that no provider reported the charge.
                      type: boolean
                    expiresAt:
                      description: expiresAt is when others stop waiting for the holder,
                        and settle the call.
                      format: date-time
                      type: string
                    holder:
                      description: holder is the gateway process that has the call
                        in flight.
                      maxLength: 300
                      type: string
                    key:
                      description: key is the same for every send of a request.
                      maxLength: 32
                      type: string
                    reply:
                      description: reply is the digest of the stored reply.
                      maxLength: 71
                      pattern: ^sha256:[0-9a-f]{64}$
                      type: string
                    reserved:
                      description: reserved is the worst case.
                      properties:
                        costMicros:
                          description: |-
                            costMicros is money, in millionths of a unit. A run without a money cap
                            is granted more than it can spend.
                          format: int64
                          type: integer
                        nodes:
                          description: nodes counts WorkNodes.
                          format: int64
                          type: integer
                        tokens:
                          description: tokens counts model tokens, input plus output.
                          format: int64
                          type: integer
                        toolCalls:
                          description: toolCalls counts calls to tools.
                          format: int64
                          type: integer
                      type: object
                    send:
                      description: send tells this send from all others of the attempt.
                      format: int32
                      type: integer
                    state:
                      description: state is Reserved, Answered or Lost.
                      enum:
                      - Reserved
                      - Answered
                      - Lost
                      type: string
                  required:
                  - key
                  - reserved
                  - send
                  - state
                  type: object
                maxItems: 64
                type: array
                x-kubernetes-list-type: atomic
              endedAt:
                description: endedAt is when the attempt was sealed.
                format: date-time
                type: string
              note:
                description: note explains an outcome other than Submitted.
                maxLength: 400
                type: string
              obstacle:
                description: obstacle is a fault outside the run that the attempt
                  waits to see fixed.
                properties:
                  note:
                    description: note gives the cause and the way out.
                    maxLength: 400
                    type: string
                  reason:
                    description: reason classifies the fault.
                    enum:
                    - ModelProviderUnusable
                    - ModelKeyRefused
                    - ModelRequestRefused
                    - ModelUnavailable
                    - StorageUnavailable
                    - ClusterRefused
                    - PodNotStarting
                    type: string
                  retryAt:
                    description: retryAt is when the next call may be made. No pod
                      runs until then.
                    format: date-time
                    type: string
                  tries:
                    description: tries counts the calls that have met it.
                    format: int32
                    type: integer
                required:
                - note
                - reason
                type: object
              outcome:
                description: |-
                  outcome seals the attempt: once it is set, no call starts. It is
                  Submitted, GaveUp, PodFailed, Overrun or Aborted.
                enum:
                - Submitted
                - GaveUp
                - PodFailed
                - Overrun
                - Aborted
                type: string
              pod:
                description: pod is the pod that speaks for the attempt. Only a newer
                  one can take over.
                properties:
                  createdAt:
                    description: createdAt is its creation time.
                    format: date-time
                    type: string
                  name:
                    description: name is the pod's name.
                    maxLength: 253
                    minLength: 1
                    type: string
                required:
                - createdAt
                - name
                type: object
              proposal:
                description: proposal is what the agent submitted. The kernel decides
                  whether it stands.
                properties:
                  action:
                    description: action is what the node does next.
                    enum:
                    - ExecuteLocal
                    - SpawnChildren
                    - WaitChildren
                    - Return
                    type: string
                  children:
                    description: children go with SpawnChildren.
                    items:
                      description: ChildProposal asks for one child.
                      properties:
                        terms:
                          description: terms addresses the stored terms of its contract.
                          maxLength: 71
                          pattern: ^sha256:[0-9a-f]{64}$
                          type: string
                        title:
                          description: title names the child's task.
                          maxLength: 80
                          type: string
                        weight:
                          description: weight is its claim on the budget against its
                            siblings', from 1 to 5.
                          format: int32
                          type: integer
                      required:
                      - terms
                      - title
                      - weight
                      type: object
                    maxItems: 16
                    type: array
                    x-kubernetes-list-type: atomic
                  draft:
                    description: draft goes with ExecuteLocal.
                    properties:
                      digest:
                        description: digest addresses the body.
                        maxLength: 71
                        pattern: ^sha256:[0-9a-f]{64}$
                        type: string
                      faults:
                        description: faults lists the checks of the contract that
                          it fails.
                        items:
                          description: Fault is a failed check.
                          properties:
                            by:
                              description: 'by is the size of the miss: words for
                                a length, otherwise a count.'
                              format: int32
                              type: integer
                            check:
                              description: check is the validator.
                              enum:
                              - Finished
                              - Language
                              - MustInclude
                              - MustNotInclude
                              - MinLength
                              - MaxLength
                              - Rules
                              type: string
                            note:
                              description: note says what is wrong.
                              maxLength: 400
                              type: string
                          required:
                          - by
                          - check
                          - note
                          type: object
                        maxItems: 7
                        type: array
                        x-kubernetes-list-type: atomic
                      words:
                        description: words is its length; each CJK character counts
                          as one.
                        format: int32
                        type: integer
                    required:
                    - digest
                    type: object
                  reason:
                    description: reason is why.
                    maxLength: 400
                    type: string
                  verdicts:
                    description: verdicts answer the returns that the mask lists.
                    items:
                      description: Verdict answers one return.
                      properties:
                        child:
                          description: child is who returned.
                          maxLength: 64
                          pattern: ^1(\.[1-9][0-9]*)*$
                          type: string
                        disposition:
                          description: disposition is the answer.
                          enum:
                          - Accept
                          - RequestRevision
                          - Park
                          - Reject
                          - Cancel
                          - Supersede
                          type: string
                        reason:
                          description: reason is why. A revision reads it as feedback.
                          maxLength: 400
                          type: string
                      required:
                      - child
                      - disposition
                      type: object
                    maxItems: 16
                    type: array
                    x-kubernetes-list-type: atomic
                required:
                - action
                type: object
              sends:
                description: sends counts the reservations ever made.
                format: int32
                type: integer
              spent:
                description: spent is the sum of the calls' charges.
                properties:
                  costMicros:
                    description: |-
                      costMicros is money, in millionths of a unit. A run without a money cap
                      is granted more than it can spend.
                    format: int64
                    type: integer
                  nodes:
                    description: nodes counts WorkNodes.
                    format: int64
                    type: integer
                  tokens:
                    description: tokens counts model tokens, input plus output.
                    format: int64
                    type: integer
                  toolCalls:
                    description: toolCalls counts calls to tools.
                    format: int64
                    type: integer
                type: object
            type: object
            x-kubernetes-validations:
            - message: outcome cannot change once it is set
              rule: '!has(oldSelf.outcome) || (has(self.outcome) && self.outcome ==
                oldSelf.outcome)'
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
