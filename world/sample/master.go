package sample

import (
	"portalscope/world/dat"
	"portalscope/world/sample/internal/paint"
	"portalscope/world/sample/internal/sound"
	"portalscope/world/sample/internal/store"
)

// backgrounds are the tints behind items' icons, by the bit of their type counted from 1. The last is for those with none.
var backgrounds = []struct{ key, rgb uint32 }{
	{1, 0x6A3A34}, {2, 0x44506A}, {3, 0x3E6058}, {4, 0x6A5C30}, {6, 0x4E6434}, {7, 0x6E6034}, {8, 0x4C4844},
	{9, 0x6A4A2C}, {10, 0x58442E}, {12, 0x34586A}, {16, 0x543C6E}, {33, 0x404044},
}

// mapInterface stores the sounds of buttons and of the tunnel, the backgrounds of icons, and the maps that lead to them.
func (b *builder) mapInterface(portalSounds []dat.Sound) {
	const (
		assetsKey, backgroundsKey = 7, 0x10000004
		tunnelKey, soundsKey      = 0x10000002, 0x10000003
	)
	s := b.store
	assets := &dat.IDMapper{ID: sound.MasterMap + 1, IDs: []dat.EnumID{{Key: tunnelKey, ID: tunnelHum(s)}, {Key: soundsKey, ID: sound.Buttons(s, portalSounds)}}}
	tiles := &dat.IDMapper{ID: sound.MasterMap + 2}
	for _, tile := range backgrounds {
		tiles.IDs = append(tiles.IDs, dat.EnumID{Key: tile.key, ID: s.Icon(paint.Backing(paint.RGB(tile.rgb)))})
	}
	s.Add(assets)
	s.Add(tiles)
	s.Add(&dat.IDMapper{ID: sound.MasterMap, IDs: []dat.EnumID{{Key: assetsKey, ID: assets.ID}, {Key: backgroundsKey, ID: tiles.ID}}})
}

// tunnelHum is an animation of no parts: this world leaves the tunnel's picture to the client.
func tunnelHum(s *store.Store) dat.ID {
	const frames = 121 // after the first, three seconds
	a := &dat.Animation{ID: s.NewID(store.Animation), Frames: make([]dat.Pose, frames)}
	a.Frames[2].Hooks = []dat.Hook{sound.Tunnel(s)}
	s.Add(a)
	return a.ID
}
