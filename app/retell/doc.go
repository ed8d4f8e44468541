// Package retell turns a stretch of a recording into a script that takes the
// sandbox's player to the same places.
//
// # What the script holds
//
// The script takes the sandbox's player to the same places as those frames of a recording or a capture. It
// has a teleport to the starting point, the settings and faults in force, the commands in their order, and
// arrive after each transit. Private lines become comments. If the file has a condition, or an invariant
// broke, the script ends in a check that fails while the bug is there. Otherwise it expects the place
// where the run ended.
//
// Movement by keys becomes a few walkto lines that stay within 0.2 m of the path, with face, jump and step
// where the player turned, jumped or waited. Each walk is first tried with the player's body. Where none
// gets there, as after a leap onto a crate, a commented teleport does. If the server was not the sandbox,
// teleports also stand in for portals, recalls and deaths, and other commands to the server become
// comments.
//
// The script repeats places, not frames: for a race, verify the recording itself. What was done to the
// server before the stretch, such as opening a door or using a lifestone, is not in it.
package retell
