package devcluster

import (
	"errors"
	"os"
	"syscall"
)

// boundToParent has the kernel kill the child when this process dies, however
// it dies. Its own process group keeps Ctrl-C from it, so that stopping is orderly.
func boundToParent() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL, Setpgid: true}
}

func lock(path string) (unlock func(), err error) {
	file, err := os.OpenFile(path, os.O_CREATE|os.O_RDWR, 0o600) //nolint:gosec // In the cluster's directory.
	if err != nil {
		return nil, err
	}
	unlock = func() { _ = file.Close() }
	if err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); err != nil {
		unlock()
		return nil, errors.New("another cluster is running in this directory")
	}
	return unlock, nil
}
