package client

import (
	"fmt"
	"slices"

	"portalscope/app/frame"
	"portalscope/app/internal/feature"
	"portalscope/net/msg"
	"portalscope/world/dat"
)

// filesFeature tells the server which DAT files these are, and follows its patch. The host keeps the records.
func (c *Client) filesFeature() unit {
	s := &c.Session
	return unit{
		Receives: []feature.Handler{
			feature.On(c.filesAsked), feature.On(c.filesAccepted), feature.On(c.patchOffered),
			feature.On(func(*msg.DDDData) { s.Patched = min(s.Patched+1, s.Patching) }),
			feature.On(func(*msg.DDDError) {}), // the host stops waiting, and the build names what is missing
		},
		Views: []func(*frame.Snapshot){func(now *frame.Snapshot) {
			now.Login.Patching, now.Login.Patched = s.Patching, s.Patched
			if s.Patching > 0 && s.Stage != frame.Offline {
				now.Login.Status = fmt.Sprintf("Fetching the server's patch: %d of %d records.", s.Patched, s.Patching)
			}
		}},
	}
}

func (c *Client) filesAsked(*msg.DDDInterrogation) {
	const english = 1
	it := c.Config.Iterations
	c.Session.CheckingFiles = true
	c.send(&msg.DDDInterrogationResponse{Language: english, Files: []msg.Iterations{
		msg.IterationsUpTo(msg.PortalFile, int32(it.Portal.Total())),
		msg.IterationsUpTo(msg.LanguageFile, int32(it.Language.Total())),
		msg.IterationsUpTo(msg.CellFile, int32(it.Cell.Total())),
	}})
}

func (c *Client) patchOffered(m *msg.DDDBegin) {
	s := &c.Session
	if !s.CheckingFiles {
		return
	}
	s.Patching, s.Patched = 0, 0
	for _, revision := range m.Revisions {
		s.Patching += len(revision.Download)
		if slices.Contains(revision.Download, msg.DataID(dat.IterationID)) {
			s.Patching-- // ACE cannot send it
		}
	}
	c.note("The server's DAT files are newer. Its patch is about %d kB.", (m.Bytes+999)/1000)
}

func (c *Client) filesAccepted(*msg.DDDEnd) {
	s := &c.Session
	s.CheckingFiles, s.Patching, s.Patched = false, 0, 0
	c.send(&msg.DDDEnd{})
	c.driver.listed()
}
