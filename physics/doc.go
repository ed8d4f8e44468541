// Package physics owns how bodies move through the world and which cell they are in:
// swept spheres against terrain, rooms, buildings and objects, gravity, placement,
// and the camera's sweep. Its rules were learned from ACE.
//
// A Body is plain data. A Scene is derived from the resident landblocks and the
// server's objects, and answers the same whatever the order in which it got them.
// Nothing here reads a clock, a file or a random source.
//
// ACE ports the game's physics, and its oddities are kept. No rule was compared with the game's own
// client.
//
// Tick, Sweep and Place obey these rules. Arrive and Rescue end a teleport where Place
// may refuse. Eye stops the camera's 0.3 m sphere at its first touch. Trapped tries eight headings to see
// whether a body can leave its place.
//
// # Terms
//
//   - A body is one or two spheres: feet, of radius r, and head. ε is 0.0002.
//   - A surface is walkable if its normal's Z is at least 0.66417414, and landable from 0.0871557.
//   - A body's contact is the plane it rests on. On a walkable one it is grounded.
//   - A sphere touches a polygon, from either side, or a round (a sphere, or a square-rimmed cylinder)
//     that it overlaps by more than ε.
//   - A body fits where it touches nothing and has no centre in solid space. A building has no solid space
//     for a body that reaches a room.
//
// # Cells
//
// A body is in the cell holding its feet's centre. It also reaches the land cells under its spheres'
// bounding squares, if it is outdoors or straddles an exit's plane, and each room within 0.01 m of a
// sphere that a reached room or building opens into. Cells rank as found, breadth first from the body's
// own. The first room holding a point beats land. Indoors the landblock never comes from the coordinates.
//
//   - A body whose cell is not loaded waits, unchanged. A spot in no loaded cell is refused. An opening to
//     a missing room is a wall.
//   - A room without a containment tree holds every point. One without a physics tree has no walls.
//   - An object is listed in every land cell it overlaps, but in rooms only through loaded cells.
//
// # Steps
//
// A sweep is cut into equal steps of at most r. Contact carries over between sweeps, unless the velocity
// leaves its plane at more than ε. So does the remembered wall: the level part, not rescaled, of the last
// normal met. An earlier sweep's wall aims only the first step; one met in this sweep aims the rest.
//
// Where a step is aimed depends on how it goes:
//
//   - against the remembered wall, in contact: at its component along the crease of wall and contact
//   - against it, in the air: less the wall vector times their dot product
//   - otherwise uphill: at its projection on the contact
//   - otherwise downhill: along the contact, keeping its length in plan
//
// An aim shorter than ε ends the sweep. If the first, the body is unchanged, though a tick forgets the
// wall. Otherwise feet sunk over ε into their contact's plane, unless water or a round, first rise tangent
// to it, if that takes under r.
//
// Only a step's end is examined. Where several things object, the first decides: the body's cell before
// others; terrain or walls, then buildings, server objects and statics; feet before head; polygons in
// their tree's order, front first. A corrected end is examined afresh. It has three rounds to settle, in
// each of which the body's cell may correct it thrice or, once content, leave one correction to another
// cell, a graze or an edge.
//
// An unsettled step is refused: the body stays, and tries the remaining steps. If it had a contact it
// loses its velocity. It keeps that contact while its centre is within r + 0.002 of the plane, else takes
// any found at the step's end. With no other normal, it has met one pointing up.
//
// A body under gravity that ends a step ungrounded, within ε of its start, has stalled, which ends the
// sweep. The second in a row takes its velocity. The third gives it a level contact to jump from. A
// missile's sweep ends at whatever it meets.
//
// # Terrain
//
// Terrain acts only on the feet's lowest point, against the triangle under it, lowered along its normal by
// the water's depth. Within ε that is a contact. From any depth the body is lifted straight up, and then
// fits. A grounded body takes no contact from unwalkable terrain, except in coming to rest. An airborne
// body meets the terrain's normal. An all-water landblock refuses all but missiles.
//
// # Coming to rest
//
// Climbing, descending and landing all draw the feet back along a line until they are tangent to the front
// of the plane of every flat enough polygon they touch. So a body on a stair's lip is at its full height.
// The last surface to move it is its contact. The body must then fit; terrain may lift only a landing to
// do so.
//
//   - Flat enough is walkable if grounded, else landable. Steeper polygons and parts of rounds are passed
//     over, as are creatures' spheres.
//   - Each move takes a fraction of the remaining line; in one mesh the fractions multiply. Past its start
//     the line is reversed.
//   - A polygon that would raise the remainder, or take it under −0.5, is passed over. For a round
//     touching either sphere, or terrain on a vertical line, the limit is −0.1, and failure spoils the
//     attempt. So does a cylinder met level.
//   - A vertical line has five rounds of five corrections; a landing shares its step's. On unwalkable
//     contact, step heights are 0.04 m.
//
// # Walls
//
// For a body in contact, a wall is a touched round, or a touched polygon whose front the step points into.
// Feet climb it if they can come to rest within the step-up height, straight above the step's end. A
// round's top must be within that height. Otherwise, and for the head, the body slides.
//
// A slide keeps the step's component along the crease of wall and ground, so the body stops up to a step
// short. The ground is the contact found at the step's end, unless a climb was tried, else at its start.
// It is then sought anew. A slide under √ε (14 mm) is refused. Where the sine between wall and ground is
// under √ε, the step loses its part along the normal, or is refused if the two face each other.
//
// A two-sphere body grazes a polygon it touches without moving into its front. If nothing else objects,
// the last one grazed, the head's before the feet's, is a wall with its normal reversed. After a slide
// this is decided by rounding: offsets are differences of 32-bit positions, here of the feet's centres in
// the mesh's space.
//
// A round's normal points at where the sphere began the step. A cylinder's is level, or vertical against
// the step if the centre began over or under a cap.
//
// # Edges
//
// A body, not a missile, whose step loses its contact comes to rest up to its step-down height below. A
// height over 2r is two successive drops of half each, or for one sphere a single drop of r/2.
//
// A grounded, edge-sliding body also needs footing on a polygon it drops to. The point under its centre
// must be inside, or within r/2 of the first edge it is beyond and between that edge's ends, or within r/2
// of an earlier edge's start. Terrain, a round, or a touched walkable polygon with footing, one drop
// lower, serves too. A body that has no footing where it stands, having landed on a brink, needs none.
// Otherwise, where other bodies walk off, this one is held back:
//
//   - unwalkable terrain: loses its level part across the crease of the two grounds, or is refused,
//     meeting nothing, if under √ε remains in plan
//   - a polygon without footing or space: slides along the first edge the centre is beyond, or is refused
//   - walkable terrain or a round, without space: stands, with no contact
//   - nothing: slides likewise along the polygon one drop under its start, or is refused
//
// # In the air
//
// Feet that touch anything, from either side, land if they can come to rest back along the step. A
// cylinder counts only if they emerge over its top. Otherwise the step is refused with the touched normal,
// as always for a head or a missile. Failing to land in the step of take-off instead loses both velocity
// and contact. A spoiled landing is just refused.
//
// A tick limits speed to 50 m/s. A grounded body leaving its plane at under 0.25 m/s keeps only its
// velocity along it, times (1 − friction)^t. A sled's friction is 1 under 1.25 m/s, and 0.2 from 2.5 m/s
// on slopes over 10°. A speed whose square was under 0.25² + ε before friction becomes zero. Gravity, 9.8
// m/s², acts unless grounded. The offset is v·t + a·t²/2, or zero if the tick began with no velocity.
//
// After a sweep, velocity into the last normal met is reversed and scaled by the elasticity; an inelastic
// body stops. Neither happens to a body grounded before and after, unless it is a sled.
//
// # Placement
//
// An outdoor claim takes its cell from x and y. An indoor one means the first room to hold the feet's
// centre, of itself and those it sees; failing that, the land outside, if the room is seen from there.
//
// Feet up to 0.1 m into a walkable floor rise onto it. The body is then pushed out of terrain, rooms and
// buildings, but not objects, in two rounds of three corrections, or refused. A mesh gets 20 tries. Each
// sets the first offending sphere, feet first, a margin of r off the plane of the face last found: in
// front, or behind if the centre is in front yet in solid space, or behind yet in the open (never behind
// without solid space). Solid space with no face found doubles the margin.
//
// The search for touched faces favours the centre's side of each splitting plane, and crosses one within
// the margin only while no face has been found. Once one has, that whole branch offends only if the centre
// is in solid space. So a body against a pillar may not be pushed.
//
// A body that does not fit takes the first free spot on rings evenly spaced out to 4 m, at most s apart,
// where s is r but at least 0.48 (for r under 0.125: 2 m, and at least 0.1). A ring of radius d has
// 2⌈πd/s⌉ spots, clockwise from north, each aimed along any terrain the previous try touched, and lifted
// out of it. A single ring is not tried. Last, all but missiles drop as at an edge onto anything landable,
// needing no footing, or stay in the air.
//
// # Traces
//
// The Physics panel calls each hit blocked, slid or adjusted, while:
//
//   - moving: taking the step
//   - landing, lowering: coming to rest along it, or vertically
//   - probing: seeking footing lower down; blocked means found
//   - fitting: testing for space
//   - freeing: being pushed out
//
// # Where it differs from ACE
//
//   - The camera is clipped exactly. ACE stops at its last whole step.
//   - A step that ends in a crack of up to 5 mm between two rooms goes on into the next.
//   - An oblique walk slides along steep ground and drops. ACE sticks.
//   - Feet up to 0.1 m into a floor are lifted, and a centre just inside a wall is pushed out. ACE may
//     refuse both.
//   - An outdoor claim inside a house is placed in the room.
//   - A static is solid in every cell it reaches, across landblock borders too, and so is a building
//     within its landblock.
//   - A body that lands on a brink can walk on. By ACE's rule it is held there.
//   - A body can walk out of a server object put on top of it.
//   - A sled glides on slopes and grips on the flat, as is reported of the client. ACE has it the other
//     way round.
//
// # Limits
//
//   - A body is turned before its sweep, not during it. That matters only for off-axis spheres.
//   - A static crossing a landblock border is not listed in the neighbour's rooms.
//   - Numeric bounds are in docs/limits.md.
//
// # Testing
//
// go test ./physics compares with ACE's answers and takes seeded random walks in both worlds, whole and
// with landblocks and rooms missing. -walks 5000 takes more.
package physics
