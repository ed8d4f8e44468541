package verify

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"portalscope/app/frame"
	"portalscope/app/internal/recfile"
	"portalscope/app/internal/schema"
	"portalscope/world"
	"portalscope/world/dat"
)

// survey is what has to be known of a whole recording before its first frame is played.
type survey struct {
	header   recfile.Header
	used     []dat.Use
	frames   []recorded
	pace     *pace
	sent     []string    // all but reports of movement, as schema.SentLine has them
	broke    frame.Check // the invariant that broke nearest to the marked frame
	newLink  bool        // at its start
	cut      bool
	unechoed bool // the server never confirmed some position
	notes    []string
}

// recorded is what a frame's values say of the recorded client.
type recorded struct {
	number int
	busy   activity
	at     world.Position
	sent   int // how many of survey.sent had gone by its end
}

// activity is a set of things that a user or a script waits for.
type activity uint8

const (
	inTransit activity = 1 << iota
	pursuing
	ordering
	atTheDoor // logging in or off
)

func activityOf(transit bool, goal string, ordered bool, stage frame.LoginStage) (a activity) {
	settled := stage == frame.InWorld || stage == frame.Choosing || stage == frame.Offline
	for bit, on := range []bool{transit, goal == "pursuing", ordered, !settled} {
		if on {
			a |= 1 << bit
		}
	}
	return a
}

func activityIn(s *frame.Snapshot) activity {
	return activityOf(s.Teleport.InTransit, s.Player.Goal, s.Action.Busy, s.Login.Stage)
}

// eachFrame reads a file's causes and values, until see says to stop. A cut is an end like any other.
func eachFrame(ctx context.Context, path string, see func(*recfile.Reader, *recfile.Frame) (more bool)) (*recfile.Reader, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	reader, err := recfile.NewReader(file)
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	reader.Layers = recfile.Values
	for ctx.Err() == nil {
		f, err := reader.Next()
		if errors.Is(err, io.EOF) || err == nil && !see(reader, &f) {
			break
		}
		if err != nil {
			return reader, err
		}
	}
	return reader, ctx.Err()
}

func surveyFile(ctx context.Context, path string) (*survey, error) {
	s := &survey{pace: newPace(), newLink: true}
	var broken []frame.Violation
	var values namedValues
	reader, err := eachFrame(ctx, path, func(r *recfile.Reader, f *recfile.Frame) bool {
		if len(s.frames) == 0 && f.Start != nil {
			s.newLink = f.Start.NewLink
		}
		if f.Values != nil {
			values.columns, values.row = r.Columns, f.Values
			for _, name := range values.of(schema.Broken).Lines() {
				broken = append(broken, frame.Violation{Check: frame.Check(name), Frame: f.Number})
			}
		}
		s.add(f, &values)
		return true
	})
	if errors.Is(err, recfile.ErrCut) && reader != nil {
		s.cut, s.notes, err = true, append(s.notes, fmt.Sprintf("It ends early: %v.", err)), nil
	}
	if err != nil {
		return nil, err
	}
	if len(s.frames) == 0 {
		return nil, errors.New("it has no frames")
	}
	s.header, s.used = reader.Header, reader.Used
	if v, ok := frame.Nearest(broken, s.header.Marked); ok {
		s.broke = v.Check
	}
	return s, nil
}

func (s *survey) add(f *recfile.Frame, v *namedValues) {
	for _, line := range v.of(schema.Sent).Lines() {
		if f.Values != nil && !isMovement(line) {
			s.sent = append(s.sent, line)
		}
	}
	s.unechoed = s.unechoed || v.of("server.unechoed").Number > 0
	s.pace.add(len(s.frames), f)
	stage := frame.LoginStage(v.of("login.stage").Text)
	origin := world.V(v.of("player.pos[0]").Float(), v.of("player.pos[1]").Float(), v.of("player.pos[2]").Float())
	s.frames = append(s.frames, recorded{
		number: f.Number, sent: len(s.sent),
		busy: activityOf(v.of("teleport.in_transit").Number != 0, v.of("player.goal").Text, v.of("action.busy").Number != 0, stage),
		at:   world.Position{Cell: world.CellID(v.of("player.cell").Number), Frame: world.At(origin)},
	})
}

func kindOf(sentLine string) string {
	kind, _, _ := strings.Cut(sentLine, " ")
	return kind
}

func isMovement(sentLine string) bool {
	kind := kindOf(sentLine)
	return kind == "AutonomousPosition" || kind == "MoveToState" || kind == "Jump"
}

// condition is the file's own, or else the invariant that broke in it.
func (s *survey) condition() frame.Condition {
	if stored := s.header.Condition; stored != (frame.Condition{}) {
		return stored
	}
	return frame.Condition{When: string(s.broke)}
}

// namedValues reads a row by the names of its columns. One that the file lacks is zero.
type namedValues struct {
	columns []schema.Column
	row     schema.Row
	places  map[string]int
}

func (v *namedValues) of(name string) schema.Value {
	if v.row == nil {
		return schema.Value{}
	}
	if v.places == nil {
		v.places = map[string]int{}
		for i, column := range v.columns {
			v.places[column.Name] = i
		}
	}
	if i, ok := v.places[name]; ok {
		return v.row[i]
	}
	return schema.Value{}
}
