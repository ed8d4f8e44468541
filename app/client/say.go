package client

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"portalscope/app/internal/argument"
	"portalscope/app/internal/chatline"
	"portalscope/app/internal/feature"
	"portalscope/net/msg"
	"portalscope/world/kit/slice"
)

// MaxSpeech is how many letters a line of chat may have.
const MaxSpeech = 1000

func (c *Client) chatCommands() []feature.Command {
	words, slash, bare := strings.Fields, feature.Slash, feature.Bare
	all := []feature.Command{
		slash(words("say s"), "TEXT", "Speaks to those nearby", c.speak).Hiding(nothingPrivate),
		slash(chatline.TellWords, "NAME, TEXT", "Speaks to one player, or to the selected creature", c.tellNamed).Hiding(privateOfTell),
		slash(words("reply r rp"), "TEXT", "Answers the last tell", func(text string) error {
			return c.tell(c.Chat.Company.Teller, text, "nobody has sent you a tell")
		}),
		slash(words("mr"), "TEXT", "Answers the last follower who spoke to you as monarch", func(text string) error {
			return c.tell(c.Chat.Company.Follower, text, "no follower has spoken to you")
		}),
		slash(words("pr"), "TEXT", "Answers the last vassal who spoke to you as patron", func(text string) error {
			return c.tell(c.Chat.Company.Vassal, text, "no vassal has spoken to you")
		}),
		slash(words("retell rt"), "TEXT", "Sends another tell to the same player or creature", c.retell),
		slash(words("emote e em me"), "TEXT", "Describes what you do", c.emote).Hiding(nothingPrivate),
		slash(words("afk"), "[on|off|msg TEXT]", "Says that you are away, or what to answer tells with", c.away).Hiding(privateOfAway),
		bare("clear", "Empties the chat", func() { c.Chat.Lines = nil }),
		bare("loc", "Says where you are", c.sayLocation),
		bare("age", "Asks how long you have played", func() { c.send(&msg.QueryAge{}) }),
		bare("birth", "Asks when the character was made", func() { c.send(&msg.QueryBirth{}) }),
		bare("pklite pkl", "Asks to become a lite player killer", func() { c.send(&msg.EnterPkLite{}) }),
		bare("framerate", "Says how many frames are made a second", c.sayFrameRate),
		bare("version", "Names this build", func() { c.inform("Portalscope " + c.Config.Version) }),
		slash(words("help ?"), "[COMMAND|channels]", "Lists the commands, or explains one", c.help).Hiding(nothingPrivate),
	}
	for _, r := range recalls {
		all = append(all, slash(r.words, "", "Recalls to "+r.place, func(string) error { return c.recall(r.to) }))
	}
	return all
}

var recalls = []struct {
	to, place string
	words     []string
}{
	{"lifestone", "your lifestone", []string{"lifestone", "lif", "ls"}},
	{"marketplace", "the marketplace", []string{"marketplace", "mar", "mp"}},
	{"house", "your house", []string{"house recall", "hor", "hr"}},
	{"mansion", "your monarch's mansion", []string{"house mansion_recall", "hom", "hoa"}},
	{"hometown", "your allegiance's hometown", []string{"allegiance hometown", "allegiance ho", "all hometown", "alh", "ah"}},
	{"pkarena", "the player killers' arena", []string{"pkarena", "pka"}},
	{"pklarena", "the lite player killers' arena", []string{"pklarena", "pla"}},
}

// ChatCommands lists the commands that the client answers itself, each by its full name and with its slash.
func ChatCommands() []string {
	names := slice.Map(knownCommands(), func(cmd feature.Command) string { return "/" + cmd.Names[0] })
	slices.Sort(names)
	return names
}

// commands are those of every feature.
type commands []feature.Command

func (c *Client) commands() commands {
	return slices.Concat(c.features.Commands, c.game.Commands())
}

// knownCommands are for reading, and not for running.
var knownCommands = sync.OnceValue(func() commands { return New(Config{}).commands() })

func (all commands) find(name string) (feature.Command, bool) {
	return slice.Find(all, func(cmd feature.Command) bool { return slices.Contains(cmd.Names, name) })
}

// parse finds the command that a line names, by its first two words or else its first.
func (all commands) parse(name, rest string) (cmd feature.Command, arguments string, known bool) {
	second, arguments := chatline.CutWord(rest)
	cmd, known = all.find(name + " " + second)
	if known {
		return cmd, arguments, true
	}
	cmd, known = all.find(name)
	return cmd, rest, known
}

// PrivateWords returns where the private part of a chat line begins. Without one it returns
// the line's length. What is not known to be public is private: that leaves speech, emotes,
// the open rooms, the names of commands, and server commands that are known to be harmless.
func PrivateWords(text string) int {
	name, rest, isCommand := chatline.CutCommand(text)
	cmd, arguments, known := knownCommands().parse(name, rest)
	switch {
	case !isCommand:
		return len(text)
	case name == "":
		return chatline.Start(text, rest)
	case !known:
		return chatline.Start(text, chatline.PrivateOfServerCommand(text))
	}
	return chatline.Start(text, cmd.Private(arguments))
}

func nothingPrivate(string) string { return "" }

// privateOfTell takes only a single word for a name: more may be a tell that lacks its comma.
func privateOfTell(arguments string) string {
	name, words, addressed := strings.Cut(arguments, ",")
	if !addressed || len(strings.Fields(name)) > 1 {
		return arguments
	}
	return strings.TrimSpace(words)
}

