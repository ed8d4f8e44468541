package hunt

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"portalscope/app/frame"
	"portalscope/app/internal/draw"
	"portalscope/app/internal/trial"
	"portalscope/world"
)

// A run makes moves for about so many frames, and is cut off at so many.
const usualFrames, mostFrames = 1200, 6000

// outcome is how a run went.
type outcome struct {
	lines  []string // from the login on
	bugs   []trial.Bug
	sights *sights
	end    *checkpoint // or nil
	frames int
	played time.Duration
	cut    bool // the hunt ended first
	err    error
}

// player draws one run's lines, each from what the lines before it led to.
type player struct {
	*ground
	*trial.Trial
	*rand.Rand
	plan   plan
	ctx    context.Context //nolint:containedctx // a player lasts for one call
	sights *sights
	lines  draw.Lines

	first      int   // the frame that the run went on from
	badNetwork bool  // it may have one
	damaged    bool  // something was broken on purpose
	mistake    error // in the file of a project's action
}

// move is one thing that a player does.
type move struct {
	weight  int
	percent int // of the runs have it. Leaving moves out makes each of the others likelier, and so their rare meetings.
	do      func(*player)
}

var moves = []move{
	{10, 90, (*player).explore}, {6, 70, (*player).linger}, {5, 70, (*player).swing}, {4, 60, (*player).pressKeys},
	{3, 50, (*player).leap}, {1, 50, (*player).rest}, {2, 30, (*player).takePortal},
	{3, 60, (*player).travel}, {3, 40, (*player).interrupt}, {1, 15, (*player).logInAgain}, {1, 10, (*player).goBack},
	{14, 40, (*player).useWord}, {2, 40, (*player).changeSetting},
	{3, 45, (*player).delayBuilds}, {3, 40, (*player).changePace}, {1, 25, (*player).resize},
	{2, 25, (*player).upsetServer}, {2, 12, (*player).damage},
	{meetWeight, 12, (*player).meet},
}

func (g *ground) play(ctx context.Context, plan plan) (o outcome) {
	if ctx.Err() != nil {
		return outcome{cut: true}
	}
	p := &player{ground: g, plan: plan, ctx: ctx, Rand: rand.New(rand.NewPCG(g.seed, uint64(plan.number)))}
	p.badNetwork = p.chance(25)
	if o.err = p.begin(); o.err != nil {
		return outcome{err: o.err, cut: ctx.Err() != nil}
	}
	defer p.Close()
	known, began := len(p.Bugs), p.Host.Played()
	if p.roam(); p.mistake != nil {
		return outcome{err: p.mistake}
	}
	if now := p.now(); !p.Over && len(p.Bugs) == known && !p.damaged && !p.badNetwork && now.Player.Grounded && now.Frame-g.root.frame < deepestFrames {
		if o.end = checkpointOf(p.Trial); p.homely == 100 && now.Player.Body.Position.OffsetTo(g.home).Len() > homeRange {
			o.end = nil
		}
	}
	p.settle()
	o.lines, o.bugs, o.sights, o.cut = p.Lines, p.Bugs[known:], p.sights, ctx.Err() != nil
	o.frames, o.played = p.Frames, p.Host.Played()-began
	p.sights.last = nil
	return o
}

// begin gets to the plan's checkpoint. A saved one has a new link, on which other packets would be lost than on the script's.
func (p *player) begin() (err error) {
	from := p.plan.from
	if from.saved != nil && !p.badNetwork {
		p.Trial, err = trial.Resume(p.ctx, p.rig, from.saved)
	} else if p.Trial, err = trial.Open(p.rig, trial.Chooses(from.lines)); err == nil {
		p.LogIn(p.ctx)
		for _, line := range from.lines {
			p.Do(p.ctx, line)
		}
	}
	if err != nil {
		return err
	}
	p.sights, p.first = newSights(new(frame.Snapshot)), p.now().Frame
	p.Each, p.MostFrames = p.sights.see, p.Frames+mostFrames
	p.lines = draw.Lines{Rand: p.Rand, Host: p.Host, Place: p.somewhere}
	return nil
}

// roam goes to the plan's goal, and makes this run's own choice of the moves.
func (p *player) roam() {
	const mostMoves = 80
	var own []func(*player)
	for _, m := range moves {
		if p.chance(m.percent) {
			for range m.weight {
				own = append(own, m.do)
			}
		}
	}
	if p.inCompany() {
		own = append(own, slices.Repeat([]func(*player){(*player).meet}, meetWeight)...)
	}
	own = append(own, p.ownMoves()...)
	if p.badNetwork {
		p.spoilNetwork()
		own = append(own, (*player).spoilNetwork)
	}
	if p.chance(25) {
		p.delayBuilds()
	}
	if p.plan.goal != stay {
		p.goTo(p.goal())
	}
	until := p.Frames + usualFrames
	for made := 0; made < mostMoves && p.Frames < until && !p.Over && len(own) > 0; made++ {
		pick(p, own...)(p)
	}
}

// settle lets all go quiet, which some invariants wait for, and asks what no invariant can.
func (p *player) settle() {
	const quiet = 480 // frames
	if p.badNetwork && !p.faulty {
		p.do("fault clear")
	}
	if p.Host.Scripted().FrameTime != 0 {
		p.do("frametime")
	}
	if p.now().Teleport.InTransit {
		p.do("arrive")
	}
	if p.badNetwork || p.chance(30) {
		p.do("step", quiet)
	}
	if p.chance(20) {
		p.do("recheck", 600)
	}
	if now := p.now(); p.badNetwork && !p.damaged && !p.faulty && now.Login.Stage == frame.InWorld && !now.Teleport.InTransit {
		p.do("logoff") // it needs an answer, which a link that has stalled never brings
	}
}

func (p *player) now() *frame.Snapshot { return p.Host.Latest() }

// given is the line that a run is at, and those before it.
type given struct {
	before []string
	line   string
}

// do plays the line that has these words.
func (p *player) do(words ...any) (passed bool) {
	line := strings.TrimSpace(fmt.Sprintln(words...))
	p.plan.giving.Store(&given{p.Lines, line})
	if passed = p.Do(p.ctx, line); passed && trial.Bare(line) == line {
		word, _ := trial.Word(line)
		p.sights.things[thing{kind: aWord, name: word}] = true
	}
	return passed
}

func (p *player) chance(percent int) bool { return p.IntN(100) < percent }

// between draws a whole number, either end included.
func (p *player) between(low, high int) int { return low + p.IntN(high-low+1) }

// metres draws a length between so many centimetres.
func (p *player) metres(low, high int) float32 { return float32(p.between(low, high)) / 100 }

// aside draws a level offset of up to so many centimetres each way.
func (p *player) aside(most int) world.Vec3 {
	return world.V(p.metres(-most, most), p.metres(-most, most), 0)
}

func pick[T any](p *player, from ...T) T { return from[p.IntN(len(from))] }
