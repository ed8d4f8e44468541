package replica

import (
	"portalscope/world/dat"
	"portalscope/world/pmath"
	"portalscope/world/sample/internal/paint"
	"portalscope/world/sample/internal/store"
)

// AddWares writes models of a crate, each with its picture in a colour of its own, until the
// portal file has so many records. The first have a picture in the high-resolution file too.
// From then on every crate that is placed is the next of them.
func (f *Files) AddWares(crate dat.ID, portalRecords, sharp int, progress func()) {
	f.crate = crate
	slats := paint.Crate()
	pixels := slats.BGRA()
	surfaces := f.originals[crate].(*dat.GfxObj).Surfaces
	side := f.originals[f.originals[surfaces[0]].(*dat.Surface).Texture].(*dat.SurfaceTexture).Images[0]
	for n := 0; f.PortalRecords < portalRecords && f.Err == nil; n++ {
		picture := *f.originals[side].(*dat.RenderSurface)
		picture.ID, picture.Format = f.store.NewID(store.RenderSurface), dat.FormatA8R8G8B8
		if n < sharp {
			stain(&picture, pixels, slats.Width, 1, n)
			f.Err = f.writer.AddTo(dat.HighResFile, &picture)
		}
		stain(&picture, pixels, slats.Width, 2, n)
		f.addPortal(&picture)

		ware := Province{f, map[dat.ID]dat.ID{side: picture.ID}}
		for _, shared := range surfaces[1:] {
			ware.copies[shared] = shared
		}
		f.wares = append(f.wares, ware.own(crate))
		progress()
	}
}

// stain fills a picture with every so many of a square's pixels, in the colour of a seed.
func stain(picture *dat.RenderSurface, bgra []byte, width, every, seed int) {
	var tint [3]int
	for i := range tint {
		tint[i] = 160 + pmath.Int(96*paint.Hash(seed, i, 0))
	}
	size := width / every
	picture.Width, picture.Height, picture.Data = uint32(size), uint32(size), make([]byte, 0, 4*size*size)
	for i := range size * size {
		p := bgra[4*every*(i/size*width+i%size):]
		picture.Data = append(picture.Data, byte(int(p[0])*tint[0]>>8), byte(int(p[1])*tint[1]>>8), byte(int(p[2])*tint[2]>>8), p[3])
	}
}
