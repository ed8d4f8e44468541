// Package dat owns the game's DAT files: the container, the records that a client
// needs, and their pixels, all both read and written.
//
// Open gives a Set, which reads lazily, keeps no records and is safe from many
// goroutines. Each record type lists its fields once, in its declaration or against a
// codec that either reads or writes, so the two directions cannot drift apart.
//
// Tables that the files store as hashes are slices here, in file order. A flag that
// only says "this part follows" need not be set to write a record: the part's
// presence sets it.
//
// # Limits
//
// Sizes and depths are in docs/limits.md. A record must be used to its last byte. The region record from
// before August 2012 and the character table from before 2012 have other layouts, and are refused. Fonts,
// UI layouts, text and the tables that only servers read are listed but not decoded. So that nothing is
// guessed, pixel formats that the game's files do not use and no source lays out (240 to 242), DXT2, DXT4
// and the bump and depth formats give an error.
//
// # Using the package
//
//	set, err := dat.Open(dir)
//	if err != nil {
//		return err
//	}
//	defer set.Close()
//	room, err := set.EnvCell(0x01250126) // errors.Is(err, dat.ErrNotFound) tells absent from damaged
//
// A Set is safe from many goroutines. It keeps the directory nodes that lookups have passed through and 2
// MiB of each file, but no decoded records: caching those is the job of world/land. It uses no memory map,
// so a file that shrinks or a drive that goes away gives an error and not a crash.
//
// In a decoded mesh, the vertex indices of polygons and the child and polygon indices of BSPs are in
// range. Surface indices, UV indices, portal numbers and whatever names another record are not checked.
//
// dat.NewWriter takes the same structs in any order, streams them to temporary files, and renames those on
// Close. Flags that only say "this part follows", and the tags of inner BSP nodes, are worked out from the
// content.
//
// To add a record type, write its struct and one code method, which lists the fields for both reading and
// writing. Then give it a line in the type table and a recordID method in record.go, a getter in
// getters.go, and an entry in the tests' sampleRecords, which also seeds the fuzzer:
//
//	go test ./world/dat -run '^$' -fuzz FuzzRecord
//	go test ./world/dat -run '^$' -fuzz FuzzContainer
//
// # Where other readers disagree
//
// The layouts come from ACE.DatLoader, DatReaderWriter's dats.xml and the format notes of the Dereth
// project, which were checked against the game's files.
//
//   - Directory leaves: The game marks them with 0 and DatReaderWriter with 0xCDCDCDCD. We read both and
//     write 0.
//   - Compressed records: We inflate them, as the game does. We never write them, because ACE ignores the
//     flag.
//   - Hook 5, replace part: The game stores a one-byte part and pads; ACE and DatReaderWriter use two
//     bytes and do not. We tell them apart by the second byte, which fails only for the game's form with
//     an id that ends in 00 or is 0x01004000 or more. New hooks are written in ACE's form.
//   - Hook 0, nothing: It is 8 bytes, as in the game. ACE and DatReaderWriter cannot read it, so keep it
//     out of files meant for them.
//   - Hook 21, tweaked sound: Probability comes before priority. ACE names them the other way round.
//   - Hook 26, blocking particle: It has the 40 bytes of hook 13, as in ACE. DatReaderWriter reads none.
//   - Portal entries of a BSP: Polygon, then portal. ACE names them the other way round.
//   - Unknown BSP tags: They are nodes without children. The plane of such a node may be junk.
//   - Vertex and polygon ids: The game numbers them in order. Others are moved to the index that is their
//     id.
//   - Padding: It may hold junk. We ignore it and write zeros.
//   - A4R4G4B4 pixels: Each 4 bits are scaled to 8. ACE turns every value below 15 into 0.
package dat
