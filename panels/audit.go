package panels

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/audit"
	"portalscope/app/frame"
	"portalscope/app/script"
	"portalscope/panels/ui"
	"portalscope/world"
	"portalscope/world/kit/slice"
)

func init() {
	register(kind{"Audit", "What is wrong in the rooms of a landblock; a click goes to the flaw", func() view { return new(auditPanel) }})
}

type auditPanel struct {
	run    *auditRun     // nil until one is asked for
	chosen audit.Finding // the one that is marked, or zero

	usual            world.LandblockID // the selected one, or else the player's
	hasUsual         bool
	typed, complaint string
}

func (p *auditPanel) Words() []script.Word {
	return []script.Word{
		{Name: "audit", Usage: "[LANDBLOCK]", Help: "Audits a landblock in the Audit panel: the selected one, or else the player's", Parse: p.parseAudit},
		{Name: "flaw", Usage: "N|off", Help: "Goes to a finding of the audit, faces it and marks it", Parse: p.parseFlaw},
	}
}

func (p *auditPanel) parseAudit(args string) (script.Action, error) {
	text := strings.Join(plainWords(args), " ")
	named, err := audit.ParseLandblock(text)
	if text != "" && err != nil {
		return nil, err
	}
	return func(s *script.Session) (script.Wait, error) {
		block := named
		if text == "" && !p.hasUsual {
			return nil, errors.New("name a landblock: none is selected, and the player is nowhere")
		} else if text == "" {
			block = p.usual
		}
		run := p.start(startAudit(s.Host.Library(), block))
		return func(*frame.Snapshot) (bool, error) {
			result := run.result()
			if result.err != nil && p.run == run {
				return true, result.err
			}
			return result.done, nil
		}, nil
	}, nil
}

func (p *auditPanel) start(run *auditRun) *auditRun {
	if p.run != nil {
		p.run.stop()
	}
	p.run, p.chosen = run, audit.Finding{}
	return run
}

func (p *auditPanel) parseFlaw(args string) (script.Action, error) {
	word := strings.Join(plainWords(args), " ")
	number, err := strconv.Atoi(word)
	if word != "off" && (err != nil || number < 1) {
		return nil, errors.New("write it as: flaw N|off, counting from 1")
	}
	return func(s *script.Session) (script.Wait, error) {
		if word == "off" {
			p.chosen = audit.Finding{}
			return nil, nil
		}
		if p.run == nil {
			return nil, errors.New("nothing has been audited yet")
		}
		findings := p.run.result().findings
		if number > len(findings) {
			return nil, fmt.Errorf("the audit has %s", ui.Count(len(findings), "finding"))
		}
		p.chosen = findings[number-1]
		if s.Host.Replaying() {
			return nil, nil
		}
		teleport, err := script.NewTable().Parse("teleport " + p.chosen.Location)
		if err != nil {
			return nil, err
		}
		s.Host.SetPaused(false)
		return teleport(s)
	}, nil
}

func (p *auditPanel) Always(c *Context) {
	p.usual, p.hasUsual = c.Now.Player.Cell.Landblock(), c.inWorld()
	if c.Selected.HasBlock {
		p.usual, p.hasUsual = c.Selected.Block, true
	}
	if library := c.Host.Library(); p.run != nil && p.run.library != library {
		p.start(startAudit(library, p.run.block)) // the files have been read again
	}
	p.mark(c)
}

// mark outlines the chosen flaw in the viewport.
func (p *auditPanel) mark(c *Context) {
	f, block := &p.chosen, p.chosen.Cell.Landblock()
	if f.Sentence == "" || c.Bare || c.Now.View.Cover.Tunnel || c.Now.View.Blocks.Block(block) == nil {
		return
	}
	color := severityColor(f.Severity)
	c.Viewport.box(block, Pen{Line: color, OnTop: true}, world.At(world.Vec3{}), f.Flaw)
	above := f.Flaw.Center()
	above.Z = (above.Z + f.Flaw.Max.Z) / 2 // clear of the player, who stands in front of it
	c.Viewport.Labels = append(c.Viewport.Labels, Label{block, above, color, ui.Shorten(f.Sentence, 72)})
}

func severityColor(s audit.Severity) ui.Color { return pick(s == audit.Failure, ui.Bad, ui.Warn) }

