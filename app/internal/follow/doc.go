// Package follow turns a packet capture, or a relay's traffic, into frames. A client that sends nothing
// is given the server's messages, and moves its player as the recorded client reported.
//
//   - player.cell, player.pos and player.grounded are what the recorded client last reported, or the
//     server's destination after a teleport. Between reports the drawn body moves on as its keys say. This
//     holds on DAT files that lack the place too; the transit's outcome is then impossible.
//   - The client sends nothing. Invariants that bind only a client in control are not counted. A position
//     that the files contradict, or that the server never echoed, is a line in the log.
//   - The recorded LoginComplete hurries the cover away, since the recorded player could move from then
//     on.
//   - A resent message is put back where it was first sent.
//   - After a start in mid-connection the player gets a plain body at its first known position, by three
//     made-up messages. Objects that were already there are missing. With no position at all there are
//     messages and chat, but no world.
//   - A silence of over a minute is cut to 30 s, and after 30 minutes of silences each to 1 s. Time that
//     runs back stands still.
package follow
