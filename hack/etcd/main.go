// Command etcd is the etcd server, built from its Go module. Packaged builds
// are often 3.4, against which current Kubernetes informers lag by many seconds.
package main

import (
	"os"

	"go.etcd.io/etcd/server/v3/etcdmain"
)

func main() { etcdmain.Main(os.Args) }
