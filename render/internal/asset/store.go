// Package asset prepares what is drawn (models, rooms, terrain and their textures) on
// worker goroutines, and sends it to a Device in slices, nearest first. It uses no GL.
//
// Except for the workers that a Store starts, all of it runs on the caller's goroutine,
// and so does every call of the Device.
package asset

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"portalscope/render/internal/ground"
	"portalscope/render/internal/mesh"
	"portalscope/render/internal/texture"
	"portalscope/world/dat"
	"portalscope/world/land"
	"portalscope/world/zone"
)

// Device keeps assets where they are drawn from. Each Write continues at byte from,
// sends about budget bytes but always some, and returns how many it sent.
type Device interface {
	ReadsDXT() bool

	NewMesh(*mesh.Mesh) MeshHandle
	WriteMesh(h MeshHandle, m *mesh.Mesh, from, budget int) int
	FreeMesh(MeshHandle)

	NewArray(shape texture.Shape, layers int) uint32 // kept until the Device closes
	NewLayer(texture.Shape) Layer                    // in an array that it shares with others
	WriteLayer(l Layer, img *texture.Image, from, budget int) int
	FreeLayer(Layer)

	NewPatch(*ground.Patch) (slot int)
	FreePatch(slot int)
}

// MeshHandle names a mesh on the Device.
type MeshHandle uint32

// Layer names a texture on the Device.
type Layer struct {
	Array uint32
	Index int
}

// background is added to the distance of what is not in view, so that it waits for what is.
const background = 1e5

// Job is something that becomes drawable after a while.
type Job struct {
	store    *Store
	record   dat.ID     // that it is made from, for a fault to name
	prepare  func(*Job) // on a worker; it fills blobs
	finish   func()     // once they are all on the Device
	blobs    []*blob
	priority atomic.Uint32 // the bits of a distance, which order as the numbers do

	ready bool
	used  uint64 // the frame in which it was last kept
	asked uint64 // the frame in which it last counted as pending
	holds int
}

// Ready reports whether it can be drawn, and keeps it from being freed for a while.
// Until it is ready, it counts as pending and is worked on by its distance from the eye.
func (j *Job) Ready(distance float32) bool {
	s := j.store
	if !j.ready {
		bits := math.Float32bits(max(distance, 0))
		if j.asked != s.frame {
			j.asked = s.frame
			s.pending++
		} else {
			bits = min(bits, j.priority.Load())
		}
		j.priority.Store(bits)
	}
	j.used = s.frame
	return j.ready
}

// Keep is Ready for what may be out of view: it is prepared when nothing in view is waiting.
func (j *Job) Keep(distance float32) bool {
	if j.used = j.store.frame; !j.ready {
		j.priority.Store(min(j.priority.Load(), math.Float32bits(background+distance)))
	}
	return j.ready
}

// Done reports whether it can be drawn, without asking for it.
func (j *Job) Done() bool { return j.ready }

// Hold keeps it until Release.
func (j *Job) Hold(distance float32) {
	j.holds++
	j.Keep(distance)
}

// Release undoes one Hold.
func (j *Job) Release() { j.holds-- }

// blob is bytes for the Device, which jobs may share.
type blob struct {
	once       sync.Once
	failure    any    // what its build panicked with
	refs       int    // under Store.mu
	forget     func() // takes it out of its table, under Store.mu
	size, sent int
	write      func(from, budget int) int
	free       func()
}

// Store owns every asset of a renderer.
type Store struct {
	lib    *land.Library
	set    *dat.Set
	device Device
	dxt    bool
	ground *Ground
	grain  *Grain // nil until it is asked for

	frame     uint64
	pending   int
	props     map[propKey]*Prop
	patches   map[*land.Terrain]*Patch
	uploading []*Job
	workers   sync.WaitGroup
	progress  chan struct{} // a job has been prepared

	mu       sync.Mutex
	wake     *sync.Cond
	closed   bool
	zones    *zone.Log // or nil
	waiting  []*Job
	working  int
	prepared []*Job
	meshes   map[meshKey]*Mesh
	textures map[textureKey]*Texture
	pictures map[dat.ID]*picture
	dyeing   dyeing
	reported map[dat.ID]bool
	faults   []land.Fault
}

// NewStore starts the workers.
func NewStore(lib *land.Library, device Device) *Store {
	s := &Store{
		lib: lib, set: lib.Set(), device: device, dxt: device.ReadsDXT(), frame: 1,
		props: map[propKey]*Prop{}, patches: map[*land.Terrain]*Patch{}, progress: make(chan struct{}, 1),
		meshes: map[meshKey]*Mesh{}, textures: map[textureKey]*Texture{},
		pictures: map[dat.ID]*picture{}, reported: map[dat.ID]bool{},
		dyeing: dyeing{sharp: sharpDyedBytes, most: maxDyedBytes},
	}
	s.wake = sync.NewCond(&s.mu)
	s.startGround()
	for worker := range min(max(runtime.GOMAXPROCS(0)-1, 2), 4) {
		s.workers.Go(func() { s.work(worker) })
	}
	return s
}

// SetZones has the jobs that start from now on timed.
func (s *Store) SetZones(zones *zone.Log) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.zones = zones
}

func (s *Store) start(j *Job, record dat.ID, prepare func(*Job), finish func()) {
	j.store, j.record, j.prepare, j.finish, j.used = s, record, prepare, finish, s.frame
	j.priority.Store(math.Float32bits(2 * background))
	s.mu.Lock()
	defer s.mu.Unlock()
	s.waiting = append(s.waiting, j)
	s.wake.Signal()
}

func byPriority(a, b *Job) int { return cmp.Compare(a.priority.Load(), b.priority.Load()) }

