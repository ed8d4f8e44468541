package retell

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"portalscope/app/check"
	"portalscope/app/frame"
	"portalscope/app/script"
)

// isCheck reports whether a condition is about invariants.
func isCheck(when string) bool {
	_, named := check.Find(frame.Check(when))
	return named || when == "all"
}

func (t *Teller) noteBroken(now *frame.Snapshot) {
	for _, v := range slices.Backward(now.Broken) {
		if v.Frame != now.Frame || v.Frame < t.From {
			return
		}
		if v.Watched && string(v.Check) != t.Condition.When {
			continue
		}
		if t.broken == nil {
			t.broken = map[frame.Check]bool{}
		}
		t.broken[v.Check] = true
	}
}

// endsItself reports whether the condition's own lines can stand for the frames in which they ran.
func (t *Teller) endsItself() bool { return t.Condition.Fails != "" && t.sandboxed && t.first != 0 }

// forbid writes the check of an expression where the frames begin in which it counts.
func (t *Teller) forbid(now *frame.Snapshot) {
	c := t.Condition
	if c.When == "" || isCheck(c.When) || t.forbidden || !c.Covers(now.Frame) {
		return
	}
	t.forbidden = true
	t.write("never " + c.When) // a walk that is under way is written later, and so is checked whole
}

// Script ends the script at the last frame given, with a check that fails while the bug is there.
func (t *Teller) Script() (string, error) {
	if t.first == 0 && len(t.broken) > 0 && t.last.Teleport.Destination != 0 {
		t.start(t.last, t.last.Teleport.Current.Destination) // the bug came with the first arrival
	}
	if t.first == 0 {
		return "", errors.New("the player never stands in the world in those frames")
	}
	t.write(t.route.finish(true)...)
	allowed, last := t.bugCheck()
	t.rest(last == "")
	if last != "" {
		t.write("", "# This fails while the bug is there.")
		t.write(strings.Split(last, "\n")...)
	}
	text := fmt.Sprintf("# Frames %d to %d of a recording. Run it on the same DAT files.\n", t.first, t.last.Frame)
	if !t.sandboxed {
		text += "# It was not made in the sandbox, so teleports stand in for portals and recalls.\n"
	}
	if invariant, _ := check.Find(frame.Check(t.Condition.When)); invariant.OptIn {
		text += fmt.Sprintf("check %s\n", invariant.Name)
	}
	for _, name := range allowed {
		text += fmt.Sprintf("allow %s # it broke in the recording, and is not its bug\n", name)
	}
	return strings.ReplaceAll(text+strings.Join(t.lines, "\n")+"\n", "\n\n\n", "\n\n"), nil
}

// bugCheck is the script's last lines if the stretch has a bug, and the invariants that broke besides.
func (t *Teller) bugCheck() (allowed []frame.Check, line string) {
	c := t.Condition
	allowed = slices.Sorted(maps.Keys(t.broken))
	_, unsafe := script.NewTable().Ending(c)
	switch {
	case t.forbidden:
		return allowed, "wait player.grounded || player.still\nexpect !(" + c.When + ")"
	case c.Fails != "" && unsafe == nil && t.last.Frame >= c.From:
		return allowed, t.ownWaits(c.Fails)
	case t.broken[frame.Check(c.When)] && len(allowed) > 1:
		// The invariant itself fails the script, so only the end needs waiting for.
		return slices.DeleteFunc(allowed, func(name frame.Check) bool { return string(name) == c.When }), "step # " + c.When + " must hold"
	case len(allowed) > 0, isCheck(c.When):
		return nil, "expect violations == 0"
	}
	return nil, ""
}

// ownWaits drops from a script's last lines what the telling has covered, or counts differently.
func (t *Teller) ownWaits(lines string) string {
	all := strings.Split(lines, "\n")
	waits := slices.DeleteFunc(all[:len(all)-1:len(all)-1], func(line string) bool {
		return strings.HasPrefix(line, "step") && !t.endsItself() || strings.HasPrefix(line, "wait teleport.count")
	})
	return strings.Join(append(waits, all[len(all)-1]), "\n")
}

// rest writes the end of the stretch. Where a bug led is nothing to expect.
func (t *Teller) rest(expected bool) {
	switch end := t.route.at; {
	case t.last.Teleport.InTransit:
		t.pause()
		t.write("# The stretch ends during this transit.")
		if !expected && t.Condition.Fails == "" && !t.forbidden {
			t.write("arrive")
		}
	case t.loggedOff:
	case !expected:
		if t.goal != "" {
			t.write(t.goal)
		}
		t.pause()
	case t.last.Player.Still:
		t.write(fmt.Sprintf("expect teleport.outcome == %q", t.last.Teleport.Outcome))
	default:
		t.pause()
		t.write("", "wait player.grounded", fmt.Sprint("expect player.cell == ", end.Cell),
			fmt.Sprintf("expect distance(player.pos, [%s, %s, %s]) < %v", number(end.Origin.X), number(end.Origin.Y), number(end.Origin.Z), near))
	}
}
