package gpu

import "github.com/go-gl/gl/v4.1-core/gl"

// brighten redraws the resolved picture through a gamma curve, which leaves black and white as they are.
func (d *Device) brighten(gamma float32) {
	if !(gamma > 0) || gamma == 1 {
		return
	}
	t := &d.target
	if t.spare == 0 {
		t.spare = d.create(gl.GenTextures)
	}
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.plain)
	gl.BindSampler(pictureUnit, 0)
	gl.BindTexture(gl.TEXTURE_2D, t.spare)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST)
	gl.CopyTexImage2D(gl.TEXTURE_2D, 0, gl.RGB8, 0, 0, t.width, t.height, 0)
	d.screen(variant{shader: gammaShader}, 1/gamma)
}
