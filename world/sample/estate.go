package sample

import (
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/sample/internal/landscape"
)

// homesteadHouse is the server object that decides who may enter the homestead. The sandbox makes it on request.
const homesteadHouse world.ObjectID = 0x75A60001

var homesteadIsland = landscape.Island{
	Town: 0x5A60, Level: 24, From: corner{X: 1, Y: 1}, To: corner{X: 6, Y: 6}, Radius: 0.9, Seed: 3,
	Lake: landscape.Lake{X: -900, Y: -900, Radius: 1, Level: 20},
}

// homestead is an islet with one cottage, whose plot of one land cell has a barrier. The mainland has no room for it.
func (b *builder) homestead() {
	homesteadIsland.Store(b.store)
	s := b.street(homesteadIsland)
	s.place("Homestead", s.at(84, 75, north))
	b.designs.cottage.Build(s.block, s.at(84, 88, north), true)
	s.put(s.props.Lamp, spot{72.5, 72.5, 0}, spot{95.5, 72.5, 0}, spot{72.5, 95.5, 0}, spot{95.5, 95.5, 0})
	s.plant(s.props.Birch, spot{67, 88, 0}, spot{101, 82, 100})
	plot, _ := s.block.ID.OutdoorCellAt(world.V(84, 84, 0))
	s.block.Info.Restrictions = []dat.Restriction{{Cell: plot, Object: homesteadHouse}}
	for _, r := range s.block.Rooms {
		r.Restriction = homesteadHouse
	}
}

// deeds stores the titles and the contracts.
func (b *builder) deeds() {
	const english = 1
	keys, texts := &dat.EnumMapper{ID: dat.TitleKeysID}, &dat.StringTable{ID: dat.TitleTextsID, Language: english}
	for i, title := range []string{"Traveller", "Imp Bane", "Troll Slayer", "Householder", "Keeper of the Long Deep"} {
		key := "ID_CharacterTitle_" + title
		keys.Names = append(keys.Names, dat.EnumName{Key: uint32(i + 1), Name: key})
		texts.Entries = append(texts.Entries, dat.StringEntry{Key: dat.KeyHash([]byte(key)), Pieces: []dat.WideText{{Text: title}}})
	}
	at := func(place string) world.Position {
		where, _ := b.content.Place(place)
		return where.Position
	}
	b.store.Add(keys)
	b.store.Add(texts)
	b.store.Add(&dat.ContractTable{ID: dat.ContractTableID, Contracts: []dat.Contract{
		{
			Key: 1, Version: 1, Number: 1, Name: "The Lower Hall", Description: "Find the way down to the Meeting Hall's lower floor, and tell of it.",
			Giver: "Almoner", Taker: "Almoner", StartedFlag: "hall_begun", FinishedFlag: "hall_done",
			GiverAt: at("Green"), TakerAt: at("Green"), Area: at("Lower hall"),
		},
		{
			Key: 2, Version: 1, Number: 2, Name: "Imps on the Green", Description: "The imps are at the turnips again. Thin them out.",
			Progress: "%d/5 imps", Giver: "Outfitter", Taker: "Almoner", ProgressFlag: "imps", RepeatFlag: "imps_paid",
			GiverAt: at("Green"), TakerAt: at("Green"), Area: at("Green"),
		},
	}})
}
