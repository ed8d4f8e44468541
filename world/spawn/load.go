package spawn

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"portalscope/world/kit/textfile"
)

const maxFileSize = 32 << 20

// Load reads the sandbox.toml in dir. Without one the content is empty and there
// is no error. An error names the file, the line and the cause.
func Load(dir string) (*Content, error) {
	path := filepath.Join(dir, FileName)
	text, err := readLimited(path)
	if errors.Is(err, fs.ErrNotExist) {
		return &Content{}, nil
	}
	if err != nil {
		return nil, err
	}
	return parse(path, text)
}

func readLimited(path string) ([]byte, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, maxFileSize+1))
}

func parse(path string, data []byte) (*Content, error) {
	if len(data) > maxFileSize {
		return nil, fmt.Errorf("%s is larger than the limit of %d MiB", path, maxFileSize>>20)
	}
	decoded, err := textfile.Read(bytes.NewReader(data), maxFileSize)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	text := []byte(decoded)
	var doc document
	err = toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(&doc)
	var (
		unknown *toml.StrictMissingError
		syntax  *toml.DecodeError
	)
	switch {
	case doc.Version > version: // before any other fault, which it would explain
		return nil, fmt.Errorf("%s:%d: version %d needs a newer Portalscope; this one reads version %d",
			path, lineOf(text, "version"), doc.Version, version)
	case errors.As(err, &unknown):
		line, _ := unknown.Errors[0].Position()
		return nil, fmt.Errorf("%s:%d: unknown key %.80q", path, line, strings.Join(unknown.Errors[0].Key(), "."))
	case errors.As(err, &syntax):
		line, _ := syntax.Position()
		return nil, fmt.Errorf("%s:%d: %s", path, line, explain(syntax))
	case err != nil:
		return nil, fmt.Errorf("%s: %w", path, err)
	case doc.Version < 1:
		return nil, fmt.Errorf("%s:%d: the file must begin with version = %d", path, lineOf(text, "version"), version)
	}
	var r reader
	content := r.content(&doc)
	if r.fault != nil {
		return nil, fmt.Errorf("%s:%d: %w", path, lineOf(text, r.fault.path), r.fault.err)
	}
	for _, f := range r.unsendable {
		content.Warnings = append(content.Warnings, fmt.Sprintf("%s:%d: %v.", path, lineOf(text, f.path), f.err))
	}
	return content, nil
}

// explain keeps Go's type names out of a message about a value of the wrong type.
func explain(err *toml.DecodeError) string {
	message := strings.TrimPrefix(err.Error(), "toml: ")
	rest, mismatch := strings.CutPrefix(message, "cannot decode TOML ")
	if got, _, ok := strings.Cut(rest, " into "); mismatch && ok {
		if strings.HasSuffix(rest, "type string") {
			return fmt.Sprintf("want text in quotes, not this %s", got)
		}
		return fmt.Sprintf("this %s is the wrong type of value for its key", got)
	}
	return message
}
