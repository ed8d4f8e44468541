package private_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"portalscope/app/client"
	"portalscope/app/frame"
	"portalscope/app/internal/apptest"
	"portalscope/app/internal/private"
	"portalscope/app/journal"
	"portalscope/net/msg"
)

// mark is in every word that must stay private.
const mark = "xyzzy"

var privateLines = []string{
	"/tell Bob my door code is xyzzy, keep it quiet", "/tell Bob xyzzy", "/tell xyzzy, xyzzy", "/tell Wanderer, xyzzy, or xyzzy",
	"/tell Wanderer xyzzy, hush", "/tell , xyzzy", "/tell xyzzy,", " @T\tWanderer ,xyzzy", "/ whisper xyzzy, a", "/t, Wanderer, xyzzy",
	"/tell,xyzzy", "/tellWanderer, xyzzy", "/tel Bob, xyzzy", "//tell Bob, xyzzy", "/@tell Bob, xyzzy", "/, xyzzy", "/r xyzzy", "/rt xyzzy",
	"@pasword xyzzy", "@passwd xyzzy xyzzy2", "@passwd\txyzzy", "@passwdxyzzy", "@sudo passwd xyzzy", "@sudo xyzzy", "@xyzzy", "/xyzzy é", "@ xyzzy",
	"@accountcreate xyzzy xyzzy", "@" + strings.Repeat(mark, 20), "/house xyzzy", "/house recall xyzzy", "/ls xyzzy", "/loc xyzzy",
	"/f xyzzy", "/g xyzzy é", "/p xyzzy", "/m xyzzy", "/v xyzzy", "/c xyzzy", "/ab xyzzy", "/a xyzzy", "/soc xyzzy", "/o xyzzy 剑", "/admin xyzzy", "/abuse xyzzy",
	"/afk msg xyzzy", "/afk xyzzy", "/afk on xyzzy", "/squelch xyzzy", "/unsquelch xyzzy", "/join xyzzy", "/leave xyzzy",
	"/motd set xyzzy", "/motd xyzzy", "/allegiance motd set xyzzy", "/allegiance xyzzy", "/allegiance motd xyzzy", "/all br xyzzy",
	"/allegiance chat kick Bo, xyzzy", "/friends add xyzzy", "/friends remove xyzzy", "/friends xyzzy", "/friends_add xyzzy", "/friends online xyzzy",
	"/squelch -account xyzzy", "/squelch -tell -emote xyzzy", "/squelch -xyzzy Bo", "/filter xyzzy", "/filter -xyzzy", "/mr xyzzy", "/pr xyzzy",
	"/a " + strings.Repeat(mark, 51), "/a " + strings.Repeat(mark, 52), "/f " + strings.Repeat(mark, 199), "/f" + strings.Repeat(" ", 990) + mark,
	"/t Wanderer, " + strings.Repeat(mark, 200), "/t " + strings.Repeat(mark, 200) + ", a", "@" + strings.Repeat(mark, 200),
}

var publicLines = []string{
	"hello", "/say a, b", ":waves", "/me bows", "/general anyone?", "/ct swords", "/join Trade", "/join Genral", "/afk on", "/afk", "/loc",
	"@telepoi Tavern", "/teleloc 0x01250126 [30 -60 0]", "@sudo tele 42.1N, 33.6E", "@myloc", "@acehelp tele", "/help tell", "/house recall",
	"/allegiance officer set 2 Bo", "/friends remove -all", "/filter -combat", "/permit add Bo", "@companion offer Apple",
}

// randomLine is a way of typing, or mistyping, something private.
func randomLine(random *rand.Rand) string {
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	name := pick("tell", "t", "whisper", "reply", "rt", "f", "patron", "a", "soc", "afk", "afk msg", "squelch", "join", "house recall", "age", "passwd", "sudo passwd", "ban")
	if random.IntN(3) == 0 { // a slip that makes no other command of it
		at := random.IntN(len(name) + 1)
		name = name[:at] + pick("q", "é", "/", mark) + name[at:]
	}
	line := pick("", " ") + pick("/", "@", "/ ") + pick(name, strings.ToUpper(name)) + pick(" ", " ", "\t", ", ", "\u00a0", "")
	for range 1 + random.IntN(4) {
		line += pick("", "", "Wanderer, ", `"`, "*", "%s", "{", "é") + mark + pick("", "7", strings.Repeat("z", 130)) + pick(" ", ",", ", ", "", "\t")
	}
	return line
}

