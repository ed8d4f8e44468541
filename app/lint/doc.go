// Package lint finds where a client or a server broke one of ACE's rules, or did something
// odd, in anyone's traffic. It takes datagrams and messages one at a time, so it serves a
// file and a live connection alike.
//
// # How it knows
//
// Each finding has its evidence:
//
//   - A refused position: No echo within 3 s, or a later position's echo. The rulebook supplies the
//     reason; without one the rule is unanswered. One that came together with the next, waited behind a
//     loss, or fell in a landblock's first 5 s, is excused unless it breaks a rule anyway.
//   - LoginComplete missing: None in 30 s; or in 10 s, if the client walks about or the capture ends. One
//     that comes later makes it a note.
//   - A stale position: After LoginComplete, a position near where the player came from, that has the old
//     teleport number or is the first.
//   - A ghost: A note names the forgotten objects that were not sent again within 5 s of a return. An
//     action on one is an error.
//   - Echoes: ACE's count, kept with the times of the answers, since a capture beside the client does not
//     show when a request arrived. Six in a row are a note. Ten are an error, unless play goes on.
//   - A gap: A packet that is still missing after 5 s. If the peer acknowledged it, the fault is the
//     capture's: an error in one that has the handshake, and a note otherwise.
//   - Damage: A wrong checksum. That is a note; if no good copy follows, the gap is an error. Without the
//     handshake, most checksums cannot be checked.
//
// Messages are first put back in the order in which they were sent. A lost one is waited for 10 s.
//
// # What it does not hold against a capture
//
//   - Other DAT files. Cells, walls and visible lists are checked if the client states the version of the
//     files at hand, and they have every model that the server uses. Otherwise a landblock's rooms are
//     believed once the server's own positions have been found in them. The rest is skipped, with a note
//     named skipped.
//   - A selection, or a start midway. With no echo at all, refusals are notes. If many positions go
//     unechoed with no rule broken, they become one note. After a message is lost for good, what is absent
//     is a note.
//   - Another build's recording. A recording has what the client was told and did, and its messages are
//     made again from that. From the first frame that differs, what rests on them is a note. It has no
//     datagrams, so the link is not judged; nor is it in play.
//
// Lint keeps 5,000 errors and 5,000 notes, and counts the rest. Of refusals in a row it lists ten. A
// habit, such as an unknown kind of message, is told once for each connection.
package lint
