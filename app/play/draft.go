package play

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"portalscope/net/msg"
	"portalscope/world/dat"
)

// The bounds of a new character.
const (
	MinAttribute = 10
	MaxAttribute = 100
	maxName      = 32
	// BareHeaded is the Style of no headgear.
	BareHeaded = 0xFFFFFFFF

	forbiddenCost = 999
)

// Draft is a character that is being made. Its numbers are indices into Rules.CharGen's lists,
// but for the colours of clothes, which are values from the gender's ClothingColors.
type Draft struct {
	Name                       string
	Heritage, Gender, Template int
	Town                       int // of CharGen.StarterAreas
	Looks                      msg.Looks
	Attributes                 [6]int // in the order of AttributeNames
	Skills                     [msg.NumSkills]msg.Training
}

// AnyTemplate asks NewDraft for the first profession that is ready to play.
const AnyTemplate = -1

// NewDraft starts a character from a template, with its first looks, in its first town.
func (r *Rules) NewDraft(heritage, gender, template int) (Draft, error) {
	d := Draft{Heritage: heritage, Gender: gender, Template: max(template, 0)}
	h, g, err := r.people(&d)
	if err != nil {
		return d, err
	}
	if template == AnyTemplate { // the first may be the blank one, from which players make their own
		d.Template = max(0, slices.IndexFunc(h.Templates, func(t dat.Template) bool { return len(t.Trained)+len(t.Specialized) > 0 }))
	}
	t := &h.Templates[d.Template]
	for i, value := range []uint32{t.Strength, t.Endurance, t.Coordination, t.Quickness, t.Focus, t.Self} {
		d.Attributes[i] = int(value)
	}
	for id := range uint32(msg.NumSkills) {
		switch {
		case slices.Contains(t.Specialized, id):
			d.Skills[id] = msg.Specialized
		case slices.Contains(t.Trained, id):
			d.Skills[id] = msg.Trained
		default:
			d.Skills[id] = r.LeastTraining(&d, id)
		}
	}
	if towns := r.Towns(&d); len(towns) > 0 {
		d.Town = towns[0]
	}
	const middling = 0.5
	l := &d.Looks
	l.Headgear.Style, l.SkinHue, l.HairHue, l.ShirtHue, l.PantsHue, l.FootwearHue = BareHeaded, middling, middling, middling, middling, middling
	if colors := g.ClothingColors; len(colors) > 0 {
		l.Headgear.Color, l.Shirt.Color, l.Pants.Color, l.Footwear.Color = colors[0], colors[0], colors[1%len(colors)], colors[0]
	}
	r.FitColours(&d)
	return d, nil
}

func (r *Rules) people(d *Draft) (*dat.Heritage, *dat.Gender, error) {
	has := func(i, n int) bool { return i >= 0 && i < n }
	if !has(d.Heritage, len(r.CharGen.Heritages)) {
		return nil, nil, errors.New("these DAT files describe no such heritage")
	}
	h := &r.CharGen.Heritages[d.Heritage]
	if !has(d.Gender, len(h.Genders)) || !has(d.Template, len(h.Templates)) {
		return nil, nil, fmt.Errorf("these DAT files describe no such gender or profession of the %s", h.Name)
	}
	return h, &h.Genders[d.Gender], nil
}

// Towns lists where the draft's heritage may begin, its own towns first.
func (r *Rules) Towns(d *Draft) (towns []int) {
	if h, _, err := r.people(d); err == nil {
		for _, town := range slices.Concat(h.PrimaryStartAreas, h.SecondaryStartAreas) {
			if town >= 0 && int(town) < len(r.CharGen.StarterAreas) && !slices.Contains(towns, int(town)) {
				towns = append(towns, int(town))
			}
		}
	}
	return towns
}

// SkillCost is all the credits that the draft's heritage pays to have a skill at a level of
// training. It is false if a new character cannot have that.
func (r *Rules) SkillCost(d *Draft, skill uint32, training msg.Training) (credits int, ok bool) {
	rule := r.skill(skill)
	h, _, err := r.people(d)
	switch {
	case rule == nil || err != nil:
		return 0, training == msg.Unusable || len(r.Skills) == 0 // with no table, the server must judge
	case training == msg.Untrained:
		return 0, true
	}
	trained, specialized := rule.TrainCost, rule.SpecializeCost
	if i := slices.IndexFunc(h.Skills, func(c dat.SkillCost) bool { return c.Skill == skill }); i >= 0 {
		trained, specialized = h.Skills[i].Trained, h.Skills[i].Trained+h.Skills[i].Specialized
	}
	if credits = int(trained); training == msg.Specialized {
		credits = int(specialized)
	}
	return credits, (training == msg.Trained || training == msg.Specialized) && credits >= 0 && credits < forbiddenCost
}

// LeastTraining is what every new character has of a skill: those that cost nothing come trained.
func (r *Rules) LeastTraining(d *Draft, skill uint32) msg.Training {
	if r.skill(skill) == nil {
		return msg.Unusable
	}
	if credits, ok := r.SkillCost(d, skill, msg.Trained); ok && credits == 0 {
		return msg.Trained
	}
	return msg.Untrained
}

