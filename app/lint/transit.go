package lint

import (
	"time"

	"portalscope/net/msg"
	"portalscope/net/rulebook"
	"portalscope/world"
)

const (
	// crossing is how far apart two messages may be that passed each other on the way.
	crossing = 2 * time.Second
	// The retail client takes about 7 s over a teleport.
	slowTransit, endlessTransit = 10 * time.Second, 30 * time.Second
	// strolled is how far from a destination, in metres, a client that thinks it has arrived soon gets.
	strolled = 3
)

// transit judges logins and teleports.
type transit struct {
	*reporter
	player *player
	ground *ground
	link   *link

	active    bool // the server awaits LoginComplete
	seen      bool // the start of one has been
	began     moment
	announced msg.Seq
	aimed     bool   // the destination has come
	aimedAt   moment // of the last destination
	from, to  world.Position
	unjudged  bool // the destination is looked at last, when a live client has its landblock

	owed    int           // how many LoginCompletes the teleports so far allow
	endedAt time.Duration // of the last transit
	fresh   bool          // no position has been reported since
	walked  bool
	ignored int

	// Findings that what follows may change.
	ignoring, missing, withheld, spare, early *finding
	unaimed                                   *moment // a LoginComplete that came before the destination
}

func (t *transit) begin(at moment) {
	if f := t.spare; f != nil && at.time-f.Time <= crossing {
		f.amend(f.Severity, "The client sent a spare LoginComplete, %s before the next teleport began. It does not count for that one.", seconds(at.time-f.Time))
		t.early = f
	}
	t.judgeDestination()
	if !t.active {
		t.began, t.owed, t.walked, t.ignored = at, 0, false, 0
		t.from, t.ignoring, t.missing = t.player.position, nil, nil
	}
	t.active, t.seen, t.aimed = true, true, false
	t.spare, t.withheld, t.unaimed = nil, nil, nil
	t.owed++
}

func (t *transit) announce(at moment, seq msg.Seq) {
	overtaken := !t.active && t.owed > 0 && t.aimed && at.time-t.aimedAt.time <= crossing && !seq.After(t.player.teleport) && t.aimedAt.time > t.endedAt
	from := t.from
	t.begin(at)
	t.announced = seq
	if overtaken {
		t.aimed, t.from = true, from
	}
}

func (t *transit) awaitsDestination() bool { return t.active && !t.aimed }

// isDestination tells the player's position from others', in a capture that has not named the player.
func (t *transit) isDestination(m *msg.UpdatePosition) bool {
	return t.awaitsDestination() && m.GUID < msg.FirstStaticID && m.TeleportSeq-t.announced <= 1
}

func (t *transit) aim(at moment, to world.Position) {
	t.judgeDestination()
	if early := t.unaimed; early != nil && at.time-early.time <= crossing {
		t.fail(rulebook.LoginCompleteEarly, *early, "The client sent LoginComplete before it had been told the destination, so it cannot have been ready there.")
	}
	if !t.active { // an administrator's move, which a client may answer or not
		t.from, t.owed = t.player.position, 1
	}
	if t.withheld != nil {
		t.withheld.amend(Note, "The destination of this teleport came only after %s.", seconds(at.time-t.withheld.Time))
	}
	t.aimed, t.aimedAt, t.to, t.unjudged = true, at, to, true
	t.withheld, t.unaimed = nil, nil
}

func (t *transit) judgeDestination() {
	if !t.unjudged {
		return
	}
	t.unjudged = false
	at, to := t.aimedAt, t.to
	if !to.Rot.Finite() {
		t.note(rulebook.Destination, at, "The rotation of the server's destination is not a number. ACE makes such when it turns a player to face the spot that it stands on.")
		to.Rot = world.North()
	}
	switch rule := t.ground.judge(at, to); {
	case rule == rulebook.NotAPlace:
		t.fail(rulebook.Destination, at, "The server's destination is no place: %v.", to.Check())
	case rule == rulebook.NoSuchCell:
		t.fail(rulebook.Destination, at, "The server's destination, %s, is in a cell that the DAT files lack.", place(to))
	case rule == rulebook.WrongCell && to.Cell.Indoors():
		t.fail(rulebook.Destination, at, "The server's destination, %s, is outside its cell%s.", place(to), t.ground.holder(to))
	case rule == rulebook.WrongCell:
		t.note(rulebook.Destination, at, "The server's destination, %s, is outside its land cell%s.", place(to), t.ground.holder(to))
	case rule == rulebook.Underground:
		t.note(rulebook.Destination, at, "The server's destination, %s, is under the ground. The client has to lift the body.", place(to))
	case rule == rulebook.InWall:
		t.note(rulebook.Destination, at, "The server's destination, %s, is in a wall or floor. The client has to free the body.", place(to))
	}
}

