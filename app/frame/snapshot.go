package frame

import (
	"cmp"
	"slices"
	"time"

	"portalscope/app/play"
	"portalscope/net/link"
	"portalscope/net/msg"
	"portalscope/physics"
	"portalscope/render/vis"
	"portalscope/stream"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/entity"
	"portalscope/world/land"
)

// Snapshot is all that can be known of one frame. Nothing in it is ever changed.
//
// Fields with a JSON name are those of traces, expressions and recordings, and their tags
// are their one declaration: doc, unit, the values that they take, and whether a field is
// prose, which is never compared. None of them holds a wall-clock time, so a script gives
// the same trace on any machine.
type Snapshot struct {
	Frame      int      `json:"frame" is:"clock" doc:"The frame's number, from 1"`
	Login      Login    `json:"login"`
	Player     Player   `json:"player"`
	Viewer     Viewer   `json:"viewer"`
	Teleport   Teleport `json:"teleport"`
	Stream     Stream   `json:"stream"`
	Flood      Flood    `json:"flood"`
	Entities   Entities `json:"entities"`
	Server     Server   `json:"server"`
	Chat       Chat     `json:"chat"`
	Violations int      `json:"violations" doc:"Invariants broken so far, of those that count"`

	Vitals     play.Vitals     `json:"vitals"`
	Character  play.Character  `json:"character"`
	Inventory  play.Inventory  `json:"inventory"`
	Container  play.Container  `json:"container"`
	Vendor     play.Vendor     `json:"vendor"`
	Target     play.Target     `json:"target"`
	Examined   play.Examined   `json:"examined"`
	Dialog     play.Dialog     `json:"dialog"`
	Combat     play.Combat     `json:"combat"`
	Magic      play.Magic      `json:"magic"`
	Action     play.Action     `json:"action"`
	Trade      play.Trade      `json:"trade"`
	Fellowship play.Fellowship `json:"fellowship"`
	Allegiance play.Allegiance `json:"allegiance"`
	Friends    play.Friends    `json:"friends"`
	Squelches  play.Squelches  `json:"squelches"`
	House      play.House      `json:"house"`
	Guests     play.Guests     `json:"guests"`
	Titles     play.Titles     `json:"titles"`
	Contracts  play.Contracts  `json:"contracts"`
	Barber     play.Barber     `json:"barber"`
	Storm      play.Storm      `json:"storm"`
	Chess      play.Chess      `json:"chess"`
	Options    play.Options    `json:"-"`
	Sounds     []play.Cue      `json:"-"` // that begin in this frame

	Shopping   play.Shopping   `json:"shopping"`
	Salvage    play.Salvaging  `json:"salvage"`
	Cursor     play.Cursor     `json:"cursor"`
	Components play.Components `json:"components"`

	Time     time.Duration `json:"-"` // the sum of all frames' Elapsed
	Elapsed  time.Duration `json:"-"`
	Took     time.Duration `json:"-"` // as the Input has it
	Wall     time.Duration `json:"-"`
	Settings Settings      `json:"-"`
	View     View          `json:"-"`
	Broken   []Violation   `json:"-"` // the newest of the Violations and of those only watched, oldest first
	Log      []Entry       `json:"-"` // the newest, oldest first
	Refusals []Refusal     `json:"-"` // this frame's commands that could not be done
}

// Game gathers the fields that come from package play.
func (s *Snapshot) Game() play.View {
	return play.View{
		Shopping: s.Shopping, Salvage: s.Salvage, Cursor: s.Cursor, Components: s.Components,
		Vitals: s.Vitals, Character: s.Character, Inventory: s.Inventory, Container: s.Container, Vendor: s.Vendor, Target: s.Target,
		Examined: s.Examined, Dialog: s.Dialog, Combat: s.Combat, Magic: s.Magic, Action: s.Action, Options: s.Options,
		House: s.House, Guests: s.Guests, Titles: s.Titles, Contracts: s.Contracts, Barber: s.Barber, Storm: s.Storm, Chess: s.Chess,
		Trade: s.Trade, Fellowship: s.Fellowship, Allegiance: s.Allegiance, Friends: s.Friends, Squelches: s.Squelches,
	}
}

