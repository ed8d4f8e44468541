package hunt

import (
	"portalscope/world"
)

// delayBuilds starves one landblock for long, holds them all for a moment, or has them end in another order.
func (p *player) delayBuilds() {
	switch p.IntN(5) {
	case 0:
		p.do("fault delay all", pick(p, 0, 1, 3, 20, 60))
	case 1, 2:
		p.do("fault jitter", pick(p, 2, 10, 40, 150), p.IntN(1000))
	default:
		to := p.somewhere()
		starved := to.Cell.Landblock()
		if next, ok := starved.Neighbour(p.between(-1, 1), p.between(-1, 1)); ok && p.chance(50) {
			starved = next
		}
		if from, ok := starved.Neighbour(p.between(-9, 9), p.between(-9, 9)); ok && p.homely < 100 && p.chance(50) {
			p.goTo(p.inStreet(from)) // from there the destination may be loaded in part
		}
		p.do("fault delay", starved, pick(p, 30, 120, 300, 700))
		p.goTo(to)
	}
}

// changePace makes one long frame, or changes the length of all.
func (p *player) changePace() {
	switch p.IntN(4) {
	case 0:
		p.do("frametime")
	case 1:
		p.do("frametime", pick(p, 100, 250, 500, 1000))
		p.do("hold", p.keys(), p.between(1, 3))
		p.do("frametime")
	default:
		p.do("frametime", pick(p, 1, 4, 7, 11, 33, 34, 50, 100, 250, 1000, p.between(1, 1000)))
	}
}

func (p *player) resize() {
	p.do("viewport", pick(p, "", "1920 1080", "3440 1440", "640 480", "600 1200", "3840 200", "16 16", "1 1"))
}

// spoilNetwork stays within what a player could still play on.
func (p *player) spoilNetwork() {
	for _, kind := range []string{"loss", "reorder", "duplicate"} {
		if p.chance(60) {
			p.do("fault", kind, pick(p, 2, 10, 20, 30))
		}
	}
	if p.chance(60) {
		p.do("fault latency", pick(p, 0, 20, 100, 300))
	}
}

// upsetServer has the sandbox do what real servers do at times.
func (p *player) upsetServer() {
	switch p.IntN(5) {
	case 0:
		p.do("fault numbering", pick(p, "retail", "retail", "ace"))
	case 1:
		p.do("fault flood", pick(p, 20, 150, 600))
		p.travel()
	case 2:
		p.do("fault flood", pick(p, 20, 150, 600), "now")
	case 3:
		nudge := p.aside(30)
		p.do("fault correct", numbers(nudge.X, nudge.Y, p.metres(0, 50)))
	default:
		p.do("fault withhold")
		p.damaged = true
		p.travel()
	}
}

// damage breaks the world on purpose, and goes there. Only how the client bears that can be a finding.
func (p *player) damage() {
	to := p.somewhere()
	p.damaged = true
	switch p.IntN(6) {
	case 0:
		p.do("fault fail", to.Cell.Landblock())
	case 1, 2:
		p.do("fault", pick(p, "hide", "corrupt"), to.Cell)
	case 3:
		if to.Cell.Indoors() {
			p.do("fault strip", to.Cell, "mesh")
		}
	case 4:
		p.do("fault vanish")
	default:
		to.Cell = pick(p, to.Cell.Landblock().Room(world.MaxRooms-1), to.Cell.Landblock().Cell(0xFF), world.CellID(0xFFFF0001))
	}
	p.teleport(to)
	p.do("arrive")
}
