package host_test

import (
	"reflect"
	"testing"

	"portalscope/app/host"
	"portalscope/app/internal/apptest"
)

func TestHistoryInACrowdIsBoundedAndStillShowsEveryFrame(t *testing.T) {
	p := apptest.Start(t)
	if err := p.Inject("flood", func(l host.Lab) error { return l.Server.Flood(l.Account, 1500) }); err != nil {
		t.Fatal(err)
	}
	p.Run("wait entities.count > 1500")
	early := p.Step(host.FrameTime, fullHD)
	for range 199 {
		p.Step(host.FrameTime, fullHD)
	}
	figures := 0
	for _, s := range p.History() {
		figures += len(s.View.Figures)
	}
	if n := len(p.History()); n != 200 || len(early.View.Figures) < 1000 || figures > 100_000 {
		t.Errorf("%d frames of %d figures keep %d", n, len(early.View.Figures), figures)
	}
	if p.Show(early.Frame); !reflect.DeepEqual(p.Shown().View.Figures, early.View.Figures) {
		t.Errorf("the frame is shown with %d figures, and had %d", len(p.Shown().View.Figures), len(early.View.Figures))
	}
}
