package format1

import "time"

// These are the types that release 0.1.0 gave to gob. They must never change, and so
// name no type of the engine. Their CBOR names are those of version 1 of each part of a
// format 2 checkpoint.

type table[V any] struct {
	Buckets uint16
	Entries []struct {
		Key   uint32
		Value V
	}
}

type header struct {
	Build, World string
	Config       config
	Marked       int
	Note         string
	Screenshot   []byte
}

type config struct {
	Settings           settings
	Iterations         iterations
	Version, Character string
	Choose, Follow     bool
}

type settings struct {
	NearRadius, FarRadius, ApplyBudget, MessageBudget int
	PriorityLane, Hold                                bool
	Cover, LoginComplete, Camera                      string
	CameraCollision                                   bool
	FloodRoot                                         string
	Hour, RenderScale, AntiAliasing, UploadBudget     int
}

type iterations struct{ Portal, Cell, Language, HighRes iteration }

type iteration struct{ Runs []iterationRun }

type iterationRun struct{ First, Count int32 }

type record struct {
	Start          *checkpoint
	Elapsed, Wall  time.Duration
	Hands          hands
	Commands       []command
	Link           status
	Stats          *stats
	Messages, Sent [][]byte
	Faults         []string
	Refusals       int
	Stream         []journalEvent
	Hash           uint32
}

type checkpoint struct {
	State   clientState
	Objects entityState
}

type clientState struct {
	Config           config
	Now              moment
	Time, Pace       time.Duration
	Session          session
	Inbox            inbox
	Loading          loading
	Arrival          arrival
	Readiness        readiness
	Camera           camera
	Chat             chat
	Play             playState
	Checks           checkState
	Broken           []violation
	Log              []entry
	Violated, Logged int
}

type moment struct {
	Frame int
	At    time.Duration
}

type session struct {
	Stage, Problem, World, Account             string
	Characters                                 []character
	Character                                  character
	CheckingFiles, Offered                     bool
	Actions                                    uint32
	Corrections, HiddenSince                   int
	HiddenFor, EnterBy, EnterAgain, TeleportBy time.Duration
	Correction                                 correction
	Link                                       status
	Stats                                      stats
	Readings                                   []reading
	ServerTime                                 float64
}

type character struct {
	GUID     uint32
	Name     string
	DeleteIn uint32
}

type correction struct {
	From, To Position
	Seq      uint16
	Cause    message
}

// Position is exported because gob names an embedded field by its type.
type Position struct {
	Cell uint32 `cbor:"cell"`
	Frame
}

// Frame is exported because gob names an embedded field by its type.
type Frame struct {
	Origin vec3 `cbor:"origin"`
	Rot    quat `cbor:"rotation"`
}

type vec3 struct{ X, Y, Z float32 }

type quat struct{ W, X, Y, Z float32 }

type message struct {
	Number, Frame int
	Dir           uint8
	Data          []byte
}

type status struct {
	State, Reason uint8
	Detail        string
}

type stats struct {
	RoundTrip, Silence             time.Duration
	ServerTime                     float64
	In, Out                        traffic
	Ignored                        uint64
	Queued, Unacked, Missing, Held int
}

type traffic struct {
	Packets, Bytes, Messages, Lost, Resends, Duplicates uint64
	Loss                                                float64
}

type reading struct {
	Frame int
	Time  time.Duration
	Stats stats
}

type inbox struct {
	Backlog                   [][]byte
	Messages                  []message
	Count, Unknown, Malformed int
	OddKinds                  []kind
}

type kind struct {
	Dir         uint8
	Opcode, Sub uint32
}

type loading struct {
	Window    window
	Lane      []uint16
	Applied   []applied
	Faults    []fault
	Forgotten time.Duration
}

type window struct {
	Want       want
	Slots      []slot
	Assets     []asset
	LastTicket uint32
}

type want struct {
	Shape     uint8
	Centre    uint16
	Near, Far int
}

