package version

import (
	"runtime/debug"
	"testing"
)

func TestDescribe(t *testing.T) {
	stamped := &debug.BuildInfo{Settings: []debug.BuildSetting{
		{Key: "vcs.revision", Value: "0123456789abcdef0123"}, {Key: "vcs.modified", Value: "true"},
	}}
	for _, c := range []struct{ got, want string }{
		{describe("", nil), release},
		{describe("", &debug.BuildInfo{}), release},
		{describe("", stamped), release + "+0123456789ab.modified"},
		{describe("fedcba987654", stamped), release + "+fedcba987654"},
	} {
		if c.got != c.want {
			t.Errorf("got %s, want %s", c.got, c.want)
		}
	}
}
