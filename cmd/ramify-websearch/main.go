// Command ramify-websearch serves web search over MCP, by way of a SearXNG instance.
package main

import (
	"flag"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"os"
	"time"

	"ramify.dev/ramify/internal/websearch"
)

func main() {
	searxng := flag.String("searxng", "", "The base `URL` of a SearXNG instance that has the JSON format enabled. Required.")
	address := flag.String("address", "127.0.0.1:8090", "The `host:port` to listen on. Callers are not authenticated.")
	flag.Parse()
	base, err := url.Parse(*searxng)
	if err != nil || base.Host == "" || (base.Scheme != "http" && base.Scheme != "https") {
		fmt.Fprintln(os.Stderr, "--searxng must be the http or https URL of a SearXNG instance, such as http://searxng:8080")
		os.Exit(2)
	}
	if err := serve(*address, websearch.Handler(*searxng)); err != nil {
		slog.Error("Cannot serve", "cause", err)
		os.Exit(1)
	}
}

// serve handles no signal: the server keeps nothing that stopping could lose.
func serve(address string, handler http.Handler) error {
	listener, err := net.Listen("tcp", address) //nolint:noctx // Nothing could cancel it.
	if err != nil {
		return err
	}
	slog.Info("Serving the search tool", "address", listener.Addr())
	server := &http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: time.Minute}
	return server.Serve(listener)
}