type slot struct {
	ID       uint16
	Resident uint8
	Loaded   timing
	Failure  string
	Sabotage *sabotage
	Pending  job
	Progress timing
}

type timing struct{ Queued, Started, Built, Applied moment }

type sabotage struct {
	Fail    bool
	Records landSabotage
}

type landSabotage struct {
	Hide             []uint32 `cbor:"hide,omitempty"`
	Corrupt          []uint32 `cbor:"corrupt,omitempty"`
	StripContainment []uint32 `cbor:"strip_containment,omitempty"`
	StripMesh        []uint32 `cbor:"strip_mesh,omitempty"`
}

type job struct {
	Ticket uint32
	Kind   uint8
	Block  uint16
	Asset  uint32
}

type asset struct {
	Job      job
	Applied  bool
	Sabotage *sabotage
}

type applied struct {
	Job    job
	Timing timing
}

type fault struct {
	Record  uint32 `cbor:"record"`
	Kind    string `cbor:"kind"`
	Missing bool   `cbor:"missing"`
	Cause   string `cbor:"cause,omitempty"`
}

type arrival struct {
	InTransit bool
	Phase     string
	Cover     cover
	Waited    time.Duration
	Outcome   string
	Current   transit
	Earlier   []transit
}

type cover struct {
	State, Style   string
	Elapsed, Clock time.Duration
	Hurried        bool
}

type transit struct {
	Number           int
	Cause            string
	Destination      Position
	Outcome, Problem string
	Marks            [10]moment
	Landed           Position
	Lift             float32
}

type readiness struct {
	Terms      []term
	Impossible string
}

type term struct {
	Name   string `cbor:"name"`
	Met    bool   `cbor:"met"`
	Detail string `cbor:"detail"`
}

type camera struct {
	Swing, Pitch, Distance float32
	Placed, Frozen         bool
	Eye                    Position
	Pivot, Wanted          vec3
	Changes                []int
}

type chat struct {
	Lines   []line
	Count   int
	Last    string
	Company company
}

type line struct {
	Frame          int
	Time           time.Duration
	Type           uint32
	From, Text     string
	Private, Alert bool
}

type company struct {
	Teller, Told   string
	Rooms          setTurbineChatChannels
	Deaf, Requests uint32
}

type setTurbineChatChannels struct {
	Event
	Allegiance, General, Trade, LFG, Roleplay, Olthoi, Society, CelestialHand uint32
	EldrytchWeb, RadiantBlood                                                 uint32
}

// Event is exported because gob names an embedded field by its type.
type Event struct{ Player, Order uint32 }

type playState struct {
	Me, Options           uint32
	Died                  Position
	Places                []place
	Open                  visit
	Shop                  shop
	Quick                 [18]uint32
	Spells, SpellBar      []uint32
	Selection             selection
	Appraisal             appraisal
	Questions             []question
	Fight                 fight
	Work                  work
	ObjectsDue, CorpseDue time.Duration
}

type place struct {
	Item, Container uint32
	Pack            bool
	WornAt          uint32
}

type visit struct {
	ID    uint32
	Range float32
}

type shop struct {
	At    visit
	Offer *approachVendor
}

type approachVendor struct {
	Event
	Vendor, Buys           uint32
	MinValue, MaxValue     int32
	DealsInMagic           bool
	BuyRate, SellRate      float32
	Currency, CurrencyHeld uint32
	CurrencyName           string
	Wares                  []ware
}

type ware struct {
	Amount int32
	GUID   uint32
	Item   *weenie
}

