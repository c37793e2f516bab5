package test

import (
	"fmt"
	"net/http"
	"testing"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/protocol"
	"ramify.dev/ramify/internal/scripted"
)

// BenchmarkRun times whole runs, from creating the intent to its last status, with a model that takes no time.
func BenchmarkRun(b *testing.B) {
	for name, script := range map[string]scripted.Script{
		"1 node":     scripted.Plain,
		"chain of 5": scripted.Tree(1, 1, 1, 1),
		"tree of 21": scripted.Tree(4, 4),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				w := newWorld(b, script)
				b.StartTimer()
				w.apply()
				w.eventually("the run succeeds", func() bool { return w.intent().Status.Phase == v1alpha1.RunSucceeded })
			}
		})
	}
}

// BenchmarkGatewayCall times a new call through the gateway. An attempt has 64, so give -benchtime=60x.
func BenchmarkGatewayCall(b *testing.B) {
	w, _, token := standIn(b)
	for i := 0; b.Loop(); i++ {
		if status, answer := w.knock(token, protocol.ChatPath, chatBody(fmt.Sprint("Call ", i))); status != http.StatusOK {
			b.Fatal(answer)
		}
	}
}

// BenchmarkCLI times the commands on a finished run of 21 nodes, without the start of the process.
func BenchmarkCLI(b *testing.B) {
	w := newWorld(b, scripted.Tree(4, 4))
	w.apply()
	w.expectSuccess()
	for _, command := range []string{"tree", "result"} {
		b.Run(command, func(b *testing.B) {
			for b.Loop() {
				if _, stderr, code := w.ramify(command, intentName); code != 0 {
					b.Fatal(stderr)
				}
			}
		})
	}
}
