package star

import (
	"fmt"
	"runtime/metrics"
	"time"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// Limits bound what an instance does between two calls of Refill. A step is a call, or a turn of a loop.
type Limits struct {
	Steps uint64
	// Time is by the clock, for one turn. It is for the built-ins, which count as a step however long they take.
	Time time.Duration
}

// stepCost is what the interpreter adds to a thread's count for one step.
const stepCost = 10

// Charge counts a built-in's work as so many steps.
func Charge(thread *starlark.Thread, steps uint64) { thread.Steps += steps * stepCost }

// What the costlier built-ins count as.
const (
	lineSteps       = 500
	expressionSteps = 20
)

const (
	// maxItems bounds a range, and what * makes of a list or a text.
	maxItems = 1 << 20
	// maxBits bounds the product of two whole numbers.
	maxBits = 1 << 16
	// maxGrowth is how much the program's heap may grow in one turn.
	maxGrowth = 256 << 20
)

// Refill is called for each new frame.
func (in *Instance) Refill() { in.left = in.limits.Steps * stepCost }

// turn runs Starlark until it ends or waits, within the limits.
func (in *Instance) turn(thread *starlark.Thread, run func()) {
	const quick = 5 * time.Millisecond // most turns are over before anything need watch them
	before, over := thread.Steps, make(chan struct{})
	thread.SetMaxExecutionSteps(before + max(in.left, 1))
	watchdog := time.AfterFunc(quick, func() { watch(thread, in.limits.Time, over) })
	run()
	watchdog.Stop()
	close(over)
	in.left -= min(in.left, thread.Steps-before)
}

// watch counts its own ticks, so that a machine that was asleep or stalled is not held against the turn.
func watch(thread *starlark.Thread, limit time.Duration, over <-chan struct{}) {
	const tick = 5 * time.Millisecond
	heap := heapInUse()
	for range limit / tick {
		select {
		case <-over:
			return
		case <-time.After(tick):
		}
		if heapInUse() > heap+maxGrowth {
			thread.Cancel(fmt.Sprintf("it took over %d MiB of memory in one frame", maxGrowth>>20))
			return
		}
	}
	thread.Cancel(fmt.Sprintf("it ran for over %v in one frame", limit))
}

func heapInUse() uint64 { return metric("/memory/classes/heap/objects:bytes") }

// Allocated is how many bytes the whole program has ever allocated.
func Allocated() uint64 { return metric("/gc/heap/allocs:bytes") }

func metric(name string) uint64 {
	sample := []metrics.Sample{{Name: name}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

// factor stands for the right side of a *, so that the product is refused before it is made.
type factor struct{ starlark.Value }

func (f factor) Binary(_ syntax.Token, left starlark.Value, _ starlark.Side) (starlark.Value, error) {
	if tooLarge(left, f.Value) || tooLarge(f.Value, left) {
		return nil, fmt.Errorf("* can make at most %d items or letters, or a number of %d bits", maxItems, maxBits)
	}
	return starlark.Binary(syntax.STAR, left, f.Value)
}

func tooLarge(what, times starlark.Value) bool {
	n, isInt := times.(starlark.Int)
	if !isInt {
		return false
	}
	if m, ok := what.(starlark.Int); ok {
		return bitsOf(m)+bitsOf(n) > maxBits
	}
	return float64(max(starlark.Len(what), 0))*float64(n.Float()) > maxItems
}

func bitsOf(n starlark.Int) int {
	if _, small := n.Int64(); small {
		return 64
	}
	return n.BigInt().BitLen()
}

// boundedRange is range, which would otherwise let list or max run for ever in one step.
func boundedRange(c Call) (starlark.Value, error) {
	numbers, err := starlark.Universe["range"].(*starlark.Builtin).CallInternal(c.Thread, c.Args, c.Keywords)
	if err == nil && uint(starlark.Len(numbers)) > maxItems {
		return nil, fmt.Errorf("it can have at most %d numbers", maxItems)
	}
	return numbers, err
}
