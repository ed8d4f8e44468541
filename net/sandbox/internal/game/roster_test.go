package game_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"portalscope/net/msg"
	"portalscope/net/sandbox/internal/game"
	"portalscope/world/dat"
	"portalscope/world/sample/sampletest"
	"portalscope/world/spawn"
)

func results(all []msg.Message) (list []msg.CreateResult) {
	for _, m := range every[*msg.CharacterCreateResponse](all) {
		list = append(list, m.Response)
	}
	return list
}

func TestCreationIsRefusedAsOnACE(t *testing.T) {
	g := newGame(t, object(spawn.Creature, town))
	c := connect(t, g, "a")
	type m = msg.CharacterCreate
	const banned, inUse, corrupt = msg.CreateNameBanned, msg.CreateNameInUse, msg.CreateCorrupt
	for name, test := range map[string]struct {
		spoil func(*m)
		want  []msg.CreateResult
	}{
		"a blank name":      {func(m *m) { m.Name = " " }, []msg.CreateResult{banned}},
		"a control code":    {func(m *m) { m.Name = "a\nb" }, []msg.CreateResult{banned}},
		"a creature's name": {func(m *m) { m.Name = "Creature" }, []msg.CreateResult{banned}},
		"a taken name":      {func(m *m) { m.Name = "WANDERER" }, []msg.CreateResult{inUse, inUse}},
		"that, and unsound": {func(m *m) { m.Name, m.Focus = "Wanderer", 9 }, []msg.CreateResult{inUse, corrupt}},
		"no such heritage":  {func(m *m) { m.Heritage = 99 }, []msg.CreateResult{corrupt}},
		"no such gender":    {func(m *m) { m.Gender = 3 }, []msg.CreateResult{corrupt}},
		"no such town":      {func(m *m) { m.StartArea = 99 }, []msg.CreateResult{corrupt}},
		"no such hair":      {func(m *m) { m.Looks.HairStyle = 99 }, []msg.CreateResult{corrupt}},
		"over 100":          {func(m *m) { m.Self = 101 }, []msg.CreateResult{corrupt}},
		"too many points":   {func(m *m) { m.Self, m.Focus, m.Strength, m.Quickness = 100, 100, 100, 100 }, []msg.CreateResult{corrupt}},
		"too many skills":   {func(m *m) { m.Skills = slices.Repeat([]msg.Training{msg.Specialized}, msg.NumSkills) }, []msg.CreateResult{corrupt}},
		"another account":   {func(m *m) { m.Account = "b" }, nil},
	} {
		request := creation("Sound")
		test.spoil(request)
		if got := results(c.send(request)); !slices.Equal(got, test.want) {
			t.Errorf("%s: %v, want %v", name, got, test.want)
		}
	}
	for n := 2; n <= 12; n++ {
		if got := results(c.send(creation(fmt.Sprint("Åsa O'Neil ", n)))); (got[0] == msg.CreateOK) != (n <= 11) {
			t.Errorf("character %d: %v", n, got)
		}
	}
	short := creation("Short")
	short.Skills = short.Skills[1:]
	expect(t, c.send(short), "AccountBoot")
}