func randomLines(n int) (lines []string) {
	random := rand.New(rand.NewPCG(1, 2))
	for range n {
		lines = append(lines, randomLine(random))
	}
	return lines
}

// findText returns the paths of the strings and bytes under a value that have the word.
func findText(v reflect.Value, path, word string, seen map[uintptr]bool) (found []string) {
	switch v.Kind() {
	case reflect.String:
		if strings.Contains(strings.ToLower(v.String()), word) {
			return []string{fmt.Sprintf("%s = %.80q", path, v.String())}
		}
	case reflect.Pointer:
		if !seen[v.Pointer()] {
			seen[v.Pointer()] = true
			return findText(v.Elem(), path, word, seen)
		}
	case reflect.Interface:
		return findText(v.Elem(), path, word, seen)
	case reflect.Struct:
		if v.Type().PkgPath() == "portalscope/world/land" { // built from the DAT files
			return nil
		}
		for i := range v.NumField() {
			found = append(found, findText(v.Field(i), path+"."+v.Type().Field(i).Name, word, seen)...)
		}
	case reflect.Map:
		for _, value := range v.Seq2() {
			found = append(found, findText(value, path, word, seen)...)
		}
	case reflect.Slice, reflect.Array:
		if v.Kind() == reflect.Slice && v.Type().Elem().Kind() == reflect.Uint8 {
			narrow := bytes.ReplaceAll(v.Bytes(), []byte{0}, nil) // rooms write UTF-16
			return findText(reflect.ValueOf(string(narrow)), path, word, seen)
		}
		for i := range v.Len() {
			found = append(found, findText(v.Index(i), path, word, seen)...)
		}
	}
	return found
}

func search(value any, word string) []string {
	return findText(reflect.ValueOf(value), "", word, map[uintptr]bool{})
}

// recorded is all that a file gives a reader.
func recorded(t *testing.T, path string) (all []any) {
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	reader, err := journal.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	defer reader.Close()
	all = append(all, reader.Header)
	for {
		in, _, err := reader.Next()
		if errors.Is(err, io.EOF) {
			return all
		}
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, in)
	}
}

func TestNoPrivateWordReachesStepOrABugFile(t *testing.T) {
	options := apptest.Options(t)
	options.World.Account = mark + "account"
	p := apptest.Open(t, options)
	p.Enter()
	for _, line := range slices.Concat(privateLines, randomLines(300)) {
		if err := p.Do(frame.Command{Verb: frame.DoSay, Text: line}); err != nil {
			t.Fatal(err)
		}
		if found := search(p.Run("step 1"), mark); found != nil {
			t.Fatalf("after %.80q the snapshot has %s", line, found)
		}
	}
	for _, word := range []string{"befriend", "unfriend", "squelch", "unsquelch"} {
		if err := p.Try(word + " " + mark); err == nil {
			t.Errorf("%s finds somebody of that name", word)
		}
	}
	p.Run("say @companion swear\nwait dialog.open\nconfirm yes\n/motd set %s\n/ab %s\nfellowship create Pair\n/f %s", mark, mark, mark)
	if motd := p.Run("allegiance motd").Allegiance.Motd; p.Reveal(frame.Line{Text: motd, Private: true}) != mark {
		t.Errorf("the message of the day is %q", motd)
	}
	p.Run("say in the open\nwait chat.last contains 'in the open'")

	path, err := p.SaveBugFile(filepath.Join(t.TempDir(), "bug.rec"), "", nil)
	if err != nil {
		t.Fatal(err)
	}
	all := recorded(t, path)
	if found := search(all, mark); found != nil {
		t.Errorf("the bug file has %s", found)
	}
	if search(all, "in the open") == nil || search(p.Latest(), "in the open") == nil {
		t.Error("the search does not find what is there")
	}
}

