package shell

import (
	"image"
	"image/draw"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/gl/v4.1-core/gl"

	"portalscope/panels/ui"
)

// pictures are the textures that ImGui shows: the viewport's, the panels' images and the HUD's icons.
// All are made and freed on the GL thread, never by a finalizer.
type pictures struct {
	viewport *imgui.TextureRef
	images   map[image.Image]*picture
}

type picture struct {
	texture uint32
	ref     *imgui.TextureRef
	shown   bool // in this frame
}

// refer makes the renderer's texture the viewport's.
func (p *pictures) refer(texture uint32) *imgui.TextureRef {
	if p.viewport != nil {
		p.viewport.Destroy()
	}
	p.viewport = imgui.NewTextureRefTextureID(imgui.TextureID(texture))
	return p.viewport
}

func (p *pictures) show(source image.Image, size imgui.Vec2) {
	if source.Bounds().Empty() {
		imgui.Dummy(size)
		return
	}
	imgui.Image(*p.use(source), size)
}

func (p *pictures) paint(list *imgui.DrawList, source image.Image, area ui.Rect) {
	list.AddImage(*p.use(source), area.Min, area.Max)
}

func (p *pictures) use(source image.Image) *imgui.TextureRef {
	if p.images == nil {
		p.images = map[image.Image]*picture{}
	}
	if p.images[source] == nil {
		p.images[source] = upload(source)
	}
	p.images[source].shown = true
	return p.images[source].ref
}

func upload(source image.Image) *picture {
	size, enlarged := source.Bounds().Size(), int32(gl.NEAREST)
	if smooth, ok := source.(ui.Smooth); ok {
		source, enlarged = smooth.RGBA, gl.LINEAR
	}
	pixels := image.NewNRGBA(image.Rectangle{Max: size})
	draw.Draw(pixels, pixels.Rect, source, source.Bounds().Min, draw.Src)
	var texture uint32
	gl.GenTextures(1, &texture)
	gl.BindTexture(gl.TEXTURE_2D, texture)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, int32(size.X), int32(size.Y), 0, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(pixels.Pix))
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, enlarged)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE)
	return &picture{texture: texture, ref: imgui.NewTextureRefTextureID(imgui.TextureID(texture))}
}

// sweep frees the images that were not shown since it last ran.
func (p *pictures) sweep() {
	for source, picture := range p.images {
		if !picture.shown {
			gl.DeleteTextures(1, &picture.texture)
			picture.ref.Destroy()
			delete(p.images, source)
		}
		picture.shown = false
	}
}

func (p *pictures) close() {
	for len(p.images) > 0 {
		p.sweep()
	}
	if p.viewport != nil {
		p.viewport.Destroy()
	}
}
