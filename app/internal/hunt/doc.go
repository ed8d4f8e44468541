// Package hunt looks for bugs by playing. A seed draws each run as the lines of a script, steered toward
// what earlier runs have not seen, and each distinct failure is shrunk and left as a script and a bug file.
//
// # What a seed draws
//
// Each line of a run is drawn from what the lines before it led to. Each run has its own choice of these:
//
//   - The player: Routes through doorways, stairwells and portals; stops in a doorway; keys, jumps and
//     swings of the camera; teleports to rooms, doors, roofs and landblock edges, also in the middle of a
//     walk, an order or another teleport; logging in again; playing on from a past frame
//   - The language: Any word that is a cause, with arguments drawn from its usage and from what is near or
//     carried; any setting but the four that bring a bug back. A new word or setting needs no more work.
//   - Timing: Builds held all alike, each for its own time, or one past the deadline; frames of 1 ms to 1
//     s; viewports from 1 by 1 to 3,840 by 200
//   - The server: Up to 30 % of packets lost, reordered or doubled, and 300 ms of delay; floods of 600
//     objects; either numbering; forced positions
//   - Damage: Builds that fail, missing rooms and meshes, destinations that do not exist or are never
//     named
//
// It steers toward rooms and doorways that no run has passed, and words that have never succeeded. A run
// that saw anything new, be it a state of arrival and cover or a kind of message, leaves a checkpoint, and
// a quarter of the runs go on from those. It keeps 64 checkpoints, about 96 MiB of landblocks and four
// bytes for each room, however long it runs. At retail scale the live heap comes back to about 230 MB, but
// the process peaks at 1.8 GB.
package hunt
