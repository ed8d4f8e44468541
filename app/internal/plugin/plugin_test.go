package plugin

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"portalscope/app/internal/apptest"
	"portalscope/app/play"
	"portalscope/net/link"
)

func TestEvents(t *testing.T) {
	r := newRig(t)
	p := r.install(`
count = {"frames": 0, "seconds": 0}
def on_start(): print("start", game.login.character)
def on_frame(): count["frames"] += 1
def on_second(): count["seconds"] += 1
def on_arrive(): print("arrived", hex(game.player.cell))
def on_chat(line): print("heard", line.kind, line.text)
def on_seen(thing):
    if thing.kind in ("lifestone", "monster"): print("seen", thing.name)
def command_count():
    before = dict(count)
    sleep(2)
    print("counted", count["frames"] - before["frames"], count["seconds"] - before["seconds"])
def pane(): return ["text", ("pair", 1), bar("bar", 2, "full")]
`)
	r.hears("start Wanderer")
	r.hears("seen Lifestone")
	r.typed("/COUNT")
	r.hears("counted 120 2")
	r.Run("say hello\nteleport 0x01250126 [30 -60 0]\narrive")
	for _, want := range []string{`heard speech You say, "hello"`, "arrived 0x01250126", "seen Bramble Imp"} {
		r.hears(want)
	}
	if n := strings.Count(r.chat(), "seen Lifestone"); n != 1 || strings.Contains(r.chat(), "heard system [mine]") {
		t.Errorf("an event came twice, or it heard itself:\n%s", r.chat())
	}
	if got := paneText(p); got != "text=;pair=1;bar=full" {
		t.Errorf("the pane is %s", got)
	}
}

func TestWhatStopsAPlugin(t *testing.T) {
	r := newRig(t)
	for text, want := range map[string]string{
		"def on_frame():\n    while True:\n        pass":                                  "steps in one frame",
		"def pane():\n    while True:\n        pass":                                      "steps in one frame",
		"def on_frame():\n    do('target none')":                                          "mine.star:2: do: it gave over 100 orders",
		"def on_start():\n    while True:\n        attempt('target Nobody')":              "over 100 orders",
		"def on_frame():\n    do('say hi')":                                               "it said over 10 lines",
		"def on_frame():\n    print('x')":                                                 "mine.star:2: it printed over 100 lines",
		"kept = []\ndef on_frame():\n    kept.append('x' * 100000)":                       "keeps over 16 MiB",
		"kept = []\ndef on_frame():\n    kept.append(snapshot())":                         "keeps over 16 MiB",
		"def on_start():\n    l = []\n    while True: l.append('x' * 100000); sleep(0)":   "keeps over 16 MiB",
		"def f():\n    l = []\n    return lambda: l.append('x' * 100000)\non_frame = f()": "keeps over 16 MiB",
		"l = [[]]\ndef on_frame():\n    l[0] = [l[0]]":                                    "nested over 100 deep",
		"data['x'] = 'x' * 300000":                                                        "data is over 256 KiB",
		"data[5] = 1":                                                                     "write str(x) for a key",
		"\ndata = {}":                                                                     "mine.star:2: a new data would not be kept",
		"data['x'] = len":                                                                 "data cannot be kept",
		"def on_start():\n    game.vitals.helth":                                          "mine.star:2: vitals has no .helth field or method (did you mean .health?)",
		"def on_opne(c): pass":                                                            `mine.star:1: there is no event on_opne; did you mean "on_open"?`,
		"def on_chat(): pass":                                                             "write it as: def on_chat(line)",
		"def pane(): return 1":                                                            "mine.star:1: pane gave a int",
		"def pane(): sleep(1)":                                                            "sleep: it cannot be used here",
		"def on_start(): do('bugfile x.rec')":                                             "no order that a plug-in can give",
		"def on_start(): do('try drop Apple')":                                            "no order that a plug-in can give",
		"def on_start(): do('plugin allow mine drop')":                                    "no order that a plug-in can give",
		"def on_start(): do('delete Wanderer')":                                           "no order that a plug-in can give",
		"def command_passwd(words): pass":                                                 "the game's own command",
		"def command_T(words): pass":                                                      "the game's own command",
		"def command_house(words): pass":                                                  "the game's own command",
		"def command_sudo(words): pass":                                                   "the game's own command",
	} {
		r.warnings = nil
		p := r.install(text)
		r.word("allow mine speak")
		r.until(text, func() bool { return p.Problem != "" })
		if !strings.Contains(p.Problem, want) || len(r.warnings) == 0 || p.run != nil {
			t.Errorf("%q: got %q, want %q", text, r.warnings, want)
		}
	}
}

