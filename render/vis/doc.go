// Package vis decides what one viewpoint can see: which rooms show through which
// openings, and where the landscape does. It owns the camera's projection and the
// portal flood, uses no GL, and gives the same answer for the same input.
//
// # The flood
//
// A window is a convex part of the screen. The root's window is the whole screen. Each portal of a room is
// projected, cut by the room's windows, and what is left becomes a window of the room beyond. Every portal
// gets a verdict:
//
//   - passed: Part of it is in view.
//   - way in: The flood came in by it. It is not counted as tested.
//   - faces away: The eye is on its far side.
//   - clipped away: None of it lies in the windows of its room.
//   - not on the visible list: The files say that the room beyond cannot be seen from the root.
//   - not loaded: The room beyond is missing or unreadable.
//   - no polygon: Its record names no usable polygon.
//
// A room keeps a list of windows, so one that is seen through two openings shows what is visible through
// either. Rooms are visited nearest first, and a window that arrives after the visit queues the room
// again. Visiting each room only once would lose whatever shows only through the later window. Two waiting
// windows that together are convex become one, which keeps an open hall at about one window a room.
//
// The flood never leaves the root's landblock, and it takes the rooms' places from their records, so a
// room 1 km from the landblock's origin is no special case. Its cost follows the view, not the size of the
// dungeon.
//
// # Out and in
//
// Exits add their windows to the outside view; from outdoors that is the whole screen. Sky and land are
// drawn only if there is one. Each door or window of a building that faces the eye and shows in the
// outside view starts a look-in: a flood of its own, bounded by that opening's visible list. Look-ins run
// from indoors too, for the house across the street.
//
// The terrain has no holes, so it is the order of drawing that lets a cellar show under it.
//
// # Limits
//
// In doubt the flood draws more, because an extra room costs a little time and a lost one is a hole in the
// picture.
//
//   - An eye within 2 mm of a portal is in both rooms: both get the whole view, and both visible lists
//     count.
//   - Portals are not cut by the near plane, and one seen edge-on is widened to half a pixel. Only a
//     window under 1/256 of a pixel wide is dropped, so counts can depend on the viewport's size.
//   - A room has at most 16 windows, and then gets the whole screen. This is why a flood ends on any data.
//     Stats.Widened counts such rooms.
//   - A window of more than 31 corners becomes its bounding rectangle.
//   - Rooms show in buildings up to 250 m away (Options.LookInRange), and only while the shell's level of
//     detail has openings.
//   - Only portals and buildings hide things. A door is behind a building when all of it lies behind one
//     room with opaque walls, and not behind two of that building's openings. A room behind a pillar, a
//     closed door or a hill is still in the flood.
//   - The visible lists are trusted. A room that the files leave off is not drawn, and the explanation
//     says so.
//
// # How it is checked
//
// An oracle follows single rays through the DAT records. It shares no code with the flood or the landblock
// builder, and reads no portal flag or visible list. Its viewpoints are seeded: in rooms, in the street,
// and in a portal's plane with either cell as the root. Wherever a ray enters a room or comes outdoors,
// its pixel must lie in one of that room's windows, or in the outside view. The log gives the rooms that
// were drawn and that no ray reached; with few rays that figure is mostly rooms the rays did not find.
//
//	go test ./render/vis -run NoRayEscapes -v -viewpoints 30000 -rays 200 -seed 2
//
// The rules for portal flags and the order of drawing come from public reimplementations. They have not
// been compared with the game's own client.
package vis
