package render

import (
	"strings"
	"testing"

	"github.com/go-gl/gl/v4.1-core/gl"
)

func TestThePictureIsInARequiredFormatAndOpaque(t *testing.T) {
	r := sampleRig(t)
	r.options.Samples = 4
	r.shoot()
	var format, alpha int32
	gl.BindTexture(gl.TEXTURE_2D, r.Texture())
	gl.GetTexLevelParameteriv(gl.TEXTURE_2D, 0, gl.TEXTURE_INTERNAL_FORMAT, &format)
	gl.GetTexParameteriv(gl.TEXTURE_2D, gl.TEXTURE_SWIZZLE_A, &alpha)
	if format != gl.RGBA8 || alpha != gl.ONE {
		t.Errorf("its format is 0x%04X, and its alpha reads as 0x%04X", format, alpha)
	}
}

func TestARefusedFramebufferIsExplained(t *testing.T) {
	r := sampleRig(t)
	if r.shoot(); r.Refusal() != nil {
		t.Fatal(r.Refusal())
	}
	texture := r.Texture()
	gl.BindTexture(gl.TEXTURE_2D, texture)
	gl.TexStorage2D(gl.TEXTURE_2D, 1, gl.DEPTH_COMPONENT16, 4, 4) // for good, and no driver draws colour into that
	r.scene.Camera.Width = 200
	r.Draw(&r.scene, r.options)
	if err := r.Refusal(); err == nil || !strings.Contains(err.Error(), "refuses a framebuffer of 200 by 180") {
		t.Errorf("the refusal is %v", err)
	}
	for gl.GetError() != gl.NO_ERROR { // the next test has the same context
		continue
	}
}
