package play

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"portalscope/app/internal/argument"
	"portalscope/app/internal/chatline"
	"portalscope/app/internal/feature"
	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/kit/slice"
)

// The verbs that silence a player.
const (
	Silence   Verb = "squelch"   // the player What, who need not be in sight
	Unsilence Verb = "unsquelch" // What
)

// Squelches is what the server holds back from the player.
type Squelches struct {
	Count int `json:"count" doc:"Players whose lines the server holds back"`

	List     []Squelch `json:"-"`
	Filtered string    `json:"-"` // the types of line that are held back whoever says them
}

// Squelch is one player who is not heard. The name is a handle for private text.
type Squelch struct {
	ID      world.ObjectID
	Name    string
	Types   string // of line
	Account bool   // all its characters are squelched
}

type squelches struct {
	List     []Squelch
	Filtered string
	Teller   string // the last player to send a tell
}

type squelchFeature struct {
	*core
	unheard *squelches
}

func newSquelches(base *core, state *squelches) unit {
	g := &squelchFeature{base, state}
	squelch := func(name, help string, on bool) feature.Command {
		run := func(arguments string) error { return g.command(arguments, on) }
		return feature.Slash([]string{name}, "[-account|-TYPE] [NAME|-reply]", help, run).Hiding(privateOfSquelch)
	}
	filter := func(name, help string, on bool) feature.Command {
		run := func(arguments string) error { return g.filter(arguments, on) }
		return feature.Slash([]string{name}, "[-TYPE ...]", help, run).Hiding(privateOfSquelch)
	}
	global := func(words string, kind msg.ChatType, on bool) subcommand {
		return g.sends(words, func() msg.GameAction { return &msg.ModifyGlobalSquelch{Squelch: on, ChatType: kind} })
	}
	return unit{
		Receives: []feature.Handler{feature.On(g.listed), feature.On(g.told)},
		Words: []Word{
			{Verb: Silence, Usage: "[PLAYER]", Help: "Stops hearing a player", Private: true, form: form{anyName}, do: g.order},
			{Verb: Unsilence, Usage: "[PLAYER]", Help: "Hears them again", Private: true, form: form{anyName}, do: g.order},
		},
		Commands: []feature.Command{
			squelch("squelch", "Stops hearing a player; alone, lists whom", true), squelch("unsquelch", "Hears them again", false),
			filter("filter", "Stops hearing a type of line; alone, lists which", true), filter("unfilter", "Hears it again", false),
			compound("chat", "on|off", "Hears speech, or not", global("on", msg.ChatSpeech, false), global("off", msg.ChatSpeech, true)),
			compound("notell", "on|off", "Refuses tells, or not", global("on", msg.ChatTell, true), global("off", msg.ChatTell, false)),
			feature.Bare("messagetypes msgtypes", "Lists the types of line", func() {
				g.say(msg.ChatSystem, "Types of line: "+typesIn(^uint32(1))+".")
			}),
		},
		Views: []func(*View){func(v *View) { v.Squelches = Squelches{len(state.List), state.List, state.Filtered} }},
	}
}

func typesIn(masks ...uint32) string {
	switch {
	case len(masks) == 0:
		return ""
	case masks[0] == msg.ChatEverything.Mask():
		return "everything"
	}
	kinds := slice.Filter(msg.Squelchable, func(k msg.ChatKind) bool { return masks[0]&k.Type.Mask() != 0 })
	return strings.Join(slice.Map(kinds, func(k msg.ChatKind) string { return k.Name }), ", ")
}

func (g *squelchFeature) listed(m *msg.SetSquelchDB) {
	entries := m.Characters.Entries
	g.unheard.List = slice.Map(entries[:min(len(entries), maxPlayers)], func(e msg.Entry[msg.Squelch]) Squelch {
		return Squelch{world.ObjectID(e.Key), e.Value.Name, typesIn(e.Value.Mask...), e.Value.Account}
	})
	g.unheard.Filtered = typesIn(m.Global.Mask...)
	g.requests.granted()
}

func (g *squelchFeature) told(m *msg.Tell) {
	if m.Sender >= msg.FirstPlayerID && m.Sender < msg.FirstStaticID && m.Sender != g.me() {
		g.unheard.Teller = strings.TrimRight(m.SenderName, "^&") // the marks of an Olthoi
	}
}

func (g *squelchFeature) order(o Order) error {
	request := &msg.ModifyCharacterSquelch{Squelch: o.Verb == Silence, ChatType: msg.ChatEverything}
	var err error
	if request.GUID = IDIn(o.What); request.GUID == 0 {
		request.Name, err = g.playerName(o.What)
	}
	if err != nil {
		return err
	}
	return g.requests.demand(request)
}

// squelchFlags is the words with a dash that come before a name.
type squelchFlags struct {
	account, reply bool
	types          []msg.ChatType
}

// cutFlags leaves a flag that it does not know in the rest.
func cutFlags(arguments string) (flags squelchFlags, rest string) {
	for {
		word, after := chatline.CutWord(arguments)
		kind, isType := slice.Find(msg.Squelchable, func(k msg.ChatKind) bool { return same(k.Name, word) })
		switch {
		case word == "-account":
			flags.account = true
		case word == "-reply":
			flags.reply = true
		case isType && word[0] == '-':
			flags.types = append(flags.types, kind.Type)
		default:
			return flags, strings.TrimSpace(arguments)
		}
		arguments = after
	}
}

// privateOfSquelch keeps the dash of an unknown flag, so that the hidden line is refused too.
func privateOfSquelch(arguments string) string {
	_, rest := cutFlags(arguments)
	return strings.TrimSpace(strings.TrimPrefix(rest, "-"))
}

var errNoSuchType = errors.New("that is no type of line; /messagetypes lists them")

func (g *squelchFeature) command(arguments string, on bool) error {
	flags, name := cutFlags(arguments)
	if flags.reply && name == "" {
		name = g.unheard.Teller
	}
	switch {
	case arguments == "":
		g.tellList()
	case strings.HasPrefix(name, "-"):
		return errNoSuchType
	case name == "" && flags.reply:
		return errors.New("nobody has sent you a tell")
	case name == "":
		return argument.ErrUsage
	case flags.account:
		g.send(&msg.ModifyAccountSquelch{Squelch: on, Name: msg.SafeEnding(name)})
	case len(flags.types) == 0:
		g.send(&msg.ModifyCharacterSquelch{Squelch: on, Name: name, ChatType: msg.ChatEverything})
	default:
		for _, kind := range flags.types {
			g.send(&msg.ModifyCharacterSquelch{Squelch: on, Name: name, ChatType: kind})
		}
	}
	return nil
}

func (g *squelchFeature) tellList() {
	names := slice.Map(g.unheard.List, func(s Squelch) string { return fmt.Sprintf("%s (%s)", s.Name, s.Extent()) })
	g.say(msg.ChatSystem, "Squelched: "+cmp.Or(strings.Join(names, ", "), "nobody")+".")
}

// Extent says in a few words what is not heard.
func (s Squelch) Extent() string {
	if s.Account {
		return "whole account"
	}
	return s.Types
}

func (g *squelchFeature) filter(arguments string, on bool) error {
	flags, rest := cutFlags(arguments)
	switch {
	case arguments == "":
		g.say(msg.ChatSystem, "Filtered: "+cmp.Or(g.unheard.Filtered, "nothing")+".")
	case rest != "" || flags.account || flags.reply:
		return errNoSuchType
	}
	for _, kind := range flags.types {
		g.send(&msg.ModifyGlobalSquelch{Squelch: on, ChatType: kind})
	}
	return nil
}
