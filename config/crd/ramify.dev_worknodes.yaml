---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: worknodes.ramify.dev
spec:
  group: ramify.dev
  names:
    categories:
    - ramify
    kind: WorkNode
    listKind: WorkNodeList
    plural: worknodes
    shortNames:
    - wn
    singular: worknode
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.path
      name: Path
      type: string
    - jsonPath: .status.phase
      name: Phase
      type: string
    - jsonPath: .status.attempts
      name: Attempts
      type: integer
    - jsonPath: .status.balance.spent.tokens
      name: Tokens
      type: integer
    - jsonPath: .spec.directive.contract.title
      name: Title
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: |-
          WorkNode is one responsibility in a run's tree. The operator writes it: the
          spec on behalf of the node's parent, the status on behalf of the node.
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
            description: spec is what the parent asks and grants.
            properties:
              deadline:
                description: deadline is when the node stops work and returns what
                  it has.
                format: int64
                minimum: 0
                type: integer
              directive:
                description: directive is the parent's latest word.
                properties:
                  contract:
                    description: contract is the contract in force.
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
                  kind:
                    description: kind is Start, Recall, or the parent's disposition
                      of the last return.
                    enum:
                    - Start
                    - Recall
                    - Accept
                    - RequestRevision
                    - Park
                    - Reject
                    - Cancel
                    - Supersede
                    type: string
                  note:
                    description: note gives the parent's reason. A revision reads
                      it as feedback.
                    maxLength: 400
                    type: string
                  number:
                    description: |-
                      number rises by one with each directive. The child acknowledges it in
                      status.directive. Only Recall may replace an unacknowledged directive.
                    format: int32
                    type: integer
                  origin:
                    description: origin is the parent's state when it gave out the
                      contract.
                    properties:
                      parentContract:
                        description: |-
                          parentContract is the version of the parent's contract. A return under
                          any but the current one is stale.
                        format: int32
                        type: integer
                      parentRevision:
                        description: |-
                          parentRevision is the parent's stateRevision. It is for tracing, and
                          never makes a return stale.
                        format: int32
                        type: integer
                      spawnGeneration:
                        description: |-
                          spawnGeneration is the parent's generation. A return under any but the
                          current one is stale.
                        format: int32
                        type: integer
                    type: object
                required:
                - contract
                type: object
                x-kubernetes-validations:
                - message: can only be replaced by one with a higher number
                  rule: self.number > oldSelf.number || self == oldSelf
              grant:
                description: |-
                  grant is the most that the node and all below it may have spent in their
                  whole life. Being a total and not an increment, it is safe to read twice.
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
              limits:
                description: limits are the run's limits.
                properties:
                  maxChildren:
                    description: maxChildren is how many children a node may have
                      under one contract.
                    format: int32
                    type: integer
                  maxDepth:
                    description: maxDepth is the depth of the deepest node; the root
                      is at 1.
                    format: int32
                    type: integer
                  maxParallelChildren:
                    description: maxParallelChildren is how many children of one node
                      may work at once.
                    format: int32
                    type: integer
                  maxRevisions:
                    description: maxRevisions is how often a node may redo its work
                      under one contract.
                    format: int32
                    type: integer
                  maxStalls:
                    description: maxStalls is the number of fruitless attempts at
                      which a node gives up.
                    format: int32
                    type: integer
                  minimumLease:
                    description: minimumLease is what one attempt needs. None starts
                      with less.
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
                required:
                - maxChildren
                - maxDepth
                - maxParallelChildren
                - maxRevisions
                - maxStalls
                - minimumLease
                type: object
              path:
                description: path is the node's place in the tree, such as 1.2.1.
                  Immutable.
                maxLength: 64
                pattern: ^1(\.[1-9][0-9]*)*$
                type: string
                x-kubernetes-validations:
                - message: is immutable
                  rule: self == oldSelf
              run:
                description: run is the run that the node belongs to. Immutable.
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
                x-kubernetes-validations:
                - message: is immutable
                  rule: self == oldSelf
            required:
            - deadline
            - directive
            - grant
            - limits
            - path
            - run
            type: object
          status:
            default:
              phase: Contracting
            description: status is the fold of the node's event log.
            properties:
              attempt:
                description: attempt is the live attempt. There is at most one.
                properties:
                  lease:
                    description: lease is what it may spend.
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
                        description: maxRevisions is how many children can be sent
                          back at once.
                        format: int32
                        type: integer
                      returns:
                        description: returns lists the returns that must each get
                          a verdict.
                        items:
                          description: VerdictMask is the legal answers to one return.
                          properties:
                            child:
                              description: child is who returned.
                              maxLength: 64
                              pattern: ^1(\.[1-9][0-9]*)*$
                              type: string
                            dispositions:
                              description: dispositions are the answers to choose
                                from.
                              items:
                                description: ChildDisposition is a parent's answer
                                  to a return.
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
                  number:
                    description: number counts the node's attempts from 1.
                    format: int32
                    type: integer
                  stateRevision:
                    description: |-
                      stateRevision is the state that it decides on. If the node has moved on,
                      the attempt is sealed and its proposal is void.
                    format: int32
                    type: integer
                required:
                - lease
                - mask
                - number
                - stateRevision
                type: object
              attempts:
                description: attempts counts the attempts started.
                format: int32
                type: integer
              balance:
                description: balance is the node's books.
                properties:
                  free:
                    description: free can still be leased. It is negative only after
                      a provider ignored its output cap.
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
                  granted:
                    description: granted is the most that the holder and all below
                      it may spend.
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
                  leased:
                    description: leased is held by running attempts and children.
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
                  spent:
                    description: spent is what has been settled, here and below.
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
              best:
                description: best is its best draft under this contract.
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
              children:
                description: children are the node's direct children, in the order
                  planned.
                items:
                  description: Child is a parent's record of one direct child. The
                    child's spec follows from it.
                  properties:
                    deadline:
                      description: deadline is the child's spec.deadline.
                      format: int64
                      minimum: 0
                      type: integer
                    directive:
                      description: directive is the latest word to the child. Its
                        number is 0 until the child starts.
                      properties:
                        contract:
                          description: contract is the contract in force.
                          properties:
                            conflict:
                              description: conflict says why no text could meet the
                                terms. The node then returns at once.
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
                              description: version counts the node's contracts from
                                1.
                              format: int32
                              type: integer
                          required:
                          - digest
                          - version
                          type: object
                        kind:
                          description: kind is Start, Recall, or the parent's disposition
                            of the last return.
                          enum:
                          - Start
                          - Recall
                          - Accept
                          - RequestRevision
                          - Park
                          - Reject
                          - Cancel
                          - Supersede
                          type: string
                        note:
                          description: note gives the parent's reason. A revision
                            reads it as feedback.
                          maxLength: 400
                          type: string
                        number:
                          description: |-
                            number rises by one with each directive. The child acknowledges it in
                            status.directive. Only Recall may replace an unacknowledged directive.
                          format: int32
                          type: integer
                        origin:
                          description: origin is the parent's state when it gave out
                            the contract.
                          properties:
                            parentContract:
                              description: |-
                                parentContract is the version of the parent's contract. A return under
                                any but the current one is stale.
                              format: int32
                              type: integer
                            parentRevision:
                              description: |-
                                parentRevision is the parent's stateRevision. It is for tracing, and
                                never makes a return stale.
                              format: int32
                              type: integer
                            spawnGeneration:
                              description: |-
                                spawnGeneration is the parent's generation. A return under any but the
                                current one is stale.
                              format: int32
                              type: integer
                          type: object
                      required:
                      - contract
                      type: object
                    grant:
                      description: grant is the child's spec.grant. While it works,
                        grant - spent is on lease.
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
                    path:
                      description: path is the child's path.
                      maxLength: 64
                      pattern: ^1(\.[1-9][0-9]*)*$
                      type: string
                    return:
                      description: return is the child's last return.
                      properties:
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
                          description: contract is the version of the contract that
                            the work was done under.
                          format: int32
                          type: integer
                        deliverable:
                          description: deliverable is the work, if there is any.
                          properties:
                            attempt:
                              description: attempt is the number of the attempt that
                                wrote it. It is unset for an Assembly.
                              format: int32
                              type: integer
                            digest:
                              description: digest addresses the body.
                              maxLength: 71
                              pattern: ^sha256:[0-9a-f]{64}$
                              type: string
                            faults:
                              description: faults lists the checks of the contract
                                that it fails.
                              items:
                                description: Fault is a failed check.
                                properties:
                                  by:
                                    description: 'by is the size of the miss: words
                                      for a length, otherwise a count.'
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
                              description: version counts that node's Artifacts from
                                1.
                              format: int32
                              type: integer
                            words:
                              description: words is its length; each CJK character
                                counts as one.
                              format: int32
                              type: integer
                          required:
                          - digest
                          - producer
                          - type
                          - version
                          type: object
                        directive:
                          description: directive is the number of the directive that
                            this answers.
                          format: int32
                          type: integer
                        note:
                          description: note gives the details.
                          maxLength: 400
                          type: string
                        origin:
                          description: origin repeats the directive's origin.
                          properties:
                            parentContract:
                              description: |-
                                parentContract is the version of the parent's contract. A return under
                                any but the current one is stale.
                              format: int32
                              type: integer
                            parentRevision:
                              description: |-
                                parentRevision is the parent's stateRevision. It is for tracing, and
                                never makes a return stale.
                              format: int32
                              type: integer
                            spawnGeneration:
                              description: |-
                                spawnGeneration is the parent's generation. A return under any but the
                                current one is stale.
                              format: int32
                              type: integer
                          type: object
                        reason:
                          description: reason is why the node returns now.
                          enum:
                          - Normal
                          - Escalation
                          - Budget
                          - Deadline
                          type: string
                        revisions:
                          description: revisions is how many revisions the node has
                            used.
                          format: int32
                          type: integer
                        spent:
                          description: |-
                            spent is all that the node and those below it have ever spent. The rest
                            of the grant goes back to the parent.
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
                              description: tokens counts model tokens, input plus
                                output.
                              format: int64
                              type: integer
                            toolCalls:
                              description: toolCalls counts calls to tools.
                              format: int64
                              type: integer
                          type: object
                        stalls:
                          description: stalls is how many fruitless attempts it has
                            made.
                          format: int32
                          type: integer
                        termination:
                          description: termination is what cut the work short. It
                            is unset if the work is finished.
                          enum:
                          - AcceptedByParent
                          - MarginalGainTooLow
                          - StallLimitReached
                          - RevisionLimitReached
                          - BudgetExhausted
                          - DeadlineExceeded
                          - ConflictingConstraints
                          - Recalled
                          - Deleted
                          type: string
                      required:
                      - completion
                      - contract
                      - directive
                      - reason
                      - spent
                      type: object
                    spent:
                      description: spent is what the child had spent at its last return.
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
                    state:
                      description: state is Queued, Working, Returned, Closed or Lost.
                      enum:
                      - Queued
                      - Working
                      - Returned
                      - Closed
                      - Lost
                      type: string
                    weight:
                      description: weight is the child's claim on the budget, against
                        its siblings'.
                      format: int32
                      type: integer
                  required:
                  - directive
                  - path
                  - state
                  - weight
                  type: object
                maxItems: 64
                type: array
                x-kubernetes-list-type: atomic
              contract:
                description: contract is the contract that the node works under.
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
              directive:
                description: directive is the number of the last directive taken in.
                format: int32
                type: integer
              ending:
                description: ending is set once the node has stopped taking on work.
                properties:
                  note:
                    description: note gives the details.
                    maxLength: 400
                    type: string
                  reason:
                    description: reason is why the node returns now.
                    enum:
                    - Normal
                    - Escalation
                    - Budget
                    - Deadline
                    type: string
                  termination:
                    description: termination is what cut the work short. It is unset
                      if the work is finished.
                    enum:
                    - AcceptedByParent
                    - MarginalGainTooLow
                    - StallLimitReached
                    - RevisionLimitReached
                    - BudgetExhausted
                    - DeadlineExceeded
                    - ConflictingConstraints
                    - Recalled
                    - Deleted
                    type: string
                required:
                - reason
                type: object
              feedback:
                description: feedback is why the parent asked for a revision.
                maxLength: 400
                type: string
              inbox:
                description: inbox has a receipt for each return of those children,
                  in order of arrival.
                items:
                  description: Receipt records one return. child and directive are
                    its idempotency key.
                  properties:
                    child:
                      description: child is who returned.
                      maxLength: 64
                      pattern: ^1(\.[1-9][0-9]*)*$
                      type: string
                    completion:
                      description: completion is how complete the work was.
                      enum:
                      - Satisfied
                      - Partial
                      - Unsatisfied
                      - Failed
                      - Cancelled
                      type: string
                    directive:
                      description: directive is the number of the directive that the
                        return answers.
                      format: int32
                      type: integer
                    disposition:
                      description: disposition is the node's answer, once it has given
                        one.
                      enum:
                      - Accept
                      - RequestRevision
                      - Park
                      - Reject
                      - Cancel
                      - Supersede
                      type: string
                  required:
                  - child
                  - completion
                  - directive
                  type: object
                maxItems: 1024
                type: array
                x-kubernetes-list-type: atomic
              lastStall:
                description: lastStall is why the last attempt was fruitless. The
                  next one is told.
                maxLength: 400
                type: string
              latest:
                description: latest is the node's newest Artifact, under whichever
                  contract.
                properties:
                  attempt:
                    description: attempt is the number of the attempt that wrote it.
                      It is unset for an Assembly.
                    format: int32
                    type: integer
                  derivedFrom:
                    description: derivedFrom lists the Artifacts that the producer
                      worked from.
                    items:
                      description: ObjectName is the name of a Kubernetes object.
                      maxLength: 253
                      minLength: 1
                      type: string
                    maxItems: 32
                    type: array
                    x-kubernetes-list-type: atomic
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
                  run:
                    description: run is the run that the Artifact belongs to.
                    properties:
                      id:
                        description: id is the RootIntent's status.runId when the
                          object was made.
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
                - run
                - type
                - version
                type: object
              log:
                description: log is the head of the event log.
                properties:
                  hash:
                    description: hash is the commit's digest.
                    maxLength: 71
                    pattern: ^sha256:[0-9a-f]{64}$
                    type: string
                  sequence:
                    description: sequence counts commits from 1.
                    format: int32
                    type: integer
                required:
                - hash
                - sequence
                type: object
              phase:
                description: |-
                  phase moves from Contracting through Ready, Running, WaitingChildren,
                  Synthesizing and ReadyToReturn to Returned. The parent's answer then makes
                  it Completed, Suspended, Rejected, Cancelled, Superseded or Ready again.
                enum:
                - Proposed
                - Contracting
                - Ready
                - Running
                - WaitingChildren
                - Synthesizing
                - ReadyToReturn
                - Returned
                - Completed
                - Suspended
                - Rejected
                - Cancelled
                - Superseded
                type: string
              return:
                description: return is what the node last handed to its parent.
                properties:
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
                    description: contract is the version of the contract that the
                      work was done under.
                    format: int32
                    type: integer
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
                  directive:
                    description: directive is the number of the directive that this
                      answers.
                    format: int32
                    type: integer
                  note:
                    description: note gives the details.
                    maxLength: 400
                    type: string
                  origin:
                    description: origin repeats the directive's origin.
                    properties:
                      parentContract:
                        description: |-
                          parentContract is the version of the parent's contract. A return under
                          any but the current one is stale.
                        format: int32
                        type: integer
                      parentRevision:
                        description: |-
                          parentRevision is the parent's stateRevision. It is for tracing, and
                          never makes a return stale.
                        format: int32
                        type: integer
                      spawnGeneration:
                        description: |-
                          spawnGeneration is the parent's generation. A return under any but the
                          current one is stale.
                        format: int32
                        type: integer
                    type: object
                  reason:
                    description: reason is why the node returns now.
                    enum:
                    - Normal
                    - Escalation
                    - Budget
                    - Deadline
                    type: string
                  revisions:
                    description: revisions is how many revisions the node has used.
                    format: int32
                    type: integer
                  spent:
                    description: |-
                      spent is all that the node and those below it have ever spent. The rest
                      of the grant goes back to the parent.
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
                  stalls:
                    description: stalls is how many fruitless attempts it has made.
                    format: int32
                    type: integer
                  termination:
                    description: termination is what cut the work short. It is unset
                      if the work is finished.
                    enum:
                    - AcceptedByParent
                    - MarginalGainTooLow
                    - StallLimitReached
                    - RevisionLimitReached
                    - BudgetExhausted
                    - DeadlineExceeded
                    - ConflictingConstraints
                    - Recalled
                    - Deleted
                    type: string
                required:
                - completion
                - contract
                - directive
                - reason
                - spent
                type: object
              revisions:
                description: revisions counts the times that work was redone under
                  this contract.
                format: int32
                type: integer
              spawnGeneration:
                description: spawnGeneration rises when the node discards its plan.
                format: int32
                type: integer
              spawned:
                description: spawned counts the children ever planned.
                format: int32
                type: integer
              stalls:
                description: stalls counts the fruitless attempts under this contract.
                format: int32
                type: integer
              stateRevision:
                description: stateRevision counts committed decisions. A child's return
                  is not one.
                format: int32
                type: integer
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
