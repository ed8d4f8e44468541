package layouts

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"portalscope/app/home"
	"portalscope/world/kit/textfile"
)

const (
	savedVersion = 1
	savedHeader  = "portalscope layout %d crc32 %x"
	openPrefix   = "open: "
	maxSavedSize = 1 << 20 // a real one is a few kilobytes
)

// Saved is a layout as its user has changed it.
//
// Its file is a header line with a version and the checksum of the rest, a line that
// lists the open panels, and ImGui's own text. ImGui can crash on text that is cut
// short, so nothing reaches it without the checksum.
type Saved struct {
	Open  []string
	ImGui string
}

// Store is the folder of a user's changed layouts.
type Store struct{ Dir string }

func (s Store) path(name string) string { return filepath.Join(s.Dir, name+".layout") }

// Load returns the user's version of a layout, or nil if there is none that can be used.
// A damaged one is set aside, and the error says so.
func (s Store) Load(name string) (*Saved, error) {
	path := s.path(name)
	data, err := readSome(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, fmt.Errorf("the built-in %s layout is in use: %w", name, err)
	}
	saved, err := decode(string(data))
	if err == nil {
		return saved, nil
	}
	err = fmt.Errorf("%s cannot be used (%w), so the built-in layout is", path, err)
	if aside, failed := home.SetAside(path); failed == nil {
		err = fmt.Errorf("%w; the file was kept as %s", err, filepath.Base(aside))
	}
	return nil, err
}

func readSome(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, maxSavedSize))
}

// Save keeps the user's version of a layout.
func (s Store) Save(name string, saved Saved) error {
	body := openPrefix + strings.Join(saved.Open, ", ") + "\n" + saved.ImGui
	header := fmt.Sprintf(savedHeader, savedVersion, crc32.ChecksumIEEE([]byte(body)))
	return home.WriteFile(s.path(name), []byte(header+"\n"+body))
}

// Reset forgets the user's version of a layout.
func (s Store) Reset(name string) error {
	if err := os.Remove(s.path(name)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

func decode(file string) (*Saved, error) {
	// Version control or Notepad may have changed the line ends or the encoding, which is no damage.
	text, err := textfile.Read(strings.NewReader(file), maxSavedSize)
	if err != nil {
		return nil, err
	}
	header, body, _ := strings.Cut(text, "\n")
	var version int
	var sum uint32
	if _, err := fmt.Sscanf(header, savedHeader, &version, &sum); err != nil {
		return nil, errors.New("it does not start as a layout does")
	}
	if version != savedVersion {
		return nil, fmt.Errorf("it is of version %d, and this build knows version %d", version, savedVersion)
	}
	if sum != crc32.ChecksumIEEE([]byte(body)) { // an editor may have tidied the blank line that ImGui ends with
		body = strings.TrimRight(body, " \t\n") + "\n\n"
	}
	line, rest, _ := strings.Cut(body, "\n")
	open, listed := strings.CutPrefix(line, openPrefix)
	if !listed || sum != crc32.ChecksumIEEE([]byte(body)) {
		return nil, errors.New("it is damaged: its checksum does not match")
	}
	saved := &Saved{ImGui: rest}
	if open != "" {
		saved.Open = strings.Split(open, ", ")
	}
	return saved, nil
}
