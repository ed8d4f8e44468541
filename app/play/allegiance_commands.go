package play

import (
	"errors"
	"strings"

	"portalscope/app/internal/argument"
	"portalscope/app/internal/feature"
	"portalscope/net/msg"
)

// allegianceCommands are the retail client's. The server decides who may give each, and answers in chat.
func allegianceCommands(g *core) []feature.Command {
	type action = msg.GameAction
	name := func(words string, message func(string) action) subcommand { return g.sendsText(words, "NAME", message) }
	lock := func(words string, operation uint32) subcommand {
		return g.sends(words, func() action { return &msg.DoAllegianceLockAction{Operation: operation} })
	}
	house := func(words string, operation uint32) subcommand {
		return g.sends(words, func() action { return &msg.DoAllegianceHouseAction{Operation: operation} })
	}
	officers := func() action { return &msg.ListAllegianceOfficers{} }
	titles := func() action { return &msg.ListAllegianceOfficerTitles{} }
	tree := func() action { return &msg.AllegianceUpdateRequest{} }
	forms := []subcommand{
		name("info", func(n string) action { return &msg.AllegianceInfoRequest{Name: n} }),
		name("boot -account", func(n string) action { return &msg.BreakAllegianceBoot{Name: n, WholeAccount: true} }),
		name("boot", func(n string) action { return &msg.BreakAllegianceBoot{Name: n} }),
		name("ban add", func(n string) action { return &msg.AddAllegianceBan{Name: n} }),
		name("ban remove", func(n string) action { return &msg.RemoveAllegianceBan{Name: n} }),
		g.sends("ban list", func() action { return &msg.ListAllegianceBans{} }),

		g.sends("officer", officers), g.sends("officer list", officers),
		g.then(officers, g.withLevel("officer add|set", "NAME", func(level uint32, n string) action {
			return &msg.SetAllegianceOfficer{Name: n, Level: level}
		})),
		g.then(officers, name("officer remove", func(n string) action { return &msg.RemoveAllegianceOfficer{Name: n} })),
		g.then(officers, g.sends("officer clear", func() action { return &msg.ClearAllegianceOfficers{} })),
		g.sends("title", titles), g.sends("title list", titles),
		g.withLevel("title set", "TITLE", func(level uint32, title string) action {
			return &msg.SetAllegianceOfficerTitle{Level: level, Title: title}
		}),
		g.sends("title clear", func() action { return &msg.ClearAllegianceOfficerTitles{} }),

		g.sends("name", func() action { return &msg.QueryAllegianceName{} }),
		g.then(tree, name("name set", func(n string) action { return &msg.SetAllegianceName{Name: n} })),
		g.then(tree, g.sends("name clear", func() action { return &msg.ClearAllegianceName{} })),

		lock("lock", msg.LockCheck), lock("lock check", msg.LockCheck),
		lock("lock on", msg.LockOn), lock("lock off", msg.LockOff), lock("lock toggle", msg.LockToggle),
		lock("lock bypass", msg.LockListApproved), lock("lock bypass clear", msg.LockClearApproved),
		name("lock bypass", func(n string) action { return &msg.SetAllegianceApprovedVassal{Name: n} }),

		g.switches("chat|ch on", msg.OptionHearAllegiance, true), g.switches("chat|ch off", msg.OptionHearAllegiance, false),
		name("chat|ch gag", func(n string) action { return &msg.AllegianceChatGag{Name: n, Gagged: true} }),
		name("chat|ch ungag", func(n string) action { return &msg.AllegianceChatGag{Name: n} }),
		kickFromChat(g),
		g.sendsText("broadcast|br", "TEXT", func(text string) action {
			return &msg.ChatChannel{Channel: uint32(msg.ChannelAllegiance), Text: text}
		}).secret(),

		house("house", msg.MansionStatus), house("house guest open", msg.MansionOpen), house("house guest close", msg.MansionClose),
		house("house storage open", msg.MansionStorageOpen), house("house storage close", msg.MansionStorageClose),
	}
	return []feature.Command{
		compound("allegiance all", "[info|boot|ban|officer|title|name|motd|lock|chat|broadcast|house ...]",
			"Runs the allegiance; alone, it lists how", append(forms, motdForms(g, "motd ")...)...),
		compound("motd", "[set TEXT|clear]", "Shows or sets the allegiance's message of the day", motdForms(g, "")...),
	}
}

func motdForms(g *core, prefix string) []subcommand {
	query := func() msg.GameAction { return &msg.QueryMotd{} }
	return []subcommand{
		g.sends(prefix, query),
		g.then(query, g.sendsText(prefix+"set", "TEXT", func(text string) msg.GameAction { return &msg.SetMotd{Text: text} }).secret()),
		g.sends(prefix+"clear", func() msg.GameAction { return &msg.ClearMotd{} }),
	}
}

func kickFromChat(g *core) subcommand {
	reasonIn := func(text string) string {
		_, reason, _ := strings.Cut(text, ",")
		return strings.TrimSpace(reason)
	}
	kick := g.sendsText("chat|ch kick", "NAME[, REASON]", func(text string) msg.GameAction {
		name, _, _ := strings.Cut(text, ",")
		return &msg.AllegianceChatBoot{Name: strings.TrimSpace(name), Reason: msg.SafeEnding(reasonIn(text))}
	})
	kick.private = reasonIn
	return kick
}

// then follows a change with a question, since ACE tells nobody of the result.
func (g *core) then(question func() msg.GameAction, change subcommand) subcommand {
	run := change.run
	change.run = func(rest string) error {
		err := run(rest)
		if err == nil {
			g.send(question())
		}
		return err
	}
	return change
}

// withLevel is a subcommand whose text follows an officer's level.
func (g *core) withLevel(words, usage string, message func(level uint32, text string) msg.GameAction) subcommand {
	return subcommand{words: words, usage: "1|2|3 " + usage, run: func(rest string) error {
		number, text := argument.Cut(rest)
		level, err := argument.Count(number, "an officer's level", 1, len(msg.OfficerTitles))
		switch {
		case err != nil:
			return err
		case text == "":
			return errors.New("a " + strings.ToLower(usage) + " must follow the level")
		}
		g.send(message(uint32(level), msg.SafeEnding(text)))
		return nil
	}}
}

// switches is a subcommand that sets a character option.
func (g *core) switches(words string, option msg.CharacterOption, on bool) subcommand {
	return subcommand{words: words, run: func(string) error {
		g.options.set(option, on)
		return nil
	}}
}
