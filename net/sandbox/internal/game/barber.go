package game

import (
	"portalscope/net/msg"
	"portalscope/world/barber"
	"portalscope/world/kit/slice"
	"portalscope/world/land"
	"portalscope/world/spawn"
)

// BarberState says that a player may choose new looks, once.
type BarberState struct{ AtBarber bool }

type barbers struct {
	*base
	packs *packs
}

func (f *barbers) register(t *table) {
	t.command("barbershop", "@barbershop: choose new looks", f.begin)
	on(t.inWorld, f.finish)
}

func (f *barbers) shop(p player) *barber.Shop {
	return barber.For(barber.Shops(f.ground.lib.Set(), &f.rules.charGen), p.char.Heritage, p.char.Gender)
}

func (f *barbers) begin(p player, _, _ string) {
	shop := f.shop(p)
	if shop == nil {
		p.say("The DAT files have no looks for your people.")
		return
	}
	p.AtBarber = true
	p.send(&msg.StartBarber{Looks: shop.Write(barber.Looks{}, shop.Recognise(builtLook(p.char.Model.Look)))})
}

// finish, like ACE, refuses without a word what the shop does not offer.
func (f *barbers) finish(p player, m *msg.FinishBarber) {
	if !p.AtBarber {
		return
	}
	p.AtBarber = false
	shop := f.shop(p)
	if shop == nil {
		return
	}
	if face := shop.Read(m.Looks); shop.Write(m.Looks, face) == m.Looks {
		p.char.Model.Look = writtenLook(shop.Restyle(builtLook(p.char.Model.Look), face))
		f.packs.redress(p)
	}
}

func builtLook(l spawn.Look) land.Look {
	return land.Look{
		Palette:     l.Palette,
		SubPalettes: slice.Map(l.SubPalettes, func(s spawn.SubPalette) land.SubPalette { return land.SubPalette(s) }),
		Textures: slice.Map(l.Textures, func(t spawn.TextureSwap) land.TextureSwap {
			return land.TextureSwap{Part: int(t.Part), Old: t.Old, New: t.New}
		}),
		Parts: slice.Map(l.Parts, func(p spawn.PartSwap) land.PartSwap { return land.PartSwap{Part: int(p.Part), GfxObj: p.Model} }),
	}
}

func writtenLook(l land.Look) spawn.Look {
	return spawn.Look{
		Palette:     l.Palette,
		SubPalettes: slice.Map(l.SubPalettes, func(s land.SubPalette) spawn.SubPalette { return spawn.SubPalette(s) }),
		Textures: slice.Map(l.Textures, func(t land.TextureSwap) spawn.TextureSwap {
			return spawn.TextureSwap{Part: uint8(t.Part), Old: t.Old, New: t.New}
		}),
		Parts: slice.Map(l.Parts, func(p land.PartSwap) spawn.PartSwap { return spawn.PartSwap{Part: uint8(p.Part), Model: p.GfxObj} }),
	}
}
