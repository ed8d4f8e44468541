package dat

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
)

// fileWriter lays one file's records end to end, then its directory after them.
type fileWriter struct {
	temp *os.File
	out  *bufio.Writer // keeps its first error for Flush
	header
	iteration uint32
	entries   []Entry
	block     []byte
}

func newFileWriter(dir string, file File, options WriterOptions) (*fileWriter, error) {
	temp, err := os.CreateTemp(dir, file.String()+".*.part")
	if err != nil {
		return nil, err
	}
	kind := fileKinds[file]
	f := &fileWriter{
		temp: temp,
		out:  bufio.NewWriterSize(temp, 256<<10),
		header: header{
			magic: headerMagic, blockSize: kind.blockSize, fileSize: firstBlock, set: kind.set, subset: kind.subset,
			masterMap: when(file == PortalFile, options.MasterMap), engineVersion: kind.engine, minorVersion: retailMinor,
		},
		iteration: uint32(options.Iteration),
		block:     make([]byte, kind.blockSize),
	}
	_, err = f.out.Write(make([]byte, firstBlock))
	return f, err
}

func (f *fileWriter) add(e Entry, data []byte) (err error) {
	if len(data) > maxRecordSize {
		return fmt.Errorf("its %d bytes are over the limit of %d MiB", len(data), maxRecordSize>>20)
	}
	e.Size, e.Iteration = uint32(len(data)), cmp.Or(e.Iteration, f.iteration)
	e.offset, err = f.writeChain(data)
	f.entries = append(f.entries, e)
	return err
}

func (f *fileWriter) writeChain(data []byte) (first uint32, err error) {
	first = f.fileSize
	for more := true; more && err == nil; {
		if f.fileSize += f.blockSize; f.fileSize >= freeBlock {
			return 0, errors.New("the file would pass 2 GiB, which the format cannot address")
		}
		n := copy(f.block[linkSize:], data)
		clear(f.block[linkSize+n:])
		data = data[n:]
		more = len(data) > 0
		le.PutUint32(f.block, when(more, f.fileSize))
		_, err = f.out.Write(f.block)
	}
	return first, err
}

func (f *fileWriter) finish() (err error) {
	slices.SortFunc(f.entries, func(a, b Entry) int { return cmp.Compare(a.ID, b.ID) })
	for i := 1; i < len(f.entries); i++ {
		if f.entries[i].ID == f.entries[i-1].ID {
			return fmt.Errorf("record %v was added twice", f.entries[i].ID)
		}
	}
	span := 1
	for span*maxBranches <= len(f.entries) {
		span *= maxBranches
	}
	if f.root, err = f.writeTree(f.entries, span); err != nil {
		return err
	}
	if err := f.out.Flush(); err != nil {
		return err
	}
	c := codec{writing: true}
	f.code(&c)
	if _, err := f.temp.WriteAt(c.buf, headerOffset); err != nil {
		return err
	}
	_ = f.temp.Chmod(0o644) // a temporary file starts private; not every file system has modes
	return f.temp.Close()
}

// writeTree writes a subtree whose children each take up to span-1 entries. Sharing the
// entries evenly among as few children as will hold them keeps every node half full or
// more and every leaf at one depth, which tools that later edit the file rely on.
func (f *fileWriter) writeTree(entries []Entry, span int) (uint32, error) {
	n := node{entries: entries}
	if span > 1 {
		n.entries = nil
		slots := len(entries) + 1 // each child with the entry that follows it
		children := (slots + span - 1) / span
		for i := range children {
			from, to := i*slots/children, (i+1)*slots/children-1
			branch, err := f.writeTree(entries[from:to], span/maxBranches)
			if err != nil {
				return 0, err
			}
			n.branches = append(n.branches, branch)
			if to < len(entries) {
				n.entries = append(n.entries, entries[to])
			}
		}
	}
	c := codec{writing: true, buf: make([]byte, 0, nodeSize)}
	n.code(&c)
	return f.writeChain(c.buf)
}

func (f *fileWriter) discard() {
	_ = f.temp.Close() // it may be closed already, and is going anyway
	_ = os.Remove(f.temp.Name())
}
