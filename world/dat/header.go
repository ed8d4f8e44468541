package dat

import (
	"errors"
	"fmt"
	"io"
)

// File is one of the DAT files.
type File uint8

// The files of a set. Only the high-resolution one is optional.
const (
	PortalFile File = iota
	CellFile
	LanguageFile
	HighResFile
	fileCount
)

// String is the file's usual name.
func (f File) String() string { return fileKinds[f].name }

// MarshalText writes the file's usual name.
func (f File) MarshalText() ([]byte, error) { return []byte(f.String()), nil }

const highResSubset = 'H' | 'i'<<8 | 'F'<<16 | 'i'<<24

// fileKinds holds each file's name and the header values of the game's own.
var fileKinds = [fileCount]struct {
	name, role                     string
	blockSize, set, subset, engine uint32
}{
	PortalFile:   {"client_portal.dat", "portal", 1024, 1, 0, 110},
	CellFile:     {"client_cell_1.dat", "cell", 256, 2, 1, 22},
	LanguageFile: {"client_local_English.dat", "language", 1024, 3, 1, 110},
	HighResFile:  {"client_highres.dat", "high-resolution", 1024, 1, highResSubset, 110},
}

const (
	headerOffset    = 0x140
	oldHeaderOffset = 0x12C // before mid-2005
	headerSize      = 80
	firstBlock      = 0x400
	headerMagic     = 0x5442
	retailMinor     = 0x1A01
	minBlockSize    = 16
	maxBlockSize    = 1 << 16
)

var errTooOld = errors.New("is in the format from before mid-2005, which is not supported: use the end-of-retail files")

type header struct {
	magic, blockSize, fileSize    uint32
	set, subset                   uint32
	freeHead, freeTail, freeCount uint32
	root                          uint32
	newLRU, oldLRU, useLRU        uint32
	masterMap                     ID
	engineVersion, gameVersion    uint32
	guid                          [16]byte
	minorVersion                  uint32
}

func (h *header) code(c *codec) {
	u32s(c, &h.magic, &h.blockSize, &h.fileSize, &h.set, &h.subset, &h.freeHead, &h.freeTail, &h.freeCount, &h.root)
	u32s(c, &h.newLRU, &h.oldLRU, &h.useLRU)
	u32(c, &h.masterMap)
	u32s(c, &h.engineVersion, &h.gameVersion)
	c.raw(h.guid[:])
	u32(c, &h.minorVersion)
}

// file says which of the files the header belongs to, whatever its name.
func (h *header) file() (File, bool) {
	if h.set == fileKinds[HighResFile].set && h.subset == highResSubset {
		return HighResFile, true
	}
	for f := range HighResFile {
		if h.set == fileKinds[f].set {
			return f, true
		}
	}
	return 0, false
}

// readHeader's errors read as the rest of a sentence that begins with the file's name.
func readHeader(r io.ReaderAt, size int64, want File) (header, error) {
	var h header
	start := make([]byte, headerOffset+headerSize)
	if size < int64(len(start)) {
		return h, fmt.Errorf("is cut short or is not a DAT file: its %d bytes are too few for a header", size)
	}
	if _, err := r.ReadAt(start, 0); err != nil {
		return h, fmt.Errorf("cannot be read: %w", err)
	}
	h.code(&codec{buf: start[headerOffset:]})
	got, known := h.file()
	switch {
	case h.magic != headerMagic && le.Uint32(start[oldHeaderOffset:]) == headerMagic:
		return h, errTooOld
	case h.magic != headerMagic:
		return h, errors.New("is not an Asheron's Call DAT file: its header lacks the magic number")
	case !known:
		return h, fmt.Errorf("is not an Asheron's Call DAT file: it holds the unknown data set %d", h.set)
	case got != want:
		return h, fmt.Errorf("is really the %s file (%v), not the %s file: it was renamed or swapped", fileKinds[got].role, got, fileKinds[want].role)
	case h.blockSize < minBlockSize || h.blockSize > maxBlockSize:
		return h, fmt.Errorf("is damaged: its header gives a block size of %d", h.blockSize)
	case int64(h.fileSize) > size:
		return h, fmt.Errorf("is cut short (truncated): it has %d of the %d bytes that its header gives", size, h.fileSize)
	}
	return h, nil
}
