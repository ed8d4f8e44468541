package recfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
)

const (
	signature = "Portalscope recording\n"
	maxChunk  = 64 << 20
)

var errNewer = errors.New("from a newer Portalscope")

// Replaceable refuses a path that has a newer release's recording.
func Replaceable(path string) error {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil // writing it will say what is wrong
	}
	defer file.Close()
	if _, err := readSignature(file); errors.Is(err, errNewer) {
		return fmt.Errorf("%s is not written to, as %w", path, err)
	}
	return nil
}

func writeSignature(w io.Writer) error {
	_, err := w.Write(binary.LittleEndian.AppendUint32([]byte(signature), Format))
	return err
}

func readSignature(r io.Reader) (format int, err error) {
	start := make([]byte, len(signature)+4)
	if _, err := io.ReadFull(r, start); err != nil || !bytes.HasPrefix(start, []byte(signature)) {
		return 0, errors.New("it is not a Portalscope recording, nor a pcap or pcapng capture")
	}
	version := binary.LittleEndian.Uint32(start[len(signature):])
	switch {
	case version == 0:
		return 0, errors.New("the recording is damaged: it claims version 0")
	case version > Format:
		return 0, fmt.Errorf("it is a recording of version %d, %w: this build reads up to version %d", version, errNewer, Format)
	}
	return int(version), nil
}

// writeChunks writes data behind its length and checksum, in one write unless it is huge.
func writeChunks(w io.Writer, data []byte) error {
	for len(data) > 0 {
		n := min(len(data), maxChunk)
		chunk := binary.LittleEndian.AppendUint32(nil, uint32(n))
		chunk = binary.LittleEndian.AppendUint32(chunk, crc32.ChecksumIEEE(data[:n]))
		if _, err := w.Write(append(chunk, data[:n]...)); err != nil {
			return err
		}
		data = data[n:]
	}
	return nil
}

// chunkReader joins a file's chunks, giving out none of one that is not whole and sound.
type chunkReader struct {
	source io.Reader
	chunk  bytes.Buffer
}

func (c *chunkReader) Read(p []byte) (int, error) {
	for c.chunk.Len() == 0 {
		if err := c.fill(); err != nil {
			c.chunk.Reset()
			return 0, err
		}
	}
	return c.chunk.Read(p)
}

func (c *chunkReader) fill() error {
	var head struct{ Size, Sum uint32 }
	if err := binary.Read(c.source, binary.LittleEndian, &head); err != nil {
		return err
	}
	if head.Size > maxChunk {
		return fmt.Errorf("a chunk claims %d bytes, over the limit of %d", head.Size, maxChunk)
	}
	if _, err := io.CopyN(&c.chunk, c.source, int64(head.Size)); errors.Is(err, io.EOF) {
		return io.ErrUnexpectedEOF
	} else if err != nil {
		return err
	}
	if crc32.ChecksumIEEE(c.chunk.Bytes()) != head.Sum {
		return errors.New("a chunk fails its checksum")
	}
	return nil
}
