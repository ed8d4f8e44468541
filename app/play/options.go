package play

import (
	"slices"

	"portalscope/app/internal/argument"
	"portalscope/app/internal/feature"
	"portalscope/net/msg"
	"portalscope/world/kit/slice"
)

// SetOption turns the character option What on or off, as With says.
const SetOption Verb = "option"

// Option is a switch that the server keeps for a character.
type Option struct {
	ID    msg.CharacterOption
	Name  string // as scripts write it
	Label string
	Group string
	On    bool
}

// Options is all of them, group by group.
type Options []Option

// Find returns the option of a name.
func (all Options) Find(name string) (Option, error) {
	return picked(all, "character option", name, func(o Option) (string, uint32) { return o.Name, uint32(o.ID) })
}

type optionRow struct {
	id          msg.CharacterOption
	name, label string
}

func optionGroup(title string, rows []optionRow) Options {
	return slice.Map(rows, func(row optionRow) Option { return Option{ID: row.id, Name: row.name, Label: row.label, Group: title} })
}

var allOptions = slices.Concat(
	optionGroup("Other players", []optionRow{
		{msg.OptionIgnoreFellowship, "ignore_fellowship", "Ignore fellowship requests"},
		{msg.OptionAcceptFellowship, "accept_fellowship", "Join a fellowship without being asked"},
		{msg.OptionShareExperience, "share_experience", "Share experience in a fellowship that I form"},
		{msg.OptionShareLoot, "share_loot", "Share loot in a fellowship that I form"},
		{msg.OptionIgnoreAllegiance, "ignore_allegiance", "Ignore oaths of allegiance"},
		{msg.OptionAllegianceLogons, "allegiance_logons", "Hear when my allegiance logs on and off"},
		{msg.OptionIgnoreTrade, "ignore_trade", "Ignore trade requests"},
		{msg.OptionDragToTrade, "drag_to_trade", "Open a trade by dragging an item to a player"},
		{msg.OptionAcceptGifts, "accept_gifts", "Let players give me items"},
		{msg.OptionAcceptCorpsePermits, "accept_corpse_permits", "Accept permits to loot corpses"},
		{msg.OptionAppearOffline, "appear_offline", "Appear offline to friends"},
	}),
	optionGroup("Combat and items", []optionRow{
		{msg.OptionAutoRepeat, "auto_repeat", "Repeat attacks"},
		{msg.OptionAutoTarget, "auto_target", "Select an attacker when nothing is selected"},
		{msg.OptionChargeAttack, "charge_attack", "Charge at a distant foe"},
		{msg.OptionLeadMissiles, "lead_missiles", "Aim missiles ahead of a moving foe"},
		{msg.OptionFastMissiles, "fast_missiles", "Shoot faster missiles"},
		{msg.OptionConfirmCrafting, "confirm_crafting", "Ask before crafting, with the chance of success"},
		{msg.OptionConfirmRares, "confirm_rares", "Ask before using a rare gem"},
	}),
	optionGroup("Channels", []optionRow{
		{msg.OptionHearGeneral, "hear_general", "Listen to General"},
		{msg.OptionHearTrade, "hear_trade", "Listen to Trade"},
		{msg.OptionHearLFG, "hear_lfg", "Listen to LFG"},
		{msg.OptionHearRoleplay, "hear_roleplay", "Listen to Roleplay"},
		{msg.OptionHearAllegiance, "hear_allegiance", "Listen to my allegiance"},
		{msg.OptionHearSociety, "hear_society", "Listen to my society"},
	}),
	optionGroup("What others see", []optionRow{
		{msg.OptionShowHelm, "show_helm", "My helm"},
		{msg.OptionShowCloak, "show_cloak", "My cloak"},
		{msg.OptionShowBirth, "show_birth", "My date of birth"},
		{msg.OptionShowAge, "show_age", "My age"},
		{msg.OptionShowDeaths, "show_deaths", "How often I have died"},
		{msg.OptionShowTitles, "show_titles", "How many titles I have"},
		{msg.OptionShowChessRank, "show_chess_rank", "My chess rank"},
		{msg.OptionShowFishing, "show_fishing", "My fishing skill"},
		{msg.OptionDeceive, "deceive", "Use Deception on those who examine me"},
	}),
	// ACE only stores these, and Portalscope does not act on them.
	optionGroup("Only for the retail client", []optionRow{
		{msg.OptionHearPKDeaths, "hear_pk_deaths", "Hear of player killers' deaths"},
		{msg.OptionPreferMainPack, "prefer_main_pack", "Pick things up into the main pack"},
		{msg.OptionSalvageMany, "salvage_many", "Salvage several materials at once"},
		{msg.OptionAdvancedCombat, "advanced_combat", "Use the advanced combat bar"},
		{msg.OptionTrackTarget, "track_target", "Keep my foe in view"},
		{msg.OptionVividTarget, "vivid_target", "Mark the selection brightly"},
		{msg.OptionRunByDefault, "run_by_default", "Run unless told to walk"},
		{msg.OptionMouseTurning, "mouse_turning", "Turn with the mouse"},
		{msg.OptionStayInChat, "stay_in_chat", "Go on typing after sending a line"},
		{msg.OptionTimestamps, "timestamps", "Put the time on chat lines"},
		{msg.OptionFilterLanguage, "filter_language", "Mask bad language"},
		{msg.OptionTooltips, "tooltips", "Name what the pointer is over"},
		{msg.OptionVitalsSideBySide, "vitals_side_by_side", "Put the vitals side by side"},
		{msg.OptionRadarCoordinates, "radar_coordinates", "Show coordinates by the radar"},
		{msg.OptionSpellDurations, "spell_durations", "Show how long spells last"},
		{msg.OptionLockWindows, "lock_windows", "Lock the windows in place"},
		{msg.OptionAlwaysDay, "always_day", "Keep it day outdoors"},
		{msg.OptionNoWeather, "no_weather", "Leave out most weather"},
		{msg.OptionNoFog, "no_fog", "Leave out distant fog"},
		{msg.OptionNoBarrierEffects, "no_barrier_effects", "Leave out the effects of house barriers"},
	}),
)

