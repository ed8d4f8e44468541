// Package recfile owns the bytes of recordings. It writes format 2 and reads formats 1 and 2,
// and gives the same frames for both.
//
// # The bytes
//
// The line "Portalscope recording", a 32-bit version, and then chunks of a length, a CRC-32 and that many
// bytes. The chunks join into one zstd stream. A chunk is written every 60 frames, so a cut loses no more
// than that.
//
// In version 2 the stream is CBOR values, each behind its length: a header with the list of fields, the
// DAT records used and their checksums, checkpoints, and blocks of frames. A later header replaces the
// first. A block has three layers:
//
//   - Causes. Holds: Frame times, keys, commands, faults, how long each build took, and a real server's
//     messages. Needs: Any build.
//   - Values. Holds: The changes of each field, as differences from a prediction. Needs: No simulation.
//   - Inputs. Holds: The rest of what Step was given: the streamer's events, and the sandbox's messages.
//     Needs: A build that behaves the same.
//
// A checkpoint has a part for each subsystem, each with its own version. The lists in
// app/internal/recfile/testdata are the format: a test fails if a listed field is no longer written, or a
// field of the state would not be saved. A field may be added, and is zero in older files. To rename,
// move, retype or renumber one, give its part an upgrade in app/internal/recfile/start.go.
//
// In version 1 the stream is gob values: a header, and for each frame its input and a checksum.
// app/internal/format1 reads them by the types that the file describes, and hands them on as version 1 of
// each part.
package recfile
