package gpu

import (
	"cmp"
	"fmt"
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// target is the framebuffer that is drawn into. Its texture keeps its name through every resize.
type target struct {
	width, height, samples int32
	bytes                  int
	asked                  [3]int32 // the width, height and samples; the driver may have granted fewer samples
	refusal                error    // why there is nothing to draw into

	texture, plain uint32 // the picture, and the framebuffer that holds it
	drawn          uint32 // the framebuffer with the depth buffer; it has the picture too unless multisampled
	color, depth   uint32
	spare          uint32 // a texture for a copy of the picture; 0 until one is needed
}

func (t *target) open(d *Device) {
	t.texture = d.create(gl.GenTextures)
	t.plain, t.drawn = d.create(gl.GenFramebuffers), d.create(gl.GenFramebuffers)
	t.color, t.depth = d.create(gl.GenRenderbuffers), d.create(gl.GenRenderbuffers)
	gl.BindTexture(gl.TEXTURE_2D, t.texture)
	for name, value := range map[uint32]int32{
		gl.TEXTURE_MIN_FILTER: gl.LINEAR, gl.TEXTURE_MAG_FILTER: gl.LINEAR,
		gl.TEXTURE_WRAP_S: gl.CLAMP_TO_EDGE, gl.TEXTURE_WRAP_T: gl.CLAMP_TO_EDGE,
		gl.TEXTURE_SWIZZLE_A: gl.ONE, // whoever shows it need not care what blending left there
	} {
		gl.TexParameteri(gl.TEXTURE_2D, name, value)
	}
	t.resize(d, 1, 1, 0)
	gl.BindFramebuffer(gl.FRAMEBUFFER, 0)
}

func (t *target) resize(d *Device, width, height, samples int32) {
	width, height = min(max(width, 1), d.maxSize), min(max(height, 1), d.maxSize)
	if samples = min(samples, d.maxSamples); samples < 2 {
		samples = 0
	}
	asked := [3]int32{width, height, samples}
	if asked == t.asked {
		return
	}
	t.asked, t.refusal = asked, t.allocate(d, width, height, samples)
	if t.refusal != nil && samples > 0 { // a picture with jagged edges is better than none
		t.refusal = t.allocate(d, width, height, 0)
	}
}

// allocate uses only formats that OpenGL 4.1 requires a driver to draw into. It leaves the drawn framebuffer bound.
func (t *target) allocate(d *Device, width, height, samples int32) error {
	t.width, t.height, t.samples = width, height, samples
	gl.BindTexture(gl.TEXTURE_2D, t.texture)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, nil)
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.plain)
	gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, t.texture, 0)
	plain := t.check()

	gl.BindFramebuffer(gl.FRAMEBUFFER, t.drawn)
	gl.BindRenderbuffer(gl.RENDERBUFFER, t.depth)
	gl.RenderbufferStorageMultisample(gl.RENDERBUFFER, samples, gl.DEPTH24_STENCIL8, width, height)
	gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_STENCIL_ATTACHMENT, gl.RENDERBUFFER, t.depth)
	gl.BindRenderbuffer(gl.RENDERBUFFER, t.color)
	if samples > 0 {
		gl.RenderbufferStorageMultisample(gl.RENDERBUFFER, samples, gl.RGBA8, width, height)
		gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, t.color)
	} else {
		gl.RenderbufferStorage(gl.RENDERBUFFER, gl.RGBA8, 1, 1)
		gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, t.texture, 0)
	}
	bytes := 4 * int(width) * int(height) * int(1+samples+max(samples, 1))
	d.bytes, t.bytes = d.bytes+bytes-t.bytes, bytes
	return cmp.Or(plain, t.check())
}

var refusals = map[uint32]string{
	gl.FRAMEBUFFER_UNSUPPORTED:            "it does not support these formats together",
	gl.FRAMEBUFFER_INCOMPLETE_ATTACHMENT:  "it made no storage for it, and may be out of memory",
	gl.FRAMEBUFFER_INCOMPLETE_MULTISAMPLE: "it gave colour and depth different numbers of samples",
}

// check asks the driver whether it will draw into the framebuffer that is bound.
func (t *target) check() error {
	status := gl.CheckFramebufferStatus(gl.FRAMEBUFFER)
	if status == gl.FRAMEBUFFER_COMPLETE {
		return nil
	}
	return fmt.Errorf("the graphics driver refuses a framebuffer of %d by %d pixels: %s (status 0x%04X)",
		t.width, t.height, cmp.Or(refusals[status], "it calls it incomplete"), status)
}

// Refusal says why the last frame could not be drawn, if the driver refused its framebuffer.
func (d *Device) Refusal() error { return d.target.refusal }

// Samples is how many each pixel of the last frame had, or 0 without anti-aliasing.
func (d *Device) Samples() int { return int(d.target.samples) }

func (t *target) resolve() {
	if t.samples > 0 {
		gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, t.plain)
		gl.BlitFramebuffer(0, 0, t.width, t.height, 0, 0, t.width, t.height, gl.COLOR_BUFFER_BIT, gl.NEAREST)
	}
}

func (t *target) close(d *Device) {
	d.destroy(gl.DeleteFramebuffers, &t.plain)
	d.destroy(gl.DeleteFramebuffers, &t.drawn)
	d.destroy(gl.DeleteRenderbuffers, &t.color)
	d.destroy(gl.DeleteRenderbuffers, &t.depth)
	d.destroy(gl.DeleteTextures, &t.texture)
	if t.spare != 0 {
		d.destroy(gl.DeleteTextures, &t.spare)
	}
}

// Texture is the picture of the last frame, bottom row first.
func (d *Device) Texture() uint32 { return d.target.texture }

// Image reads back the last frame.
func (d *Device) Image() *image.RGBA {
	t := &d.target
	img := image.NewRGBA(image.Rect(0, 0, int(t.width), int(t.height)))
	rows := make([]byte, len(img.Pix))
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, t.plain)
	gl.ReadPixels(0, 0, t.width, t.height, gl.RGBA, gl.UNSIGNED_BYTE, pointer(rows))
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, 0)
	for y := range int(t.height) {
		copy(img.Pix[y*img.Stride:][:img.Stride], rows[len(rows)-(y+1)*img.Stride:])
	}
	for i := 3; i < len(img.Pix); i += 4 {
		img.Pix[i] = 0xFF
	}
	return img
}

// Size is that of the last frame, in pixels.
func (d *Device) Size() (width, height int) { return int(d.target.width), int(d.target.height) }