// Now is the frame's moment.
func (s *Snapshot) Now() Moment { return Moment{Frame: s.Frame, At: s.Wall} }

// LoginStage is how far the player is from being in the world.
type LoginStage string

// The stages.
const (
	Connecting LoginStage = "Connecting"
	Choosing   LoginStage = "Choosing" // at the character list
	Creating   LoginStage = "Creating"
	Deleting   LoginStage = "Deleting"
	Restoring  LoginStage = "Restoring"
	Entering   LoginStage = "Entering"
	InWorld    LoginStage = "InWorld"
	Leaving    LoginStage = "Leaving"
	Offline    LoginStage = "Offline"
)

// Login is the session with the server.
type Login struct {
	Stage     LoginStage `json:"stage" doc:"How far the player is from being in the world" values:"Connecting,Choosing,Creating,Deleting,Restoring,Entering,InWorld,Leaving,Offline"`
	Status    string     `json:"status" is:"prose" doc:"The stage in a sentence"`
	Problem   string     `json:"problem" is:"prose" doc:"Why the last request was refused, or the connection ended"`
	World     string     `json:"world" doc:"The server's name"`
	Character string     `json:"character" doc:"Who is being played"`
	Patching  int        `json:"patching" doc:"The records of the server's patch, while that is being fetched"`
	Patched   int        `json:"patched" doc:"How many of them have come"`

	Characters []msg.Character `json:"-"`
}

// Player is the player's body.
type Player struct {
	ID          world.ObjectID `json:"id" doc:"The player's object"`
	Cell        world.CellID   `json:"cell" doc:"The cell that holds the body"`
	Pos         world.Vec3     `json:"pos" unit:"m" doc:"Its feet, within the landblock"`
	Heading     float32        `json:"heading" unit:"degrees" doc:"Clockwise from north"`
	Velocity    world.Vec3     `json:"velocity" unit:"m/s" doc:"Of a leap or a fall"`
	Grounded    bool           `json:"grounded" doc:"It stands on walkable ground"`
	Indoors     bool           `json:"indoors" doc:"Its cell is a room"`
	SeenOutside bool           `json:"seen_outside" doc:"The landscape stays loaded and the sun on; true outdoors"`
	Still       bool           `json:"still" doc:"Held in place: in transit, stranded, or waiting for its ground"`
	Goal        string         `json:"goal" doc:"How the last walkto, face or jump stands" values:",pursuing,reached,blocked,interrupted"`
	Power       float32        `json:"power" doc:"Of the jump being charged, from 0 to 1"`

	Busy  bool           `json:"-"` // a goal is being pursued
	Body  physics.Body   `json:"-"`
	Cells []world.CellID `json:"-"` // that the body touches
	Sweep physics.Trace  `json:"-"` // the last that tried to move
	// Obstacles are the server objects that are nearest to the body, as physics has them.
	Obstacles []physics.Object `json:"-"`
}

// Viewer is the collided camera.
type Viewer struct {
	Cell    world.CellID `json:"cell" doc:"The cell that holds the eye"`
	Pos     world.Vec3   `json:"pos" unit:"m" doc:"The eye, within its landblock"`
	Indoors bool         `json:"indoors" doc:"Its cell is a room"`
	Blocked bool         `json:"blocked" doc:"Something stopped the eye short"`
	Changes int          `json:"changes" doc:"Of cell, in the last 60 frames"`
	Frozen  bool         `json:"frozen" doc:"It stays where it is while the game goes on"`

	Steered bool       `json:"-"` // the user moved the camera in this frame
	Tilt    float32    `json:"-"` // degrees that the user has raised the eye from the default view
	Reach   float32    `json:"-"` // its wanted distance, as a multiple of the default
	Pivot   world.Vec3 `json:"-"` // where its sweep began, in the viewer's landblock
	Wanted  world.Vec3 `json:"-"` // and where it was bound
}

