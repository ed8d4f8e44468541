// Package motion turns what a body means to do into animation: it finds the clips in a
// motion table, plays them, and says how far they carry the body and which hooks they pass.
// Its rules were learned from ACE.
//
// # Between animations
//
// A motion table gives each stance a resting command, a looping cycle for each held command, and links:
// clips played once on the way from one command to another. The link for a journey is the stance's entry
// for that pair, else its entry from any command (0) to the goal. At a negative speed the opposite
// journey's entry is played backwards; without one, the entry from the start to rest serves. A missing
// link is left out, and the rest still plays.
//
// What plays depends on the change:
//
//   - Of speed alone, with the same sign: No link.
//   - To another cycle: Their link at the new speed, if there is one and the speeds have the same sign.
//     Otherwise the way leads through rest: out at the old speed and in at the new, with no leg from rest
//     to rest.
//   - Of stance: The change to rest, then the link from there to the new stance. Without one it goes by
//     the table's default stance: to it, and from its rest onward. These play at speed 1, and end in the
//     new stance's rest. An unknown stance is ignored.
//   - An action: Its link from the present cycle, if there is one and neither speed is negative. Otherwise
//     the change to rest, the action's forward link from rest, and the change back; with no such link,
//     nothing. The action plays at its own speed, rest is at speed 1, and the cycle resumes.
package motion
