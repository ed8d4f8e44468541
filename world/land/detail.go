package land

import (
	"slices"

	"portalscope/world"
	"portalscope/world/dat"
)

// detailOffset is where the distances of a DegradeInfo count from, in metres.
const detailOffset = 50

// Level is one level of detail.
type Level struct {
	dat.DegradeLevel
	Record *dat.GfxObj // nil draws nothing; the Mesh's own stands in for one that is unreadable

	open bool // its drawing tree has a building's doors or windows
}

// Until is where the level ends for a part of height scale 1, in metres. The game slides that from MinDist
// to MaxDist with its frame rate, and is at MaxDist on any machine of today.
func (l *Level) Until() float32 {
	if l.MaxDist > 0 {
		return detailOffset + l.MaxDist
	}
	return 0 // never chosen, which is how the world builders' markers are hidden
}

// LevelAt is the level that the part shows from a distance, in a model of some scale. It is nil if the part has no levels.
func (p *Part) LevelAt(distance, scale float32) *Level {
	if p.Mesh == nil || len(p.Mesh.Levels) == 0 {
		return nil
	}
	levels, last := p.Mesh.Levels, len(p.Mesh.Levels)-1
	distance = DetailDistance(distance, p.Scale.Z*scale)
	for i := range levels[:last] {
		if distance < levels[i].Until() {
			return &levels[i]
		}
	}
	return &levels[last]
}

// DetailDistance is what a level's Until is held against: a part twice as tall keeps its detail twice as far.
func DetailDistance(distance, heightScale float32) float32 {
	if heightScale == 0 {
		return distance
	}
	return distance / max(heightScale, -heightScale)
}

// Shown is the mesh that the part shows from a distance, or nil.
func (p *Part) Shown(distance, scale float32) *dat.GfxObj {
	if level := p.LevelAt(distance, scale); level != nil {
		return level.Record
	}
	if p.Mesh == nil {
		return nil
	}
	return p.Mesh.Record
}

// Distance is how far the building is from an eye, as its level of detail goes.
func (b *Building) Distance(eye world.Vec3) float32 { return b.Bounds.Center().Sub(eye).Len() }

// OpenFrom reports whether the shell that an eye sees has its openings. A coarse one has none, and no rooms show in it.
func (b *Building) OpenFrom(eye world.Vec3) bool {
	if b.Model == nil || len(b.Model.Parts) == 0 {
		return true
	}
	level := b.Model.Parts[0].LevelAt(b.Distance(eye), 1)
	return level == nil || level.open
}

// nearest is what is drawn from close by, which may be finer than the mesh's own record.
func (m *Mesh) nearest() *dat.GfxObj {
	if len(m.Levels) > 0 && m.Levels[0].Record != nil {
		return m.Levels[0].Record
	}
	return m.Record
}

func (l *Library) levels(base *dat.GfxObj, faults *faultList) []Level {
	if base.Degrade == 0 {
		return nil
	}
	info, err := l.source.DegradeInfo(base.Degrade)
	if !faults.ok(kindDegrade, base.Degrade, err) {
		return nil
	}
	levels := make([]Level, len(info.Levels))
	for i, level := range info.Levels {
		levels[i].DegradeLevel = level
		if level.GfxObj == 0 {
			continue
		}
		levels[i].Record = base
		if record, err := l.gfxObj(level.GfxObj); faults.ok(kindGfxObj, level.GfxObj, err) {
			levels[i].Record = record
			l.checkSurfaces(record, faults)
		}
		levels[i].open = slices.ContainsFunc(levels[i].Record.DrawingBSP, func(n dat.BSPNode) bool { return len(n.Portals) > 0 })
	}
	return levels
}
