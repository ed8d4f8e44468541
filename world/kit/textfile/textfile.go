// Package textfile reads text files as editors really save them.
package textfile

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
)

// Read returns at most limit bytes of text as UTF-8 in which every line ends in "\n".
// It takes UTF-8 and UTF-16, with or without a byte order mark. Anything else is in the
// encoding that its XML declaration names, or else each line that is not UTF-8 is in Windows-1252.
func Read(r io.Reader, limit int) (string, error) {
	data, err := io.ReadAll(io.LimitReader(r, int64(limit)+1))
	if err != nil {
		return "", err
	}
	if len(data) > limit {
		return "", fmt.Errorf("it is longer than the limit of %d bytes", limit)
	}
	if data, err = decode(data); err != nil {
		return "", err
	}
	if bytes.IndexByte(data, 0) >= 0 {
		return "", errors.New("it is not a text file")
	}
	text := strings.ReplaceAll(string(data), "\ufeff", "")
	text = strings.ReplaceAll(text, "\r\n", "\n")
	return strings.ReplaceAll(text, "\r", "\n"), nil
}

func decode(data []byte) (text []byte, err error) {
	whole := detect(data)
	if whole != nil {
		return whole.NewDecoder().Bytes(data)
	}
	for line := range bytes.Lines(data) { // one line from another editor must not garble the rest
		if !utf8.Valid(line) {
			line, _ = charmap.Windows1252.NewDecoder().Bytes(line) // it takes every byte
		}
		text = append(text, line...)
	}
	return text, nil
}

// detect returns nil for a file that does not say.
// It relies on our files starting with an ASCII character. The libraries for this look only
// at a file's start, or guess from letter counts, and so misread a script with one accent in it.
func detect(data []byte) encoding.Encoding {
	switch {
	case bytes.HasPrefix(data, []byte{0xFF, 0xFE}), len(data) > 1 && data[0] != 0 && data[1] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case bytes.HasPrefix(data, []byte{0xFE, 0xFF}), len(data) > 1 && data[0] == 0 && data[1] != 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case utf8.Valid(data):
		return encoding.Nop
	}
	declared, err := htmlindex.Get(xmlLabel(data))
	name, _ := htmlindex.Name(declared)
	if err != nil || strings.HasPrefix(name, "utf-") { // which it has proved not to be
		return nil
	}
	return declared
}

// xmlLabel returns the encoding that an XML declaration at the start names, unless that is UTF-8.
func xmlLabel(data []byte) (label string) {
	decoder := xml.NewDecoder(bytes.NewReader(bytes.TrimSpace(data)))
	decoder.CharsetReader = func(named string, r io.Reader) (io.Reader, error) {
		label = named
		return r, nil
	}
	_, _ = decoder.RawToken() // most files are not XML
	return label
}
