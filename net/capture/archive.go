package capture

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"portalscope/net/internal/udpfile"
)

const (
	zipMagic = "PK"
	// maxPiped bounds a zip that has to be held, since its index is at its end.
	maxPiped = 256 << 20
	// maxSkipped bounds the sentences about members that were left out.
	maxSkipped = 20
)

// archive is the captures of a zip, by name.
type archive struct {
	rest    []*zip.File
	open    io.Closer
	skipped []string
}

// openArchive reads the index of a zip. Buffered is source, with its first bytes put back.
func openArchive(source, buffered io.Reader) (*archive, error) {
	whole, size, err := randomAccess(source, buffered)
	if err != nil {
		return nil, err
	}
	index, err := zip.NewReader(whole, size)
	if err != nil {
		return nil, fmt.Errorf("the zip archive is damaged or cut short: %w", err)
	}
	slices.SortStableFunc(index.File, func(a, b *zip.File) int { return cmp.Compare(a.Name, b.Name) })
	return &archive{rest: index.File}, nil
}

func randomAccess(source, buffered io.Reader) (io.ReaderAt, int64, error) {
	if file, ok := source.(interface {
		io.ReaderAt
		io.Seeker
	}); ok {
		if size, err := file.Seek(0, io.SeekEnd); err == nil { // a pipe is a file too
			return file, size, nil
		}
	}
	data, err := io.ReadAll(io.LimitReader(buffered, maxPiped+1))
	if len(data) > maxPiped {
		err = fmt.Errorf("a zip of over %d MiB cannot be read from a pipe: name its file", maxPiped>>20)
	}
	return bytes.NewReader(data), int64(len(data)), err
}

// next opens the next member that is a capture, or returns nil.
func (a *archive) next() (file *udpfile.Reader, name string) {
	for len(a.rest) > 0 {
		member := a.rest[0]
		a.rest = a.rest[1:]
		file, err := a.openMember(member)
		if err == nil {
			return file, member.Name
		}
		if looksWanted(member.Name) {
			a.skip(member.Name, err)
		}
	}
	return nil, ""
}

func (a *archive) openMember(member *zip.File) (*udpfile.Reader, error) {
	const encrypted = 0x1
	if member.Flags&encrypted != 0 {
		return nil, errors.New("it has a password; unpack it first")
	}
	if a.open != nil {
		a.open.Close()
	}
	contents, err := member.Open()
	if a.open = contents; errors.Is(err, zip.ErrAlgorithm) {
		return nil, fmt.Errorf("it is packed by method %d, and only Deflate is read; unpack it first", member.Method)
	} else if err != nil {
		return nil, err
	}
	return udpfile.NewReader(contents)
}

// looksWanted tells a member that should have been read from a read-me, or from what macOS adds.
func looksWanted(name string) bool {
	extensions := []string{".pcap", ".pcapng", ".cap", ".gz", ".zip", ".7z", ".rar"}
	return slices.Contains(extensions, strings.ToLower(path.Ext(name))) && !strings.HasPrefix(path.Base(name), "._")
}

func (a *archive) skip(name string, why error) {
	if len(a.skipped) < maxSkipped {
		a.skipped = append(a.skipped, fmt.Sprintf("%.120q: %v", name, why))
	}
}
