package panels

import "sync"

// guarded is the result so far of work that goes on behind the frame.
type guarded[T any] struct {
	mu    sync.Mutex
	sofar T
}

func (g *guarded[T]) change(change func(*T)) {
	g.mu.Lock()
	defer g.mu.Unlock()
	change(&g.sofar)
}

func (g *guarded[T]) result() (result T) {
	g.change(func(sofar *T) { result = *sofar })
	return result
}
