// Package sample owns the sample world: an original island, two towns and several
// dungeons, generated as real DAT files with a sandbox.toml beside them. No other
// code knows that it is special, or knows its ids.
//
// The files depend on nothing but this package's code, so one build always writes the same bytes.
//
// # At retail scale
//
//	portalctl sample DIR --scale retail
//
// writes files as large as the game's, 1.4 GB in all, using under 200 MB of memory. Every place of
// docs/sample-world.md is there, but Alderbrook stands on a mainland that fills the map, and Saltmere's
// island in a bay.
//
//   - Cell: 805,000: all 65,025 landblocks, and 735,000 rooms in about 1,600 villages and 1,700 dungeons.
//     The dungeons lie under columns 00 to 09; try 0x01010100 [0 0 0].
//   - Portal: 80,000. Each village and dungeon uses one of 72 copies of the houses, furniture and
//     pictures, and their crates come in 17,000 colours.
//   - High-resolution: 2,300 sharper pictures of those crates.
//
// The copies look alike, but no cache can tell, so they cost what different models would. Nobody lives in
// the villages.
//
// # With the game's oddities
//
// portalctl sample DIR --quirks writes the same world (53 MB) with what others have measured in the game's
// own files. doctor, audit and a hunt pass on it. world/sample/quirks_test.go lists each oddity.
//
//   - Everywhere: Rooms with no solid leaves, deep trees, junk planes, every portal flag, houses that
//     close at 98 m, the game's sky and heights
//   - Training Academy, where play starts: A hidden marker, portals with no partner, rooms that fit only
//     to 3 mm, 5,000 particles
//   - Alderbrook, Portal Hub, Uncounted academy: Rooms past the landblock's count
//   - Great hall: 256 rooms in one view, 26 lamps in one, stairs that stick out of theirs
//   - Oddity yard: Every pixel format, models with missing parts, an MP3, doorways that coincide, a
//     pavilion with 306 exits
//
// # The cache
//
// sample.Ensure keeps the world in a folder named after a hash of the generator's source, so a changed
// generator never meets an old world. sample.json there holds each file's size and CRC, and a damaged
// world is generated again. Files are renamed into place one by one; processes that race write the same
// bytes, so there is no lock. Worlds of other builds go after 14 days unused.
//
// Tests call sampletest.Dir(t) and sampletest.Place(t, "Cellar"). Code outside world/sample must not know
// the world's ids.
//
// # How it is built
//
// The packages under world/sample/internal:
//
//   - geom, bsp: Faces and convex volumes; containment, collision and drawing trees.
//   - paint, material: Tileable pictures and their encodings; the shared palette of materials.
//   - store: Models and pictures to records, with ids from 0x..00A001, above the game's own.
//   - room: A room as air carved out of rock, from which its walls, portals and trees follow.
//   - house, dungeon: Buildings from a letter for each bay of wall; dungeons from a map in letters.
//   - prop, actor: Fixed models; animated ones with their motion tables, effects, faces and clothes.
//   - goods, icon: Items; icons drawn from the models themselves.
//   - rules: The tables of skills, experience, professions, spells and gestures.
//   - sound: Synthesised clips, and their tables.
//   - landscape: Terrain, scenery, ground textures, calendar and sky.
//   - replica: Copies of models and landblocks, written straight to the files, for the retail scale.
//
// The files keep the game's conventions, because the client's algorithms depend on them:
//
//   - A building lies within one land cell and has it to itself. Its doorways, open windows and stairwells
//     are thin rooms, and all its rooms list each other as visible.
//   - A dungeon room lists the rooms that a straight line through the openings can reach in plan, and
//     those within two steps.
//   - A room's collision tree is empty beyond its portals, where its neighbours take over.
//   - People, the door, the lifestone and the violet portal have the Setup and MotionTable ids that
//     servers commonly send, so a capture opened without the game's files still shows them.
//
// # Limits
//
//   - There are no fonts, no portal tunnel, and not all the tables that a server needs. ACE's reader takes
//     the files; an ACE server cannot run on them.
//   - Drawing trees bound their polygons but do not cut them, so tree order is not a painter's order.
//   - People have the game's first 17 parts, not all 34, and five fighting stances. A hat replaces the
//     hairstyle.
//   - Icons are 64 pixels square, twice the game's size.
package sample
