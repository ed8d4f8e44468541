package zone

import "portalscope/world/enum"

// Phase is a piece of a frame's work. Each lasts until the next begins.
type Phase uint8

// The phases, in their usual order.
const (
	Events Phase = iota
	Commands
	Sandbox
	Link
	AwaitingBuilds
	Outbox

	Applying
	Messages
	Orders
	Arrival
	Objects
	Features
	Streaming
	Camera
	Snapshot
	Flood
	Invariants

	Sending
	Recording
	Submitting
	Breakpoints
	Panels
	Sound

	Uploading
	Composing
	Freeing
	Buffers
	RoomsPass
	OutdoorsPass
	BlendedPass
	OverlayPass
	InterfacePass
	Presenting
)

// Group is a kind of phase.
type Group uint8

// The groups.
const (
	InHost Group = iota
	InStep
	InInterface
	InUploads
	InDrawing
	InWaiting
	Groups // how many there are
)

func (g Group) String() string {
	return enum.Name(g, "host", "Step", "interface", "uploads", "drawing", "waiting")
}

var phases = [...]struct {
	name  string
	group Group
}{
	Events:         {"window events", InInterface},
	Commands:       {"keys and commands", InInterface},
	Sandbox:        {"sandbox", InHost},
	Link:           {"link", InHost},
	AwaitingBuilds: {"for builds", InWaiting},
	Outbox:         {"outbox", InHost},
	Applying:       {"applying builds", InStep},
	Messages:       {"messages", InStep},
	Orders:         {"commands", InStep},
	Arrival:        {"arrival", InStep},
	Objects:        {"objects", InStep},
	Features:       {"features", InStep},
	Streaming:      {"streaming", InStep},
	Camera:         {"camera", InStep},
	Snapshot:       {"snapshot", InStep},
	Flood:          {"flood", InStep},
	Invariants:     {"invariants", InStep},
	Sending:        {"sending", InHost},
	Recording:      {"recording", InHost},
	Submitting:     {"load orders", InHost},
	Breakpoints:    {"breakpoints", InHost},
	Panels:         {"panels", InInterface},
	Sound:          {"sound", InInterface},
	Uploading:      {"meshes and textures", InUploads},
	Composing:      {"composing", InDrawing},
	Freeing:        {"freeing", InDrawing},
	Buffers:        {"clearing and buffers", InDrawing},
	RoomsPass:      {"rooms pass", InDrawing},
	OutdoorsPass:   {"outdoors pass", InDrawing},
	BlendedPass:    {"blended pass", InDrawing},
	OverlayPass:    {"cover and overlays", InDrawing},
	InterfacePass:  {"interface pass", InDrawing},
	Presenting:     {"for the display", InWaiting},
}

func (p Phase) String() string { return phases[p].name }

// Group is the kind of phase that this is.
func (p Phase) Group() Group { return phases[p].group }
