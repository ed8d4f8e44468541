package game

import (
	"fmt"
	"strings"

	"portalscope/net/msg"
	"portalscope/net/rulebook"
	"portalscope/world"
	"portalscope/world/kit/slice"
	"portalscope/world/spawn"
)

const arrivalLift = 0.005 // metres above the destination, as in ACE

// teleports takes players through portal space.
type teleports struct {
	*base
	faults *faults
}

func (f *teleports) register(t *table) {
	on(t.inWorld, f.materialise)
	t.command("teleloc tele", "@teleloc LOCATION or @tele LOCATION: go there", f.toLocation)
	t.command("telepoi", "@telepoi NAME: go to a named place; without a name, list them", f.toPlace)
	t.command("myloc", "@myloc: where the server thinks you are", func(p player, _, _ string) {
		p.say("Location: " + p.Position.String())
	})
}

// send takes a player anywhere at all: it is for the client to cope with a bad destination.
func (f *teleports) send(p player, to world.Position) {
	faults := &p.session.Faults
	f.table.interrupted.run(p)
	announced := p.Sequences.Teleport
	p.Sequences.Teleport++
	if !faults.NumberAsRetail {
		announced++
	}
	p.send(&msg.PlayerTeleport{TeleportSeq: announced})
	p.Teleporting, p.Arriving, p.Adrift, p.Airborne = true, true, false, false
	p.Movement = p.inStance(standing(msg.Ready))
	p.NextLook = f.Now + lookInterval
	p.after(rulebook.PortalSpaceLimit, giveUpTeleport)

	if !faults.WithholdDestination {
		p.Position = to
		p.Position.Origin.Z += arrivalLift
		f.clients.sendPosition(&p.Body)
		f.table.changedCell.run(p)
	}
	if p.State != inPortalSpace {
		f.clients.setState(&p.Body, inPortalSpace)
	}
	if !faults.WithholdDestination && !faults.NumberAsRetail {
		f.clients.sendPosition(&p.Body)
	}
	f.faults.afterTeleport(p.session)
}

func (f *teleports) materialise(p player, _ *msg.LoginComplete) {
	p.Teleporting = false
	p.cancel(giveUpTeleport)
	f.clients.setState(&p.Body, inTheWorld)
}

func (f *teleports) toLocation(p player, command, location string) {
	to, err := world.ParseLocation(location)
	if err != nil {
		p.say(fmt.Sprintf("@%s: %v", command, err))
		return
	}
	f.send(p, f.ground.resolve(to))
}

func (f *teleports) toPlace(p player, _, name string) {
	if to, ok := f.content.Place(name); ok {
		f.send(p, f.ground.resolve(to))
	} else {
		p.say(f.listPlaces(name))
	}
}

func (f *teleports) listPlaces(asked string) string {
	if len(f.content.Places) == 0 {
		return "This world has no named places."
	}
	names := slice.Map(f.content.Places, func(p spawn.Place) string { return p.Name })
	list := "The places are: " + strings.Join(names, ", ") + "."
	if asked == "" || strings.EqualFold(asked, "list") {
		return list
	}
	return fmt.Sprintf("There is no place called %.40q. %s", asked, list)
}
