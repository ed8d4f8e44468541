package sound

import (
	"slices"
	"testing"
	"time"

	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/land"
)

// landscape lays out the player's landblock with one terrain type for each table, and a last that is silent.
func (s *stage) landscape(typeAt func(x, y int) int, tables ...[]dat.AmbientSound) {
	for i, sounds := range tables {
		s.region.Sounds = append(s.region.Sounds, dat.AmbientTable{SoundTable: voices, Sounds: sounds})
		s.region.Scenes = append(s.region.Scenes, dat.SceneType{Sounds: int32(i)})
		s.region.Terrains = append(s.region.Terrains, dat.TerrainType{SceneTypes: []int32{-1, int32(i)}})
	}
	terrain := new(land.Terrain)
	for i := range terrain.Words {
		terrain.Words[i] = dat.MakeTerrain(typeAt(i/dat.LandVertices, i%dat.LandVertices), 1, 0)
	}
	s.next.View.Blocks = land.Resident{}.With(&land.Block{ID: field.Landblock(), Terrain: terrain})
	s.hush()
}

func TestABedIsAsLoudAsItsShareOfTheGround(t *testing.T) {
	s := newStage(t)
	// The player's own corner weighs 1, and one 48 m off (20/48)², which makes shares of 0.85 and 0.15.
	s.landscape(func(x, y int) int { return 2 - map[[2]int]int{{4, 4}: 2, {4, 6}: 1}[[2]int{x, y}] },
		[]dat.AmbientSound{{Sound: 1, Volume: 1, MinRate: 2, MaxRate: 9}},
		[]dat.AmbientSound{{Sound: 2, Volume: 1, MinRate: 3}, {Sound: 3, Volume: 0.2, MinRate: 3}}) // the last is too faint
	when, heard := s.listen(5 * time.Second)
	const first, second = 891, 792 // 1000 at -1 dB, and 5000 at -16 dB
	wantWhen := []time.Duration{tick, tick + 2*time.Second, tick + 3*time.Second, tick + 4*time.Second}
	if !slices.EqualFunc(when, wantWhen, func(a, b time.Duration) bool { return (a - b).Abs() <= tick }) {
		t.Fatalf("heard %v at %v", heard, when)
	}
	for i, want := range []int16{first + second, first, second, first} {
		s.want(when[i].String(), heard[i], want, want)
	}
}

func TestCallsComeFromTheirGround(t *testing.T) {
	s := newStage(t)
	s.landscape(func(x, y int) int { return map[bool]int{false: 1}[x == 5 && y == 4] },
		[]dat.AmbientSound{{Sound: 2, Volume: 1, Chance: 0.5, MinRate: 0.2, MaxRate: 0.4}})
	when, heard := s.listen(30 * time.Second)
	if len(heard) < 35 || len(heard) > 65 {
		t.Errorf("%d calls, want about 50", len(heard))
	}
	for i, h := range heard {
		// From 14 to 34 m to the east, 5000 is heard at -17 to -33 dB.
		if h[1] < 111 || h[1] > 707 || h[0] > h[1]/5+1 || i > 0 && when[i]-when[i-1] < 200*time.Millisecond-tick {
			t.Errorf("at %v: %v", when[i], h)
		}
	}
}

func TestAPauseEndsWithoutAChorus(t *testing.T) {
	s := newStage(t)
	s.landscape(func(int, int) int { return 0 }, slices.Repeat([]dat.AmbientSound{{Sound: 3, Volume: 1, Chance: 1, MinRate: 20, MaxRate: 30}}, 20))
	if s.listen(time.Second / 5); len(s.mixer.voices) > 1 {
		t.Errorf("%d calls began at once", len(s.mixer.voices))
	}
}

func TestAmbienceReachesOnlyRoomsThatSeeOutside(t *testing.T) {
	s := newStage(t)
	s.landscape(func(int, int) int { return 0 }, []dat.AmbientSound{{Sound: 3, Volume: 1, MinRate: 10}})
	s.mixer.setVolumes(Volumes{Master: 100, Ambience: 50})
	s.want("outdoors", s.step(), 500, 500)
	s.next.Player.Indoors, s.next.View.Player.Cell = true, world.CellID(0x80800100)
	s.want("in a house", s.step(), 500, 500)
	s.next.Player.SeenOutside = false
	if when, _ := s.listen(12 * time.Second); len(when) > 1 {
		t.Errorf("in a cellar, heard at %v", when)
	}
	s.next.Player.SeenOutside = true
	s.want("up again", s.step(), 500, 500)
}
