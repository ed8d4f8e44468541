package client

import (
	"cmp"
	"slices"
	"time"

	"portalscope/app/frame"
	"portalscope/app/internal/feature"
	"portalscope/app/teleport"
	"portalscope/render/vis"
	"portalscope/stream"
	"portalscope/world"
	"portalscope/world/entity"
	"portalscope/world/kit/plain"
	"portalscope/world/land"
	"portalscope/world/zone"
)

const (
	// A snapshot holds the obstacles within this many metres, and fewer in a crowd.
	obstacleRange = 32
	mostObstacles = 128
	// With more objects than manyObjects, their list is made only every listEvery.
	manyObjects = 500
	listEvery   = time.Second / 4
)

func (c *Client) snapshot(in *frame.Input, window bool) *frame.Snapshot {
	s := &frame.Snapshot{
		Frame: c.Now.Frame, Time: c.Time, Elapsed: in.Elapsed, Took: in.Took, Wall: in.Wall,
		Settings: c.Config.Settings, Refusals: c.refusals,
		Teleport: c.describeTeleport(),
		Stream:   c.describeStream(),
		Server:   c.describeServer(in.Refusals),
		Entities: frame.Entities{
			Count: c.objects.Len(), Backlog: len(c.Inbox.Backlog), Unknown: c.objects.Counts().Unknown,
			Counts: c.objects.Counts(), Clock: c.objects.Now(),
		},
	}
	s.Server.Dispute, s.Server.Astray = in.Dispute, in.Astray
	c.features.Describe(s)
	if c.Camera.Placed {
		c.describePlayer(s)
		c.describeView(s, in.Hands, in.SolidGhosts)
	}
	if window {
		c.describeForPanels(s)
	}
	if s.Teleport.Cover == frame.WorldFadeOut && c.last.View.Flood != nil {
		s.View = c.last.View // what is fading out may already have been dropped
	}
	s.View.Cover, s.View.ServerTime, s.View.Resident = c.Arrival.Cover.Look(), c.Session.ServerTime, c.store.Blocks
	return s
}

func (c *Client) describePlayer(s *frame.Snapshot) {
	player, body := c.objects.Player(), c.objects.Body()
	at, grounded := c.objects.Where()
	room := c.store.Blocks.Room(at.Cell)
	s.Player = frame.Player{
		ID: player.ID, Cell: at.Cell, Pos: at.Origin, Heading: at.Rot.Heading(), Velocity: body.Velocity, Grounded: grounded,
		Indoors: at.Cell.Indoors(), SeenOutside: at.Cell.Outdoors() || room != nil && room.SeenOutside,
		Still: player.Frozen || player.Settling, Goal: player.Goal.Outcome.String(), Power: player.Power(),
		Busy: player.Goal.Outcome == entity.Pursuing, Body: body,
	}
}

func (c *Client) describeView(s *frame.Snapshot, hands frame.Hands, released bool) {
	cam := &c.Camera
	s.Viewer = frame.Viewer{
		Cell: cam.Eye.Cell, Pos: cam.Eye.Origin, Indoors: cam.Eye.Cell.Indoors(), Changes: len(cam.Changes),
		Blocked: cam.Eye.Origin.Sub(cam.Wanted).Len() > 10*arrived, Pivot: cam.Pivot, Wanted: cam.Wanted,
		Steered: hands.Look != frame.Look{}, Frozen: cam.Frozen, Tilt: cam.Pitch - defaultPitch, Reach: cam.Distance / defaultDistance,
	}
	options := vis.Options{SeeThrough: released}
	if s.Settings.FloodRoot == frame.RootPlayer {
		options.Root = s.Player.Cell
	}
	camera := vis.Camera{Position: cam.Eye, Width: hands.Viewport.Width, Height: hands.Viewport.Height}
	camera.FOV = widened(camera, s.Settings.FieldOfView)
	c.begin(zone.Flood)
	flood := c.flooded.from(camera, c.store.Blocks, options)
	c.begin(zone.Snapshot)
	s.Flood = frame.Flood{
		Root: flood.Root, Cells: flood.Stats.Cells, Drawn: flood.Stats.Drawn, Tested: flood.Stats.Tested,
		Rejected: flood.Stats.Rejected, Depth: flood.Stats.Depth, Outside: len(flood.Outside) > 0, Missed: flood.Void(),
	}
	// A fade-out shows an earlier frame's view, and the tunnel shows none.
	s.Flood.Void = s.Flood.Missed && (s.Teleport.Cover == frame.CoverOff || s.Teleport.Cover == frame.WorldFadeIn)
	s.View = frame.View{Camera: camera, Flood: flood, Blocks: c.store.Blocks, Player: c.objects.Me().Drawn()}
}

// Spare is the long lists of a snapshot that nobody will look at again. Either may be nil.
type Spare struct {
	Figures []land.Figure
	Objects []frame.Object
}

// Reuse has later snapshots write over those lists, so that a crowd makes no garbage.
func (c *Client) Reuse(spare Spare) {
	c.spare.Figures = spare.Figures
	if spare.Objects != nil {
		c.spare.Objects = spare.Objects
	}
}

// Described is the last frame's snapshot with what only a window is otherwise given.
func (c *Client) Described() *frame.Snapshot {
	s := *c.last
	c.describeForPanels(&s)
	return &s
}