type weenie struct {
	WeenieFlags, WeenieFlags2                                     uint32
	Name                                                          string
	WCID, Icon, ItemType, DescriptionFlags                        uint32
	PluralName                                                    string
	ItemCapacity, ContainerCapacity                               uint8
	AmmoType                                                      uint16
	Value                                                         int32
	Usable                                                        uint32
	UseRadius                                                     float32
	TargetType, UIEffects                                         uint32
	CombatUse                                                     uint8
	Structure, MaxStructure, StackSize, MaxStackSize              uint16
	Container, Wielder, ValidLocations, WieldedLocation, Priority uint32
	RadarColor, RadarBehavior                                     uint8
	Script                                                        uint16
	Workmanship                                                   float32
	Burden, Spell                                                 uint16
	HouseOwner                                                    uint32
	Restrictions                                                  *restrictions
	HookItemTypes, Monarch                                        uint32
	HookType                                                      uint16
	IconOverlay, IconUnderlay, Material, Cooldown                 uint32
	CooldownDuration                                              float64
	PetOwner                                                      uint32
}

type restrictions struct {
	Version, Open, Monarch uint32
	Guests                 table[uint32]
}

type selection struct {
	ID                 uint32
	Health             float32
	HasHealth, Watched bool
}

type appraisal struct {
	ID     uint32
	Name   string
	Icon   uint32
	Answer *identifyObjectResponse
	Book   *bookDataResponse
}

type identifyObjectResponse struct {
	Event
	GUID, Flags, Success uint32
	Properties
	Spells                                           []uint32
	Armor                                            *armorProfile
	Creature                                         *creatureProfile
	Weapon                                           *weaponProfile
	Hook                                             *hookProfile
	ArmorHighlight, WeaponHighlight, ResistHighlight highlight
	ArmorLevels                                      *armorLevels
}

// Properties is exported because gob names an embedded field by its type.
type Properties struct {
	Ints      table[int32]    `cbor:"properties_int"`
	Int64s    table[int64]    `cbor:"properties_int64"`
	Bools     table[bool]     `cbor:"properties_bool"`
	Floats    table[float64]  `cbor:"properties_float"`
	Strings   table[string]   `cbor:"properties_string"`
	DataIDs   table[uint32]   `cbor:"properties_data_id"`
	Objects   table[uint32]   `cbor:"properties_instance_id"`
	Positions table[Position] `cbor:"properties_position"`
}

type armorProfile struct{ Slash, Pierce, Bludgeon, Cold, Fire, Acid, Nether, Lightning float32 }

type creatureProfile struct {
	Flags, Health, MaxHealth uint32
	Attributes               *creatureAttributes
	Highlight                highlight
}

type creatureAttributes struct {
	Strength, Endurance, Quickness, Coordination, Focus, Self, Stamina uint32
	Mana, MaxStamina, MaxMana                                          uint32
}

type highlight struct{ Changed, Raised uint16 }

type weaponProfile struct {
	DamageType, Speed, Skill, Damage                  uint32
	Variance, DamageMod, Length, MaxVelocity, Offense float64
	MaxVelocityEstimated                              uint32
}

type hookProfile struct{ Flags, ValidLocations, AmmoType uint32 }

type armorLevels struct {
	Head, Chest, Abdomen, UpperArm, LowerArm, Hand, UpperLeg, LowerLeg uint32
	Foot                                                               uint32
}

type bookDataResponse struct {
	Event
	Book                            uint32
	MaxPages, PageLimit, MaxLetters int32
	Pages                           []page
	Inscription                     string
	Scribe                          uint32
	ScribeName                      string
}

type page struct {
	Author                    uint32
	AuthorName, AuthorAccount string
	HasText, IgnoreAuthor     bool
	Text                      string
}

type question struct {
	Type, Context uint32
	Text          string
}

type fight struct {
	Power               float32
	HasPower            bool
	Height              string
	Attacking, Stopping bool
	Foe                 uint32
	Asked               blow
	Charging            time.Duration
	Moving              bool
	Kills               int
}

type blow struct {
	Height string
	Power  float32
}

type work struct {
	Orders  []order
	Step    step
	Steps   int
	Before  uint8
	Problem string
	Unsent  bool
}

type order struct {
	Verb, What, With string
	Count, Slot      int
	Height           string
	Power            float32
	HasPower         bool
}

