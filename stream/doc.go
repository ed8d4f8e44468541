// Package stream keeps the right part of the world loaded. Its pure half, [Window]
// and [Store], runs inside Step: it decides what is wanted and takes in what was
// built. Its impure half, [Loader], owns the workers, the outbox and the budget.
// [Orders] go one way between them and [Event]s the other.
//
// # The rules
//
//   - The near window is loaded whole and the far window as terrain: 9x9 and 17x17 landblocks by default.
//     A landblock is demoted or dropped two landblocks beyond its window. A jump across the world is the
//     same operation as one step.
//   - In a room that is not seen from outside, the window collapses to that landblock. Bound for a room
//     that is not loaded yet, the client asks for that landblock alone until it knows.
//   - Workers build, nearest first. Results wait in the outbox, and a frame applies apply_budget of them.
//     The destination has a priority lane: it is built first and applied in the first frame that sees it,
//     outside the budget.
//   - A build that a recentre made pointless is cancelled. Its ticket keeps it from landing on newer
//     state.
//   - A missing or corrupt record is reported once by id, up to 1,000 of them, and holds up nothing else.
//   - Messages about other objects are handled in order, message_budget a frame. None is dropped: past a
//     backlog of 50,000 the budget gives way.
//   - Shared models and room shapes are cached up to 64 MiB. Models that no object uses are let go every
//     10 s.
package stream
