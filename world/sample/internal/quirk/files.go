package quirk

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math"
	"os"
	"path/filepath"

	"portalscope/world/dat"
)

// fill is what the game's tools left in memory that they never wrote to.
const fill = 0xCD

var junk = math.Float32frombits(fill * 0x01010101)

// AddTo writes what the store cannot hold: the high-resolution file, and records of types that no client reads.
func (w *World) AddTo(writer *dat.Writer) {
	const font, stringTable, combatTable = 0x40000000, 0x23000001, 0x30000000
	unread := []byte("of no use to a client")
	for _, r := range append(w.raw, rawRecord{dat.PortalFile, font, unread}, rawRecord{dat.PortalFile, combatTable, unread}, rawRecord{dat.LanguageFile, stringTable, unread}) {
		_ = writer.AddRaw(r.file, r.id, r.data) // Close has the first error
	}
	for _, record := range w.sharp {
		_ = writer.AddTo(dat.HighResFile, record)
	}
}

// Patch is the one that each record is of. It is later than the plain sample world's, so a server that patches sends them all.
const Patch = 2

// Weather gives written files the headers and the patch levels of the game's.
func Weather(dir string) error {
	var errs []error
	for file, patches := range [...]int32{dat.PortalFile: 2072, dat.CellFile: 982, dat.LanguageFile: 994, dat.HighResFile: 497} {
		errs = append(errs, weather(filepath.Join(dir, dat.File(file).String()), patches))
	}
	return errors.Join(errs...)
}

func weather(path string, patches int32) error {
	const afterJournal, useLRU, headerEnd, firstBlock = 0x110, 0x16C, 0x190, 0x400
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	var errs []error
	put := func(at int64, data []byte) {
		_, err := file.WriteAt(data, at)
		errs = append(errs, err)
	}
	put(afterJournal, bytes.Repeat([]byte("old bytes "), 4))
	put(useLRU, bytes.Repeat([]byte{fill}, 4))
	put(headerEnd, bytes.Repeat([]byte{fill}, firstBlock-headerEnd))
	put(firstBlock+4, littleEndian(patches, -patches)) // a Writer's first record is the patch level
	return errors.Join(append(errs, file.Close())...)
}

func littleEndian(values ...int32) []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, values) // fails only for types of no fixed size
	return data
}
