package client

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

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
}

func (cmd chatCommand) String() string {
	return strings.TrimSpace("/" + cmd.words[0] + " " + cmd.usage)
}

var (
	tellWords   = []string{"tell", "t", "send", "whisper", "w"}
	replyWords  = []string{"reply", "r", "rp"}
	retellWords = []string{"retell", "rt"}
	// passwordWords are ACE's commands that take a password.
	passwordWords = []string{"passwd", "accountcreate", "set-accountpassword"}

	errChatUsage = errors.New("usage")
)

func chatCommands() []chatCommand {
	words := strings.Fields
	all := []chatCommand{
		{words("say s"), "TEXT", "Speaks to those nearby", (*Client).speak},
		{tellWords, "NAME, TEXT", "Speaks to one player, or to the selected creature", (*Client).tellNamed},
		{replyWords, "TEXT", "Answers the last tell", func(c *Client, text string) error {
			return c.tell(c.Chat.Company.Teller, text, "nobody has sent you a tell")
		}},
		{retellWords, "TEXT", "Sends another tell to the same player", func(c *Client, text string) error {
			return c.tell(c.Chat.Company.Told, text, "you have sent nobody a tell")
		}},
		{words("emote e em me"), "TEXT", "Describes what you do", (*Client).emote},
		{words("emotes"), "", "Lists the gestures, which are said between stars: *wave*", informs((*Client).listGestures)},
		{words("join"), "CHANNEL", "Listens to a channel", func(c *Client, name string) error { return c.listen(name, true) }},
		{words("leave"), "CHANNEL", "Stops listening to it", func(c *Client, name string) error { return c.listen(name, false) }},
		{words("squelch"), "NAME", "Stops hearing a player", squelch(true)},
		{words("unsquelch"), "NAME", "Hears them again", squelch(false)},
		{words("afk"), "[on|off|msg TEXT]", "Says that you are away, or what to answer tells with", (*Client).away},
		{words("clear"), "", "Empties the chat", func(c *Client, _ string) error { c.Chat.Lines = nil; return nil }},
		{words("loc"), "", "Says where you are", informs((*Client).location)},
		{words("corpse cor"), "", "Says where you last died outdoors", informs(func(c *Client) string { return c.game.Corpse() })},
		{words("age"), "", "Asks how long you have played", sends(&msg.QueryAge{})},
		{words("birth"), "", "Asks when the character was made", sends(&msg.QueryBirth{})},
		{words("pklite pkl"), "", "Asks to become a lite player killer", sends(&msg.EnterPkLite{})},
		{words("die"), "", "Kills the character, once you have confirmed it", func(c *Client, _ string) error { c.game.Die(); return nil }},
		{words("framerate"), "", "Says how many frames are made a second", informs((*Client).frameRate)},
		{words("version"), "", "Names this build", informs(func(c *Client) string { return strings.TrimSpace("Portalscope " + c.Config.Version) })},
		{words("help ?"), "[COMMAND|channels]", "Lists the commands, or explains one", (*Client).help},
	}
	for _, r := range recalls {
		all = append(all, chatCommand{r.words, "", "Recalls to " + r.place, func(c *Client, _ string) error { return c.recall(r.to) }})
	}
	return all
}

func channelCommands() (all []chatCommand) {
	for _, r := range rooms {
		all = append(all, chatCommand{r.words, "TEXT", "Speaks on the " + r.name + " channel", r.speak})
	}
	for _, ch := range channels {
		all = append(all, chatCommand{ch.words, "TEXT", "Speaks on the " + ch.name + " channel", ch.speak})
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

// cutCommand splits "/name rest". People write / and @ interchangeably, and some put a comma after the name.
func cutCommand(text string) (name, rest string, ok bool) {
	if text = strings.TrimSpace(text); !strings.HasPrefix(text, "/") && !strings.HasPrefix(text, "@") {
		return "", "", false
	}
	name, rest = cutWord(text[1:])
	return strings.TrimRight(name, ","), rest, true
}

func cutWord(text string) (lowered, rest string) {
	text = strings.TrimSpace(text)
	if i := strings.IndexFunc(text, unicode.IsSpace); i >= 0 {
		text, rest = text[:i], strings.TrimSpace(text[i:])
	}
	return strings.ToLower(text), rest
}

// PrivateWords returns where the private part of a chat line begins: the words of a
// tell, or the arguments of a server command that takes a password. Without one it
// returns the line's length.
func PrivateWords(text string) int {
	name, rest, _ := cutCommand(text)
	if name == "sudo" {
		name, rest = cutWord(rest)
	}
	if _, words, addressed := strings.Cut(rest, ","); addressed && slices.Contains(tellWords, name) {
		rest = strings.TrimSpace(words)
	}
	if rest == "" || !slices.Contains(slices.Concat(tellWords, replyWords, retellWords, passwordWords), name) {
		return len(text)
	}
	return len(strings.TrimRightFunc(text, unicode.IsSpace)) - len(rest)
}

// shortEmote starts a line such as ":waves", and not one such as ":)".
var shortEmote = regexp.MustCompile(`^[:;] ?(\pL\pL|'s)`)

func (c *Client) say(text string) error {
	defer c.drainGame()
	text = strings.TrimSpace(text)
	name, rest, isCommand := cutCommand(text)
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
	cmd, known := findChatCommand(name)
	if second, more := cutWord(rest); !known {
		cmd, known = findChatCommand(name + " " + second)
		rest = more
	}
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
	switch word, text := cutWord(arguments); {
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
