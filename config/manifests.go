// Package config embeds the manifests, so that `ramify dev` installs exactly what is shipped.
package config

import "embed"

// Install holds the manifests that an install applies.
//
//go:embed namespace.yaml crd/ramify.dev_*.yaml rbac/*.yaml gateway/*.yaml
var Install embed.FS

// Playbooks holds the specs of the built-in Playbooks.
//
//go:embed playbooks/*.yaml
var Playbooks embed.FS
