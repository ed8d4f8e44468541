package client

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"portalscope/app/internal/chatline"
	"portalscope/net/msg"
)

// MaxSpeech is how many letters a line of chat may have.
const MaxSpeech = 1000

// chatCommand is a line that the client understands itself. The names are the original's.
type chatCommand struct {
	words []string // its name, and then the short forms
	usage string   // its arguments; those that may be left out start with [
	help  string
	run   func(c *Client, arguments string) error
	// private returns the ending of the arguments that no file may hold. Without it that is all of them.
	private func(arguments string) string
}

func (cmd chatCommand) String() string {
	return strings.TrimSpace("/" + cmd.words[0] + " " + cmd.usage)
}

var errChatUsage = errors.New("usage")

func chatCommands() []chatCommand {
	words := strings.Fields
	all := []chatCommand{
		{words("say s"), "TEXT", "Speaks to those nearby", (*Client).speak, nothingPrivate},
		{chatline.TellWords, "NAME, TEXT", "Speaks to one player, or to the selected creature", (*Client).tellNamed, privateOfTell},
		{words("reply r rp"), "TEXT", "Answers the last tell", func(c *Client, text string) error {
			return c.tell(c.Chat.Company.Teller, text, "nobody has sent you a tell")
		}, nil},
		{words("retell rt"), "TEXT", "Sends another tell to the same player", func(c *Client, text string) error {
			return c.tell(c.Chat.Company.Told, text, "you have sent nobody a tell")
		}, nil},
		{words("emote e em me"), "TEXT", "Describes what you do", (*Client).emote, nothingPrivate},
		{words("emotes"), "", "Lists the gestures, which are said between stars: *wave*", informs((*Client).listGestures), nil},
		{words("join"), "CHANNEL", "Listens to a channel", listens(true), privateOfChannelName},
		{words("leave"), "CHANNEL", "Stops listening to it", listens(false), privateOfChannelName},
		{words("squelch"), "NAME", "Stops hearing a player", squelch(true), nil},
		{words("unsquelch"), "NAME", "Hears them again", squelch(false), nil},
		{words("afk"), "[on|off|msg TEXT]", "Says that you are away, or what to answer tells with", (*Client).away, privateOfAway},
		{words("clear"), "", "Empties the chat", func(c *Client, _ string) error { c.Chat.Lines = nil; return nil }, nil},
		{words("loc"), "", "Says where you are", informs((*Client).location), nil},
		{words("corpse cor"), "", "Says where you last died outdoors", informs(func(c *Client) string { return c.game.Corpse() }), nil},
		{words("age"), "", "Asks how long you have played", sends(&msg.QueryAge{}), nil},
		{words("birth"), "", "Asks when the character was made", sends(&msg.QueryBirth{}), nil},
		{words("pklite pkl"), "", "Asks to become a lite player killer", sends(&msg.EnterPkLite{}), nil},
		{words("die"), "", "Kills the character, once you have confirmed it", func(c *Client, _ string) error { c.game.Die(); return nil }, nil},
		{words("framerate"), "", "Says how many frames are made a second", informs((*Client).frameRate), nil},
		{words("version"), "", "Names this build", informs(func(c *Client) string { return strings.TrimSpace("Portalscope " + c.Config.Version) }), nil},
		{words("help ?"), "[COMMAND|channels]", "Lists the commands, or explains one", (*Client).help, nothingPrivate},
	}
	for _, r := range recalls {
		all = append(all, chatCommand{r.words, "", "Recalls to " + r.place, func(c *Client, _ string) error { return c.recall(r.to) }, nil})
	}
	return all
}

