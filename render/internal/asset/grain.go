package asset

import (
	"image"

	"portalscope/render/internal/texture"
	"portalscope/world/dat"
)

// The layers of Grain.
const (
	GroundGrain = iota
	WallGrain
	grains
)

const maxGrainSize = 256

// grainRows are the Region's terrain textures whose detail pictures are meant. Their place says what they are for, and not their terrain.
var grainRows = [grains]int{GroundGrain: 0, WallGrain: 2}

// Grain is the detail pictures that are laid over the ground and over walls. It is never freed.
// Each is kept as a factor of the brightness, with 1 as mid-grey, so that from afar it changes nothing.
type Grain struct {
	Job
	Array  uint32
	Tiling [grains]float32
}

// Grain returns the detail pictures, which are read only if they are ever asked for.
func (s *Store) Grain() *Grain {
	if s.grain != nil {
		return s.grain
	}
	g := &Grain{}
	s.grain = g
	s.start(&g.Job, dat.RegionID, func(j *Job) {
		rows, layers := s.lib.Region().Land.Textures, make([]*image.NRGBA, grains)
		for layer, row := range grainRows {
			pixels := image.NewNRGBA(image.Rect(0, 0, 1, 1))
			if row < len(rows) && rows[row].Detail != 0 && !s.picture(rows[row].Detail).broken {
				pixels, g.Tiling[layer] = s.pixels(rows[row].Detail), float32(rows[row].DetailTiling)
			}
			layers[layer] = grainOf(pixels, layer)
		}
		equalise(layers, maxGrainSize)
		s.addArray(j, &g.Array, layers, texture.Grey)
	}, nil)
	return g
}

// grainOf works out what the game's blend of a detail picture does to a mid-grey surface.
func grainOf(pixels *image.NRGBA, layer int) *image.NRGBA {
	factors, sum := make([]float32, 0, len(pixels.Pix)/4), float32(0)
	for i := 0; i+3 < len(pixels.Pix); i += 4 {
		p := pixels.Pix[i:]
		grey, alpha := (float32(p[0])+float32(p[1])+float32(p[2]))/(3*255), float32(p[3])/255
		factor := 1 - alpha + grey
		if layer == GroundGrain {
			factor = 1 - alpha + 2*alpha*grey
		}
		factors, sum = append(factors, factor), sum+factor
	}
	out := image.NewNRGBA(pixels.Rect)
	for i, factor := range factors {
		if sum > 0 {
			factor *= float32(len(factors)) / sum
		} else {
			factor = 1
		}
		out.Pix[4*i], out.Pix[4*i+3] = uint8(min(128*factor, 255)), 255
	}
	return out
}