// Teleport is the transit in progress, or the last one.
type Teleport struct {
	Phase        Phase        `json:"phase" doc:"Where the arrival stands" values:"Idle,Holding,Placing"`
	Cover        CoverState   `json:"cover" doc:"What hides the world" values:"Off,WorldFadeOut,TunnelFadeIn,Tunnel,TunnelContinue,TunnelFadeOut,WorldFadeIn"`
	Outcome      Outcome      `json:"outcome" doc:"How the hold ended; empty until this transit's has" values:",ready,impossible,late,refused"`
	InTransit    bool         `json:"in_transit" doc:"A teleport or a login is under way"`
	Count        int          `json:"count" doc:"Transits begun, logins included"`
	Destination  world.CellID `json:"destination" doc:"As the server named it"`
	Awaiting     string       `json:"awaiting" doc:"The first term of readiness that is not met" values:",destination,landblock,cell,neighbours,models"`
	Problem      string       `json:"problem" is:"prose" doc:"What failed"`
	OutboxFrames int          `json:"outbox_frames" unit:"frames" doc:"Between the destination's build and its apply"`

	Ended     Outcome       `json:"-"` // of the last hold that ended, in this transit or an earlier one
	Sentence  string        `json:"-"` // where the time went, or what is awaited
	Readiness Readiness     `json:"-"`
	Remaining time.Duration `json:"-"` // before the deadline
	Current   Transit       `json:"-"`
	Earlier   []Transit     `json:"-"`
}

// Stream is what is loaded and what is on its way.
type Stream struct {
	Queued    int  `json:"queued" doc:"Landblocks that wait for a worker"`
	Building  int  `json:"building" doc:"Landblocks with a worker"`
	Outbox    int  `json:"outbox" doc:"Landblocks built and not yet applied"`
	Resident  int  `json:"resident" doc:"Landblocks applied"`
	Whole     int  `json:"whole" doc:"Of those, the ones with more than terrain"`
	Collapsed bool `json:"collapsed" doc:"Only the player's landblock is wanted"`
	Faults    int  `json:"faults" doc:"Records found missing or corrupt"`

	Window  stream.Window       `json:"-"`
	Lane    []world.LandblockID `json:"-"`
	Applied []Applied           `json:"-"` // the newest landblock builds, oldest first
	Records []land.Fault        `json:"-"` // the faulty records, each once
}

// Applied is one finished build.
type Applied struct {
	Job    stream.Job
	Timing stream.Timing
}

// Flood sums up the frame's portal floods. View.Flood has the whole of them.
type Flood struct {
	Root     world.CellID `json:"root" doc:"The cell in which it starts"`
	Cells    int          `json:"cells" doc:"Distinct rooms of all the frame's floods"`
	Drawn    int          `json:"drawn" doc:"Of those, the ones with something to draw"`
	Tested   int          `json:"tested" doc:"Portals tested"`
	Rejected int          `json:"rejected" doc:"Portals not passed"`
	Depth    int          `json:"depth" doc:"The longest chain of portals"`
	Outside  bool         `json:"outside" doc:"The landscape shows"`
	Void     bool         `json:"void" doc:"The world shows, and the place that the eye is in is not drawn"`

	Missed bool `json:"-"` // the flood does not reach the eye's place, be that behind the cover or not
}

// Entities is the server's objects.
type Entities struct {
	Count   int `json:"count" doc:"The server's objects, the player included"`
	Backlog int `json:"backlog" doc:"Messages about them that wait for a later frame's budget"`
	Unknown int `json:"unknown" doc:"Updates for ids that have no object"`

	Counts  entity.Counts    `json:"-"`
	Clock   time.Duration    `json:"-"` // the present, for the ages of Objects, Absent and Server.Reports
	Objects []Object         `json:"-"` // in id order; refreshed every quarter second when there are very many
	Absent  []entity.Absence `json:"-"` // ids spoken of that have no object
}

