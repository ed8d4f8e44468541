package play

import (
	"strings"
	"testing"

	"portalscope/net/msg"
	"portalscope/world/dat"
)

func creationRules() *Rules {
	r := *testRules
	gender := func(key uint32, name string) dat.Gender {
		return dat.Gender{Key: key, Name: name, HairStyles: make([]dat.HairStyle, 3), Shirts: make([]dat.Gear, 2), ClothingColors: []uint32{9, 14}}
	}
	r.CharGen = dat.CharGen{
		StarterAreas: []dat.StarterArea{{Name: "North"}, {Name: "South"}, {Name: "Hive"}},
		Heritages: []dat.Heritage{{
			Key: 3, Name: "Hill Folk", AttributeCredits: 200, SkillCredits: 12, PrimaryStartAreas: []int32{1}, SecondaryStartAreas: []int32{0},
			Genders: []dat.Gender{gender(1, "Male"), gender(2, "Female")},
			Templates: []dat.Template{
				{Name: "Custom", Strength: 10, Endurance: 10, Coordination: 10, Quickness: 10, Focus: 10, Self: 10},
				{Name: "Soldier", Strength: 100, Endurance: 40, Coordination: 30, Quickness: 10, Focus: 10, Self: 10, Trained: []uint32{swords}},
			},
		}},
	}
	return &r
}

func TestADraftBecomesARequestAndReadsBack(t *testing.T) {
	r := creationRules()
	d, err := r.ParseDraft(`Ann  O'Dell gender=female town=North strength=90 quickness=20 trained=Healing hair=3 shirt_color=2 skin=0.25`)
	if err != nil {
		t.Fatal(err)
	}
	m, err := r.Request(&d)
	if err != nil {
		t.Fatal(err)
	}
	equal(t, "who", [5]any{m.Name, m.Heritage, m.Gender, m.Template, m.StartArea}, [5]any{"Ann O'Dell", uint32(3), uint32(2), uint32(1), uint32(0)})
	equal(t, "attributes", [3]uint32{m.Strength, m.Coordination, m.Quickness}, [3]uint32{90, 30, 20})
	equal(t, "skills", [3]msg.Training{m.Skills[healing], m.Skills[swords], m.Skills[0]}, [3]msg.Training{msg.Trained, msg.Trained, msg.Unusable})
	equal(t, "looks", [3]any{m.Looks.HairStyle, m.Looks.Shirt.Color, m.Looks.SkinHue}, [3]any{uint32(2), uint32(14), 0.25})
	if again, err := r.ParseDraft(r.FormatDraft(&d)); again != d || err != nil {
		t.Errorf("%q reads back as %+v, %v", r.FormatDraft(&d), again, err)
	}
}

func TestABadDraftIsExplained(t *testing.T) {
	r := creationRules()
	for text, want := range map[string]string{
		"Al focus=11":                        "1 more than the 200 allowed",
		"Al strength=101":                    "from 10 to 100",
		"Al specialised=Healing":             "4 more than the 12 credits",
		"Al town=Hive":                       "do not begin in that town",
		"Al heritage=Hill Fork":              `did you mean "Hill Folk"?`,
		"Al hair=4":                          "from 1 to 3",
		"Al skin=NaN":                        "that skin is not one",
		"Al wings=2":                         "no choice",
		"gender=1":                           "needs a name",
		"Al!":                                "letters, digits",
		strings.Repeat("a", maxName+1) + " ": "at most 32",
	} {
		d, err := r.ParseDraft(text)
		if err == nil {
			err = r.Check(&d)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", text, err, want)
		}
	}
}

func TestAGarmentComesOnlyInItsOwnColours(t *testing.T) {
	r := creationRules()
	g := &r.CharGen.Heritages[0].Genders[0]
	g.ClothingColors, g.Shirts = []uint32{9, 14, 20, 31}, []dat.Gear{{ClothingTable: 1}, {ClothingTable: 2}}
	dye := func(key uint32) dat.Dye { return dat.Dye{Key: key, Palettes: make([]dat.DyePalette, 1)} }
	r.wardrobe = []dat.ClothingTable{{ID: 1, Dyes: []dat.Dye{dye(14), {Key: 9}, dye(77)}}, {ID: 2, Dyes: []dat.Dye{dye(31), dye(20)}}}
	for text, want := range map[string]uint32{"Al": 14, "Al shirt=2": 20, "Al shirt_colour=2 shirt=2": 31} {
		d, err := r.ParseDraft(text)
		if err != nil || r.Check(&d) != nil || d.Looks.Shirt.Color != want {
			t.Errorf("%q has the colour %d, want %d: %v, %v", text, d.Looks.Shirt.Color, want, err, r.Check(&d))
		}
		if again, err := r.ParseDraft(r.FormatDraft(&d)); again != d || err != nil {
			t.Errorf("%q reads back as %+v, %v", r.FormatDraft(&d), again, err)
		}
		if d.Looks.Shirt.Color = 9; r.Check(&d) == nil {
			t.Errorf("%q may have a colour that its table has no dye for", text)
		}
	}
}