// Viewed is Described as it would be with other settings for the camera and the flood.
// It changes no state.
func (c *Client) Viewed(settings frame.Settings, viewport frame.Size) *frame.Snapshot {
	recorded, camera := c.Config.Settings, plain.Copy(c.Camera)
	defer func() { c.Config.Settings, c.Camera = recorded, camera }()
	c.Config.Settings = settings
	s := *c.last
	s.Settings = settings
	if c.Camera.Placed && s.Teleport.Cover != frame.WorldFadeOut {
		if settings.Camera != recorded.Camera || settings.CameraCollision != recorded.CameraCollision {
			c.Camera.Placed, c.Camera.Changes = false, nil // so that the eye does not trail in from where it was
			c.moveCamera(&frame.Input{})
		}
		c.describeView(&s, frame.Hands{Viewport: viewport}, c.flooded.options.SeeThrough)
		s.View.Cover, s.View.ServerTime, s.View.Resident = c.last.View.Cover, c.last.View.ServerTime, c.last.View.Resident
	}
	c.describeForPanels(&s)
	return &s
}

// describeForPanels adds what only a window can show. It changes no state.
func (c *Client) describeForPanels(s *frame.Snapshot) {
	if c.Camera.Placed {
		s.Player.Cells, s.Player.Sweep = slices.Clone(c.scene.BodyCells(&s.Player.Body)), c.objects.Trace().Clone()
		s.Player.Obstacles = c.objects.Obstacles(obstacleRange, mostObstacles)
		s.View.Figures = c.objects.FiguresIn(c.spare.Figures, frame.FigureRange)
		c.spare.Figures = nil
		s.View.Unseen = c.objects.Unseen(frame.FigureRange)
	}
	if fade := c.Camera.bodyFade(); fade > 0 {
		for i := range s.View.Figures {
			if figure := &s.View.Figures[i]; figure.ID == s.Player.ID {
				figure.Translucency = max(figure.Translucency, fade)
			}
		}
	}
	if c.objects.Len() > manyObjects && c.last.Entities.Objects != nil && c.Time/listEvery == c.last.Time/listEvery {
		s.Entities.Objects, s.Entities.Absent = c.last.Entities.Objects, c.last.Entities.Absent
		return
	}
	s.Entities.Objects, s.Entities.Absent = c.spare.Objects[:0], slices.Clone(c.objects.Absent())
	if c.spare.Objects = nil; cap(s.Entities.Objects) < c.objects.Len() || s.Entities.Objects == nil {
		s.Entities.Objects = make([]frame.Object, 0, c.objects.Len())
	}
	for o, status := range c.objects.Statuses() {
		s.Entities.Objects = append(s.Entities.Objects, frame.Object{
			ID: o.ID, Name: o.Name, Status: status, Position: o.Position(),
			Setup: o.Setup, MotionTable: o.MotionTable, State: o.State, Seq: o.Seq, Updated: o.Updated, InDoubt: o.Reprieved > o.Updated, Flags: o.Flags, Usable: o.Usable,
			Holder: cmp.Or(o.Parent.GUID, o.Container), Class: o.Class, SoundTable: o.SoundTable,
			Type: o.Type, RadarColor: o.Weenie.RadarColor, RadarBehavior: o.Weenie.RadarBehavior,
			Velocity: o.Body.Velocity, Activity: o.Activity(), Weenie: o.Weenie,
		})
	}
}

func (c *Client) describeTeleport() frame.Teleport {
	a, readiness := &c.Arrival, c.Readiness
	t := frame.Teleport{
		Phase: a.Phase, Cover: a.Cover.State, Ended: a.Outcome, InTransit: a.InTransit, Count: a.Current.Number,
		Destination: a.Current.Destination.Cell, Problem: a.Current.Problem,
		Readiness: readiness, Remaining: a.Remaining(), Current: a.Current, Earlier: a.Earlier,
	}
	if !a.InTransit || a.Phase == frame.Placing {
		t.Outcome = a.Outcome
	}
	if term, waiting := readiness.Awaited(); waiting && a.Remaining() > 0 {
		t.Awaiting = term.Name
	}
	if marks := &a.Current.Marks; marks[frame.StageApplied].Reached() {
		t.OutboxFrames = marks[frame.StageApplied].Frame - marks[frame.StageBuilt].Frame
	}
	switch {
	case t.Count == 0:
	case a.InTransit || c.last.Teleport.Current != a.Current:
		t.Sentence = teleport.Explain(a.Current, readiness, c.Now)
	default:
		t.Sentence = c.last.Teleport.Sentence
	}
	return t
}

// countedSlots spares most frames the counting. The slots are replaced whenever one changes.
type countedSlots struct {
	slots feature.Identity[stream.Slot]
	stream.Counts
}

func (c *Client) describeStream() frame.Stream {
	l := &c.Loading
	if slots := feature.Identify(l.Window.Slots); slots != c.counted.slots {
		c.counted = countedSlots{slots, l.Window.Count()}
	}
	counts := c.counted.Counts
	return frame.Stream{
		Queued: counts.Queued, Building: counts.Building, Outbox: counts.Outbox, Resident: counts.Resident, Whole: counts.Whole,
		Collapsed: l.Window.Want.Shape == stream.Collapsed, Faults: len(l.Faults),
		Window: l.Window, Lane: l.Lane, Applied: l.Applied, Records: l.Faults,
	}
}

func (c *Client) describeServer(refusals int) frame.Server {
	player := c.objects.Player()
	return frame.Server{
		Refusals: refusals, Unechoed: player.Reports.Missed, Corrections: c.Session.Corrections,
		Unknown: c.Inbox.Unknown, Malformed: c.Inbox.Malformed,
		Link: c.Session.Link, Stats: c.Session.Stats, Position: player.Server, Reports: player.Reports, Messages: c.Inbox.Messages,
		Readings: c.Session.Readings, Correction: c.Session.Correction, Unhandled: c.Inbox.Unhandled,
	}
}

// Objects lists where the server's objects are, for a frame's recorded values.
func (c *Client) Objects(yield func(world.ObjectID, world.Position) bool) {
	for o := range c.objects.All() {
		if !yield(o.ID, o.Position()) {
			return
		}
	}
}
