// Package kernel decides. Models propose, controllers observe and act, and every
// rule of the recursive protocol is here.
//
// The kernel has no I/O, clock or randomness. Its caller must:
//
//  1. pass a node and what it has observed to [Step];
//  2. store the plan's bodies and events, then write the plan's status under an
//     optimistic lock, and drop the plan if that write loses;
//  3. bring about the [Effects] of the status that it wrote, as often as it likes.
//
// A status is the fold of its events by [Apply]. The RootIntent is the root's
// parent: [Govern] writes the root's spec, and [Gate] judges the root's return.
package kernel
