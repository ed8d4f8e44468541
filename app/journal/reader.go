package journal

import (
	"io"
	"os"

	"portalscope/app/frame"
	"portalscope/app/internal/recfile"
)

// ErrCut is how a recording ends whose writer never closed it. The frames before it are whole.
var ErrCut = recfile.ErrCut

// Reader reads a recording of any released format from its first frame to its last.
type Reader struct {
	Header Header

	file *recfile.Reader
}

// NewReader reads a recording's header. The caller closes the Reader, and then source.
func NewReader(source io.Reader) (*Reader, error) {
	file, err := recfile.NewReader(source)
	if err != nil {
		return nil, err
	}
	return &Reader{Header: headerOf(file.Header), file: file}, nil
}

// Close frees the reader's memory.
func (r *Reader) Close() { r.file.Close() }

// Next returns a frame's input, without its built results, and its hash. After the last
// frame the error is io.EOF or ErrCut.
func (r *Reader) Next() (frame.Input, uint32, error) {
	f, err := r.file.Next()
	if f.Values != nil {
		f.Checksum = f.Values.Sum(r.file.Columns)
	}
	return f.Input, f.Checksum, err
}

// ConditionOf is what a file says that its bug is, or none. A run that was recorded
// straight to a file says so only at its end.
func ConditionOf(path string) frame.Condition {
	file, err := os.Open(path)
	if err != nil {
		return frame.Condition{}
	}
	defer file.Close()
	reader, err := recfile.NewReader(file)
	if err != nil {
		return frame.Condition{}
	}
	defer reader.Close()
	reader.Layers = 0
	for reader.Format > 1 && err == nil {
		_, err = reader.Next()
	}
	return reader.Header.Condition
}
