// Package entity owns the objects that a server has created, their motion, and the
// player's own movement.
//
// A World is fed the server's messages (Receive) and time (Step), and leaves what it has
// to say in an Output (Take). It reads no clock, file or socket. All that it knows is in a
// State, which is plain data; the rest is derived from that, the assets and the ground.
//
// # Objects
//
// Every kind of update has its own 16-bit sequence number, which wraps. An update that is not newer is
// counted as stale and dropped. One for an unknown id is counted, and kept for 5 s in case its object
// follows. A repeated create updates the one object.
//
// Any id has one status, shown with the age of its last update:
//
//   - never sent: The server has not created it. Updates that came anyway are counted.
//   - deleted: The server destroyed it.
//   - expired: The server has forgotten it.
//   - carried: It is in a pack or a chest, or its holder is not here.
//   - misplaced: It was created at an impossible position.
//   - hidden: The server switched its drawing off.
//   - cell not loaded: It is somewhere that is not resident. It is not drawn.
//   - present: It is drawn, unless the portal flood culls it.
//
// ACE forgets an object 25 s after it was last visible, sends no delete, and does not send it again to a
// player who returns sooner. So the client runs the same clock, from the positions that the server has
// confirmed, and drops the object a quarter of a second later. In doubt it waits: while a room is still
// loading, the way back is reported and not yet echoed, the link is held up, or the server has spoken of
// the object within 2 s. If the player moves on before such a room has loaded, the clock starts again.
// Silence never removes an object. A selection in another landblock is let go as soon as its clock starts.
//
// If a solid object appears where the player stands, as when it is sent after an arrival, the player is
// placed again, beside it.
//
// Between the server's updates an object moves by its animation, against the world but through other
// objects. A position from the server moves the body at once, and the picture catches up within about a
// second; past 8 m, or on a teleport, it jumps. A door that closes on the player stays passable until the
// player is clear of it.
//
// Until its model arrives an object is not drawn and is not solid. Without a motion table it moves at the
// nominal speeds.
//
// # The player
//
// The speeds are:
//
//   - Walk: 3.12 m/s
//   - Run: 4 m/s times the run rate, which is 1 + 2.75 L s/(s + 200) for Run skill s, and 4.5 from skill
//     800
//   - Backward: 0.65 of a walk, times the run rate when running
//   - Sidestep: 1.56 m/s, times the run rate when running, at most 3.75 m/s
//   - Turn: 1.5 rad/s; half as fast again when running
//   - Jump: to a height of L (22.2 s/(s + 1300) + 0.05) metres times the power, at least 0.35 m; a full
//     charge takes 1 s
//
// L is 1 up to a full burden and falls to 0 at twice that, where jumping ends too. With no stamina both
// skills count as 0. Skills come from the character sheet and its updates, enchantments included; before
// that they are 200 and 300. When the server echoes a run, its rate replaces ours, so a server with other
// rules is followed. These are nominal speeds: the animations' root motion moves the body.
//
// The body is swept 30 times a second at any display rate, since the collision rules depend on the length
// of a step, and is drawn between its last two places. Turning is immediate. A landing skids as in ACE,
// but does not bounce.
//
// Goals are what scripts use. walkto runs in a straight line and ends within 0.05 m of its point, or as
// blocked when it has got no nearer for half a second. face turns at the normal rate. jump is over as the
// feet leave the ground. A key, a teleport or death interrupts a goal.
//
// The server can take over, to walk the player to something used from out of reach or to play an action.
// Pressing a key takes control back at once; a key that was already held, or a goal, waits until the
// server's movement is done. An order that gets nowhere for 2 s is dropped.
//
// The speeds and formulas above were learned from ACE's source.
//
// # What is sent
//
//   - MoveToState: When the keys change, with a gesture, and every 0.5 s while the mouse turns the body.
//     Never under the server's orders: ACE would take it as a change of mind.
//   - AutonomousPosition: From the ground: at once on a new cell or contact plane, otherwise 1 s after the
//     last report if the body has moved.
//   - Jump: At take-off.
//
// In the world that is the retail client's cadence, with three additions. The keys are sent again on
// landing from a jump with any held, because ACE has told the other players that they were let go. A
// position goes out when the server's order is done, and when the body touches a portal, in the air too.
// The server sees only the line between two reports, and would miss a portal that is grazed.
//
// Two of ACE's rules change what is said. After a step from a room into another landblock's room, reports
// name the land cell until one is echoed. And nothing is reported from the air over 10 m above the last
// footing, unless a jump has just been made.
//
// # What comes back
//
// A position about the player is one of four things:
//
//   - With a newer teleport sequence, it is a destination. The player is frozen until the arrival. The
//     announcement's own number is not trusted: the retail server sends the old one and ACE the new. An
//     admin move has no announcement.
//   - With a newer forced-position sequence, it is a correction. It is applied once, without a tunnel,
//     keeping the heading and clearing the speed. The event has both positions and the gap.
//   - With an older sequence, it is stale. It is counted and dropped.
//   - With none of these, it is an echo. It settles one of our reports.
//
// ACE refuses a position in silence. A report with no echo within 3 s, or passed over by a later one's, is
// listed in the Network panel. Reports that waited behind a lost packet reach ACE together and it echoes
// only the last, so passing those over is not counted. Nor are those of the first 5 s in the landblock of
// an arrival, until one is echoed: ACE can take that long to wake a landblock that was empty. A followed
// client's reports before its LoginComplete await no echo: the retail client sends some, and ACE ignores
// them.
//
// # Limits
//
//   - What a server may send is bounded in docs/limits.md.
//   - Objects more than 96 m from the player do not animate, and only jump to the server's positions.
//     Beyond 24 m they are swept 10 times a second.
//   - Of a frame longer than 2 s, 2 s are moved through.
//   - Run and Jump use the game's attribute formulas (Quickness; the mean of Strength and Coordination),
//     not the DAT files' skill table.
//
// # Where that differs from the retail client
//
// Recordings of the retail client on ACE show a login, runs, turns, a jump, a teleport and a logoff. For
// those, our messages have its layouts and queues, and differ as below. Fighting, magic, shops and the
// inventory have not been compared in order or timing.
//
//   - It sends MoveToState and AutonomousPosition from inside the tunnel. We send nothing until
//     LoginComplete, and then one position. ACE ignores those positions, and one from before a teleport can
//     undo it.
//   - It sends LoginComplete 6.7 s after a login or a teleport. We send it as soon as the cover is gone.
//     The wait hides where time really goes.
//   - It sends movement at a fixed cadence. We add three more reports. ACE would otherwise miss a grazed
//     portal, or show others a runner standing still.
//   - It sends a position about 0.8 m on, after a run key is let go. We send one 0.1 to 0.3 m on. The
//     distance comes from the animations, and ours were measured on synthetic ones.
//   - It sends ForceObjectDescSend, for an object that is spoken of but unknown. We send nothing. The
//     update waits 5 s for its object. ACE answers with the object's appearance alone, never with the
//     object, so asking would not help.
//   - It sends CancelAttack and MoveToState when a jump starts to charge. We send CancelAttack only during
//     an attack, and MoveToState only if the keys change. Otherwise neither tells ACE anything.
//   - It sends SetCharacterOptions before a logoff, and MoveToState after it. We send neither. Each option
//     is sent when it is set. The rest of that message is the original's window layout, which we leave as
//     it is.
//   - It sends a bare acknowledgement every 2 s, and a time sync and an echo about every 3 s. We keep other
//     timings, and send no acknowledgement alone. ACE mishandles a bare one after a loss.
package entity
