package retell

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"portalscope/app/frame"
	"portalscope/physics"
	"portalscope/world"
	"portalscope/world/kit/slice"
	"portalscope/world/land"
)

// Metres.
const (
	stray = 0.2 // how far a straight walk may be from the recorded path
	near  = 0.5 // how far from a place counts as being there
)

// route gathers where the player has stood since the script last knew, and writes few straight walks.
type route struct {
	at      world.Position // where the script's player is
	points  []world.Position
	heading float32 // the recorded player's
	walked  bool    // since it last stood for a while
	leapt   bool    // the script's player is in the air

	body   physics.Body
	blocks land.Resident
}

func (r *route) restart(now *frame.Snapshot) {
	r.at, r.points, r.heading = positionOf(now), nil, now.Player.Heading
	r.body, r.blocks, r.walked = now.Player.Body, now.View.Resident, true
}

func (r *route) empty() bool { return len(r.points) == 0 }

func (r *route) add(now *frame.Snapshot) {
	here, last := positionOf(now), r.at
	if !r.empty() {
		last = r.points[len(r.points)-1]
	}
	r.heading = now.Player.Heading
	if now.Player.Grounded && last.OffsetTo(here).Len() > stray/10 {
		r.points, r.walked = append(r.points, here), true
		// A long walk outruns the landblocks that were resident when it began.
		if block := now.View.Resident.Block(here.Cell.Landblock()); block != nil && block != r.blocks.Block(block.ID) {
			r.blocks = r.blocks.With(block)
		}
	}
}

// finish returns the lines that take the script's player to the last point, and turn it if asked.
func (r *route) finish(turn bool) (lines []string) {
	if !r.empty() {
		const lookAhead = 2000 // points
		for scene := physics.NewScene(r.blocks); !r.empty(); {
			leg, covered := r.leg(scene, r.points[:min(len(r.points), lookAhead)])
			lines, r.points = append(lines, leg...), r.points[covered:]
		}
	}
	const slack = 2 // degrees
	if turn && math.Abs(math.Remainder(float64(r.heading-r.at.Rot.Heading()), 360)) > slack {
		lines = append(lines, "face "+strconv.Itoa(int(math.Round(float64(r.heading)))%360))
		r.at.Rot = world.Facing(r.heading)
	}
	if r.leapt && len(lines) > 0 {
		lines, r.leapt = append([]string{"wait player.grounded"}, lines...), false
	}
	return lines
}

// leg walks straight to the last point if that keeps to the path and gets there. Otherwise
// it goes no further than the point that is furthest off the line.
func (r *route) leg(scene *physics.Scene, points []world.Position) (lines []string, covered int) {
	last := len(points) - 1
	end, split, furthest := points[last], last/2, float32(stray)
	straight := r.at.OffsetTo(end).Flat()
	for i, p := range points[:last] {
		offset := r.at.OffsetTo(p).Flat()
		along := min(max(offset.Dot(straight.Unit()), 0), straight.Len())
		if off := offset.Sub(straight.Unit().Scale(along)).Len(); off > furthest {
			split, furthest = i, off
		}
	}
	switch {
	case furthest == stray && r.canWalk(scene, end):
		to := end.In(r.at.Cell.Landblock())
		if end.Rot = r.at.Rot; straight.Len() > reach {
			end.Rot = world.Facing(straight.Heading())
		}
		r.at = end
		return []string{"walkto " + number(to.X) + " " + number(to.Y)}, len(points)
	case last == 0:
		r.at = end
		return []string{"# No straight walk leads here.", teleportTo(end), "arrive"}, 1
	}
	return r.leg(scene, points[:split+1])
}

// reach is how near its point a walkto ends, in metres.
const reach = 0.05

// canWalk tries a walkto with the player's body, among everything but the server's objects.
func (r *route) canWalk(scene *physics.Scene, to world.Position) bool {
	const tick, pace, patience, longest = 1.0 / 30, 4.0 / 30, 150, 2000
	body := r.body
	distance := r.at.OffsetTo(to).Len()
	if _, err := scene.Arrive(&body, r.at); err != nil || distance > longest {
		return false
	}
	for range int(2*distance/pace) + patience {
		var stride world.Vec3
		if left := body.Position.OffsetTo(to); body.Grounded() {
			if stride = left.Flat(); stride.Len() <= reach {
				break
			}
			stride, body.Velocity = stride.Unit().Scale(min(stride.Len(), pace)), world.Vec3{}
		}
		if _, err := scene.Tick(&body, stride, tick); err != nil {
			return false
		}
	}
	left := body.Position.OffsetTo(to)
	return left.Flat().Len() <= stray && left.Len() < near && (body.Position.Cell.Landblock() == to.Cell.Landblock() || to.Cell.Outdoors())
}

func teleportTo(p world.Position) string {
	digits := func(values ...float32) string {
		words := slice.Map(values, func(v float32) string { return rounded(v, 1000) })
		return strings.Join(words, " ")
	}
	return fmt.Sprintf("teleport %v [%s] %s", p.Cell, digits(p.Origin.X, p.Origin.Y, p.Origin.Z), digits(p.Rot.W, p.Rot.X, p.Rot.Y, p.Rot.Z))
}

func number(v float32) string { return rounded(v, 100) }

func rounded(v float32, parts float64) string {
	return strconv.FormatFloat(math.Round(float64(v)*parts)/parts+0, 'f', -1, 64) // adding 0 turns -0 into 0
}