type step struct {
	Awaits                            uint8
	Item, Vendor, Spell               uint32
	Mode                              string
	Again, Answered, Failed, Stooping bool
	Reason                            string
	Since                             time.Duration
}

type checkState struct {
	Failing                 uint32
	Player                  Position
	Held                    bool
	Transit, LoginCompletes int
	Viewer                  [2]uint32
	Flips, FlippedAt        int
}

type violation struct {
	Check    string
	Frame    int
	Sentence string
}

type entry struct {
	Number, Frame int
	Warning       bool
	Text          string
}

type entityState struct {
	Now     time.Duration
	Player  player
	Counts  counts
	Objects []object
	Absent  []absence
	Parked  []parked
	Waiting []uint32
}

type player struct {
	ID                                   uint32
	Sheet                                sheet
	Frozen, Settling, Steered, Following bool
	Keys                                 controls
	Autorun                              bool
	Posture                              uint16
	Charging                             bool
	Charge                               time.Duration
	LongJump                             bool
	Goal                                 goal
	Stalled                              time.Duration
	Transit                              entityTransit
	Reports                              reports
	Server                               Position
}

type sheet struct {
	Known      bool
	Revision   int
	Attributes [6]Attribute
	Vitals     [3]vital
	Skills     table[skill]
	Ints       table[int32]
	Int64s     table[int64]
	Spells     []spell
	Exhausted  bool
	HeardRate  float32
}

// Attribute is exported because gob names an embedded field by its type.
type Attribute struct{ ID, Ranks, Start, XP uint32 }

type vital struct {
	Attribute
	Current uint32
}

type skill struct {
	Ranks, Version                 uint16
	Training, XP, Init, Resistance uint32
	LastUsed                       float64
}

type spell struct {
	LayeredSpell
	Category         uint16
	Power, Type, Key uint32
	Value            float32
	Timed            bool
	Ends             time.Duration
}

// LayeredSpell is exported because gob names an embedded field by its type.
type LayeredSpell struct{ SpellID, Layer uint16 }

type controls struct {
	Forward, Backward, TurnLeft, TurnRight, StepLeft, StepRight, Walk bool
	Stop, Autorun, Jump                                               bool
	Posture                                                           uint8
	MouseTurn                                                         float32
}

type goal struct {
	Kind, Outcome      uint8
	Point              Position
	Heading, Power     float32
	Started, Clockwise bool
	Nearest            float32
	Stuck              time.Duration
}

type entityTransit struct {
	Announced, Unannounced bool
	Since                  time.Duration
	Destination            Position
}

type reports struct {
	Pending, Unechoed      []report
	Sent, Missed           int
	WakesBy                time.Duration
	Motion                 sentMotion
	Position               Position
	Contact                bool
	Ground                 plane
	At, MouseAt            time.Duration
	MouseTurned, Leapt     bool
	Gesture, Gestures      uint16
	MotionDue, PositionDue bool
	Portal                 uint32
	PortalDue              bool
}

type report struct {
	At       time.Duration
	Position Position
	HeldUp   bool
}

type sentMotion struct {
	Drive
	Style, Posture uint16
	LongJump       bool
}

// Drive is exported because gob names an embedded field by its type.
type Drive struct {
	Forward, Side, Turn float32
	Run                 bool
}

type plane struct {
	N vec3    `cbor:"normal"`
	D float32 `cbor:"d"`
}

type counts struct {
	Created  int `cbor:"created"`
	Repeated int `cbor:"repeated"`
	Deleted  int `cbor:"deleted"`
	Expired  int `cbor:"expired"`
	Unknown  int `cbor:"unknown"`
	Stale    int `cbor:"stale"`
	Refused  int `cbor:"refused"`
}

