// Package verify asks whether a recorded bug still happens on this build. It gives the
// recording's causes to a live client, streamer and sandbox, so a fix anywhere in them counts.
//
// # What verify plays
//
// It gives the recorded keys, commands, faults and frame times to this build's client, streamer and
// sandbox. The workers start as many builds in each frame as they did, and each takes as many frames as it
// did; which is built and applied first is this build's choice. If the client is still in a transit, a
// walk or an order that the recorded one had finished, the causes wait for it, for 30 s at most. A file
// that ends at its bug is played on for a second, and until any leap, walk or transit is over.
//
// A real server's messages are given as they were recorded. They are good for as long as the client sends
// the same messages in the same order, and reports positions within 0.1 m of the recorded route. It
// answers "cannot tell", and says why:
//
//   - at the first message that the server would have answered differently;
//   - if the bug does not happen, but the file is cut short, or a DAT record that the run used differs.
//     --other-dats says that the fix is in those files;
//   - if it does not happen in a file that starts in the middle of a link with loss or delay, since no
//     checkpoint holds a link. Such a bug file therefore goes back to where its link was made, if that is
//     within an hour.
//
// # Files of release 0.1.0
//
// Format 1 has only inputs and a checksum for each frame. It opens whole: builds are matched by what they
// are, and one that the recorded client never asked for comes at once. That release kept objects that ACE
// had forgotten. In a replay they expire, but still block the way, so that the route is the recorded one.
// Its checksum covers wording, so after any correction replay may say that it differs, and cannot say in
// what. diff and verify first make its values with this build. One that was made in the sandbox from its
// first frame gets a new sandbox; any other is treated as a real server's, whose echoes of positions are
// then the only check of what the client sends. It lists no DAT records, so only one that is plainly
// missing can be named.
package verify
