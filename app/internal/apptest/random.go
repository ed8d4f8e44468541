package apptest

import (
	"math/rand/v2"
	"path/filepath"

	"portalscope/app/internal/draw"
	"portalscope/app/script"
	"portalscope/world"
	"portalscope/world/sample/sampletest"
)

// Lines returns a source of random lines for this client. Any files that they name are in a temporary folder.
func (p *Play) Lines(random *rand.Rand) *draw.Lines {
	places := sampletest.Content(p.t).Places
	place := func() world.Location { return places[random.IntN(len(places))].Location }
	return &draw.Lines{Rand: random, Host: p.Host, Place: place, File: filepath.Join(p.t.TempDir(), "drawn")}
}

// Words lists the language.
func (p *Play) Words() []script.Word { return p.table.Words() }
