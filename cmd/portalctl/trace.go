package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"os"

	"portalscope/app/frame"
	"portalscope/world/kit/files"
)

// traceFile takes a JSON line for each frame. A nil one takes nothing.
type traceFile struct {
	file   *os.File
	buffer *bufio.Writer
	err    error
}

func createTrace(path string) (*traceFile, error) {
	if path == "" {
		return nil, nil
	}
	file, err := files.Create(path)
	return &traceFile{file: file, buffer: bufio.NewWriter(file)}, err
}

func (t *traceFile) add(s *frame.Snapshot) {
	if t != nil && t.err == nil {
		t.err = json.NewEncoder(t.buffer).Encode(s)
	}
}

func (t *traceFile) close() error {
	if t == nil {
		return nil
	}
	if t.err == nil {
		t.err = t.buffer.Flush()
	}
	return errors.Join(t.err, t.file.Close())
}
