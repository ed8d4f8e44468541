package shell

import (
	"fmt"
	"image"
	"os"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/journal"
	"portalscope/panels"
	"portalscope/panels/ui"
)

// previews is what the files in the picker say of themselves. Each is read once, on a
// goroutine of its own, so that a slow disk does not hold the window.
type previews struct {
	notes  map[string]*preview
	chosen *preview // the only one with its picture
}

type preview struct {
	path string
	read chan struct{}

	// These may be read once read is closed.
	note, build string
	marked      int
	picture     image.Image
}

func startPreview(path string, withPicture bool) *preview {
	p := &preview{path: path, read: make(chan struct{})}
	go func() {
		defer close(p.read)
		header := headerOf(path)
		p.note, p.build, p.marked = oneLine(header.Note), oneLine(header.Build), header.Marked
		if withPicture {
			p.picture, _ = panels.DecodeScreenshot(header.Screenshot) // the Report panel says what is wrong with one
		}
	}()
	return p
}

// headerOf is empty for what is no recording. Opening the file says why.
func headerOf(path string) journal.Header {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return journal.Header{}
	}
	file, err := os.Open(path)
	if err != nil {
		return journal.Header{}
	}
	defer file.Close()
	reader, err := journal.NewReader(file)
	if err != nil {
		return journal.Header{}
	}
	defer reader.Close()
	return reader.Header
}

func (p *preview) ready() bool {
	select {
	case <-p.read:
		return true
	default:
		return false
	}
}

// note is the start of a file's note, or nothing while that is being read.
func (p *previews) note(path string) string {
	if p.notes == nil {
		p.notes = map[string]*preview{}
	}
	if p.notes[path] == nil {
		p.notes[path] = startPreview(path, false)
	}
	if !p.notes[path].ready() {
		return ""
	}
	return ui.Shorten(p.notes[path].note, 64)
}

// draw keeps its height whatever is chosen, so that the list does not move under a double click.
func (p *previews) draw(s *shared, path string) {
	if p.chosen == nil || p.chosen.path != path {
		p.chosen = startPreview(path, true)
	}
	height := min(ui.Px(170), imgui.MainViewport().Size().Y/5)
	imgui.BeginChildStrV("preview", ui.V(0, height), 0, 0)
	defer imgui.EndChild()
	file := p.chosen
	if !file.ready() {
		return
	}
	if file.build == "" {
		ui.Empty("A bug file shows its note and screenshot here.")
		return
	}
	if file.picture != nil {
		size := file.picture.Bounds().Size()
		scale := min(height/float32(size.Y), 2*height/float32(size.X))
		s.Image(file.picture, ui.V(scale*float32(size.X), scale*float32(size.Y)))
		imgui.SameLineV(0, ui.Px(14))
	}
	imgui.BeginGroup()
	if file.note != "" {
		ui.Wrapped(ui.Ink, ui.Shorten(file.note, 400))
		ui.Name(file.note)
	}
	if file.marked != 0 {
		ui.Note(fmt.Sprintf("Opens at frame %d", file.marked))
	}
	ui.Note("Made by " + ui.Shorten(file.build, 80))
	imgui.EndGroup()
}
