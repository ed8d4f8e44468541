package play

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"portalscope/app/internal/argument"
	"portalscope/net/msg"
	"portalscope/world/dat"
)

var choiceKey = regexp.MustCompile(`^(\w+)=`)

var british = strings.NewReplacer("color", "colour", "specialized", "specialised")

// choicesOf gives a draft's name, and each key with the value that runs up to the next.
func choicesOf(text string) (name string, choices [][2]string) {
	value := &name
	for word, rest := argument.Cut(text); word != ""; word, rest = argument.Cut(rest) {
		if key := choiceKey.FindStringSubmatch(word); key != nil {
			choices = append(choices, [2]string{british.Replace(strings.ToLower(key[1]))})
			value, word = &choices[len(choices)-1][1], word[len(key[0]):]
		}
		*value += " " + word
	}
	for i := range choices {
		choices[i][1] = strings.Trim(choices[i][1], ` "`)
	}
	return strings.Trim(name, ` "“”`), choices
}

// The keys that list skills.
var trainings = map[string]msg.Training{"untrained": msg.Untrained, "trained": msg.Trained, "specialised": msg.Specialized}

// ParseDraft reads a name and then choices, each a KEY=VALUE. What is not chosen is as in NewDraft.
func (r *Rules) ParseDraft(text string) (Draft, error) {
	name, choices := choicesOf(text)

	// These three decide what the others may be.
	people := Draft{Template: AnyTemplate}
	for _, key := range []string{"heritage", "gender", "profession"} {
		if i := slices.IndexFunc(choices, func(c [2]string) bool { return c[0] == key }); i >= 0 {
			if err := r.choosePeople(&people, key, choices[i][1]); err != nil {
				return people, err
			}
			choices = slices.Delete(choices, i, i+1)
		}
	}
	d, err := r.NewDraft(people.Heritage, people.Gender, people.Template)
	d.Name = name
	// A garment decides what its colours are, so those come last.
	for _, colours := range []bool{false, true} {
		for i := 0; i < len(choices) && err == nil; i++ {
			if strings.HasSuffix(choices[i][0], "colour") == colours {
				err = r.choose(&d, choices[i][0], choices[i][1])
			}
		}
		r.FitColours(&d)
	}
	return d, err
}

// counted identifies the entries of a list by name, or by their place in it from 1.
func counted[T any](name func(T) string) func(T) (string, uint32) {
	n := uint32(0)
	return func(entry T) (string, uint32) {
		n++
		return name(entry), n
	}
}

func (r *Rules) choosePeople(d *Draft, key, value string) (err error) {
	all := r.CharGen.Heritages
	switch {
	case key == "heritage" || len(all) == 0:
		d.Heritage, err = pick(all, key, value, counted(func(h dat.Heritage) string { return h.Name }))
	case key == "gender":
		d.Gender, err = pick(all[d.Heritage].Genders, key, value, counted(func(g dat.Gender) string { return g.Name }))
	default:
		d.Template, err = pick(all[d.Heritage].Templates, key, value, counted(func(t dat.Template) string { return t.Name }))
	}
	return err
}

func (r *Rules) choose(d *Draft, key, value string) (err error) {
	if training, ok := trainings[key]; ok {
		return r.chooseSkills(d, value, training)
	}
	if key == "town" {
		d.Town, err = pick(r.CharGen.StarterAreas, key, value, counted(func(a dat.StarterArea) string { return a.Name }))
		return err
	}
	if i := slices.IndexFunc(AttributeNames[:], func(name string) bool { return same(name, key) }); i >= 0 {
		if d.Attributes[i], err = strconv.Atoi(value); err != nil {
			return fmt.Errorf("%s is a whole number, not %.40q", key, value)
		}
		return nil
	}
	f, err := picked(r.Features(d), "choice", key, func(f Feature) (string, uint32) { return f.Name, BareHeaded })
	if err != nil {
		return err
	}
	if f.Shade != nil {
		if *f.Shade, err = strconv.ParseFloat(value, 64); err != nil {
			return fmt.Errorf("%s is a number from 0 to 1, not %.40q", key, value)
		}
		return nil
	}
	n, err := strconv.Atoi(value)
	if err != nil || n < 1 || n > len(f.Choices) {
		return fmt.Errorf("%s is a whole number from 1 to %d, not %.40q", key, len(f.Choices), value)
	}
	*f.Value = f.Choices[n-1]
	return nil
}

func (r *Rules) chooseSkills(d *Draft, list string, training msg.Training) error {
	for name := range strings.SplitSeq(list, ",") {
		skill, err := picked(r.Skills, "skill", strings.TrimSpace(name), func(s dat.Skill) (string, uint32) { return s.Name, s.Key })
		if err != nil {
			return err
		}
		if id := skill.Key; id < msg.NumSkills {
			d.Skills[id] = max(training, r.LeastTraining(d, id))
		}
	}
	return nil
}

// FormatDraft writes a draft that passes Check as ParseDraft reads it, leaving out what its template gives anyway.
func (r *Rules) FormatDraft(d *Draft) string {
	usual, err := r.NewDraft(d.Heritage, d.Gender, d.Template)
	if err != nil {
		return d.Name
	}
	words := []string{d.Name, fmt.Sprintf("heritage=%d gender=%d profession=%d", d.Heritage+1, d.Gender+1, d.Template+1)}
	add := func(differs bool, key string, value any) {
		if differs {
			words = append(words, fmt.Sprintf("%s=%v", strings.ToLower(key), value))
		}
	}
	add(d.Town != usual.Town, "town", d.Town+1)
	for i, value := range d.Attributes {
		add(value != usual.Attributes[i], AttributeNames[i], value)
	}
	for _, key := range []string{"untrained", "trained", "specialised"} {
		var ids []string
		for id, training := range d.Skills {
			if training == trainings[key] && training != usual.Skills[id] {
				ids = append(ids, strconv.Itoa(id))
			}
		}
		add(len(ids) > 0, key, strings.Join(ids, ","))
	}
	usualLooks := r.Features(&usual)
	for i, f := range r.Features(d) {
		if f.Shade != nil {
			add(*f.Shade != *usualLooks[i].Shade, f.Name, *f.Shade)
		} else {
			add(*f.Value != *usualLooks[i].Value, f.Name, slices.Index(f.Choices, *f.Value)+1)
			*usualLooks[i].Value = *f.Value
			r.FitColours(&usual) // another garment may come in another colour
		}
	}
	return strings.Join(words, " ")
}
