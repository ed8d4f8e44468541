package client

import (
	"errors"
	"fmt"
	"strings"

	"portalscope/app/frame"
	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/entity"
)

// obey carries out a command, or says why it cannot be.
func (c *Client) obey(command frame.Command) error {
	switch command.Verb {
	case frame.DoSet:
		setting, ok := frame.FindSetting(command.Text)
		if !ok {
			return fmt.Errorf("there is no setting %.40q", command.Text)
		}
		return setting.Set(&c.Config.Settings, command.Value)
	case frame.DoReload:
		c.Loading.Window.Reload(c.Now, &c.out.Orders)
		return nil
	case frame.DoInform:
		c.addLine(frame.Line{Type: msg.ChatSystem, Text: "[" + command.By + "] " + command.Text, Private: true})
		return nil
	case frame.DoCheck:
		var errs []error
		for name := range strings.FieldsSeq(command.Text) {
			errs = append(errs, c.Checks.Count(frame.Check(name)))
		}
		return errors.Join(errs...)
	}
	return c.driver.play(command)
}

func (c user) play(command frame.Command) error {
	switch command.Verb {
	case frame.DoEnter:
		return c.enter(command.Text)
	case frame.DoCreate:
		return c.create(command.Request)
	case frame.DoDelete, frame.DoRestore:
		return c.deleteOrRestore(command.Text, command.Verb == frame.DoRestore)
	}
	if c.Session.Stage != frame.InWorld {
		return errNotInWorld
	}
	switch command.Verb {
	case frame.DoSay:
		return c.say(command.Text)
	case frame.DoTeleport:
		c.send(&msg.Talk{Text: teleportRequest(command.Location)})
		c.Session.TeleportBy = c.Time + teleportPatience
		return nil
	case frame.DoRecall:
		return c.recall(command.Text)
	case frame.DoPlay:
		return c.order(command.Order)
	case frame.DoLogOff:
		c.logOff()
		return nil
	case frame.DoFreeze, frame.DoThaw:
		c.Camera.Frozen = command.Verb == frame.DoFreeze
		return nil
	case frame.DoWalkTo:
		return unlessHeld(c.objects.WalkTo(command.X, command.Y))
	case frame.DoFace:
		return unlessHeld(c.objects.Face(command.X))
	case frame.DoJump:
		return unlessHeld(c.objects.Jump(command.X))
	}
	return fmt.Errorf("this build has no command number %d", command.Verb)
}

// unlessHeld treats a move during a transit as a key would be treated: it does nothing.
func unlessHeld(err error) error {
	if errors.Is(err, entity.ErrCannotMove) {
		return nil
	}
	return err
}

// teleportRequest is the server command that goes to a location.
func teleportRequest(to world.Location) string {
	if coordinates := to.MapText(6); !to.HasHeight && coordinates != "" {
		return "@tele " + coordinates
	}
	return "@teleloc " + to.String()
}

func (c *Client) recall(word string) error {
	to, ok := msg.ParseRecall(word)
	if !ok {
		return fmt.Errorf("there is no recall %.40q", word)
	}
	c.send(&msg.RecallRequest{To: to})
	return nil
}
