package plugin

import (
	"io/fs"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/app/internal/apptest"
	"portalscope/app/script"
)

var shippedNames = []string{"buffs", "loot", "packs", "rates"}

func TestTheShippedOnesPlayARoundThatReplaysWithoutThem(t *testing.T) {
	options := apptest.Options(t)
	options.Record = filepath.Join(t.TempDir(), "round.rec")
	r := openRig(t, t.TempDir(), options)
	for _, name := range shippedNames {
		r.word("on " + name)
	}
	r.Run("step 2\nlogoff\ncreate Rowan heritage=Islander profession=Soldier\nenter Rowan\nspellbar add Might\nequip Short Sword")

	r.word("press buffs alt+b")
	r.hears("[buffs] Renewed 1 of 1.")
	r.Run(`expect enchanted("Might") && equipped("Short Sword") && combat.mode == "peace"`)
	r.word("click buffs Renew")
	r.hears("No buff is due.")

	r.typed("/loot imp tooth")
	r.Run("use Portal to the Meeting Hall\narrive\ntarget nearest monster\nattack high 0.8\ncombat peace\nuse Corpse of Bramble Imp")
	r.hears("Took Imp Tooth: on your list.")
	r.hears(": money.")
	r.Run("step 120\nexpect container.count > 0 && examined.id == 0\nshut\nstep 60")
	rates, _ := r.set.find("rates")
	if got := paneText(rates); !regexp.MustCompile(`Experience an hour=[1-9].*Loot an hour=[1-9]`).MatchString(got) {
		t.Errorf("the rates are %s", got)
	}

	r.typed("/find APPLE")
	r.hears("[packs] Rowan: 5 × Apple (")
	r.hears("[packs] Wanderer: 5 × Apple (")
	if len(r.warnings) > 0 || r.set.Question() != nil {
		t.Errorf("warnings %q, question %v", r.warnings, r.set.Question())
	}

	r.set.Attach(nil, "")
	last := r.Latest()
	if err := r.Close(); err != nil {
		t.Fatal(err)
	}
	opened := apptest.Open(t, host.Options{World: options.World, Recording: options.Record})
	opened.Run("seek %d\nrecheck\nexpect carried(\"Imp Tooth\") > 0 && enchanted(\"Might\")", last.Frame)
	if notes := opened.TakeNotes(); len(notes) > 0 {
		t.Errorf("the replay says %q", notes)
	}
	var orders strings.Builder
	if err := (&script.Console{Table: script.NewTable(), Session: &script.Session{Host: opened.Host, Out: &orders}}).Run("orders"); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{`cast "\d+", by the plug-in "buffs"\n`, `take 0x\w+, by the plug-in "loot"\n`, `use "Corpse of Bramble Imp"\n`} {
		if !regexp.MustCompile(want).MatchString(orders.String()) {
			t.Errorf("no %s among the orders:\n%s", want, &orders)
		}
	}
}

func TestBuffsOfAnyBarAndEmptyHands(t *testing.T) {
	r := newRig(t)
	r.Run("spellbar remove Might\nspellbar add Might on 8")
	r.word("on buffs")
	r.Run("step 2")
	r.typed("/buffs")
	r.hears("Renewed 1 of 1.")
	r.Run(`expect enchanted("Might") && !equipped("Willow Wand")`)
}

// The sample world has one buff, so this gives the plug-in a mage's game in place of its own.
func TestBuffsOfAnOldMage(t *testing.T) {
	text, err := fs.ReadFile(shipped, "buffs.star")
	if err != nil {
		t.Fatal(err)
	}
	p := newRig(t).install(`
book = [struct(id = n, name = str(n), category = n // 8, power = n % 8, beneficial = True, duration = 1800, needs_target = False, left = n, surpassed = False)
        for n in range(2000)]
game = struct(magic = struct(book = book, bars = [book[n:640:8] for n in range(8)], enchantments = book[7:640:8]))
` + string(text))
	if got := paneText(p); !strings.HasPrefix(got, "7=0:07;15=0:15;") {
		t.Errorf("the pane is %q, and the problem %q", got, p.Problem)
	}
}

// BenchmarkShipped stands in town under a buff, as a window would, on a locked thread.
func BenchmarkShipped(b *testing.B) {
	runtime.LockOSThread()
	b.Cleanup(runtime.UnlockOSThread)
	r := newRig(b)
	for _, name := range shippedNames {
		r.word("on " + name)
	}
	r.Run("equip Willow Wand\ncast Might\ncombat peace\nstep 120")
	var spent time.Duration
	for b.Loop() {
		r.Step(host.FrameTime, frame.Hands{Viewport: frame.Size{Width: 1920, Height: 1080}})
		began := time.Now()
		r.set.Update()
		spent += time.Since(began)
	}
	if len(r.warnings) > 0 {
		b.Fatal(r.warnings)
	}
	b.ReportMetric(spent.Seconds()*1000/float64(b.N), "ms/frame")
}
