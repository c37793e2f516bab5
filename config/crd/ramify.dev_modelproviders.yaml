---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: modelproviders.ramify.dev
spec:
  group: ramify.dev
  names:
    kind: ModelProvider
    listKind: ModelProviderList
    plural: modelproviders
    shortNames:
    - mp
    singular: modelprovider
  scope: Cluster
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.model
      name: Model
      type: string
    - jsonPath: .spec.baseURL
      name: URL
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: |-
          ModelProvider is a model behind an OpenAI-compatible endpoint. An admin writes
          it. Only the gateway calls it, so agents never see its address or key. A change
          applies from the next call.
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
            description: spec says where the model is, how to call it, and who may.
            properties:
              apiKeySecretRef:
                description: |-
                  apiKeySecretRef names a Secret in the operator's namespace. Leave it out
                  for a server that needs no key.
                properties:
                  key:
                    default: apiKey
                    description: key is the entry. Defaults to apiKey.
                    maxLength: 253
                    type: string
                  name:
                    description: name is the Secret's name.
                    maxLength: 253
                    minLength: 1
                    type: string
                required:
                - name
                type: object
              baseURL:
                description: baseURL is the address before /chat/completions, such
                  as https://api.openai.com/v1.
                maxLength: 2048
                type: string
                x-kubernetes-validations:
                - message: must be an http or https URL without credentials or a query
                  rule: self.matches('^https?://[^/@?#\\s]+(/[^?#\\s]*)?$')
              classes:
                description: classes pairs this model with others. It serves every
                  class that is left unset.
                properties:
                  fast:
                    description: 'fast serves the class Fast: deciding, planning and
                      gathering.'
                    maxLength: 253
                    minLength: 1
                    type: string
                  strong:
                    description: 'strong serves the class Strong: the finished piece,
                      a change of recipe, and the meta reviewer.'
                    maxLength: 253
                    minLength: 1
                    type: string
                type: object
              contextWindow:
                default: 32768
                description: |-
                  contextWindow is how many tokens the server takes in one call, prompt and
                  reply together. Agents select what they show the model to fit it. Defaults to 32768.
                format: int64
                maximum: 100000000
                minimum: 2048
                type: integer
              maxOutputTokens:
                default: 4096
                description: maxOutputTokens caps each reply, hidden reasoning included.
                  Defaults to 4096.
                format: int64
                maximum: 1000000
                minimum: 256
                type: integer
              model:
                description: model is the name that the endpoint knows the model by.
                maxLength: 200
                minLength: 1
                type: string
              namespaces:
                description: namespaces may use the provider. "*" means all.
                items:
                  maxLength: 63
                  type: string
                maxItems: 256
                minItems: 1
                type: array
                x-kubernetes-list-type: set
              outputCapField:
                default: max_tokens
                description: |-
                  outputCapField is the field that carries that cap. OpenAI and Azure need
                  max_completion_tokens; Ollama and DeepSeek ignore it. Defaults to max_tokens.
                enum:
                - max_tokens
                - max_completion_tokens
                type: string
              price:
                description: price turns tokens into money. Without it, an intent
                  with a money cap waits.
                properties:
                  input:
                    description: input is the price of a million prompt tokens.
                    maxLength: 15
                    pattern: ^[0-9]{1,8}(\.[0-9]{1,6})?$
                    type: string
                  output:
                    description: output is the price of a million generated tokens.
                    maxLength: 15
                    pattern: ^[0-9]{1,8}(\.[0-9]{1,6})?$
                    type: string
                required:
                - input
                - output
                type: object
              structuredOutput:
                default: JSONSchema
                description: |-
                  structuredOutput is the strictest response format that the server takes:
                  JSONSchema (the default), JSONObject (DeepSeek) or Prompt (none).
                enum:
                - JSONSchema
                - JSONObject
                - Prompt
                type: string
              temperature:
                description: |-
                  temperature is the sampling temperature, as a quoted decimal from 0 to 2.
                  By default none is sent, since some reasoning models refuse one.
                maxLength: 4
                pattern: ^([01](\.[0-9]{1,2})?|2)$
                type: string
              timeoutSeconds:
                default: 600
                description: |-
                  timeoutSeconds bounds one call. A call that times out is charged its worst
                  case. Defaults to 600.
                format: int32
                maximum: 3600
                minimum: 1
                type: integer
            required:
            - baseURL
            - model
            - namespaces
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources: {}
