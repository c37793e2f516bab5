package devcluster

import (
	"context"
	"net"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/websearch"
)

// SetWebSearch serves the web-search example on loopback, as the ToolServer dev-search. Without a SearXNG it takes away that of an earlier start.
func (c *Cluster) SetWebSearch(ctx context.Context, searxngURL string) error {
	object := &v1alpha1.ToolServer{ObjectMeta: metav1.ObjectMeta{Name: "dev-search"}}
	if err := client.IgnoreNotFound(c.Client.Delete(ctx, object)); err != nil || searxngURL == "" {
		return err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	c.serveOn(listener, websearch.Handler(searxngURL))
	object.Spec = v1alpha1.ToolServerSpec{
		URL: "http://" + listener.Addr().String(), Namespaces: []string{"*"}, Tools: []v1alpha1.ServerTool{{Name: "search", Use: v1alpha1.ToolSearches}},
	}
	return c.Client.Create(ctx, object)
}
