package hud

import (
	"fmt"
	"testing"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/net/msg"
	"portalscope/panels/ui"
)

// say types a text and then presses keys, the last of them Enter.
func (r *rig) say(text string, keys ...imgui.Key) {
	r.t.Helper()
	r.hud.StartTyping("")
	r.sees("typing")
	r.Type(text)
	for _, key := range append(keys, imgui.KeyEnter) {
		r.Press(key)
	}
}

func (r *rig) hear(lines ...frame.Line) {
	r.edit = func(s *frame.Snapshot) {
		s.Chat = frame.Chat{Lines: lines, Count: 1000 + len(lines), ReplyTo: "Old Bo"}
	}
}

func TestChatIsSaidShownAndFades(t *testing.T) {
	const words, line = "100% %s%n ##x", `You say, "100% %s%n ##x"`
	r := newRig(t)
	r.say(words)
	r.settle(`heard("##x")`)
	if r.sees(line); r.hud.WantsKeys() {
		t.Error("the chat keeps the keys after Enter")
	}
	r.play("step 1900")
	r.lacks(line)
	r.point(r.Find("Enter to chat").Centre())
	r.sees(line, "Tells")
}

func TestTheEntryRecallsCompletesAndReplies(t *testing.T) {
	r := newRig(t)
	r.hear(frame.Line{From: "Olaf", Text: "a"}, frame.Line{From: "Old Bo", Text: "b"})
	r.say("first")
	r.say("/l", imgui.KeyTab, imgui.KeyTab)
	r.say("", imgui.KeyUpArrow, imgui.KeyUpArrow)
	r.say("/tell ol", imgui.KeyTab)
	r.say("hello ola", imgui.KeyTab)
	r.say("/r ")
	r.say("never mind", imgui.KeyEscape)
	r.say(" ")
	r.gave("say first", "say /loc", "say first", "say /tell Old Bo,", "say hello Olaf", "say /tell Old Bo,")

	r.point(r.Find("Enter to chat").Centre())
	r.click("a")
	r.sees("typing")
	r.Type("hi")
	r.Press(imgui.KeyEnter)
	r.gave("say /tell Olaf, hi")
}

func TestTabsSiftAndMarkWhatIsUnread(t *testing.T) {
	r := newRig(t)
	speech, tell := frame.Line{Type: msg.ChatSpeech, Text: "speech"}, frame.Line{Type: msg.ChatTell, Text: "tell"}
	r.hear(speech)
	r.point(r.Find("Enter to chat").Centre())
	r.click("Local")
	r.hear(speech, tell)
	r.sees("speech", "unread Tells")
	r.lacks("tell", "unread Local")
	r.click("Tells")
	r.sees("tell")
	r.lacks("speech", "unread Tells")
}

func TestReadingBackIsNotInterrupted(t *testing.T) {
	r := newRig(t)
	var lines []frame.Line
	add := func(n int) {
		for range n {
			lines = append(lines, frame.Line{Text: fmt.Sprint("line ", len(lines))})
		}
		r.hear(lines...)
	}
	add(100)
	r.point(r.Find("Enter to chat").Centre())
	r.point(r.Find("line 97").Centre())
	add(20)
	r.sees("line 119")
	imgui.CurrentIO().AddMouseWheelEvent(0, 5)
	r.lacks("line 119")
	add(20)
	r.lacks("line 119", "line 139")
	r.point(ui.V(600, 200))
	r.sees("line 139")
}

func TestASilentServerIsPointedOut(t *testing.T) {
	r := newRig(t)
	r.edit = func(s *frame.Snapshot) { s.Server.Stats.Silence = 4 * time.Second }
	r.Frames(2)
	r.lacks("The server has not answered for 4 s.")
	r.edit = func(s *frame.Snapshot) { s.Server.Stats.Silence = 7500 * time.Millisecond }
	r.Frames(2)
	r.sees("The server has not answered for 7 s.")
}

func TestAlertsStandOverTheViewForAMoment(t *testing.T) {
	r := newRig(t)
	r.context.Quiet = true // so that it is not the chat that shows them
	r.hear(frame.Line{Text: "plain", Time: r.host.Latest().Time}, frame.Line{Text: "refused", Alert: true, Time: r.host.Latest().Time})
	r.hud.Notify("failed")
	r.sees("refused", "failed")
	r.lacks("plain")
	r.play("step 250")
	r.Frames(250)
	r.lacks("refused", "failed")
}

func TestTheChatIsResizedByItsCorner(t *testing.T) {
	r := newRig(t)
	r.context.ChatStays = true
	before := r.Find("chat")
	r.pickUp("resize chat")
	r.point(ui.V(700, 250))
	r.button(false)
	after := r.Find("chat")
	if after.Max.X < 700 || after.Min.Y > 250 || after.Overlaps(r.Find("quick bar")) {
		t.Errorf("from %v it went to %v", before, after)
	}
	r.doubleClick("resize chat")
	if again := r.Find("chat"); again != before {
		t.Errorf("a double click gives %v, want %v", again, before)
	}
}

func TestATimeStampStaysWhatItWas(t *testing.T) {
	r := newRig(t)
	r.context.TimeStamps, r.context.Clock = true, time.Date(2020, 1, 1, 21, 30, 10, 0, time.UTC)
	r.hear(frame.Line{Text: "hello", Time: r.host.Latest().Time - 5*time.Second})
	r.sees("21:30:05  hello")
	r.context.Clock = r.context.Clock.Add(time.Hour) // as in a pause
	r.sees("21:30:05  hello")
	r.context.TimeStamps = false
	r.sees("hello")
}
