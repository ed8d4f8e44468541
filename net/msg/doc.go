// Package msg owns the game's messages: one struct for each kind, with one layout
// that both reads and writes it, so that the two cannot drift apart.
//
// A message travels everywhere else as its bytes, opcode included. KindOf, Name,
// QueueOf and Subject look at those bytes without decoding or allocating.
//
// An optional field is written when it is not zero, or when its bit is set in the
// flags beside it. So a sender can leave flags alone, and a decoded message keeps
// the difference between absent and zero.
//
// Kinds carry ACE's names. Game events and game actions are kinds like any other, with their counter as
// the field order.
//
// A kind with no struct is shown as Unknown, with its bytes. A message that is cut short, has bytes left
// over or has a count that cannot fit is malformed; the error names the kind and the offset. Neither ends
// a connection.
//
// # Fields
//
// portalctl capture and the Network panel show the same field tree.
//
// In JSON, values are written so:
//
//   - Cell and record ids: Text, such as "0x01250126"
//   - Object ids: Numbers
//   - Vectors; rotations: [x, y, z]; [w, x, y, z]
//   - An optional field that was not sent: Left out, or the value that the game assumes, such as speed 1
//   - NaN and infinity: null
//   - Raw bytes: Hexadecimal text
//
// Text is Windows-1252 on the wire, and a letter outside it is sent as ?. ACE reads client text as UTF-8,
// so it garbles accented letters, and drops a line that ends in one.
//
// # How far it is checked
//
// Login, objects, movement, chat, appraisal, and the common inventory, combat and enchantment messages are
// tested on recorded traffic, value by value and byte for byte. The rest follow ACE's source.
//
// The retail client's own login, movement, rent, guest and trade messages decode and encode again byte for
// byte, on their queues. What only the retail servers sent follows aclogview's layouts, and has met no
// recording: the removal of properties, and HouseUpdateRestrictions outside an event. No layout of their
// ClientLogonServer (0xF7C2) was found, so its body is shown as bytes, and kept out of recordings.
//
// Every game action that ACE handles has a struct. There are none for plug-in queries and abuse reports.
// The retail client's window layout inside PlayerDescription is kept as bytes; it has no length, so its
// end is found by where the item lists after it fit.
//
// # Adding a kind
//
// Write the struct in the file for its topic, and list it in catalogue.go under its direction and queue.
// The round-trip test and the fuzzer take it up from there. For most events and actions the struct says
// everything:
//
//	type SetInscription struct {
//	    Action `number:"0x00BF"`
//	    GUID   world.ObjectID
//	    Text   string
//	}
//
// Its fields travel in order: a number at its own width, a bool as 32 bits, a string as text, a slice as a
// 32-bit count and its entries, and an array, a struct or a Table as what it holds.
//
// Any other message has a wire method: one with flags, conditions or padding, one with a part that has a
// function of its own, such as weenie, and one that is no event or action. That method calls declared for
// whatever does travel in order, or simple if all of it does.
package msg
