// Package zone measures where wall-clock time goes: the phases of recent frames, the builds
// on the workers, and the collector's pauses. None of it is state, and no recording holds it.
//
// # What is timed, and where it shows
//
// Zones time each phase of the host and of Step, the panels, uploads, each draw pass, each build on a
// worker, and the garbage collector's pauses. They are always on. The last 7,200 frames and 8,192 builds
// are kept, in under 5 MB.
//
//   - The Timeline, zoomed out, has the slowest frame of each column, with its parts stacked. A red tick
//     above is a collection, and an amber one below is a worker building.
//   - Zoomed in, it has rows of frames, groups, phases and workers. A frame's own work fills its width.
//   - timeline FILE writes the same by the wall clock, as a Chrome trace. A build's parts are its
//     parts_us.
//   - The Teleport panel and explain give the parts of a destination's build.
//
// No recording holds zones, so an opened file has none. Nor are a window's turns during a pause kept. A
// draw pass is timed by its OpenGL calls, so work that the driver puts off shows in the interface pass or
// as waiting for the display. A collection's bar is the time for which it stopped the program; its marking
// shows as slower phases before that.
package zone
