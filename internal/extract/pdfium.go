package extract

import (
	"context"
	"fmt"
	"io"
	"sync"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
)

const (
	maxSandboxes    = 2
	maxSandboxBytes = 512 << 20
	wasmPageBytes   = 64 << 10
)

// sandboxes is the pool of PDFium instances. Compiling PDFium takes seconds, so it waits for the first PDF.
var sandboxes struct {
	start sync.Once
	ready chan struct{}
	pool  pdfium.Pool
	err   error
}

func startSandboxes() {
	sandboxes.ready = make(chan struct{})
	go func() {
		defer close(sandboxes.ready)
		sandboxes.pool, sandboxes.err = webassembly.Init(webassembly.Config{
			MaxIdle:  maxSandboxes,
			MaxTotal: maxSandboxes,
			FSConfig: wazero.NewFSConfig(), // Left nil, it mounts the root directory.
			Stdout:   io.Discard,
			Stderr:   io.Discard,
			RuntimeConfig: wazero.NewRuntimeConfig().
				WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
				WithMemoryLimitPages(maxSandboxBytes / wasmPageBytes).
				WithCloseOnContextDone(true),
		})
	}()
}

// newSandbox waits for a fresh instance of PDFium, which lasts until it is released or ctx ends.
func newSandbox(ctx context.Context) (sandbox pdfium.Pdfium, release func(), err error) {
	sandboxes.start.Do(startSandboxes)
	select {
	case <-ctx.Done():
		return nil, nil, ctx.Err()
	case <-sandboxes.ready:
	}
	if err = sandboxes.err; err == nil {
		sandbox, err = sandboxes.pool.GetInstanceWithContext(ctx)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("the PDF reader did not start: %w", err)
	}
	// Kill, unlike Close, interrupts a call. Either drops the instance with all that it holds.
	kill := sync.OnceFunc(func() { _ = sandbox.Kill() })
	stop := context.AfterFunc(ctx, kill)
	return sandbox, func() { stop(); kill() }, nil
}
