package gpu

import (
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// target is the framebuffer that is drawn into. Its texture keeps its name through every resize.
type target struct {
	width, height, samples int32
	bytes                  int

	texture, plain uint32 // the picture, and the framebuffer that holds it
	drawn          uint32 // the framebuffer with the depth buffer; it has the picture too unless multisampled
	color, depth   uint32
}

func (t *target) open(d *Device) {
	t.texture = d.create(gl.GenTextures)
	t.plain, t.drawn = d.create(gl.GenFramebuffers), d.create(gl.GenFramebuffers)
	t.color, t.depth = d.create(gl.GenRenderbuffers), d.create(gl.GenRenderbuffers)
	gl.BindTexture(gl.TEXTURE_2D, t.texture)
	for name, value := range map[uint32]int32{
		gl.TEXTURE_MIN_FILTER: gl.LINEAR, gl.TEXTURE_MAG_FILTER: gl.LINEAR,
		gl.TEXTURE_WRAP_S: gl.CLAMP_TO_EDGE, gl.TEXTURE_WRAP_T: gl.CLAMP_TO_EDGE,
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
	if width == t.width && height == t.height && samples == t.samples {
		return
	}
	t.width, t.height, t.samples = width, height, samples

	// It has no alpha, so whoever shows it need not care what blending left there.
	gl.BindTexture(gl.TEXTURE_2D, t.texture)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGB8, width, height, 0, gl.RGB, gl.UNSIGNED_BYTE, nil)
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.plain)
	gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, t.texture, 0)

	gl.BindFramebuffer(gl.FRAMEBUFFER, t.drawn)
	gl.BindRenderbuffer(gl.RENDERBUFFER, t.depth)
	gl.RenderbufferStorageMultisample(gl.RENDERBUFFER, samples, gl.DEPTH24_STENCIL8, width, height)
	gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_STENCIL_ATTACHMENT, gl.RENDERBUFFER, t.depth)
	gl.BindRenderbuffer(gl.RENDERBUFFER, t.color)
	if samples > 0 {
		gl.RenderbufferStorageMultisample(gl.RENDERBUFFER, samples, gl.RGB8, width, height)
		gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, t.color)
	} else {
		gl.RenderbufferStorage(gl.RENDERBUFFER, gl.RGB8, 1, 1)
		gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, t.texture, 0)
	}
	bytes := 4 * int(width) * int(height) * int(1+samples+max(samples, 1))
	d.bytes, t.bytes = d.bytes+bytes-t.bytes, bytes
}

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
	return img
}

// Size is that of the last frame, in pixels.
func (d *Device) Size() (width, height int) { return int(d.target.width), int(d.target.height) }