// Find returns one of the Objects, or nil.
func (e *Entities) Find(id world.ObjectID) *Object {
	if i, ok := slices.BinarySearchFunc(e.Objects, id, func(o Object, id world.ObjectID) int { return cmp.Compare(o.ID, id) }); ok {
		return &e.Objects[i]
	}
	return nil
}

// Object is one server object.
type Object struct {
	ID                 world.ObjectID
	Name               string
	Status             entity.Status
	Position           world.Position
	Holder             world.ObjectID // who has it in hand or in a pack
	Class              uint32
	Setup, MotionTable dat.ID
	SoundTable         dat.ID // 0 for the Setup's own
	State              msg.PhysicsState
	Seq                msg.Sequences
	Updated            time.Duration
	Flags              msg.DescriptionFlags
	Type               msg.ItemType
	Usable             uint32 // as in msg.Weenie, like the next two
	RadarColor         uint8
	RadarBehavior      uint8
	Velocity           world.Vec3
	Activity           entity.Activity
	InDoubt            bool        // it was kept at the last moment, and the server has not spoken of it since
	Weenie             *msg.Weenie // its whole description, which is never changed
}

// Server is the connection and what has passed over it.
type Server struct {
	Refusals    int `json:"refusals" doc:"Positions that the sandbox refused; 0 outside it"`
	Unechoed    int `json:"unechoed" doc:"Reported positions that the server never confirmed"`
	Corrections int `json:"corrections" doc:"Positions that it forced"`
	Unknown     int `json:"unknown" doc:"Messages of a kind that has no codec"`
	Malformed   int `json:"malformed" doc:"Messages that did not decode"`

	Link      link.Status    `json:"-"`
	Stats     link.Stats     `json:"-"`
	Position  world.Position `json:"-"` // the last that the server gave for the player
	Reports   entity.Reports `json:"-"`
	Messages  []Message      `json:"-"` // the newest, oldest first
	Readings  []Reading      `json:"-"` // the newest, oldest first
	Unhandled []Unhandled    `json:"-"` // in the order of their first coming

	Correction Correction `json:"-"` // the last of the Corrections
	Dispute    string     `json:"-"` // as in the Input
	Astray     string     `json:"-"` // likewise
}

// Unhandled counts the server's messages of a kind that has a codec, and that nothing acts on.
type Unhandled struct {
	Kind  msg.Kind
	Count int
}

// Reading is the link's statistics as one frame was given them.
type Reading struct {
	Frame int
	Time  time.Duration // the Snapshot's
	Stats link.Stats
}

// Correction is the server forcing the player From one position To another.
type Correction struct {
	From, To world.Position
	Seq      msg.Seq // the forced position sequence, which the client echoes
	Cause    Message
}

// Message is one game message as it went over the wire, but for private text.
type Message struct {
	Number int // from 1
	Frame  int
	Dir    msg.Dir
	Data   []byte
}

// FigureRange is how far from the player objects are drawn, in metres.
const FigureRange = 200

// View is what the renderer draws. While the world fades out it is the view of the
// frame before the teleport, whose landblocks may no longer be resident.
type View struct {
	Camera     vis.Camera
	Flood      *vis.Result // nil when there is no world to draw
	Blocks     land.Resident
	Figures    []land.Figure
	Unseen     []land.Figure // hidden, but for their particles
	Player     world.Position
	ServerTime float64 // seconds on the game's clock
	Cover      CoverLook

	Resident land.Resident // what is resident now
}

// Entry is something that happened, for the console.
type Entry struct {
	Number  int // from 1
	Frame   int
	Warning bool
	Text    string
}

// Check names an invariant.
type Check string

// Violation is an invariant that broke.
type Violation struct {
	Check    Check
	Frame    int
	Sentence string
	Watched  bool // it was only watched, and is not counted in Violations
}

// Refusal is a command that the client could not carry out.
type Refusal struct {
	Verb Verb
	Why  string
}