func (p *auditPanel) Draw(c *Context) {
	p.drawControls(c)
	if p.run == nil {
		ui.Empty("An audit arrives in every room of a landblock, and checks its records, floor, portals and visible list.")
		return
	}
	result := p.run.result()
	if result.err != nil {
		ui.Wrapped(ui.Bad, fmt.Sprintf("Landblock %v was not audited: %v.", p.run.block, result.err))
		return
	}
	p.drawTotals(&result)
	switch {
	case len(result.findings) > 0:
		p.drawFindings(c, result.findings)
	case result.done && result.rooms == 0:
		ui.Empty("This landblock has no rooms.")
	case result.done:
		ui.Empty("Nothing is wrong in any room.")
	}
}

func (p *auditPanel) drawControls(c *Context) {
	hint := "A landblock, cell or location"
	if p.hasUsual {
		hint = fmt.Sprintf("%v, or type another", p.usual)
	}
	gap := imgui.CurrentStyle().ItemSpacing().X
	asked := ui.Field("landblock", hint, &p.typed, -ui.ButtonWidth("Audit")-ui.ButtonWidth("Reload")-2*gap)
	imgui.SameLine()
	asked = ui.Primary("Audit", "Audits the typed landblock, or else the selected one, or else the player's") || asked
	imgui.SameLine()
	ui.Disabled(c.Host.Replaying(), func() {
		c.button("Reload", "Reads the DAT files that have changed on disk, and audits again. That forgets the frames so far", "reload")
	})
	if asked {
		p.ask(c)
	}
	if p.complaint != "" {
		ui.Wrapped(ui.Bad, p.complaint)
	}
}

func (p *auditPanel) ask(c *Context) {
	p.complaint = ""
	if strings.TrimSpace(p.typed) == "" {
		c.Run("audit")
	} else if block, err := audit.ParseLandblock(p.typed); err != nil {
		p.complaint = err.Error()
	} else {
		c.Runf("audit %v", block)
	}
}

func (p *auditPanel) drawTotals(result *auditResult) {
	failed := pick(result.Failed > 0, ui.Bad, ui.Good)
	notes := slice.Count(result.findings, func(f audit.Finding) bool { return f.Severity == audit.Note })
	ui.Figures("totals",
		ui.Figure{Label: "landblock", Value: p.run.block.String()},
		ui.Figure{Label: "rooms", Value: fmt.Sprint(result.Checked)},
		ui.Figure{Label: "failed", Value: fmt.Sprint(result.Failed), Color: failed, Help: "Rooms with at least one failure"},
		ui.Figure{Label: "notes", Value: fmt.Sprint(notes), Help: "Odd, but the client copes"},
	)
	if !result.done {
		ui.Meter(ui.Accent, float32(result.Checked)/float32(max(result.rooms, 1)))
	}
}

func (p *auditPanel) drawFindings(c *Context, findings []audit.Finding) {
	table := ui.Table{
		ID: "findings", Rows: len(findings),
		Height:  min(ui.RowsHeight(len(findings)), max(imgui.ContentRegionAvail().Y-ui.Px(110), ui.RowsHeight(3))),
		Columns: []ui.Column{{Title: "Room", Fit: "0x00000000"}, {Title: "Check", Fit: "hydration"}, {Title: "Finding"}},
	}
	table.Draw(func(i int) {
		f := &findings[i]
		c.row(*f == p.chosen, "flaw %d", i+1)
		ui.Name(fmt.Sprint("flaw ", i+1))
		ui.Code(ui.Ink, f.Cell.String())
		ui.Next()
		ui.Colored(severityColor(f.Severity), string(f.Check))
		ui.Next()
		ui.Text(f.Sentence)
		ui.Tip(f.Sentence)
	})
	if p.chosen.Sentence == "" {
		ui.Note(pick(c.Host.Replaying(), "Click a finding to mark it. A recording cannot go there.", "Click a finding to go there."))
		return
	}
	ui.Chip(severityColor(p.chosen.Severity), string(p.chosen.Severity))
	c.Sentence(ui.Ink, p.chosen.Sentence)
	copyButton("Copy the location", p.chosen.Location, p.chosen.Location)
	ui.Beside(ui.ButtonWidth("Unmark"))
	c.button("Unmark", "Takes the mark out of the viewport", "flaw off")
}