// ResetOptions gives the character the options of a new one.
const ResetOptions Verb = "resetoptions"

type optionsFeature struct {
	*core
	first, second *uint32
}

func newOptions(base *core, first, second *uint32) unit {
	g := &optionsFeature{base, first, second}
	base.options = g
	return unit{
		Receives: []feature.Handler{feature.On(func(m *msg.PlayerDescription) { m.Options.Save(first, second) })},
		Follows: []feature.Handler{
			feature.On(func(m *msg.SetSingleCharacterOption) { msg.CharacterOption(m.Option).Set(first, second, m.Value) }),
			feature.On(func(m *msg.SetCharacterOptions) { m.Options.Save(first, second) }),
		},
		Words: []Word{
			{Verb: SetOption, Usage: "NAME on|off", Help: "Sets an option that the server keeps for the character",
				form: form{optionAndValue}, do: g.order, atOnce: true},
			{Verb: ResetOptions, Help: "Gives every option of the character's the value that a new one has",
				form: form{choice("")}, do: g.reset, atOnce: true},
		},
		Views: []func(*View){cached(base, func() [2]uint32 { return [2]uint32{*first, *second} }, g.describe)},
		Lists: []feature.List[View]{
			feature.ListOf("character.options", "The options that are on", func(v *View) []Option { return v.Options }, optionLine),
		},
	}
}

// optionAndValue shows a misspelt name before a script runs.
var optionAndValue = part{
	read: func(o *Order, words []string) ([]string, error) {
		if len(words) != 2 || !oneOf(&words[1], "on", "off") {
			return nil, argument.ErrUsage
		}
		o.What, o.With = argument.Name(words[:1]), words[1]
		_, err := allOptions.Find(o.What)
		return nil, err
	},
	write: func(o Order, _ string) string { return given(true, o.What, o.With) },
}

func optionLine(_ int, o Option) string {
	if !o.On {
		return ""
	}
	return o.Name + "\n"
}

// Option reports whether one of the character's options is on.
func (g *Game) Option(id msg.CharacterOption) bool { return g.core.options.on(id) }

// SetOption turns one on or off, and tells the server, which does not answer.
func (g *Game) SetOption(id msg.CharacterOption, on bool) { g.core.options.set(id, on) }

func (g *optionsFeature) on(id msg.CharacterOption) bool { return id.In(*g.first, *g.second) }

func (g *optionsFeature) set(id msg.CharacterOption, on bool) {
	id.Set(g.first, g.second, on)
	g.send(&msg.SetSingleCharacterOption{Option: uint32(id), Value: on})
}

func (g *optionsFeature) order(o Order) error {
	option, err := allOptions.Find(o.What)
	if err == nil {
		g.set(option.ID, o.With == "on")
	}
	return err
}

// reset sends no window layout, and so ACE keeps the retail client's.
func (g *optionsFeature) reset(Order) error {
	*g.first, *g.second = msg.UsualOptions1, msg.UsualOptions2
	g.send(&msg.SetCharacterOptions{Options: msg.Options{Options1: *g.first, Options2: *g.second}})
	return nil
}

func (g *optionsFeature) describe(v *View) {
	v.Options = slices.Clone(allOptions)
	for i, o := range v.Options {
		v.Options[i].On = g.on(o.ID)
	}
}
