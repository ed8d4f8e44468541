package land

import (
	"sort"
	"time"

	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/pmath"
)

// leap is the distance between two footprints, in metres, beyond which a figure did not travel but was moved.
const leap = 20

// Trail is where a figure has been in the last seconds, so that its particles can stay where they were born.
type Trail struct {
	Now        time.Duration
	Prints     []Footprint               // oldest first
	Animations map[dat.ID]*dat.Animation // that the prints name

	// Something that is held has only these.
	Holder *Figure
	Grip   dat.Attachment
}

// Footprint is a figure's place and pose at one moment.
type Footprint struct {
	At        time.Duration
	Position  world.Position
	Animation dat.ID  // or 0
	Frame     float32 // of the animation; between two key frames it has a fraction
}

// Past is where a part was a while ago, in the landblock that the figure is in now.
// A part that the model lacks, such as -1, stands for the whole.
func (f *Figure) Past(part int, ago time.Duration) world.Frame {
	t := f.Trail
	switch {
	case t == nil || ago <= 0:
		return f.placed(part, f.Position.Frame, &f.Pose)
	case t.Holder != nil:
		return f.placed(part, t.Holder.Past(int(t.Grip.Part), ago).Compose(t.Grip.Frame), &f.Pose)
	case len(t.Prints) == 0:
		return f.Past(part, 0)
	}
	then := t.Now - ago
	next := sort.Search(len(t.Prints), func(i int) bool { return t.Prints[i].At > then })
	if next == 0 {
		return f.printed(part, &t.Prints[0])
	}
	last := &t.Prints[next-1]
	from, to, until := f.printed(part, last), f.Past(part, 0), t.Now
	if next < len(t.Prints) {
		to, until = f.printed(part, &t.Prints[next]), t.Prints[next].At
	}
	if to.Origin.Sub(from.Origin).LenSq() > leap*leap {
		return from
	}
	share := float32(then-last.At) / float32(until-last.At)
	return world.Frame{Origin: from.Origin.Lerp(to.Origin, share), Rot: from.Rot.Lerp(to.Rot, share)}
}

func (f *Figure) printed(part int, p *Footprint) world.Frame {
	pose, key := f.Pose, pmath.Int(p.Frame)
	if a := f.Trail.Animations[p.Animation]; a != nil && key >= 0 && key < len(a.Frames) {
		pose = Pose{From: a.Frames[key].Parts, To: a.Frames[min(key+1, len(a.Frames)-1)].Parts, Blend: p.Frame - float32(key)}
	}
	return f.placed(part, world.Frame{Origin: p.Position.In(f.Position.Cell.Landblock()), Rot: p.Position.Rot}, &pose)
}

// placed is where a part is when the whole is at a frame, and in a pose.
func (f *Figure) placed(part int, whole world.Frame, pose *Pose) world.Frame {
	if part < 0 || part >= len(f.Model.Rest) {
		return whole
	}
	local := pose.Part(part, f.Model.Rest[part])
	if f.Scale > 0 {
		local.Origin = local.Origin.Scale(f.Scale)
	}
	return whole.Compose(local)
}
