package shell

import (
	"os"
	"path/filepath"

	"portalscope/app/frame"
	"portalscope/app/home"
)

type tourOffer struct {
	*shared
	made bool // or need not be
}

// offer starts the tour the first time that a user sees the workbench on a world that has one.
func (t *tourOffer) offer(bare bool) {
	now := t.host.Latest()
	if t.made || t.scripted || bare || len(t.host.Places()) == 0 || now.Login.Stage != frame.InWorld || now.Teleport.InTransit {
		return
	}
	t.made = true
	marker := filepath.Join(t.Folders.Config, "tour-offered") // an empty file
	if _, err := os.Stat(marker); err == nil {
		return
	}
	t.Run("tour")
	_ = home.WriteFile(marker, nil) // at worst, it is offered again
}
