package panels

import (
	"errors"
	"fmt"
	"image/color"
	"strconv"
	"strings"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/app/script"
	"portalscope/panels/ui"
	"portalscope/render"
)

func init() {
	register(kind{"Render", "What the last pictures cost: draws, triangles, uploads and GPU memory", func() view { return new(renderPanel) }})
}

// keptPictures is how many the plots show. Pictures are no part of a frame, so they go on during a pause.
const keptPictures = 300

type renderPanel struct {
	pictures []render.Stats // oldest first
	holes    bool
}

func (p *renderPanel) Words() []script.Word {
	return []script.Word{{Name: "holes", Usage: "on|off", Help: "Shows in magenta wherever nothing is drawn", Parse: func(args string) (script.Action, error) {
		how := strings.Join(plainWords(args), " ")
		if how != "on" && how != "off" {
			return nil, errors.New("write it as: holes on|off")
		}
		return func(*script.Session) (script.Wait, error) {
			p.holes = how == "on"
			return nil, nil
		}, nil
	}}}
}

func (p *renderPanel) Always(c *Context) {
	if c.Render.Width > 0 {
		p.pictures = frame.Append(p.pictures, keptPictures, c.Render)
	}
	if p.holes {
		c.Viewport.Options.Clear = color.NRGBA{R: 255, B: 255, A: 255}
	}
}

func (p *renderPanel) Draw(c *Context) {
	s := c.Render
	if s.Width == 0 {
		ui.Empty("No picture has been drawn yet.")
		return
	}
	ui.Figures("cost",
		ui.Figure{Label: "draws", Value: strconv.Itoa(s.Draws), Help: "OpenGL draw calls for the viewport"},
		ui.Figure{Label: "triangles", Value: roughCount(float32(s.Triangles))},
		ui.Figure{Label: "uploads", Value: strconv.Itoa(s.Uploads), Help: "Meshes, textures and terrain patches that reached the GPU for this picture"},
		ui.Figure{Label: "GPU memory", Value: byteSize(s.GPUBytes), Help: "Of the buffers and textures that the renderer holds, by its own count"},
	)
	ui.Facts("render", 1, func() {
		ui.Fact("Drawn", "")
		ui.Wrapped(ui.Ink, strings.Join([]string{ui.Count(s.Rooms, "room"), ui.Count(s.Figures, "figure"), ui.Count(s.Particles, "particle"), ui.Count(s.Instances, "instance")}, ", "))
		ui.Fact("Waiting", "What is not on the GPU yet. Those in view are missing from the picture.")
		ui.Wrapped(pick(s.Pending > 0, ui.Warn, ui.Ink), fmt.Sprintf("%d in view, %d in all", s.Pending, s.Queued))
		ui.Fact("Time", "Choosing and batching what to draw; and inside OpenGL's calls, where a software rasteriser does part of its work")
		ui.Wrapped(ui.Ink, fmt.Sprintf("%s in Go, %s in the driver", ui.Millis(s.GoTime), ui.Millis(s.DriverTime)))
		ui.Fact("Picture", "The settings render_scale, auto_quality and anti_aliasing change it")
		ui.Wrapped(ui.Ink, fmt.Sprintf("%d x %d, %s", s.Width, s.Height, ui.Count(s.GLObjects, "GL object")))
		ui.Fact("Driver", "")
		ui.Wrapped(ui.Ink, c.Driver)
	})
	c.switchBox("Holes in magenta", p.holes, "Shows wherever nothing is drawn (holes on)", "holes")

	height := max((imgui.ContentRegionAvail().Y-ui.Px(21))/5, ui.Px(38))
	plot := func(caption string, format func(float32) string, value func(*render.Stats) int) {
		at := func(i int) float32 { return float32(value(&p.pictures[i])) }
		ui.Bars{
			ID: caption, Caption: caption, Size: ui.V(0, height), Count: len(p.pictures), Slots: keptPictures, Format: format, Value: at,
			Color: func(int) ui.Color { return ui.Accent.Mix(ui.Ground, 0.3) },
			Tip:   func(i int) string { return format(at(i)) + ", " + ui.Count(len(p.pictures)-1-i, "picture") + " ago" },
		}.Draw()
	}
	bytes := func(v float32) string { return byteSize(int(v)) }
	plot("Draws", roughCount, func(s *render.Stats) int { return s.Draws })
	plot("Triangles", roughCount, func(s *render.Stats) int { return s.Triangles })
	plot("Uploaded", bytes, func(s *render.Stats) int { return s.UploadBytes })
	plot("GPU memory", bytes, func(s *render.Stats) int { return s.GPUBytes })
	plot("Time in Go", func(v float32) string { return ui.Millis(time.Duration(v)) }, func(s *render.Stats) int { return int(s.GoTime) })
}

func roughCount(n float32) string {
	switch {
	case n >= 1e6:
		return fmt.Sprintf("%.2f M", n/1e6)
	case n >= 1e4:
		return fmt.Sprintf("%.0f k", n/1e3)
	}
	return fmt.Sprintf("%.0f", n)
}
