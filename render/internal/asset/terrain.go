package asset

import (
	"image"
	"unsafe"

	"portalscope/render/internal/ground"
	"portalscope/render/internal/texture"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/kit/slice"
	"portalscope/world/land"
)

// The largest layers of the ground's arrays, in texels a side.
const (
	maxGroundSize = 512
	maxMaskSize   = 256
)

// Ground is the textures and masks of all terrain. It is never freed.
type Ground struct {
	Job
	Style           *ground.Style
	Textures, Masks uint32 // arrays; a texture's alpha is how wet it is
}

// Patch is one landblock's terrain.
type Patch struct {
	Job
	Slot int
	Ends [ground.MaxOverlays + 1]int
}

// Ground returns the terrain's textures.
func (s *Store) Ground() *Ground { return s.ground }

func (s *Store) startGround() {
	g := &Ground{Style: ground.NewStyle(&s.lib.Region().Land)}
	s.ground = g
	s.start(&g.Job, dat.RegionID, func(j *Job) {
		textures := slice.Map(g.Style.Textures, func(t ground.Texture) *image.NRGBA { return s.pixels(t.ID) })
		masks := slice.Map(g.Style.Masks, s.pixels)
		equalise(textures, maxGroundSize)
		equalise(masks, maxMaskSize)
		for i, t := range g.Style.Textures {
			setWetness(textures[i], t.Water)
		}
		s.addArray(j, &g.Textures, textures, texture.RGBA)
		s.addArray(j, &g.Masks, masks, texture.Grey)
	}, nil)
	g.Keep(0)
}

func (s *Store) pixels(id dat.ID) *image.NRGBA {
	record, err := s.set.TextureImage(id)
	if !s.ok("SurfaceTexture", id, err) {
		return texture.Placeholder()
	}
	pixels, err := s.set.Image(record.ID)
	if !s.ok("RenderSurface", record.ID, err) {
		return texture.Placeholder()
	}
	return pixels
}

// equalise brings pictures to the size of the largest, as the layers of an array must be.
func equalise(pictures []*image.NRGBA, limit int) {
	size := 1
	for _, p := range pictures {
		size = min(max(size, p.Rect.Dx(), p.Rect.Dy()), limit)
	}
	for i, p := range pictures {
		pictures[i] = texture.Resized(p, size)
	}
}

func setWetness(pixels *image.NRGBA, water bool) {
	var wetness byte
	if water {
		wetness = 255
	}
	for i := 3; i < len(pixels.Pix); i += 4 {
		pixels.Pix[i] = wetness
	}
}

func (s *Store) addArray(j *Job, array *uint32, pictures []*image.NRGBA, format texture.Format) {
	for i, pixels := range pictures {
		img, count := texture.FromPixels(pixels, format), len(pictures)
		j.blobs = append(j.blobs, &blob{size: img.ChainBytes(), write: func(from, budget int) int {
			if i == 0 && from == 0 {
				*array = s.device.NewArray(img.Shape, count)
			}
			return s.device.WriteLayer(Layer{*array, i}, img, from, budget)
		}})
	}
}

// Patch returns a landblock's terrain.
func (s *Store) Patch(t *land.Terrain) *Patch {
	if p := s.patches[t]; p != nil {
		return p
	}
	p := &Patch{}
	s.patches[t] = p
	s.start(&p.Job, dat.LandBlockID(t.Block), func(j *Job) {
		built := s.ground.Style.Patch(s.field(t))
		p.Ends = built.Ends
		const size = int(unsafe.Sizeof(built.Vertices))
		j.blobs = []*blob{{
			refs: 1, size: size,
			write: func(int, int) int { p.Slot = s.device.NewPatch(built); return size },
			free:  func() { s.device.FreePatch(p.Slot) },
		}}
	}, nil)
	return p
}

// field reads the neighbours from the files, so that a patch looks the same whichever of them are resident.
func (s *Store) field(t *land.Terrain) ground.Field {
	const last = world.CellsPerSide
	neighbours := map[[2]int]*dat.LandBlock{}
	for _, step := range [][2]int{{-1, 0}, {1, 0}, {0, -1}, {0, 1}} {
		if id, ok := t.Block.Neighbour(step[0], step[1]); ok {
			neighbours[step], _ = s.set.LandBlock(id) // its own build reports a bad record
		}
	}
	return ground.Field{
		Block:   t.Block,
		Terrain: func(x, y int) dat.Terrain { return t.Words[x*dat.LandVertices+y] },
		Rising:  func(cx, cy int) bool { return land.SplitsSWToNE(t.Block, cx, cy) },
		Height: func(x, y int) float32 {
			ownX, ownY := min(max(x, 0), last), min(max(y, 0), last)
			dx, dy := x-ownX, y-ownY
			if other := neighbours[[2]int{dx, dy}]; other != nil {
				return s.lib.Region().Heights[other.Height[(x-dx*last)*dat.LandVertices+y-dy*last]]
			}
			return t.Heights[ownX*dat.LandVertices+ownY]
		},
	}
}