// inWorld is a client that has been told just enough to chat.
func inWorld() *client.Client {
	c := client.New(client.Config{Settings: frame.DefaultSettings()})
	c.Step(&frame.Input{Messages: [][]byte{
		msg.Encode(&msg.SetTurbineChatChannels{Allegiance: 0x80001234, General: 2, Trade: 3, Society: 7, Olthoi: 10}),
		msg.Encode(&msg.Tell{Speech: msg.Speech{Sender: 0x50000002, SenderName: "Bo", Text: "hi"}}),
	}})
	c.Session.Stage = frame.InWorld
	return c
}

func TestAHiddenLineMeansWhatTheOriginalDoes(t *testing.T) {
	var table private.Table
	plain, hidden := inWorld(), inWorld()
	sent := 0
	for _, line := range slices.Concat(privateLines, publicLines, randomLines(3000)) {
		command := frame.Command{Verb: frame.DoSay, Text: line}
		want := plain.Step(&frame.Input{Commands: []frame.Command{command}})
		got := hidden.Step(&frame.Input{Commands: []frame.Command{table.HideCommand(command, hidden.Snapshot)}})
		if len(got.Send) != len(want.Send) || !slices.EqualFunc(got.Snapshot.Refusals, want.Snapshot.Refusals, sameRefusal) {
			t.Fatalf("%.80q sends %d and is refused with %v; want %d and %v", line, len(got.Send), got.Snapshot.Refusals, len(want.Send), want.Snapshot.Refusals)
		}
		for i, data := range got.Send {
			sent++
			if is, was := table.RevealMessage(data), table.RevealMessage(want.Send[i]); !sameMessage(is, was) {
				t.Fatalf("%.80q sends %q, want %q", line, is, was)
			}
		}
	}
	if sent < 1000 {
		t.Errorf("only %d messages were sent", sent)
	}
}

// sameRefusal lets the one about a channel's name leave that name out.
func sameRefusal(a, b frame.Refusal) bool {
	const noChannel = "there is no channel "
	return a == b || strings.HasPrefix(a.Why, noChannel) && strings.HasPrefix(b.Why, noChannel)
}

// sameMessage allows for the space that a tell's ending gets only as it is revealed.
func sameMessage(is, was []byte) bool {
	m, _ := msg.Decode(msg.C2S, was)
	if tell, ok := m.(*msg.TellRequest); ok {
		tell.Text = msg.SafeEnding(tell.Text)
	}
	return bytes.Equal(is, msg.Encode(m))
}

func TestPublicLinesStayReadable(t *testing.T) {
	var table private.Table
	for _, line := range publicLines {
		if got := table.HideCommand(frame.Command{Verb: frame.DoSay, Text: line}, inWorld().Snapshot); got.Text != line {
			t.Errorf("%q became %q", line, got.Text)
		}
	}
}

func TestThePlayerSeesWhatScriptsAndFilesDoNot(t *testing.T) {
	p := apptest.Start(t)
	now := p.Run(`/tell wanderer, my xyzzy
/xyzzy now
wait chat.last startsWith "Unknown command: {private " && heard("You think") && !heard("xyzzy")
@myloc
wait chat.last startsWith "Location: "
target Almoner
/tell almoner, xyzzy`)
	var shown []string
	for _, line := range now.Chat.Lines {
		shown = append(shown, p.Reveal(line))
	}
	for _, want := range []string{`You think, "my xyzzy"`, "Unknown command: xyzzy. Say @help for the list."} {
		if !slices.Contains(shown, want) {
			t.Errorf("the chat lacks %q: %q", want, shown)
		}
	}
	if direct := apptest.Sent[*msg.TalkDirect](p, 0); len(direct) != 1 {
		t.Errorf("the selected creature was sent %d tells", len(direct))
	}
}
