package panels

import (
	"slices"
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/app/script"
)

func TestEveryFaultCanBeInjectedAsItIsOffered(t *testing.T) {
	r := newRig(t, "Faults")
	r.Play("step 5")
	for _, kind := range script.FaultKinds() {
		r.Click(strings.ToUpper(kind.Name[:1]) + kind.Name[1:])
		if faults := r.Host.Faults(); len(faults) != 1 || !strings.HasPrefix(faults[0], kind.Name) {
			t.Fatalf("%s gave %q", kind.Name, faults)
		}
		r.Shows("Injected " + r.Host.Faults()[0])
		r.Click("Clear")
	}
	r.Shows("No faults.")
}

func TestFaultInputsFollowTheSelectionAndAreChecked(t *testing.T) {
	r := newRig(t, "Faults")
	r.Visit("Meeting Hall")
	r.Play("select cell 0x01250126")
	for _, name := range []string{"Delay", "Hide", "Strip"} {
		r.Click(name)
	}
	r.Play("select record 0x02000001")
	r.Click("Corrupt")
	if want := []string{"delay 0x0125 150", "hide 0x01250126", "strip 0x01250126 root", "corrupt 0x02000001"}; !slices.Equal(r.Host.Faults(), want) {
		t.Errorf("injected %q", r.Host.Faults())
	}
	r.Click("loss 1")
	r.Press(imgui.KeyEnd)
	r.Type("0")
	r.Press(imgui.KeyEnter)
	r.Click("Loss")
	if r.Shows("from 0 to 100"); len(r.Host.Faults()) != 4 {
		t.Errorf("a loss of 200%% was given: %q", r.Host.Faults())
	}
}

func TestSafeguardsAreSwitches(t *testing.T) {
	r := newRig(t, "Faults")
	flip := func() frame.Settings {
		for _, guard := range safeguards {
			r.Click(guard.label)
		}
		return r.Play("step 1").Settings
	}
	if off := flip(); off.PriorityLane || off.Hold || off.MessageBudget != 0 || flip() != frame.DefaultSettings() {
		t.Errorf("after %q", r.Ran)
	}
}

func TestEachDemoPausesWhereThePanelsNameItsCause(t *testing.T) {
	r := newRig(t, "Faults")
	before := r.Play("set apply_budget 9\nstep 60")
	for _, demo := range []struct {
		name  string
		shows map[string]string
	}{
		{"missing-room", map[string]string{"Teleport": "unreadable", "Hydration": "1 not loaded", "Faults": "corrupt 0x01250126"}},
		{"empty-world", map[string]string{"Teleport": "hold is turned off", "Streaming": "0 resident", "Faults": "delay all 30"}},
		{"slow-apply", map[string]string{"Teleport": "in the outbox", "Faults": "Slow apply, part 1 of 2"}},
	} {
		if r.Play("allow apply\ndemo " + demo.name); !r.Host.Paused() {
			t.Errorf("%s did not pause", demo.name)
		}
		for panel, text := range demo.shows {
			r.Show(panel)
			r.Shows(text)
		}
		for r.Show("Faults"); strings.Contains(r.Text(), ", part "); {
			r.Play("demo next")
		}
		if after := r.Play("step 120"); r.Host.Paused() || len(r.Host.Faults()) > 0 || after.Settings != before.Settings || after.Entities.Count > 1000 {
			t.Errorf("%s left %q, %d objects and %+v", demo.name, r.Host.Faults(), after.Entities.Count, after.Settings)
		}
	}
	r.Click("Empty world")
	r.Shows("The arrival on an empty world.")
	if r.Click("Stop"); !slices.Equal(r.Ran, []string{"demo empty-world", "demo stop"}) {
		t.Errorf("the buttons gave %q", r.Ran)
	}
}