func (s *Store) work(worker int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for !s.closed {
		if len(s.waiting) == 0 {
			s.wake.Wait()
			continue
		}
		j := slices.MinFunc(s.waiting, byPriority)
		remove(&s.waiting, j)
		s.working++
		watch := s.zones.StartBuild(zone.Build{Kind: zone.Drawable, Record: uint32(j.record), Worker: worker})
		s.mu.Unlock()
		j.try(func() { j.prepare(j) })
		watch.Begin(zone.Other)
		watch.Keep(0, false)
		s.mu.Lock()
		s.working--
		s.prepared = append(s.prepared, j)
		select {
		case s.progress <- struct{}{}:
		default:
		}
	}
}

// try reports whether work ended without a panic, and otherwise notes a fault.
func (j *Job) try(work func()) (ok bool) {
	defer func() {
		if cause := recover(); cause != nil {
			j.store.ok("record", j.record, fmt.Errorf("preparing it for drawing panicked: %v", cause))
		}
	}()
	work()
	return true
}

func remove(jobs *[]*Job, j *Job) bool {
	i := slices.Index(*jobs, j)
	if i >= 0 {
		*jobs = slices.Delete(*jobs, i, i+1)
	}
	return i >= 0
}

// share returns the table's entry for a key, built once however many workers ask, and makes j a holder of it.
func share[K comparable, T any, P interface {
	*T
	bytes() *blob
}](j *Job, table map[K]P, key K, build func(P)) P {
	s := j.store
	s.mu.Lock()
	entry := table[key]
	if entry == nil {
		entry = new(T)
		table[key] = entry
		entry.bytes().forget = func() { delete(table, key) }
	}
	b := entry.bytes()
	b.refs++
	s.mu.Unlock()
	j.blobs = append(j.blobs, b)
	b.once.Do(func() {
		defer func() { b.failure = recover() }()
		build(entry)
	})
	if b.failure != nil {
		panic(b.failure) // in every job that shares it, since it is half made
	}
	return entry
}

func (b *blob) bytes() *blob { return b }

// Frame starts a frame: nothing counts as pending until it is asked for again.
func (s *Store) Frame() {
	s.frame++
	s.pending = 0
}

// Upload sends about budget bytes, and returns how many meshes and textures that completed and how many bytes it was.
func (s *Store) Upload(budget int) (completed, bytes int) {
	s.collect()
	slices.SortStableFunc(s.uploading, byPriority)
	for len(s.uploading) > 0 {
		j := s.uploading[0]
		for _, b := range j.blobs {
			for b.sent < b.size {
				if bytes >= budget {
					return completed, bytes
				}
				n := b.write(b.sent, budget-bytes)
				b.sent, bytes = b.sent+n, bytes+n
				if b.sent >= b.size {
					b.write = nil // lets go of the bytes
					completed++
				}
			}
		}
		if j.finish != nil {
			j.finish()
		}
		j.ready, j.prepare, j.finish = true, nil, nil
		s.uploading[0], s.uploading = nil, s.uploading[1:]
	}
	return completed, bytes
}

func (s *Store) collect() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.uploading = append(s.uploading, s.prepared...)
	clear(s.prepared)
	s.prepared = s.prepared[:0]
}

// Pending is how many jobs were asked for this frame and are not ready.
func (s *Store) Pending() int { return s.pending }

// Queued is how many jobs are not ready, in view or not.
func (s *Store) Queued() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.waiting) + s.working + len(s.prepared) + len(s.uploading)
}

// Wait returns when there may be something to upload.
func (s *Store) Wait(ctx context.Context) error {
	if len(s.uploading) > 0 || s.Queued() == 0 {
		return ctx.Err()
	}
	select {
	case <-s.progress:
	case <-ctx.Done():
	}
	return ctx.Err()
}

// Sweep frees what nothing holds and no frame of the last few has asked for.
func (s *Store) Sweep(frames uint64) {
	s.collect()
	sweep(s, s.props, frames)
	sweep(s, s.patches, frames)
}

func sweep[K comparable, P interface{ job() *Job }](s *Store, table map[K]P, frames uint64) {
	for key, entry := range table {
		if j := entry.job(); j.holds == 0 && s.frame-j.used >= frames && s.drop(j) {
			delete(table, key)
		}
	}
}

func (j *Job) job() *Job { return j }

// drop frees a job, unless a worker has it.
func (s *Store) drop(j *Job) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !j.ready && !remove(&s.waiting, j) && !remove(&s.uploading, j) {
		return false
	}
	for _, b := range j.blobs {
		if b.refs--; b.refs > 0 {
			continue
		}
		if b.forget != nil {
			b.forget()
		}
		if b.sent > 0 {
			b.free()
		}
	}
	j.blobs, j.ready = nil, false
	return true
}

// Close stops the workers. The Device frees what it holds.
func (s *Store) Close() {
	s.mu.Lock()
	s.closed = true
	s.wake.Broadcast()
	s.mu.Unlock()
	s.workers.Wait()
}

// Faults returns the records found unusable since the last call. Each is told once.
func (s *Store) Faults() []land.Fault {
	s.mu.Lock()
	defer s.mu.Unlock()
	faults := s.faults
	s.faults = nil
	return faults
}

// ok reports whether err is nil, and otherwise notes it against the record.
func (s *Store) ok(kind string, id dat.ID, err error) bool {
	if err == nil {
		return true
	}
	fault := land.Fault{Record: id, Kind: kind, Missing: errors.Is(err, dat.ErrNotFound)}
	if !fault.Missing {
		fault.Cause = err.Error()
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.reported[id] {
		s.reported[id] = true
		s.faults = append(s.faults, fault)
	}
	return false
}
