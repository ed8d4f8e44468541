package sound

import (
	"encoding/binary"
	"slices"
	"testing"
	"time"

	"portalscope/app/frame"
	"portalscope/app/play"
	"portalscope/render/vis"
	"portalscope/world"
	"portalscope/world/dat"
)

const (
	tick  = 20 * time.Millisecond
	field = world.CellID(0x80800025)

	// A blip is over within a tick, so each frame's first samples are the sum of what began in it.
	blip, loudBlip, drone dat.ID = 0x0A000001, 0x0A000002, 0x0A000003
	tunnelSpin            dat.ID = 0x03000001
	voices, notices       dat.ID = 0x20000001, 0x20000002
)

// steady is a wave that holds one value.
func steady(value int16, seconds float64) *dat.Wave {
	sample := binary.LittleEndian.AppendUint16(nil, uint16(value))
	return &dat.Wave{Encoding: dat.WavePCM, Channels: 1, SampleRate: Rate, Bits: 16, Data: slices.Repeat(sample, int(seconds*Rate))}
}

// shelf stands in for the DAT files.
type shelf struct {
	waves      map[dat.ID]*dat.Wave
	tables     map[dat.ID]*dat.SoundTable
	scripts    map[dat.ID]*dat.PhysicsScript
	setups     map[dat.ID]*dat.Setup
	animations map[dat.ID]*dat.Animation
	motions    map[dat.ID]*dat.MotionTable
	reads      int
}

func newShelf() *shelf {
	one := func(key uint32, wave dat.ID, volume float32) dat.Sound {
		return dat.Sound{Key: key, Choices: []dat.SoundChoice{{Wave: wave, Probability: 1, Volume: volume}}}
	}
	return &shelf{
		waves: map[dat.ID]*dat.Wave{blip: steady(1000, 0.01), loudBlip: steady(5000, 0.01), drone: steady(1000, 10)},
		tables: map[dat.ID]*dat.SoundTable{
			voices:  {Sounds: []dat.Sound{one(1, blip, 0.1), one(2, loudBlip, 1), one(3, drone, 1)}},
			notices: {Sounds: []dat.Sound{one(enterPortal, blip, 1), one(leavePortal, loudBlip, 1)}},
		},
		scripts: map[dat.ID]*dat.PhysicsScript{},
	}
}

func find[T any](s *shelf, among map[dat.ID]*T, id dat.ID) (*T, error) {
	if s.reads++; among[id] == nil {
		return nil, dat.ErrNotFound
	}
	return among[id], nil
}

func (s *shelf) Wave(id dat.ID) (*dat.Wave, error)             { return find(s, s.waves, id) }
func (s *shelf) SoundTable(id dat.ID) (*dat.SoundTable, error) { return find(s, s.tables, id) }
func (s *shelf) PhysicsScript(id dat.ID) (*dat.PhysicsScript, error) {
	return find(s, s.scripts, id)
}
func (s *shelf) Setup(id dat.ID) (*dat.Setup, error)             { return find(s, s.setups, id) }
func (s *shelf) Animation(id dat.ID) (*dat.Animation, error)     { return find(s, s.animations, id) }
func (s *shelf) MotionTable(id dat.ID) (*dat.MotionTable, error) { return find(s, s.motions, id) }

func (s *shelf) Mapped(keys ...uint32) (dat.ID, error) {
	if keys[1] == interfaceSounds {
		return notices, nil
	}
	if s.animations[tunnelSpin] == nil {
		return 0, dat.ErrNotFound
	}
	return tunnelSpin, nil
}

// stage shows a director made-up frames, and listens.
type stage struct {
	*shelf
	*director
	t        *testing.T
	next     frame.Snapshot
	problems []string
}

func spot(east, north float32) world.Position {
	return world.Position{Cell: field, Frame: world.At(world.V(96+east, 96+north, 0))}
}

func standing() (s frame.Snapshot) {
	s.Elapsed, s.Player.SeenOutside = tick, true
	s.View = frame.View{Flood: &vis.Result{}, Camera: vis.Camera{Position: spot(0, 0)}, Player: spot(0, 0)}
	return s
}

func newStage(t *testing.T) *stage {
	s := &stage{shelf: newShelf(), t: t, next: standing()}
	s.director = newDirector(s.shelf, &dat.Region{}, fullMixer(), func(p string) { s.problems = append(s.problems, p) }, 1)
	s.step()
	return s
}

// step plays a frame, and returns the samples at the middle of a blip that began in it.
func (s *stage) step(cues ...play.Cue) [2]int16 {
	s.next.Frame++
	s.next.Time += s.next.Elapsed
	s.next.Entities.Clock = s.next.Time
	shown := s.next
	shown.Sounds = cues
	s.hear(&shown)
	return [2]int16(take(s.mixer, int(Rate*tick/time.Second))[Rate/100:])
}

// listen plays on, and returns the moments from now at which something was heard, and how loud.
func (s *stage) listen(d time.Duration) (when []time.Duration, heard [][2]int16) {
	for at := tick; at <= d; at += tick {
		if got := s.step(); got != [2]int16{} {
			when, heard = append(when, at), append(heard, got)
		}
	}
	return when, heard
}

func (s *stage) want(what string, got [2]int16, left, right int16) {
	s.t.Helper()
	if max(got[0]-left, left-got[0], got[1]-right, right-got[1]) > 1 {
		s.t.Errorf("%s: heard %v, want [%d %d]", what, got, left, right)
	}
}

func waveAt(wave dat.ID, at world.Position) play.Cue {
	return play.Cue{Object: 1, Position: at, Wave: wave, Volume: 1, Probability: 1}
}