func channelCommands() (all []chatCommand) {
	for _, r := range rooms {
		all = append(all, chatCommand{r.words, "TEXT", "Speaks on the " + r.name + " channel", r.speak, r.private})
	}
	for _, ch := range channels {
		all = append(all, chatCommand{ch.words, "TEXT", "Speaks on the " + ch.name + " channel", ch.speak, nil})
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
	{"hometown", "your allegiance's hometown", []string{"allegiance hometown", "alh", "ah"}},
	{"pkarena", "the player killers' arena", []string{"pkarena", "pka"}},
	{"pklarena", "the lite player killers' arena", []string{"pklarena", "pla"}},
}

// ChatCommands lists the commands that the client answers itself, each by its full name and with its slash.
func ChatCommands() (names []string) {
	for _, cmd := range slices.Concat(chatCommands(), channelCommands()) {
		names = append(names, "/"+cmd.words[0])
	}
	slices.Sort(names)
	return names
}

func findChatCommand(name string) (chatCommand, bool) {
	all := slices.Concat(chatCommands(), channelCommands())
	if i := slices.IndexFunc(all, func(cmd chatCommand) bool { return slices.Contains(cmd.words, name) }); i >= 0 {
		return all[i], true
	}
	return chatCommand{}, false
}

// parseChatCommand finds the command that a line names, by its first word or its first two.
func parseChatCommand(name, rest string) (cmd chatCommand, arguments string, known bool) {
	cmd, known = findChatCommand(name)
	if known {
		return cmd, rest, true
	}
	second, arguments := chatline.CutWord(rest)
	cmd, known = findChatCommand(name + " " + second)
	return cmd, arguments, known
}

// PrivateWords returns where the private part of a chat line begins. Without one it returns
// the line's length. What is not known to be public is private: that leaves speech, emotes,
// the open rooms, the names of commands, and server commands that are known to be harmless.
func PrivateWords(text string) int {
	name, rest, isCommand := chatline.CutCommand(text)
	cmd, arguments, known := parseChatCommand(name, rest)
	switch {
	case !isCommand:
		return len(text)
	case name == "":
		return chatline.Start(text, rest)
	case !known:
		return chatline.Start(text, chatline.PrivateOfServerCommand(text))
	case cmd.private == nil:
		return chatline.Start(text, arguments)
	}
	return chatline.Start(text, cmd.private(arguments))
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
	cmd, rest, known := parseChatCommand(name, rest)
	err := errChatUsage
	switch {
	case !known:
		c.send(&msg.Talk{Text: msg.SafeEnding("@" + strings.TrimSpace(text[1:]))})
		return nil
	case (rest == "") == (cmd.usage == "") || strings.HasPrefix(cmd.usage, "["):
		err = cmd.run(c, rest)
	}
	if errors.Is(err, errChatUsage) {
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
		if failed = cmp.Or(failed, err); known {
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
	name, text, _ := strings.Cut(arguments, ",")
	if name, text = strings.TrimSpace(name), strings.TrimSpace(text); name == "" || text == "" {
		return errChatUsage
	}
	// A server looks names up only among the players.
	if o := c.objects.Object(c.Play.Selection.ID); o != nil && o.Type&msg.ItemCreature != 0 && o.Flags&msg.IsPlayer == 0 && strings.EqualFold(o.Name, name) {
		c.send(&msg.TalkDirect{Target: o.ID, Text: text})
		return nil
	}
	return c.tell(name, text, "")
}

func (c *Client) tell(name, text, ifNobody string) error {
	if name == "" {
		return errors.New(ifNobody)
	}
	c.Chat.Company.Told = name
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
		return errChatUsage
	}
	return nil
}

func squelch(on bool) func(*Client, string) error {
	const everything = 1
	return func(c *Client, name string) error {
		c.send(&msg.ModifyCharacterSquelch{Squelch: on, Name: name, ChatType: everything})
		return nil
	}
}

func listens(on bool) func(*Client, string) error {
	return func(c *Client, name string) error { return c.listen(name, on) }
}

func sends(m msg.Message) func(*Client, string) error {
	return func(c *Client, _ string) error {
		c.send(m)
		return nil
	}
}

func informs(answer func(*Client) string) func(*Client, string) error {
	return func(c *Client, _ string) error {
		c.inform(answer(c))
		return nil
	}
}

func (c *Client) location() string {
	at, _ := c.objects.Where()
	return "Your location is: " + at.String()
}

func (c *Client) frameRate() string {
	return fmt.Sprintf("%.0f frames a second.", float64(time.Second)/float64(max(c.Pace, 1)))
}

func (c *Client) listGestures() string {
	if names := c.game.Gestures(); len(names) > 0 {
		return "Say one of these between stars: " + strings.Join(names, ", ") + "."
	}
	return "These DAT files have no gestures."
}

func (c *Client) help(topic string) error {
	topic = strings.ToLower(strings.TrimLeft(topic, "/@"))
	cmd, known := findChatCommand(topic)
	listed := []chatCommand{cmd}
	switch {
	case topic == "":
		listed = chatCommands()
	case topic == "channels":
		listed = channelCommands()
	case !known:
		c.send(&msg.Talk{Text: msg.SafeEnding("@acehelp " + topic)})
		return nil
	}
	for _, cmd := range listed {
		short := ""
		if len(cmd.words) > 1 {
			short = " (/" + strings.Join(cmd.words[1:], " /") + ")"
		}
		c.inform(fmt.Sprintf("%v%s: %s.", cmd, short, cmd.help))
	}
	if topic == "" {
		c.inform("/help channels lists the channels. Any other command goes to the server, which has this to say:")
		c.send(&msg.Talk{Text: "@acehelp"})
	}
	return nil
}
