package script

import (
	"fmt"

	"portalscope/app/frame"
	"portalscope/app/play"
	"portalscope/world/kit/slice"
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
		if word, ok := slice.Find(orderWords, func(w play.Word) bool { return w.Verb == c.Order.Verb }); ok {
			return word.Line(c.Order)
		}
		return string(c.Order.Verb)
	case frame.DoDelete:
		return "delete " + c.Text
	case frame.DoRestore:
		return "restore " + c.Text
	case frame.DoSet:
		return "set " + c.Text + " " + c.Value
	case frame.DoReload:
		return "reload"
	case frame.DoCheck:
		return "check " + c.Text
	case frame.DoLogOff:
		return "logoff"
	case frame.DoEnter:
		return "enter " + c.Text
	case frame.DoFreeze:
		return "freeze"
	case frame.DoThaw:
		return "freeze off"
	case frame.DoInform:
		return "# a line for the chat"
	case frame.DoCreate:
		return "# a character was made"
	}
	return fmt.Sprintf("# command number %d, which this build has no word for", c.Verb)
}
