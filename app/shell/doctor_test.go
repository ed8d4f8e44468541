package shell

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/render"
)

func TestTheHelpMenuChecksFilesAndGraphics(t *testing.T) {
	r := newRig(t, testOptions(t))
	r.Click("Help")
	r.Click("Check the files and the graphics...")
	r.Frames(3)
	if !r.Has("Cancel") {
		t.Errorf("the window does not go on while the files are checked: %v", r.Names())
	}
	select {
	case <-r.doctor.exam.done:
	case <-time.After(time.Minute):
		t.Fatal("the files are still being checked")
	}
	r.doctor.finish(func() (render.DriverTrial, error) {
		return render.DriverTrial{Driver: "Toaster", Failed: []string{"It burns."}}, nil
	}, errors.New("no framebuffer"))
	r.Frames(3)
	r.Click("Copy the report")
	report := imgui.ClipboardText()
	for _, want := range []string{"looked round at", "Toaster", "It burns.", "no framebuffer", "2 problems."} {
		if !strings.Contains(report, want) {
			t.Errorf("the clipboard lacks %q:\n%s", want, report)
		}
	}
	if r.Click("Close"); r.doctor.exam != nil {
		t.Error("the card stays open")
	}
}
