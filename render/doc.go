// Package render draws what a portal flood found, with OpenGL 4.1, into a texture of its own.
//
// A Renderer belongs to the goroutine that made it, which must be locked to the thread
// whose GL context is current. Only its workers run elsewhere, and they never touch GL.
//
// A render.Scene is plain data, and the same scene gives the same picture: water, clouds, particles and
// the tunnel are functions of its clock, so a paused or replayed frame looks as it did.
//
//	r, err := render.New(lib)                 // on the locked thread whose GL context is current
//	stats := r.Draw(&scene, render.Options{}) // never waits; stats.Pending counts what is not ready
//	show(r.Texture())
//	r.Close()
//
// Settle is Draw for screenshots and tests: it first waits until nothing in view is pending. Image reads
// the picture back.
//
// # A picture of any place
//
//	xvfb-run -a go test ./render -run TestPicture -dats DIR -out view.png -at "A9B4 84 2 96.2 10 -3"
//
// A view is the landblock, the eye's x, y and z, its heading and pitch in degrees and, optionally, the
// hour; or tunnel SECONDS. Several, split by ;, make a contact sheet. -magenta shows holes, and -width and
// -samples set the quality. DIR and the output are relative to render/.
//
// # The order of a frame
//
//  1. The solid parts of the viewer's rooms, which mark their pixels in the stencil buffer.
//  2. The exits. Where one is in front, its pixels are unmarked and their depth is wiped.
//  3. In the unmarked pixels: shells, scenery, figures and the rooms seen through doors and windows; then
//     terrain; then the sky.
//  4. For each building, far to near, the rooms that reach below the terrain. Terrain has no holes, so the
//     ways into those rooms are tested against what is already drawn and the depth is wiped only where
//     they show: no doorway shows through a hill.
//  5. What blends: what lies flat underfoot, then the rest far to near; the overlay; the fade.
//
// The game draws the land first and the rooms over it. The order here gives the same picture and shades
// most pixels once, which is what counts on a software rasteriser. Something that reaches through an
// opening is listed on both sides, so a figure in a doorway is whole. With an Observer, the same things
// are drawn from elsewhere, unmasked.
//
// # Light
//
// The player's cell decides. In a room that is not seen from outside there is no sun and the ambient light
// is 0.2; anywhere else they come from the Region's sky for the day and the time, and rooms take about a
// third of the sun. A white light hangs above the player. The 48 lamps nearest the viewer are lit and each
// thing takes at most 8. Nothing casts a shadow, so indoor lamps light only what is indoors, and outdoor
// lamps only what is outdoors, from dusk.
//
// Lamps are worked out at vertices. A mesh with large polygons has a second, finer set of triangles for
// when it is near and lit. Fog ends no farther out than the loaded land, to hide its edge.
//
// # Assets
//
// Workers build meshes and mipmaps. Each Draw sends at most its upload budget to the GPU: what is in view
// first, nearest first, then the rest of the resident landblocks. Pass the destination's flood while the
// tunnel shows, and it loads behind the tunnel. What no resident landblock or recent frame has used is
// freed after 120 frames. Nothing is left to the garbage collector, and no worker calls GL.
//
// Textures of one size and format are layers of one array, and DXT stays compressed. A draw call is all
// the instances of one mesh's surfaces that share an array, a blend and a wrap mode, whatever their
// palettes. Terrain takes at most twelve calls in all, each for many landblocks.
//
// A picture or surface that cannot be read is drawn as an orange chequerboard, and a part or a shell as a
// small cube of it. Each such record appears once in Stats.Faults.
//
// These rules are the game's: rooms and shells draw no untextured surface; a texture repeats only if its
// polygon says so; a look's palette recolours only the parts painted against that palette; a level of
// detail ends 50 m past its maximum distance, times the part's height scale. They come from public
// reimplementations, and have not been checked against the game's own files.
//
// The packages under render/internal:
//
//   - mesh, ground, texture: Triangles; terrain blending; mipmaps and DXT.
//   - sky, light, particle: The sky at a time; choosing lamps; effect scripts.
//   - asset, batch: Workers, uploads and freeing; gathering draw calls.
//   - gpu: Every GL call, and the shaders. The only one that uses cgo.
//
// # Without a GPU
//
// Time goes by pixels, so render_scale is the setting that helps most, and anti_aliasing the one that
// costs most. Textures are filtered bilinearly there, and anisotropically on a GPU. Mesa compiles each
// shader at its first use, so the very first view of a kind can stall for a second or two; it keeps the
// result on disk.
//
// # Tests
//
// The GL tests skip without a display. They clear to magenta and look for it in sealed rooms and along a
// walk down to a cellar, count GL objects over fifty teleports, and compare small pictures with those in
// render/testdata; after a deliberate change, run go test ./render -run Golden -update and look at them.
package render