// CreditsLeft is what the draft has not yet spent. It is negative when too much has been.
func (r *Rules) CreditsLeft(d *Draft) (attributes, skills int) {
	h, _, err := r.people(d)
	if err != nil {
		return 0, 0
	}
	attributes, skills = int(h.AttributeCredits), int(h.SkillCredits)
	for _, value := range d.Attributes {
		attributes -= value
	}
	for id, training := range d.Skills {
		credits, _ := r.SkillCost(d, uint32(id), training)
		skills -= credits
	}
	return attributes, skills
}

// Feature is one choice of looks.
type Feature struct {
	Name  string // as the word create takes it
	Label string
	// It is one of Choices, in *Value; or with no Value, a shade from 0 to 1 in *Shade.
	Value   *uint32
	Choices []uint32
	Shade   *float64
}

// Features lists the choices of looks that the draft has. They point into it.
func (r *Rules) Features(d *Draft) (all []Feature) {
	_, g, err := r.people(d)
	if err != nil {
		return nil
	}
	add := func(f Feature) {
		if f.Name = strings.ReplaceAll(strings.ToLower(f.Label), " ", "_"); f.Shade != nil || len(f.Choices) > 0 {
			all = append(all, f)
		}
	}
	oneOf := func(label string, value *uint32, n int, first ...uint32) {
		for i := range uint32(n) {
			first = append(first, i)
		}
		add(Feature{Label: label, Value: value, Choices: first})
	}
	garment := func(label string, worn *msg.Garment, shade *float64, styles []dat.Gear, first ...uint32) {
		if oneOf(label, &worn.Style, len(styles), first...); len(styles) > 0 {
			add(Feature{Label: label + " colour", Value: &worn.Color, Choices: r.coloursOf(g, styles, worn.Style)})
			add(Feature{Label: label + " shade", Shade: shade})
		}
	}
	l := &d.Looks
	add(Feature{Label: "Skin", Shade: &l.SkinHue})
	oneOf("Hair", &l.HairStyle, len(g.HairStyles))
	oneOf("Hair colour", &l.HairColor, len(g.HairColors))
	add(Feature{Label: "Hair shade", Shade: &l.HairHue})
	oneOf("Eyes", &l.Eyes, len(g.Eyes))
	oneOf("Eye colour", &l.EyeColor, len(g.EyeColors))
	oneOf("Nose", &l.Nose, len(g.Noses))
	oneOf("Mouth", &l.Mouth, len(g.Mouths))
	garment("Headgear", &l.Headgear, &l.HeadgearHue, g.Headgear, BareHeaded)
	garment("Shirt", &l.Shirt, &l.ShirtHue, g.Shirts)
	garment("Trousers", &l.Pants, &l.PantsHue, g.Pants)
	garment("Footwear", &l.Footwear, &l.FootwearHue, g.Footwear)
	return all
}

// Check says what is wrong with a draft, if anything. Whether its name is free and allowed is for the server to say.
func (r *Rules) Check(d *Draft) error {
	h, _, err := r.people(d)
	if err != nil {
		return err
	}
	for i, value := range d.Attributes {
		if value < MinAttribute || value > MaxAttribute {
			return fmt.Errorf("%s is from %d to %d, not %d", AttributeNames[i], MinAttribute, MaxAttribute, value)
		}
	}
	for id, training := range d.Skills {
		if _, ok := r.SkillCost(d, uint32(id), training); !ok {
			return fmt.Errorf("a new character cannot have that training in %s", r.skillName(uint32(id)))
		}
	}
	for _, f := range r.Features(d) {
		if f.Shade != nil && !(*f.Shade >= 0 && *f.Shade <= 1) || f.Value != nil && !slices.Contains(f.Choices, *f.Value) {
			return fmt.Errorf("that %s is not one that the %s have", strings.ToLower(f.Label), h.Name)
		}
	}
	odd := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(" '-", r)
	}
	attributes, skills := r.CreditsLeft(d)
	switch name, towns := strings.TrimSpace(d.Name), r.Towns(d); {
	case attributes < 0:
		return fmt.Errorf("the attributes add up to %d more than the %d allowed", -attributes, h.AttributeCredits)
	case skills < 0:
		return fmt.Errorf("the skills cost %d more than the %d credits allowed", -skills, h.SkillCredits)
	case len(towns) > 0 && !slices.Contains(towns, d.Town):
		return fmt.Errorf("the %s do not begin in that town", h.Name)
	case name == "":
		return errors.New("the character needs a name")
	case utf8.RuneCountInString(name) > maxName || strings.ContainsFunc(name, odd):
		return fmt.Errorf("a name has at most %d letters, digits, spaces, hyphens and apostrophes", maxName)
	}
	return nil
}

// Request is the message that asks for a draft, but for the account and the slot.
func (r *Rules) Request(d *Draft) (*msg.CharacterCreate, error) {
	if err := r.Check(d); err != nil {
		return nil, err
	}
	const playerClass = 1
	h, g, _ := r.people(d)
	m := &msg.CharacterCreate{
		Name: strings.Join(strings.Fields(d.Name), " "), Heritage: h.Key, Gender: g.Key, Template: uint32(d.Template), Class: playerClass,
		Looks: d.Looks, Skills: slices.Clone(d.Skills[:]), StartArea: uint32(d.Town),
	}
	for i, value := range []*uint32{&m.Strength, &m.Endurance, &m.Coordination, &m.Quickness, &m.Focus, &m.Self} {
		*value = uint32(d.Attributes[i])
	}
	return m, nil
}