func TestWhatAPaneMakesOfValues(t *testing.T) {
	p := newRig(t).install(`
own = [1]
own.append(own)
def pane(): return [["list", 10 / 3], ("small", 1 / 300), ("place", [84.0, 7.126, 0]), ("own", own), ("none", []), bar("bar", 0.5, 25)]`)
	if got, want := paneText(p), "list=3.33;small=0.00333;place=84, 7.13, 0;own=1, (a list);none=–;bar=25"; got != want {
		t.Errorf("the pane is %s, want %s; the problem is %q", got, want, p.Problem)
	}
}

func TestAStoppedPluginSaysWhyInTheChatAndToItsCommands(t *testing.T) {
	r := newRig(t)
	p := r.install("def command_go(): pass")
	write(t, p.Path, "def command_go() pass")
	r.set.scan()
	r.hears("[mine] Stopped: mine.star:1: ")
	if taken, err := r.set.Hear("/go on"); !taken || err == nil || !strings.Contains(err.Error(), "mine.star:1: ") {
		t.Errorf("taken %t, %v", taken, err)
	}
	r.word("off mine")
	if taken, _ := r.set.Hear("/go on"); taken {
		t.Error("one that is off has its command")
	}
}

func TestAFileThatNotepadHasNamed(t *testing.T) {
	r := newRig(t)
	for _, name := range []string{"Mine.star.txt", "loot.star.txt", "notes.txt", ".txt"} {
		write(t, filepath.Join(r.set.Folder(), name), "print('running')")
	}
	r.word("on mine")
	r.word("on loot")
	r.hears("rename it Mine.star")
	if loot, _ := r.set.find("loot"); loot.Problem != "" || len(r.set.All()) != len(shippedNames)+1 {
		t.Errorf("there are %d, and the warnings %q", len(r.set.All()), r.warnings)
	}
	if err := os.Rename(filepath.Join(r.set.Folder(), "Mine.star.txt"), filepath.Join(r.set.Folder(), "Mine.star")); err != nil {
		t.Fatal(err)
	}
	r.set.scan()
	r.hears("[mine] running")
}

func TestAFailedOrderEndsOnlyItsCall(t *testing.T) {
	r := newRig(t)
	p := r.install("def command_go():\n    do('equip Moon')\n    print('went on')")
	r.typed("/go")
	if r.hears("[mine] mine.star:2: "); p.Problem != "" || strings.Contains(r.chat(), "went on") {
		t.Errorf("problem %q, chat:\n%s", p.Problem, r.chat())
	}
}

func TestPermissionsHoldHoweverAnOrderIsSpelled(t *testing.T) {
	r := newRig(t)
	for line, want := range map[string]Permission{
		"drop Apple": "drop", " DROP 1 apple": "drop", "move Apple to Chest": "drop", "give Apple to Almoner": "give", "sell Apple": "sell",
		"trade Bob": "trade", "offer Apple": "trade", "accept": "trade", "confirm yes": "confirm", "use Apple": "use", "use Lifestone on Apple": "use", "quick 1": "use",
		"say hi": "speak", "say :waves": "speak", "/T Bob, hi": "speak", "@tell, Bob, hi": "speak", "/cg hi": "speak",
		"/die": "/die", "say @give x": "/give", "/house abandon": "/house", "merge Apple": "drop", "house abandon": "house", "teleport 42.1N 33.6E": "teleport", "logoff": "logoff",
	} {
		r.install(fmt.Sprintf("def on_start(): do(%q)", line))
		if q := r.set.Question(); q == nil || q.Permission != want {
			t.Errorf("%s: the question is %+v, want %s; warnings %q", line, q, want, r.warnings)
		}
	}
	for _, word := range play.Words() {
		if needed := orderNeeds(play.Order{Verb: word.Verb, What: "x", With: "y"}, r.Latest()); needed == harmless && !slices.Contains(harmlessOrders, word.Verb) {
			t.Errorf("%s needs no permission", word.Verb)
		}
	}
	first, last := r.Tape().Span()
	for number := first; number <= last; number++ {
		if commands := r.Tape().Input(number).Commands; len(commands) > 0 && commands[0].Text != "" && !strings.Contains(commands[0].Text, "private") {
			t.Errorf("frame %d was given %+v", number, commands)
		}
	}
	r.install("def on_start():\n    do('move Apple to', game.inventory.packs[0])\n    do('use', objects('door')[0])\n    print('unasked')")
	r.hears("unasked")
}

