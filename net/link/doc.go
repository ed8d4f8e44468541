// Package link turns datagrams into a reliable, ordered stream of game messages:
// the handshake, acknowledgements, resends, clocks and timeouts.
//
// [Client] and [Server] do no I/O and read no clock; the caller hands them
// datagrams and the time. [Dial] runs a Client over UDP on its own goroutine.
//
// # Connecting
//
// A server uses two UDP ports, usually 9000 and 9001; a firewall must pass both. Datagrams from any other
// address or port are ignored. The protocol encrypts nothing, so a password travels in clear: use one that
// guards nothing else.
//
// A connection that ends has a reason and a sentence for the user:
//
//   - no answer: Logins went unanswered for 20 s.
//   - no second port: The login was answered, but the handshake had not finished after 40 s.
//   - wrong password, wrong version, DAT mismatch: The server said so. Its own words are shown too, if
//     they add anything.
//   - account in use: A second login ends both connections. The client does not retry by itself; try again
//     after some seconds.
//   - server full, refused: Any other refusal, boot or ban. A ban says how long it lasts.
//   - lost: For 60 s, which is also ACE's limit, nothing came or nothing of ours was taken.
//   - resend refused: A lost packet was refused, or asked for in vain for 60 s. Play cannot go on with a
//     message missing.
//   - peer closed: The server shut down.
//   - overflow, socket error: A limit was passed, or the system refused to send.
//   - panicked: A fault in our own network code. The program goes on.
//
// ACE has no farewell packet and its boot message has no code, so the link goes by the message's wording.
// If an operator rewords a notice, the reason is "refused" and the words explain.
//
// A logoff that the client did not ask for carries no reason either. login.problem gives the one that the
// messages before it show: the speed check, the server's last broadcast, or portal space.
//
// Closing waits up to 2 s for the server to take the last messages, then says goodbye. ACE holds the
// account for 2 s more, and takes a login in that time for a second one. So both programs leave a mark in
// the cache folder, and a login to the same server and account waits until that is 2.5 s old. The
// character takes some seconds longer to leave the world; entering is repeated every 2 s, for 22 s at
// most.
//
// # Why the link behaves as it does
//
//   - Echoes repair loss. ACE never resends unasked, and asks for a lost packet only after seeing two
//     more, once a second. So the client sends an echo request 100 ms after the last message either way,
//     and once a second when idle. ACE answers an echo once it has every packet before it, and numbers the
//     answer, which therefore confirms all that was sent and reveals all that was missed. If it is late,
//     the client resends unasked.
//   - Echoes are rationed. ACE takes ten that drift for a speed hack, and a slow link makes them drift. At
//     most five follow the last one that was answered within 1.75 s. Then none is sent until an
//     acknowledgement comes that quickly; meanwhile loss is repaired at ACE's own pace, and the round trip
//     shown is the last one measured. Once the link has lagged, every third echo goes twice, since ACE may
//     have set its clock by a late one, and two that say the same time end its count.
//   - An acknowledgement never travels alone. After a loss, ACE files a bare one under the sequence that
//     it repeats, then uses up the key of the real packet and discards it, so that no resend can pass.
//   - At most 192 packets are unconfirmed. ACE drops a client that runs 256 ahead.
//   - The answer to an offer is repeated for 3 s before the login is. A repeated login makes ACE drop its
//     offer, and it ignores the answer while it checks the password.
//   - Messages are ordered by their own numbers, since ACE lets small ones overtake large ones.
//   - Keys are searched for, not computed from the sequence, since a reject takes a sequence and no key.
package link
