// Package sandbox is a small server that speaks the game's real protocol and
// refuses what ACE refuses. Time passes only in Step, so that in memory the same
// calls always give the same packets. UDP is an adapter: see [Sandbox.Listen].
//
// # The world
//
// Its objects, items, spells, named places and recall targets come from sandbox.toml, or from ACE's SQL
// files. Nothing is saved when the sandbox ends, and nothing is left to chance.
//
// Using an object does this:
//
//   - Portal: Teleports. So does walking into it; after arriving inside one, step out and in again.
//   - Door: Opens or shuts. It stops blocking at once, and blocks again 0.5 s after shutting.
//   - Lifestone: Makes where you stand the target of the lifestone recall and of death.
//   - NPC: Tells you its greeting and asks its question. It gives its reward for a yes, and for one of the
//     item that it wants, every time.
//   - Vendor: Sells its wares without end at 1.25 times their value, and buys at half whatever has a
//     value, but no coins and no pack with something in it.
//   - Corpse: Opens to one player at a time. It lasts 2 minutes, or 5 s once emptied and closed.
//
// Using something out of reach brings an order to walk to it. The use happens when a reported position is
// in reach. It is dropped after 15 s, or when the client reports a key or a jump. Objects with a patrol
// walk it in straight lines, without collision, while a client has them.
//
// Objects are sent and forgotten by ACE's rules: first when visible and within 112.5 m, again only after
// 25 s out of sight, and with no delete for one that has been forgotten.
//
// # Characters
//
// A new account comes with a character called Wanderer (then Wanderer 2, and so on), who has 100 in every
// attribute and starts at --start, or else at the first starter area. In the game's own files that is a
// closed room of the Training Academy, so the window starts those in Holtburg, and lists the main towns
// and some dungeons as places. One that you create has the looks, attributes, skills and town that you
// chose from the DAT files' tables. Each gets the world's kit and all its spells. Levels and ranks cost
// what the experience table says. Of the skills, only Run and Jump do anything.
//
// A new character is refused with one of these:
//
//   - Name not allowed: A creature's name, or any but up to 32 letters, digits, spaces, hyphens and
//     apostrophes
//   - Name in use, twice: Another character's name
//   - Corrupt: A choice that the tables lack, an attribute outside 10 to 100, too many credits spent, or a
//     full account
//
// A deleted character stays in the list, and can be restored for an hour unless its name has been taken
// meanwhile.
//
// # Items
//
// The main pack holds 102 items and 7 packs of 24. A character carries up to 450 times its Strength.
// Things can be picked up, dropped, moved, split, merged, worn, eaten and given. What is dropped decays
// after 5 minutes, and what the world placed comes back a minute after it is taken. Shortcuts and spell
// bars are kept between logins.
//
// @ci ITEM [COUNT] makes any of the world's items in your pack, and @ci lists them. The sample world's
// loot, tools, books and spell components are also sold at @telepoi Tinker's Camp. Salvage and tinkering
// go by ACE's formulas at a skill of 300, and a tinker succeeds if its chance is even or better. A spell
// needs no components, but burns its herb if you carry one. @grantluminance N gives luminance.
//
// These habits of ACE are kept on purpose, because a client must cope with them:
//
//   - Most refusals are a line of text and then a failure with no code. A purchase that cannot be paid
//     for, most bad requests to raise something, and a spell cast outside magic mode get no reason at all.
//   - What is sent in one tick is sorted by queue, so a new item is put in its pack before it is created.
//   - A sold item is never deleted, and a shop opens only after its use has ended.
//   - Nothing is taken off to make room for what is put on, and nothing is wielded from the ground in a
//     fight.
//   - A question lapses after 30 s, and until the client declines it no other is asked.
//
// # Fighting and magic
//
// A creature fights only once it has been hurt. It walks straight at its foe, strikes every 2 s and misses
// every fourth time. It goes home whole at a wall or after 25 m, and comes back 20 s after its death.
// Players cannot hurt each other.
//
//   - Melee: At half power and 100 Strength a blow does the weapon's damage; a fist does 3. Attacks repeat
//     unless that option is off.
//   - Arrows and bolts: They reach 40 m and never miss, even through walls. An arrow adds its damage to
//     the bow's.
//   - Armour: A total of 100 halves a blow, and 200 leaves a third.
//   - Spells: They need a wand, magic mode and mana, but no components. A change of stance or a teleport
//     makes one fizzle.
//   - Resting: A tenth of each vital comes back every 5 s.
//   - Death: Ends enchantments, leaves half of the coins on a corpse, and costs 5% vitae, up to 40%, until
//     any experience is earned.
//
// # Teleports and recalls
//
// A teleport is PlayerTeleport, the destination, a hidden state, and the destination again. The player
// stays hidden, and reported positions are ignored, until the client sends LoginComplete. Logging in and
// dying work the same way. After 5 minutes without it the character is logged off. One that leaves the
// world at an impossible place returns at its lifestone.
//
// A recall that has no target in sandbox.toml does this:
//
//   - lifestone, marketplace: Goes to the start
//   - house: Refused with 0x047F, no house
//   - mansion, hometown: Refused with 0x0414, no allegiance
//   - pkarena, pklarena: Refused with 0x055F and 0x0560
//
// Where the file names no recall at all, all seven go to the start. A recall fails if the player moves
// over 8 m while it plays.
//
// # Refused positions
//
// A good position is echoed. A bad one gets no answer, as on ACE, and is counted in server.refusals.
//
//   - not a place: It is off the grid, has no possible cell number, or is not finite.
//   - too far: It is over 50 m and also over one landblock from the last. ACE refuses that too.
//   - other dungeon: It goes from a room straight to another landblock's room, or from one dungeon's
//     landblock to another's. ACE refuses that too.
//   - no such cell: It names a cell that the DAT files lack. ACE refuses that too.
//   - wrong cell: It is over 0.5 m outside the cell that it names.
//   - underground: It has the body's centre over 0.5 m under the terrain, water allowed for.
//   - in a wall: It has the body sunk over half its radius into a wall, floor, building or static.
//
// The last three exist because ACE accepts a walk through a wall, which says nothing about a client's
// collision code. They are waived when the server itself put the body in a bad place, until it reaches a
// good one, and for a land cell that stands for a room on the way into another landblock. A report from
// before a teleport that the client has yet to hear of is not counted as too far.
//
// Only the reported point is checked. Reports come about a second apart, too seldom to retrace the way
// between them, so a client that passes clean through a wall is not caught. Doors and other server objects
// are not checked.
//
// # Faults
//
//   - Flood: Creates N small objects around the player, now or right behind the next teleport's messages.
//     They stay until the faults are cleared.
//   - Withheld destination: The next teleport starts and never says where to.
//   - Vanishing: The player is hidden as in portal space, and no teleport starts.
//   - Retail numbering: PlayerTeleport carries the old sequence, and the destination comes once, with the
//     new one.
//   - Teleport sequence: Sets where the count starts at the next entry into the world, to try the step
//     from 65535 to 0. Only Go code can ask for it: Sandbox.SetTeleportSeq.
//   - Correction: Forces the player to the last position taken, moved by an offset, without a teleport.
//
// # Where it differs from ACE
//
//   - Recall, death: 1 s. On ACE: the animation's length; 14 s for the marketplace.
//   - Logoff: 1 s. On ACE: 6 s.
//   - Objects after a teleport: 0.2 s. On ACE: about 1 s.
//   - Recalls for a new character: allowed. On ACE: barred until the world lifts the ban.
//   - Account and character after a goodbye: free at once. On ACE: held for 2 s, and until the character
//     has left.
//   - Positions in a landblock that was empty: echoed at once. On ACE: held for up to 5 s.
//   - An object that comes within 112.5 m: sent within 0.2 s. On ACE: sent when either next enters a cell.
//   - A new object that sees the player, but is not seen: not sent. On ACE: sent.
//   - Updates of an object out of sight: end after 25 s. On ACE: go on for up to 5 s more.
//   - In the air, for too-high: as the client says. On ACE: as ACE's own physics says; a Jump skill of
//     1,000 excuses it.
//   - Positions of a dead player: ignored. On ACE: taken.
//   - A player killer's movement: as anyone's. On ACE: simulated from the keys.
//   - A bare acknowledgement behind a lost packet: harmless. On ACE: can block the connection for good.
//   - A client over 256 packets ahead: those packets are ignored. On ACE: is dropped.
//   - @teleloc, @tele: for everyone. On ACE: ignored without Developer or Advocate access.
//   - Letters outside ASCII within a line of chat: kept. On ACE: become ?.
//   - Blows, spells, stooping: fixed times of up to 1 s. On ACE: the animations' lengths.
//   - A melee target over 15 m away: is walked to. On ACE: the charge fails.
//   - A gift to a player out of reach: refused. On ACE: is walked to.
//   - What a vendor buys: gone. On ACE: offered for sale for a while.
//   - Using a skill: earns nothing. On ACE: earns experience.
//
// The tests replay ACE's recorded logins, teleports and play against the sandbox and compare the answers.
// No recording shows deletion, trade, gifts, questions, missiles, spells or spending experience; those
// follow ACE's source.
//
// # The link
//
// The impairments apply both ways, to the handshake too. In memory the sandbox runs on simulated time, and
// the same seed gives the same packets. Its link keeps ACE's awkward habits on purpose, so that a client
// that only works with a kinder server fails here. It differs in freeing an account at once, where ACE
// takes some seconds, in resending its last messages for 10 s instead of 2, and in allowing an empty
// password.
package sandbox
