// Package sound owns what the game sounds like: effects placed round the camera, the
// ambience of the terrain, and the mixing of both into samples.
//
// Like the renderer it only looks at snapshots, so it can change no frame. It knows no
// audio device: whoever has one calls Mix.
//
// # What is heard
//
// Effects are the server's Sound messages, looked up in the object's sound table, and the sound hooks of
// animations and physics scripts. That includes those which a model runs by itself, such as a fire's.
//
// The listener is the camera, and the rules are the original's. Within 5 m a sound is centred and at full
// volume. Beyond that it falls with the square of the distance, and the far ear loses up to 15 dB. Under
// -50 dB, which is 95 m for the loudest, it is not played. A sound is placed once, as it starts, and walls
// do not muffle it.
//
// Ambience comes from the Region's table for each corner of the terrain within 120 m of the player. A
// corner counts in full within 20 m, and then by the inverse square. A table's share of that ground sets
// the volume of its steady sounds, and the chance of its occasional ones, which come from where the ground
// lies. Rooms that see outside have the ambience too; cellars and dungeons have none.
package sound
