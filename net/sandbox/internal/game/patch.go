package game

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"slices"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/dat"
)

// patchBytesInStep paces a download. ACE is far slower: 1,000 records a minute.
const patchBytesInStep = 32 << 10

// servedFiles are in the order in which ACE lists their patches.
var servedFiles = []struct {
	wire msg.DatFile
	file dat.File
}{{msg.PortalFile, dat.PortalFile}, {msg.LanguageFile, dat.LanguageFile}, {msg.CellFile, dat.CellFile}}

// Patching is what a client is still to be sent of the DAT files.
type Patching struct {
	Offered bool // a patch, whose end the client has yet to report
	Unsent  []Unsent
}

// Unsent is a record, with its file's place in servedFiles.
type Unsent struct {
	File int
	ID   dat.ID
}

// patches compares a client's DAT files with the server's, and may bring them up to date.
type patches struct {
	*base
	set        *dat.Set
	iterations *dat.Iterations // nil admits any
	enabled    bool
}

func (f *patches) register(t *table) {
	// ACE does not wait for the answers to its DAT interrogation.
	on(t.anyTime, f.checkFiles)
	on(t.anyTime, func(s *Session, _ *msg.DDDEnd) {
		if s.Offered {
			s.Patching = Patching{}
			s.send(&msg.DDDEnd{})
		}
	})
	on(t.inWorld, f.request)
	t.steps = append(t.steps, f.step)
}

func (f *patches) level(file dat.File) int {
	if f.iterations == nil {
		return 0
	}
	return [...]dat.Iteration{dat.PortalFile: f.iterations.Portal, dat.CellFile: f.iterations.Cell, dat.LanguageFile: f.iterations.Language}[file].Total()
}

func (f *patches) checkFiles(s *Session, m *msg.DDDInterrogationResponse) {
	behind := map[dat.File]int{}
	for _, served := range servedFiles {
		i := slices.IndexFunc(m.Files, func(it msg.Iterations) bool { return it.File == served.wire })
		switch ours := f.level(served.file); {
		case i < 0 || ours == 0:
		case int(m.Files[i].Count) > ours:
			s.boot("your DAT files are newer than the server's")
			return
		case int(m.Files[i].Count) < ours:
			behind[served.file] = max(0, int(m.Files[i].Count))
		}
	}
	switch {
	case len(behind) == 0:
		s.send(&msg.DDDEnd{})
	case !f.enabled:
		s.boot("your DAT files are older than the server's")
	case !s.Offered:
		f.offer(s, behind)
	}
}

// offer lists each patch that a client lacks. Like ACE, it only purges the cell file, whose records are asked for in play.
func (f *patches) offer(s *Session, behind map[dat.File]int) {
	begin := &msg.DDDBegin{}
	s.Offered = true
	for i, served := range servedFiles {
		theirs, isBehind := behind[served.file]
		if !isBehind {
			continue
		}
		revisions := make([]msg.Revision, f.level(served.file)-theirs)
		for entry, err := range f.set.Entries(served.file) {
			n := int(entry.Iteration) - theirs - 1
			switch {
			case err != nil || n < 0 || n >= len(revisions):
			case served.file == dat.CellFile:
				revisions[n].Purge = append(revisions[n].Purge, msg.DataID(entry.ID))
			default:
				revisions[n].Download = append(revisions[n].Download, msg.DataID(entry.ID))
				begin.Bytes += entry.Size
			}
		}
		for n, r := range revisions {
			r.File, r.Iteration = served.wire, uint32(theirs+1+n)
			begin.Revisions = append(begin.Revisions, r)
			for _, id := range r.Download {
				s.Unsent = append(s.Unsent, Unsent{i, dat.ID(id)})
			}
		}
	}
	s.send(begin)
}

// request sends a landblock's terrain after what stands on it. Like ACE, it says nothing of a record that it lacks.
func (f *patches) request(p player, m *msg.DDDRequestData) {
	const mostUnsent = 10_000
	s, id, cellFile := p.session, dat.ID(m.ID), len(servedFiles)-1
	if !f.enabled || len(s.Unsent) >= mostUnsent {
		s.send(&msg.DDDError{Type: m.Type, ID: m.ID, Code: 1})
		return
	}
	if block := world.CellID(id).Landblock(); id == dat.LandBlockID(block) {
		s.Unsent = append(s.Unsent, Unsent{cellFile, dat.LandBlockInfoID(block)})
	}
	s.Unsent = append(s.Unsent, Unsent{cellFile, id})
}

func (f *patches) step() {
	for _, s := range f.clients.Sessions {
		for sent := 0; len(s.Unsent) > 0 && sent < patchBytesInStep; s.Unsent = s.Unsent[1:] {
			if m := f.read(s.Unsent[0]); m != nil {
				s.send(m)
				sent += len(m.Data)
			}
		}
	}
}

// read returns nil for a record that is not there, and for the list of patches, on which ACE fails.
func (f *patches) read(u Unsent) *msg.DDDData {
	const packVersion = 3
	if u.File < 0 || u.File >= len(servedFiles) || u.ID == dat.IterationID {
		return nil
	}
	served := servedFiles[u.File]
	entry, err := f.set.Find(served.file, u.ID)
	if err != nil {
		return nil
	}
	data, err := f.set.Bytes(entry)
	if err != nil {
		return nil
	}
	id := msg.DataID(u.ID)
	m := &msg.DDDData{File: served.wire, Type: msg.RecordType(served.wire, id), ID: id, Iteration: entry.Iteration, Version: packVersion, Data: data}
	if packed := deflate(data); len(packed) < len(data) {
		m.Compressed, m.Data = true, packed
	}
	return m
}

// deflate gives the size, and then a zlib stream.
func deflate(data []byte) []byte {
	packed := bytes.NewBuffer(binary.LittleEndian.AppendUint32(nil, uint32(len(data))))
	stream := zlib.NewWriter(packed)
	_, _ = stream.Write(data) // a buffer takes all
	_ = stream.Close()
	return packed.Bytes()
}
