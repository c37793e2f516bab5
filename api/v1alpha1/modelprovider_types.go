package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// DefaultModelProvider is the provider of every intent that names none.
const DefaultModelProvider ObjectName = "default"

// ModelProvider is a model behind an OpenAI-compatible endpoint. An admin writes
// it. Only the gateway calls it, so agents never see its address or key. A change
// applies from the next call.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:scope=Cluster,shortName=mp
// +kubebuilder:printcolumn:name=Model,type=string,JSONPath=.spec.model
// +kubebuilder:printcolumn:name=URL,type=string,JSONPath=.spec.baseURL
// +kubebuilder:printcolumn:name=Age,type=date,JSONPath=.metadata.creationTimestamp
type ModelProvider struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// spec says where the model is, how to call it, and who may.
	Spec ModelProviderSpec `json:"spec"`
}

// ModelProviderList is a list of ModelProviders.
// +kubebuilder:object:root=true
type ModelProviderList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []ModelProvider `json:"items"`
}

// OutputCapField is the request field that caps a reply.
// +kubebuilder:validation:Enum=max_tokens;max_completion_tokens
type OutputCapField string

// The names that servers know the output cap by.
const (
	MaxTokens           OutputCapField = "max_tokens"
	MaxCompletionTokens OutputCapField = "max_completion_tokens"
)

// StructuredOutput is how a server is asked for JSON.
// +kubebuilder:validation:Enum=JSONSchema;JSONObject;Prompt
type StructuredOutput string

// The ways to ask for JSON, strictest first.
const (
	JSONSchema StructuredOutput = "JSONSchema"
	JSONObject StructuredOutput = "JSONObject"
	PromptOnly StructuredOutput = "Prompt"
)

// ModelProviderSpec describes one model at one endpoint.
type ModelProviderSpec struct {
	// baseURL is the address before /chat/completions, such as https://api.openai.com/v1.
	// +kubebuilder:validation:MaxLength=2048
	// +kubebuilder:validation:XValidation:rule=`self.matches('^https?://[^/@?#\\s]+(/[^?#\\s]*)?$')`,message="must be an http or https URL without credentials or a query"
	BaseURL string `json:"baseURL"`
	// model is the name that the endpoint knows the model by.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=200
	Model string `json:"model"`
	// apiKeySecretRef names a Secret in the operator's namespace. Leave it out
	// for a server that needs no key.
	// +optional
	APIKeySecretRef *SecretKeyRef `json:"apiKeySecretRef,omitempty"`
	// namespaces may use the provider. "*" means all.
	// +listType=set
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=256
	// +kubebuilder:validation:items:MaxLength=63
	Namespaces []string `json:"namespaces"`
	// price turns tokens into money. Without it, an intent with a money cap waits.
	// +optional
	Price *Price `json:"price,omitempty"`
	// maxOutputTokens caps each reply, hidden reasoning included. Defaults to 4096.
	// +optional
	// +kubebuilder:default=4096
	// +kubebuilder:validation:Minimum=256
	// +kubebuilder:validation:Maximum=1000000
	MaxOutputTokens int64 `json:"maxOutputTokens,omitempty"`
	// contextWindow is how many tokens the server takes in one call, prompt and
	// reply together. Agents select what they show the model to fit it. Defaults to 32768.
	// +optional
	// +kubebuilder:default=32768
	// +kubebuilder:validation:Minimum=2048
	// +kubebuilder:validation:Maximum=100000000
	ContextWindow int64 `json:"contextWindow,omitempty"`
	// classes pairs this model with others. It serves every class that is left unset.
	// +optional
	Classes ClassProviders `json:"classes,omitzero"`
	// outputCapField is the field that carries that cap. OpenAI and Azure need
	// max_completion_tokens; Ollama and DeepSeek ignore it. Defaults to max_tokens.
	// +optional
	// +kubebuilder:default=max_tokens
	OutputCapField OutputCapField `json:"outputCapField,omitempty"`
	// structuredOutput is the strictest response format that the server takes:
	// JSONSchema (the default), JSONObject (DeepSeek) or Prompt (none).
	// +optional
	// +kubebuilder:default=JSONSchema
	StructuredOutput StructuredOutput `json:"structuredOutput,omitempty"`
	// temperature is the sampling temperature, as a quoted decimal from 0 to 2.
	// By default none is sent, since some reasoning models refuse one.
	// +optional
	// +kubebuilder:validation:MaxLength=4
	// +kubebuilder:validation:Pattern=`^([01](\.[0-9]{1,2})?|2)$`
	Temperature string `json:"temperature,omitempty"`
	// timeoutSeconds bounds one call. A call that times out is charged its worst
	// case. Defaults to 600.
	// +optional
	// +kubebuilder:default=600
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=3600
	TimeoutSeconds int32 `json:"timeoutSeconds,omitempty"`
}

// ClassProviders names other ModelProviders. Their own classes are not followed.
type ClassProviders struct {
	// fast serves the class Fast: deciding, planning and gathering.
	// +optional
	Fast ObjectName `json:"fast,omitempty"`
	// strong serves the class Strong: the finished piece, a change of recipe, and the meta reviewer.
	// +optional
	Strong ObjectName `json:"strong,omitempty"`
}

// SecretKeyRef names one entry of a Secret.
type SecretKeyRef struct {
	// name is the Secret's name.
	Name ObjectName `json:"name"`
	// key is the entry. Defaults to apiKey.
	// +optional
	// +kubebuilder:default=apiKey
	// +kubebuilder:validation:MaxLength=253
	Key string `json:"key,omitempty"`
}

// Price is what a million tokens cost, as quoted decimals.
type Price struct {
	// input is the price of a million prompt tokens.
	Input Money `json:"input"`
	// output is the price of a million generated tokens.
	Output Money `json:"output"`
}
