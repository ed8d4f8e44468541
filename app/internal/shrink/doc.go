// Package shrink drops and simplifies the lines of a script for as long as it still fails in the
// same way. It knows no feature: each guess is played from a fresh login, and judged by how it ends.
//
// A recording first becomes lines that repeat it: keys, the mouse, frame times, and how long each
// landblock took. It is taken up 1, 4, 15 and 60 seconds before its bug, and then whole. If the keys do
// not lead there in the sandbox, as a capture's cannot, its route is walked instead.
//
// Each guess is then played from a fresh login, and kept if it fails in the same way. The guesses drop
// whole kinds of line and stretches of lines, put a teleport in the place of all that led to a spot, and
// round the numbers. Timing that is left is timing that matters. A line that fails on the way gets a try,
// and another invariant that breaks an allow.
//
//   - An expect that would fail in an empty script too must go on failing with the very same values.
//   - Lines that write files are left out.
//   - Effort is counted in frames, so any machine gives the same script. It stops after 250,000, or up to
//     three times that for a slow bug, and says so; an interrupt also leaves the shortest so far.
package shrink