func TestANewCharacterIsWhatWasAskedFor(t *testing.T) {
	lib, content := library(t), sampletest.Content(t)
	table, err := lib.Set().CharGen()
	must(t, err)
	heritage := table.Heritages[1]
	gender := heritage.Genders[1]
	c := connect(t, startGame(t, game.Config{Library: lib, Content: content}), "a")
	request := creation("Mira")
	request.Heritage, request.Gender, request.StartArea, request.Endurance, request.Coordination = heritage.Key, gender.Key, 1, 80, 33
	request.Skills[msg.SkillRun] = msg.Specialized
	request.Looks = msg.Looks{HairStyle: 2, Nose: 1, EyeColor: 2, Headgear: msg.Garment{Style: 0xFFFFFFFF}, Shirt: msg.Garment{Style: 1, Color: gender.ClothingColors[2]}}
	c.guid = only[*msg.CharacterCreateResponse](t, c.send(request)).GUID
	entry := c.send(&msg.CharacterEnterWorld{GUID: c.guid})

	sheet, self := only[*msg.PlayerDescription](t, entry), every[*msg.ObjectCreate](entry)[0]
	if run, _ := sheet.Skills.Get(msg.SkillRun); sheet.Attributes[3].Start != 33 || sheet.Vitals[0].Current != 40 || run.Training != msg.Specialized {
		t.Errorf("the sheet has %+v, %+v and %+v", sheet.Attributes, sheet.Vitals, run)
	}
	if dat.ID(self.Setup) != gender.Setup || self.Position != table.StarterAreas[1].Locations[0] {
		t.Errorf("she is %v at %v", self.Setup, self.Position)
	}
	looks := self.Appearance
	hair := slices.ContainsFunc(looks.Parts, func(p msg.PartSwap) bool { return dat.ID(p.Model) == gender.HairStyles[2].Appearance.Parts[0].GfxObj })
	nose := slices.ContainsFunc(looks.Textures, func(s msg.TextureSwap) bool { return dat.ID(s.New) == gender.Noses[1].Appearance.Textures[0].New })
	eyes := slices.ContainsFunc(looks.Subpalettes, func(s msg.Subpalette) bool { return dat.ID(s.ID) == gender.EyeColors[2] })
	if !hair || !nose || !eyes || c.objects["Red Robe"] == 0 {
		t.Errorf("hair %v, nose %v, eyes %v; she has %v", hair, nose, eyes, c.objects)
	}
}

func TestDeletionCanBeUndoneForAnHour(t *testing.T) {
	g := newGame(t)
	c, other := connect(t, g, "a"), connect(t, g, "b")
	remove, restore := &msg.CharacterDeleteRequest{}, &msg.CharacterRestore{GUID: c.guid}
	expect(t, c.send(&msg.CharacterDeleteRequest{Slot: 1}), "CharacterError:6")
	expect(t, c.send(&msg.CharacterDeleteRequest{Account: "b"}), "CharacterError:6")
	expect(t, c.send(restore), "CharacterError:F")

	answer := c.send(remove)
	expect(t, answer, "CharacterDelete CharacterList")
	if list := only[*msg.CharacterList](t, answer).Characters; len(list) != 1 || list[0].DeleteIn != 1 {
		t.Errorf("the list is %v", list)
	}
	expect(t, c.send(remove), "CharacterError:6")
	expect(t, c.send(&msg.CharacterEnterWorld{GUID: c.guid}), "CharacterError:F")
	expect(t, other.send(restore), "")
	if back := only[*msg.CharacterCreateResponse](t, c.send(restore)); back.Character != (msg.Character{GUID: c.guid, Name: "Wanderer"}) {
		t.Errorf("the answer is %+v", back)
	}

	// Its name is free meanwhile.
	c.send(remove)
	if got := results(append(c.send(creation("Wanderer")), c.send(restore)...)); !slices.Equal(got, []msg.CreateResult{msg.CreateOK, msg.CreateNameInUse}) {
		t.Errorf("taking the name and then restoring gave %v", got)
	}
	g.Step(time.Hour)
	expect(t, c.send(restore), "CharacterError:F")
	if g.Disconnect(c.id); connect(t, g, "a").guid == c.guid {
		t.Error("it is still listed after an hour")
	}
}

func TestOnlyItsOwnerPlaysACharacter(t *testing.T) {
	g := newGame(t)
	c, other := connect(t, g, "a"), connect(t, g, "b")
	expect(t, c.send(&msg.CharacterEnterWorld{GUID: other.guid}), "CharacterError:F")
	expect(t, c.send(&msg.CharacterEnterWorld{GUID: c.guid, Account: "b"}), "CharacterError:F")
	expect(t, c.say("Too early"), "")
	g.Receive(c.id, []byte{1})
	if stats := g.Stats(); stats.Ignored != 1 || stats.Malformed != 1 {
		t.Errorf("got %+v", stats)
	}
}
