// Package journal owns recordings, and the tape that is one in memory. A recording has three
// layers: the causes of each frame, which any build can play again; the value of each named
// field, which needs no simulation to read; and Step's inputs with checkpoints, from which a
// build that behaves the same makes the same frames.
//
// # How it works
//
//   - The tape holds each frame, and a checkpoint every 180. Any frame is made again from the checkpoint
//     before it. Landblocks are built again if they are not among the last 800.
//   - It costs at most 192 MiB, the garbage collector's share included. Past that, old checkpoints are
//     packed, then thinned to one in 720 frames, and then the oldest frames go.
//   - resume here puts the sandbox back to the same checkpoint on a fresh link, and gives both the
//     recorded keys, commands and builds. On a perfect network that is the same frame; with packet loss it
//     may differ a little, and says so. Faults that last stay as they are now, or in a file as they were
//     then.
package journal
