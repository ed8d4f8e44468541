package render

import (
	"image/color"
	"testing"
	"time"

	"portalscope/world"
	"portalscope/world/dat"
)

// ownTunnel writes files whose tunnel is a glowing green wall, which is ahead of the eye in every other frame.
func ownTunnel(t *testing.T) string {
	const master, clientIDs, setup, animation, wall, green = 0x25000000, 0x25000001, 0x02000001, 0x03000001, 0x01000001, 0x08000001
	mesh := dat.Mesh{
		Vertices:   []dat.Vertex{{Pos: world.V(-90, 0, -50)}, {Pos: world.V(90, 0, -50)}, {Pos: world.V(0, 0, 90)}},
		Polygons:   []dat.Polygon{{BackSurface: -1, Vertices: []uint16{0, 1, 2}}},
		DrawingBSP: dat.BSP{{Tag: dat.TagLeaf}},
	}
	at := func(y float32) dat.Pose { return dat.Pose{Parts: []world.Frame{world.At(world.Vec3{Y: y})}} }
	dir := t.TempDir()
	w, err := dat.NewWriter(dir, dat.WriterOptions{MasterMap: master})
	must(t, err)
	for _, record := range []dat.Record{
		&dat.Region{ID: dat.RegionID, Version: 3},
		&dat.IDMapper{ID: master, IDs: []dat.EnumID{{Key: 7, ID: clientIDs}}},
		&dat.IDMapper{ID: clientIDs, IDs: []dat.EnumID{{Key: 0x10000001, ID: setup}, {Key: 0x10000002, ID: animation}}},
		&dat.Setup{ID: setup, Parts: []dat.ID{wall}},
		&dat.Animation{ID: animation, Frames: []dat.Pose{at(-9), at(5), at(-9)}},
		&dat.GfxObj{ID: wall, Surfaces: []dat.ID{green}, Mesh: mesh},
		&dat.Surface{ID: green, Flags: dat.SurfaceSolid, Color: 0xFF00FF00, Luminosity: 1},
	} {
		must(t, w.Add(record))
	}
	must(t, w.Close())
	return dir
}

func TestTheFilesOwnTunnelPlaysFromItsSecondFrame(t *testing.T) {
	r := newRig(t, ownTunnel(t))
	r.small()
	for frame, want := range []color.NRGBA{{G: 255}, {}, {G: 255}} {
		r.scene.Cover = Cover{Tunnel: true, Clock: time.Duration(frame)*time.Second/40 + time.Millisecond}
		if img, _ := r.shoot(); count(img, want) != len(img.Pix)/4 {
			t.Errorf("frame %d has only %d pixels of %v", frame, count(img, want), want)
		}
	}
}
