package worldtest

import (
	"cmp"
	"path/filepath"
	"testing"
)

// spy is a test of any name, which notes how it was first told to stop.
type spy struct {
	testing.TB
	name, end string
}

func (s *spy) Name() string { return s.name }
func (s *spy) Fatal(...any) { s.end = cmp.Or(s.end, "fails") }
func (s *spy) Skip(...any)  { s.end = cmp.Or(s.end, "skips") }

func TestOnlyAComparisonMaySkip(t *testing.T) {
	present := t.TempDir()
	absent := filepath.Join(present, "absent")
	for _, c := range []struct{ name, dir, want string }{
		{"TestJumps", present, "fails"},
		{"TestJumps", absent, "fails"},
		{"TestJumps/sample", absent, "fails"},
		{"FuzzReceive", absent, "fails"},
		{"TestJumps/conformance/seed_0", absent, "skips"},
		{"TestConformanceJumps", absent, "skips"},
		{"TestConformanceJumps", present, ""},
	} {
		t.Setenv("PORTALSCOPE_CONFORMANCE", c.dir)
		s := &spy{TB: t, name: c.name}
		Conformance(s)
		if s.end != c.want {
			t.Errorf("%s with %s: got %q, want %q", c.name, c.dir, s.end, c.want)
		}
	}
}
