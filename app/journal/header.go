package journal

import (
	"crypto/sha256"
	"fmt"
	"runtime"

	"portalscope/app/client"
	"portalscope/app/frame"
	"portalscope/app/internal/overlay"
	"portalscope/app/internal/recfile"
	build "portalscope/app/version"
	"portalscope/world/dat"
)

// Header is what a recording says about itself.
type Header struct {
	Build  string // that made it
	World  string // a digest that tells sets of DAT files apart
	Config client.Config
	// Overlay is the server's patches that lay over the files.
	Overlay overlay.Ref

	// A bug file also has these.
	Marked     int // the frame at which it opens
	Note       string
	Screenshot []byte // PNG
	Condition  frame.Condition
	// Investigation is script lines that bring back the bookmarks, tracks, breakpoints and view.
	Investigation []string

	Sandbox  bool   // the server was the sandbox, in memory
	Start    string // the location at which that was told to start, if it was
	Realtime bool   // builds finished when they finished, and no frame waited for them

	set *dat.Set // which knows the records that have been used
}

// NewHeader describes a recording by this build on these DAT files.
func NewHeader(config client.Config, set *dat.Set) Header {
	set.Track()
	return Header{Build: Build(), World: identify(set), Config: config, Overlay: overlay.RefOf(set), set: set}
}

// remade describes frames that this build has made on its own DAT files, whoever made them first.
func (h Header) remade() Header {
	if h.set != nil {
		h.Build, h.World = Build(), identify(h.set)
	}
	return h
}

func (h Header) stored() recfile.Header {
	return recfile.Header{
		Build: h.Build, World: h.World, Config: h.Config, Marked: h.Marked, Note: h.Note, Screenshot: h.Screenshot,
		Condition: h.Condition, Investigation: h.Investigation, Sandbox: h.Sandbox, Start: h.Start, Realtime: h.Realtime, Overlay: h.Overlay,
	}
}

func headerOf(h recfile.Header) Header {
	return Header{
		Build: h.Build, World: h.World, Config: h.Config, Marked: h.Marked, Note: h.Note, Screenshot: h.Screenshot,
		Condition: h.Condition, Investigation: h.Investigation, Sandbox: h.Sandbox, Start: h.Start, Realtime: h.Realtime, Overlay: h.Overlay,
	}
}

// Build names this program's version, compiler and processor.
func Build() string {
	return fmt.Sprintf("%s %s %s", build.String(), runtime.Version(), runtime.GOARCH)
}

// identify digests what is quick to read of even the largest files: their patch
// levels and the first entries of their directories.
func identify(set *dat.Set) string {
	const entries = 1000
	digest := sha256.New()
	fmt.Fprint(digest, set.Iterations())
	for _, file := range []dat.File{dat.PortalFile, dat.CellFile} {
		n := 0
		for entry := range set.Entries(file) {
			if n++; n > entries {
				break
			}
			fmt.Fprint(digest, entry.ID, entry.Size)
		}
	}
	return fmt.Sprintf("%x", digest.Sum(nil)[:8])
}
