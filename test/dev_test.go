//go:build linux

package test

import (
	"bufio"
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"ramify.dev/ramify/internal/scripted"
)

// startDev runs `ramify dev` as a user does, and waits for it to be ready.
func (w *world) startDev(dir string) *exec.Cmd {
	w.Helper()
	dev := exec.CommandContext(w.Context(), filepath.Join(programs, "ramify"), "dev", "--dir", dir)
	dev.Env = []string{"PATH=" + tools, "OPENAI_BASE_URL=" + w.provider.BaseURL, "OPENAI_MODEL=" + modelName, "OPENAI_API_KEY=" + modelKey}
	dev.Stderr = os.Stderr
	stdout, err := dev.StdoutPipe()
	w.must(err)
	w.must(dev.Start())
	if line, _ := bufio.NewReader(stdout).ReadString('\n'); !strings.HasPrefix(line, "ready") {
		w.Fatalf("ramify dev printed %q", line)
	}
	return dev
}

// processesIn lists the processes that work in dir, as every one of a local cluster does.
func processesIn(dir string) (commands []string) {
	all, _ := filepath.Glob("/proc/[0-9]*")
	for _, process := range all {
		if cwd, err := os.Readlink(process + "/cwd"); err == nil && strings.HasPrefix(cwd, dir) {
			name, _ := os.ReadFile(process + "/comm")
			commands = append(commands, string(bytes.TrimSpace(name)))
		}
	}
	return commands
}

func TestDevLeavesNoProcessWhenKilledAndGoesOnWhenRestarted(t *testing.T) {
	slow := holdWriting("1")
	w := newWorld(t, slow.around(scripted.Plain)) // Only its model is used: this test has a cluster of its own.
	dir := filepath.Join(t.TempDir(), "a folder with spaces")
	itsOwn := []string{"--kubeconfig", filepath.Join(dir, "kubeconfig"), "-n", "default"}

	dev := w.startDev(dir)
	_, err := w.kubectl("", append(itsOwn, "apply", "-f", "../config/samples/google-effect.yaml")...)
	w.must(err)
	w.awaitHeld(slow)
	w.wantText("the running programs", strings.Join(processesIn(dir), " "), "etcd", "kube-apiserver", "kube-controller", "versitygw", "ramify-operator", "ramify-agent")
	logs, _ := w.kubectl("", append(itsOwn, "logs", "-l", "ramify.dev/intent=google-effect")...)
	w.wantText("the agent's log", logs, "step=write")
	second, _ := exec.CommandContext(t.Context(), "env", "PATH="+tools, dev.Path, "dev", "--dir", dir).CombinedOutput()
	w.wantText("a second start", string(second), "another cluster is running")

	w.must(dev.Process.Kill())
	_ = dev.Wait()
	w.eventually("no process is left", func() bool { return len(processesIn(dir)) == 0 })
	slow.release()

	dev = w.startDev(dir)
	_, err = w.kubectl("", append(itsOwn, "wait", "--for=condition=Ready", "--timeout=2m", "rootintent/google-effect")...)
	w.must(err)
	text, stderr, _ := w.ramify(append([]string{"result", "google-effect"}, itsOwn...)...)
	w.wantText("the result", text+stderr, "Betsy Sparrow")

	w.must(dev.Process.Signal(syscall.SIGINT))
	w.must(dev.Wait())
	if left := processesIn(dir); len(left) > 0 {
		t.Errorf("an interrupt left %v", left)
	}
}
