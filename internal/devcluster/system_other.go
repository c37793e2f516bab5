//go:build !linux

package devcluster

import (
	"errors"
	"syscall"
)

func boundToParent() *syscall.SysProcAttr { return nil }

func lock(string) (func(), error) { return nil, errors.New("the local cluster runs on Linux only") }
