package toolserver

import (
	"errors"
	"strings"
)

// An Endpoint is where a server listens and how to authenticate to it.
type Endpoint struct {
	URL string
	// Key is sent as a Bearer token if set. It never appears in errors.
	Key string
}

// key drops the newline that a Secret made from a file often ends with.
func (e Endpoint) key() string { return strings.TrimSpace(e.Key) }

// redact hides the key, which a server may echo, and the URL's query, where
// some hosted servers expect theirs.
func (e Endpoint) redact(text string) string {
	const mark = "[redacted]"
	if _, query, _ := strings.Cut(e.URL, "?"); query != "" {
		text = strings.ReplaceAll(text, "?"+query, "?"+mark)
	}
	if key := e.key(); key != "" {
		text = strings.ReplaceAll(text, key, mark)
	}
	return text
}

func (e Endpoint) redactError(err error) error {
	return redactedError{message: prefix(e.redact(err.Error()), maxErrorBytes), cause: err}
}

const maxErrorBytes = 1 << 10

// A redactedError matches what its cause matches, but cannot be unwrapped to the cause's message.
type redactedError struct {
	message string
	cause   error
}

func (e redactedError) Error() string        { return e.message }
func (e redactedError) Is(target error) bool { return errors.Is(e.cause, target) }