func privateOfAway(arguments string) string {
	word, text := chatline.CutWord(arguments)
	if word == "on" || word == "off" || word == "msg" {
		return text
	}
	return arguments
}

// shortEmote starts a line such as ":waves", and not one such as ":)".
var shortEmote = regexp.MustCompile(`^[:;] ?(\pL\pL|'s)`)

func (c *Client) say(text string) error {
	defer c.drainGame()
	text = strings.TrimSpace(text)
	name, rest, isCommand := chatline.CutCommand(text)
	switch {
	case utf8.RuneCountInString(text) > MaxSpeech:
		return fmt.Errorf("a line of chat may have at most %d letters", MaxSpeech)
	case isCommand && name == "":
		return errors.New("a command needs a name; /help lists them")
	case shortEmote.MatchString(text):
		return c.emote(strings.TrimSpace(text[1:]))
	case !isCommand:
		return c.speak(text)
	}
	cmd, rest, known := c.commands().parse(name, rest)
	err := argument.ErrUsage
	switch {
	case !known:
		c.send(&msg.Talk{Text: msg.SafeEnding("@" + strings.TrimSpace(text[1:]))})
		return nil
	case (rest == "") == (cmd.Usage == "") || strings.HasPrefix(cmd.Usage, "["):
		err = cmd.Run(rest)
	}
	if errors.Is(err, argument.ErrUsage) {
		return fmt.Errorf("write it as: %v", cmd)
	}
	return err
}

var gestureMark = regexp.MustCompile(`\*[^*]+\*|<[^<>]+>`)

// speak makes the gestures that a line names, and says the rest of it.
func (c *Client) speak(text string) error {
	var failed error
	text = strings.TrimSpace(gestureMark.ReplaceAllStringFunc(text, func(marked string) string {
		known, err := c.game.Gesture(marked[1 : len(marked)-1])
		failed = cmp.Or(failed, err)
		if known {
			return ""
		}
		return marked
	}))
	c.drainObjects()
	c.drainGame()
	if strings.HasPrefix(text, "@") {
		text = " " + text // or the server would take it for a command
	}
	if text != "" {
		c.send(&msg.Talk{Text: msg.SafeEnding(text)})
	}
	return failed
}

func (c *Client) emote(text string) error {
	c.send(&msg.Emote{Text: msg.SafeEnding(text)})
	return nil
}

func (c *Client) tellNamed(arguments string) error {
	// A server looks names up only among the players.
	creature := ""
	o := c.objects.Object(c.Play.Selection.ID)
	if o != nil && o.Type&msg.ItemCreature != 0 && o.Flags&msg.IsPlayer == 0 {
		creature = strings.TrimSpace(o.Name) // some of the game's names end in a space
	}
	name, text, _ := chatline.CutAddress(arguments, creature)
	if name == "" || text == "" {
		return argument.ErrUsage
	}
	if !strings.EqualFold(name, creature) {
		return c.tell(name, text, "")
	}
	c.Chat.Company.ToldCreature = o.ID
	return c.retell(text)
}

func (c *Client) retell(text string) error {
	if id := c.Chat.Company.ToldCreature; id != 0 {
		c.send(&msg.TalkDirect{Target: id, Text: text})
		return nil
	}
	return c.tell(c.Chat.Company.Told, text, "you have sent nobody a tell")
}

func (c *Client) tell(name, text, ifNobody string) error {
	if name == "" {
		return errors.New(ifNobody)
	}
	c.Chat.Company.Told, c.Chat.Company.ToldCreature = name, 0
	c.send(&msg.TellRequest{TargetName: name, Text: text})
	return nil
}

func (c *Client) away(arguments string) error {
	switch word, text := chatline.CutWord(arguments); {
	case word == "msg" && text != "":
		c.send(&msg.SetAfkMessage{Text: msg.SafeEnding(text)})
	case text == "" && (word == "" || word == "on" || word == "off"):
		c.send(&msg.SetAfkMode{Away: word != "off"})
		c.inform(map[bool]string{true: "You are away.", false: "You are back."}[word != "off"])
	default:
		return argument.ErrUsage
	}
	return nil
}

func (c *Client) sayLocation() {
	at, _ := c.objects.Where()
	c.inform("Your location is: " + at.String())
}

func (c *Client) sayFrameRate() {
	c.inform(fmt.Sprintf("%.0f frames a second.", float64(time.Second)/float64(max(c.Pace, 1))))
}

func (c *Client) help(topic string) error {
	topic = strings.ToLower(strings.TrimLeft(topic, "/@"))
	listed := slices.DeleteFunc(c.commands(), func(cmd feature.Command) bool { return cmd.Topic != topic })
	if cmd, known := c.commands().find(topic); known {
		listed = commands{cmd}
	}
	if len(listed) == 0 {
		c.send(&msg.Talk{Text: msg.SafeEnding("@acehelp " + topic)})
		return nil
	}
	for _, cmd := range listed {
		short := ""
		if len(cmd.Names) > 1 {
			short = " (/" + strings.Join(cmd.Names[1:], " /") + ")"
		}
		c.inform(fmt.Sprintf("%v%s: %s.", cmd, short, cmd.Help))
	}
	if topic == "" {
		c.inform("/help channels lists the channels. Any other command goes to the server, which has this to say:")
		c.send(&msg.Talk{Text: "@acehelp"})
	}
	return nil
}
