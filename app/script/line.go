package script

import (
	"fmt"
	"slices"
	"strings"

	"portalscope/app/frame"
	"portalscope/app/play"
)

// Line writes a command as the line that gives it.
func Line(c frame.Command) string {
	switch c.Verb {
	case frame.DoSay:
		return "say " + c.Text
	case frame.DoTeleport:
		if coordinates := c.Location.MapText(6); !c.Location.HasHeight && coordinates != "" {
			return "teleport " + coordinates
		}
		return "teleport " + c.Location.String()
	case frame.DoRecall:
		return "recall " + c.Text
	case frame.DoWalkTo:
		return fmt.Sprint("walkto ", c.X, c.Y)
	case frame.DoFace:
		return fmt.Sprint("face ", c.X)
	case frame.DoJump:
		return fmt.Sprint("jump ", c.X)
	case frame.DoPlay:
		return orderLine(c.Order)
	case frame.DoDelete:
		return "delete " + c.Text
	case frame.DoRestore:
		return "restore " + c.Text
	case frame.DoSet:
		return "set " + c.Text + " " + c.Value
	case frame.DoReload:
		return "reload"
	case frame.DoLogOff:
		return "logoff"
	case frame.DoEnter:
		return "enter " + c.Text
	case frame.DoFreeze:
		return "freeze"
	case frame.DoThaw:
		return "freeze off"
	case frame.DoCreate:
		return "# a character was made"
	}
	return fmt.Sprintf("# command number %d, which this build has no word for", c.Verb)
}

// orderLine writes an order as the line that gives it.
func orderLine(o play.Order) string {
	words := []string{string(o.Verb)}
	add := func(wanted bool, values ...any) {
		if wanted {
			words = append(words, strings.Fields(fmt.Sprintln(values...))...)
		}
	}
	separator, joined := separators[o.Verb]
	add(o.Verb == play.SpellBar, o.With)
	add(o.Verb == play.Quick, o.Slot)
	add(o.Count != 0, o.Count)
	add(o.What != "", quoted(o.What))
	add(joined && o.With != "", separator, quoted(o.With))
	add(o.Verb == play.Move && o.Slot != 0, "at", o.Slot)
	add(o.Height != "", o.Height)
	add(o.HasPower, o.Power)
	return strings.Join(words, " ")
}

// quoted keeps the words of a name from being read as anything else.
func quoted(name string) string {
	if strings.Contains(name, " ") || strings.Trim(name, "-.0123456789") == "" || strings.HasPrefix(name, "#") || slices.Contains(play.Heights, play.Height(strings.ToLower(name))) {
		return `"` + name + `"`
	}
	return name
}