type object struct {
	ID, State                                   uint32
	Parent                                      attachment
	Container                                   uint32
	Misplaced                                   bool
	Body                                        body
	Motion                                      motion
	Name                                        string
	Class, Type, Flags, Usable                  uint32
	Weenie                                      *weenie
	Setup, MotionTable, EffectTable, SoundTable uint32
	Look                                        look
	Placement                                   uint32
	Scale, Translucency                         float32
	Effects                                     []effect
	Seq                                         sequences
	Updated, Expires                            time.Duration
}

type attachment struct{ GUID, Location uint32 }

type body struct {
	ID         uint32   `cbor:"id"`
	Shape      shape    `cbor:"shape"`
	State      uint32   `cbor:"state"`
	Traits     uint8    `cbor:"traits"`
	Friction   float32  `cbor:"friction"`
	Elasticity float32  `cbor:"elasticity"`
	Position   Position `cbor:"position"`
	Velocity   vec3     `cbor:"velocity"`
	Contact    contact  `cbor:"contact"`
	Sliding    vec3     `cbor:"sliding"`
	Stalls     uint8    `cbor:"stalls"`
}

type shape struct {
	Spheres  [2]sphere `cbor:"spheres"`
	StepUp   float32   `cbor:"step_up"`
	StepDown float32   `cbor:"step_down"`
}

type sphere struct {
	Center vec3    `cbor:"center"`
	Radius float32 `cbor:"radius"`
}

type contact struct {
	Surface uint8  `cbor:"surface"`
	Plane   plane  `cbor:"plane"`
	Cell    uint32 `cbor:"cell"`
}

type motion struct {
	Intent      intent
	Animator    animator
	Animated    uint32
	LastAction  uint16
	Acted       bool
	Order       entityOrder
	Aim         float32
	Spin        vec3
	Tick, Clock time.Duration
	Stride, Lag vec3
	Footing     uint8
	Listed      quat
	Slip        vec3
	Twist       float32
	Solidifying bool
}

type intent struct {
	Style, Forward    uint16
	Speed, Side, Turn float32
}

type animator struct {
	Shown           intent
	Airborne        bool
	Style           uint16
	Cycle           held
	Links, Loop     []clip
	LoopAt          int
	Played          float32
	Detour          int
	Before          held
	Velocity, Omega vec3
}

type held struct {
	Command uint16
	Speed   float32
}

type clip struct {
	Animation uint32
	Low, High int32
	Rate      float32
}

type entityOrder struct {
	Kind          uint8
	Target        uint32
	Point         Position
	Params        moveParams
	RunRate       float32
	Start         Position
	Age           time.Duration
	Running, Away bool
}

type moveParams struct {
	Flags                                                                 uint32
	Distance, MinDistance, FailDistance, Speed, WalkRunThreshold, Heading float32
}

type look struct {
	Palette     uint32
	SubPalettes []subPalette
	Textures    []textureSwap
	Parts       []partSwap
}

type subPalette struct {
	Palette        uint32
	Offset, Length int
}

type textureSwap struct {
	Part     int
	Old, New uint32
}

type partSwap struct {
	Part   int
	GfxObj uint32
}

type effect struct {
	Script, Key uint32
	Intensity   float32
	Began       time.Duration
}

type sequences struct {
	Position, Movement, State, Vector, Teleport, ServerControl, ForcePosition uint16
	Visual, Instance                                                          uint16
}

type absence struct {
	ID      uint32
	Name    string
	Status  uint8
	Updated time.Duration
	Updates int
}

type parked struct {
	Object uint32
	Since  time.Duration
	Data   []byte
}

type hands struct {
	Controls controls
	Look     frameLook
	Viewport size
}

type frameLook struct {
	Swing, Tilt, Zoom float32
	Reset             bool
}

type size struct{ Width, Height int }

type command struct {
	Verb        uint8
	Text, Value string
	X, Y        float32
	Location    location
	Request     []byte
	Order       order
}

type location struct {
	Position
	HasHeight bool
}

type journalEvent struct {
	Job      job
	Timing   timing
	Sabotage *sabotage
}
