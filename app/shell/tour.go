package shell

import (
	"os"
	"path/filepath"

	"portalscope/app/frame"
	"portalscope/app/home"
)

// tourMarker is an empty file that says that the tour has been offered.
func tourMarker(folders home.Folders) string { return filepath.Join(folders.Config, "tour-offered") }

// offerTour starts the tour the first time that a user sees the workbench on a world that has one.
func (b *bench) offerTour() {
	now := b.host.Latest()
	if b.toured || b.scripted || b.desk.bare || len(b.host.Places()) == 0 || now.Login.Stage != frame.InWorld || now.Teleport.InTransit {
		return
	}
	b.toured = true
	if _, err := os.Stat(tourMarker(b.options.Folders)); err == nil {
		return
	}
	b.run("tour")
	_ = home.WriteFile(tourMarker(b.options.Folders), nil) // at worst, it is offered again
}
