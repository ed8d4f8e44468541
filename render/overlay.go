package render

import (
	"image/color"

	"portalscope/render/internal/gpu"
	"portalscope/world"
)

// lineWidth is in pixels of the picture. Core OpenGL draws no wide lines, so each is a ribbon.
const lineWidth = 1.6

func (c *composer) drawOverlay() {
	c.frame.Tested, c.frame.OnTop = c.shapes(false), c.shapes(true)
}

func (c *composer) shapes(onTop bool) gpu.Span {
	from := len(c.frame.Flats)
	for _, s := range c.scene.Overlay {
		if s.OnTop != onTop {
			continue
		}
		at := func(i int) world.Vec3 { return s.Points[i%len(s.Points)].Sub(c.frame.Eye) }
		for i := 2; i < len(s.Points) && s.Fill.A > 0; i++ {
			c.addFlats(s.Fill, at(0), at(i-1), at(i))
		}
		lines := len(s.Points)
		if lines <= 2 {
			lines--
		}
		for i := 0; i < lines && s.Line.A > 0; i++ {
			c.addLine(s.Line, at(i), at(i+1))
		}
	}
	return gpu.Span{From: from, To: len(c.frame.Flats)}
}

// addLine widens each end by its depth, which gives the ribbon an even width on the screen.
func (c *composer) addLine(tint color.NRGBA, a, b world.Vec3) {
	side, forward := a.Cross(b).Unit().Scale(c.pixel*lineWidth/2), c.camera.Rot.Forward()
	atA, atB := side.Scale(a.Dot(forward)), side.Scale(b.Dot(forward))
	c.addFlats(tint, a.Sub(atA), a.Add(atA), b.Add(atB), a.Sub(atA), b.Add(atB), b.Sub(atB))
}

func (c *composer) addFlats(tint color.NRGBA, corners ...world.Vec3) {
	for _, p := range corners {
		c.frame.Flats = append(c.frame.Flats, gpu.FlatVertex{Pos: p, Color: tint})
	}
}
