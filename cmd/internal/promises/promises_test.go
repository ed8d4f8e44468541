//go:build promises

package promises

import "testing"

var guards = []struct {
	name string
	run  func(t *testing.T, release *released, today *tree)
}{
	{"API", guardAPI},
	{"Names", guardNames},
	{"WindowWords", guardWindowWords},
	{"Scripts", guardScripts},
	{"Sessions", guardSessions},
	{"Fixtures", guardFixtures},
	{"Recordings", guardRecordings},
	{"SampleWorld", guardSampleWorld},
}

func TestPromises(t *testing.T) {
	for _, release := range Releases {
		t.Run(release.Name, func(t *testing.T) {
			old := buildRelease(t, release)
			today := buildToday(t)
			for _, guard := range guards {
				t.Run(guard.name, func(t *testing.T) {
					t.Parallel()
					guard.run(t, old, today)
				})
			}
		})
	}
}
