package host_test

import (
	"reflect"
	"testing"

	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/app/internal/apptest"
	"portalscope/app/journal"
	"portalscope/world/land"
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

func TestACrowdsFiguresAreWrittenOverOnlyWhenAsked(t *testing.T) {
	for _, reuse := range []bool{false, true} {
		options := apptest.Options(t)
		options.ReuseFigures = reuse
		p := apptest.Open(t, options)
		p.Enter()
		if err := p.Inject("flood", func(l host.Lab) error { return l.Server.Flood(l.Account, 1500) }); err != nil {
			t.Fatal(err)
		}
		p.Run("wait entities.count > 1500 && entities.backlog == 0\nstep 30")
		lists := map[*land.Figure]bool{}
		objects := map[*frame.Object]bool{}
		for range 150 {
			now := p.Step(host.FrameTime, fullHD)
			lists[&now.View.Figures[0]], objects[&now.Entities.Objects[0]] = true, true
		}
		if reuse != (len(objects) < 9) {
			t.Errorf("with ReuseFigures %t, 150 frames made %d lists of objects", reuse, len(objects))
		}
		if reuse != (len(lists) < 100) {
			t.Errorf("with ReuseFigures %t, 150 frames made %d lists", reuse, len(lists))
		}
		recent := p.History()[120]
		again, err := journal.NewCursor(p.Tape()).Seek(t.Context(), recent.Frame)
		if err != nil || !reflect.DeepEqual(again.View.Figures, recent.View.Figures) {
			t.Errorf("with ReuseFigures %t, a frame that is kept has other figures than it had: %v", reuse, err)
		}
	}
}
