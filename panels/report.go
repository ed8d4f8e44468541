package panels

import (
	"bytes"
	"fmt"
	"image"
	"image/png"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/panels/ui"
)

func init() {
	register(kind{"Report", "What a bug file's sender wrote and saw", func() view { return new(reportPanel) }})
}

// maxScreenshotSide is that of the largest window.
const maxScreenshotSide = 8192

type reportPanel struct {
	decoded *byte // the first of the PNG that picture and problem are about
	picture image.Image
	problem error
}

func (p *reportPanel) Draw(c *Context) {
	if !c.Host.Replaying() {
		ui.Empty("Open a bug file to see its note and screenshot here.")
		return
	}
	header := c.Host.Tape().Header()
	if header.Note != "" {
		c.Sentence(ui.Ink, header.Note)
	}
	ui.Facts("file", 1, func() {
		if header.Marked != 0 {
			ui.Fact("Marked", "The frame that was shown when the file was saved")
			c.frameLink(header.Marked)
		}
		if condition := header.Condition.String(); condition != "" {
			ui.Fact("The bug", "What portalctl verify looks for")
			ui.Wrapped(ui.Ink, condition)
		}
		ui.Fact("Build", "That made the recording. The frames are made again by this one")
		ui.Wrapped(ui.Ink, header.Build)
		ui.Fact("DAT files", "A digest that tells sets of DAT files apart")
		ui.Wrapped(ui.Ink, header.World)
	})
	if ui.Button("Shrink", "Cuts this file down to the few lines of script that its bug needs") {
		c.Run("shrink")
		c.Run("panel Hunt")
	}
	if len(header.Screenshot) == 0 {
		return
	}
	if p.decoded != &header.Screenshot[0] {
		p.decoded = &header.Screenshot[0]
		p.picture, p.problem = DecodeScreenshot(header.Screenshot)
	}
	ui.Heading("What the sender saw", "Their window, with private text masked. Widen this panel to enlarge it")
	if p.problem != nil {
		ui.Wrapped(ui.Warn, fmt.Sprintf("The screenshot cannot be shown: %v.", p.problem))
		return
	}
	size, width := p.picture.Bounds().Size(), imgui.ContentRegionAvail().X
	c.Image(p.picture, ui.V(width, width*float32(size.Y)/float32(size.X)))
}

// DecodeScreenshot reads the picture of a bug file, unless it is larger than any window.
func DecodeScreenshot(data []byte) (image.Image, error) {
	config, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if max(config.Width, config.Height) > maxScreenshotSide {
		return nil, fmt.Errorf("it is %dx%d, and a side may be %d", config.Width, config.Height, maxScreenshotSide)
	}
	return png.Decode(bytes.NewReader(data))
}
