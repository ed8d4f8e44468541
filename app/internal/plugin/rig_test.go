package plugin

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/app/internal/apptest"
	"portalscope/app/script"
	"portalscope/world/kit/slice"
)

// rig is a client with plug-ins, and no window.
type rig struct {
	*apptest.Play
	set      *Set
	t        testing.TB
	warnings []string
}

func newRig(t testing.TB) *rig { return openRig(t, t.TempDir(), apptest.Options(t)) }

func openRig(t testing.TB, home string, options host.Options) *rig {
	r := &rig{Play: apptest.Open(t, options), t: t}
	r.set = NewSet(Options{Home: home, Key: func(name string) (string, error) { return name, nil }, Warn: func(s string) { r.warnings = append(r.warnings, s) }})
	r.set.Attach(r.Host, "")
	t.Cleanup(r.set.Close)
	r.Each = func(*frame.Snapshot) { r.set.Update() }
	r.Enter()
	return r
}

func write(t testing.TB, path, text string) {
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
		t.Fatal(err)
	}
}

// install saves a plug-in named mine, and switches it on.
func (r *rig) install(text string) *Plugin {
	r.t.Helper()
	if _, err := r.set.find("mine"); err == nil {
		r.word("off mine")
	}
	write(r.t, filepath.Join(r.set.Folder(), "mine.star"), text)
	if p, err := r.set.find("mine"); err == nil {
		p.stamp = "" // a test is quicker than some file systems' clocks
	}
	r.word("on mine")
	r.Run("step 2")
	p, _ := r.set.find("mine")
	return p
}

// word gives the word plugin.
func (r *rig) word(args string) {
	r.t.Helper()
	action, err := Word(func() *Set { return r.set }).Parse(args)
	if err == nil {
		_, err = action(&script.Session{Host: r.Host, Out: new(strings.Builder)})
	}
	if err != nil {
		r.t.Fatalf("plugin %s: %v", args, err)
	}
}

func (r *rig) typed(line string) {
	r.t.Helper()
	if taken, err := r.set.Hear(line); !taken || err != nil {
		r.t.Fatalf("%s: taken %t, %v; warnings %q", line, taken, err, r.warnings)
	}
}

func (r *rig) chat() string { return strings.Join(slice.Map(r.Latest().Chat.Lines, r.Reveal), "\n") }

func (r *rig) until(what string, done func() bool) {
	r.t.Helper()
	for end := r.Latest().Time + time.Minute; !done(); r.Run("step 1") {
		if r.Latest().Time > end {
			r.t.Fatalf("gave up waiting for %q; warnings %q; chat:\n%s", what, r.warnings, r.chat())
		}
	}
}

func (r *rig) hears(text string) {
	r.t.Helper()
	r.until(text, func() bool { return strings.Contains(r.chat(), text) })
}

func paneText(p *Plugin) string {
	return strings.Join(slice.Map(p.Pane(), func(row Row) string { return row.Label + "=" + row.Value }), ";")
}
