package client

import (
	"reflect"
	"unsafe"

	"portalscope/app/frame"
	"portalscope/physics"
	"portalscope/stream"
	"portalscope/world/entity"
)

// Checkpoint is a client between two frames, as plain data that gob can save. It is never changed.
type Checkpoint struct {
	State   state
	Objects entity.State
}

// Checkpoint copies the client's state. The logs are shared, so it costs one flat copy of each object.
func (c *Client) Checkpoint() *Checkpoint {
	cp := &Checkpoint{State: c.state, Objects: c.objects.Save()}
	clipSlices(reflect.ValueOf(&cp.State).Elem())
	return cp
}

// clipSlices leaves no slice room to grow. The state's slices are only appended to or
// replaced, so two clients that go on from one checkpoint then cannot see each other.
func clipSlices(v reflect.Value) {
	switch v.Kind() {
	case reflect.Slice:
		v.SetCap(v.Len())
	case reflect.Struct:
		for i := range v.NumField() {
			clipSlices(v.Field(i))
		}
	}
}

// Frame is the number of the last frame before the checkpoint.
func (cp *Checkpoint) Frame() int { return cp.State.Now.Frame }

// Settings are those in force at the checkpoint.
func (cp *Checkpoint) Settings() frame.Settings { return cp.State.Config.Settings }

// Size estimates the bytes that the checkpoint alone holds.
func (cp *Checkpoint) Size() int {
	return int(unsafe.Sizeof(*cp)) + sizeOf(cp.Objects.Objects) + sizeOf(cp.Objects.Absent) + sizeOf(cp.Objects.Parked)
}

func sizeOf[T any](list []T) int {
	var item T
	return cap(list) * int(unsafe.Sizeof(item))
}

// Builds lists the applied builds that the checkpoint rests on, without their results.
func (cp *Checkpoint) Builds() []stream.Event { return cp.State.Loading.Window.Applied() }

// Restore returns a client that goes on from a checkpoint, given its Builds with their results.
func Restore(cp *Checkpoint, built []stream.Event) *Client {
	c := &Client{state: cp.State, last: &frame.Snapshot{}}
	c.store.Apply(built)
	c.scene = physics.NewScene(c.store.Blocks)
	c.objects = entity.Restore(cp.Objects, c.store.Asset, c.scene, c.store.Blocks)
	c.bindGame()
	c.last = c.snapshot(&frame.Input{}, false)
	return c
}

// Pending lists the builds that were asked for and have not been applied.
func (c *Client) Pending() []stream.Job { return c.Loading.Window.Pending() }