func (t *transit) complete(at moment) {
	if t.owed == 0 {
		t.surplus(at)
		return
	}
	t.owed, t.early = t.owed-1, nil
	if f := t.missing; f != nil && t.active {
		f.amend(Note, "LoginComplete came only after %s. Until then the player was hidden, and its positions were ignored.", seconds(at.time-t.began.time))
	} else {
		f.withdraw()
	}
	if t.awaitsDestination() {
		t.unaimed = &at
		t.judgeSilence(at.time + time.Second/2) // a client gives up a little before this has waited as long
	}
	t.missing = nil
	t.end(at.time)
}

func (t *transit) surplus(at moment) {
	if !t.seen || t.link.holed {
		t.endedAt = at.time
		return // the teleport may not have been captured
	}
	t.spare = t.fail(rulebook.LoginCompleteDoubled, at,
		"The client sent LoginComplete with no teleport under way, %s after the last one. Had it crossed a new teleport, it would have ended that too soon.",
		seconds(at.time-t.endedAt))
}

// shown takes the server's word that the transit is over. That may answer a LoginComplete that crossed the teleport.
func (t *transit) shown(at moment) {
	if !t.active || !t.aimed {
		return
	}
	t.missing.withdraw()
	t.missing = t.note(rulebook.LoginCompleteMissing, at, "The server shows the player again, though no LoginComplete was seen since the teleport.")
	t.end(at.time)
}

func (t *transit) end(now time.Duration) {
	t.judgeDestination()
	t.fresh = t.fresh || t.active
	t.active, t.endedAt = false, now
}

// ignore takes a position that was reported in portal space.
func (t *transit) ignore(at moment, r msg.Report) {
	if !t.aimed || t.player.teleport.After(r.TeleportSeq) {
		return // the client has yet to hear of the teleport
	}
	t.ignored++
	t.walked = t.walked || r.Position.OffsetTo(t.to).Flat().Len() > strolled && distance(r.Position, t.from) > strolled
	if t.ignoring == nil {
		t.ignoring = t.note(rulebook.InPortalSpace, at, "")
	}
	t.ignoring.amend(Note, "The client reported %s before LoginComplete, which ACE ignores. The retail client sends a few such too.", count(t.ignored, "position"))
}

// isStale reports whether a position after the transit is one from before it.
func (t *transit) isStale(now time.Duration, r msg.Report) bool {
	const near, apart = 10, 8 // metres
	first := t.fresh
	t.fresh = false
	if !t.seen || t.from.Cell == 0 || now-t.endedAt > endlessTransit || t.aimedAt.time > t.endedAt {
		return false
	}
	back, on := distance(r.Position, t.from), distance(r.Position, t.player.position)
	if t.player.teleport.After(r.TeleportSeq) {
		return back < on && (back < near || on > rulebook.MaxStride)
	}
	return first && back < strolled && r.Position.OffsetTo(t.to).Flat().Len() > apart
}

func (t *transit) advance(now time.Duration) {
	if now-t.aimedAt.time > slowTransit {
		t.judgeDestination()
	}
	if !t.active {
		return
	}
	t.judgeSilence(now)
	if waited := now - t.began.time; waited > endlessTransit || waited > slowTransit && t.walked {
		t.lacksLoginComplete()
	}
}

func (t *transit) judgeSilence(now time.Duration) {
	if !t.aimed && t.withheld == nil && now-t.began.time > slowTransit {
		t.withheld = t.report(t.severity(), rulebook.Destination, t.began, "The server began a teleport, and named no destination within %s.", seconds(slowTransit))
	}
}

func (t *transit) lacksLoginComplete() {
	if t.missing != nil || !t.aimed {
		return
	}
	if t.early != nil {
		t.early.Rule = rulebook.LoginCompleteEarly
		t.early.amend(t.early.Severity, "The client sent LoginComplete %s before the teleport began, so it does not count.", seconds(t.began.time-t.early.Time))
	}
	severity := t.severity()
	if t.link.ways[msg.S2C].packets > 0 && t.link.ways[msg.C2S].packets == 0 {
		severity = Note // only the server's side was captured
	}
	t.missing = t.report(severity, rulebook.LoginCompleteMissing, t.began,
		"No LoginComplete follows this teleport or login. The player stays hidden, its positions are ignored, and ACE logs it off after 5 minutes.")
}

// severity is that of something's absence.
func (t *transit) severity() Severity {
	if t.link.holed {
		return Note
	}
	return Error
}

func (t *transit) finish(now time.Duration) {
	t.judgeDestination()
	if t.active && (t.walked || t.early != nil && now-t.began.time > crossing || now-t.began.time > slowTransit && !t.player.leaving) {
		t.lacksLoginComplete()
	}
}
