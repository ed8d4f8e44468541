// Package patch takes a server's DAT patches into an overlay: those that it offers at login, and the
// landblocks and rooms that builds need in play. It stands between the link and Step, which sees only the progress.
//
// # What servers do
//
//   - ACE announces the record 0xFFFF0001, a file's list of patches, and never sends it. Nobody waits for
//     it.
//   - ACE only purges records of the cell file. Purged terrain takes the landblock's rooms with it, as in
//     the game's own client.
//   - ACE answers nothing for a record that it lacks. One that it never named is given up after 3 s of
//     silence, and any other after 20 s. If it comes after all, the landblocks are built again.
//   - ACE compares only the count of patches, and misreads some lists with gaps, so the client claims an
//     unbroken run.
package patch