func TestTheUserIsAskedOnce(t *testing.T) {
	home := t.TempDir()
	r := openRig(t, home, apptest.Options(t))
	r.install("def command_go():\n    do('drop 1', [i for i in game.inventory.items if i.name == 'Apple'][0])\n    print(attempt('say hi').problem)")
	r.typed("/go")
	r.Run("step 60\nexpect carried('Apple') == 5")
	if q := r.set.Question(); q == nil || q.Line != "drop 1 Apple" {
		t.Fatalf("the question is %+v", q)
	}
	r.word("allow mine drop")
	r.until("the second question", func() bool { return r.set.Question() != nil })
	r.word("refuse mine speak")
	r.hears("not allowed to speak")

	later := openRig(t, home, apptest.Options(t))
	later.Run("step 2")
	later.typed("/go")
	later.hears("not allowed to speak")
	later.Run("expect carried('Apple') == 4 && !heard('You say')")
}

func TestTellsAndTheLogin(t *testing.T) {
	options := apptest.Options(t)
	options.World.Account, options.World.Password = "quillon", link.NewPassword("hunter2")
	r := openRig(t, t.TempDir(), options)
	r.install("def on_chat(line): print('saw', line.text, game)")
	r.Run("/tell Wanderer, first\nstep 10")
	if strings.Contains(r.chat(), "saw") {
		t.Errorf("it saw a tell:\n%s", r.chat())
	}
	r.word("allow mine tells")
	r.Run("/tell Wanderer, log in as Quillon with hunter2 now\n@quillon\nstep 10")
	r.hears(`saw You think, "log in as {private} with {private} now"`)
	for _, line := range r.Latest().Chat.Lines {
		if shown := strings.ToLower(r.Reveal(line)); strings.HasPrefix(shown, "[mine]") && strings.Contains(shown, "quillon") {
			t.Errorf("it saw the account: %s", shown)
		}
		if strings.Contains(line.Text, "log in") {
			t.Errorf("what it printed reached Step: %s", line.Text)
		}
	}
}

func TestASavedFileReloadsWithItsData(t *testing.T) {
	r := newRig(t)
	lib := filepath.Join(r.set.Folder(), "_lib.star")
	write(t, lib, "WORD = 'one'")
	p := r.install("load('_lib.star', 'WORD')\ndef on_start():\n    data['n'] = data.get('n', 0) + 1\n    print(WORD, data['n'])\n    sleep(99)")
	r.hears("one 1")
	write(t, lib, "WORD = ")
	if r.set.scan(); !strings.HasPrefix(p.Problem, "_lib.star:1: ") {
		t.Errorf("the problem is %q", p.Problem)
	}
	write(t, lib, "WORD = 'another'")
	r.set.scan()
	r.hears("another 2")
	if _, err := r.set.find("_lib"); err == nil {
		t.Error("a file for loading is a plug-in")
	}
}

func TestVersion1(t *testing.T) {
	fixture := func(name string) string {
		text, err := os.ReadFile(filepath.Join("testdata", name))
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	home := t.TempDir()
	path := filepath.Join(home, "plugin-data", "mine", "Sandbox-a8a70652", "Wanderer-fd88a2b9.json")
	write(t, path, fixture("data-v1.json"))
	write(t, filepath.Join(home, "plugins.toml"), fixture("plugins-v1.toml"))
	write(t, filepath.Join(home, "plugins", "Mine.STAR"), "def on_start():\n    print(data)\n    data['count'] += 1")
	r := openRig(t, home, apptest.Options(t))
	r.hears(`{"count": 3, "items": [["Épée", 1.5, True, None]]}`)
	p, _ := r.set.find("mine")
	if got := fmt.Sprint(p.tells, p.Answered(true), p.Answered(false)); got != "true [/house drop] [speak]" {
		t.Errorf("the choices are %s", got)
	}
	stored := func() string {
		r.set.store.writing.Wait()
		text, _ := os.ReadFile(path)
		return string(text)
	}
	if r.word("off mine"); stored() != strings.Replace(fixture("data-v1.json"), `"count":3`, `"count":4`, 1) {
		t.Errorf("it wrote %s", stored())
	}

	const newer = `{"version": 2, "data": 5}`
	write(t, path, newer)
	if r.word("on mine"); !strings.Contains(p.Problem, "newer release") || stored() != newer {
		t.Errorf("the problem is %q, and the file %s", p.Problem, stored())
	}
	write(t, path, `{"version": 1, "da`)
	r.word("on mine")
	r.hears("[mine] {}")
	if aside, _ := filepath.Glob(path + ".damaged-*"); len(aside) != 1 {
		t.Errorf("the damaged file is now %q", aside)
	}
}
