package play

import (
	"bytes"
	"os"
	"testing"

	"portalscope/net/capture"
	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/worldtest"
)

// The capture starts midway and describes no item, so each is made up to fit where the retail client put it.
func TestConformanceOrdersGiveTheRetailClientsBytes(t *testing.T) {
	pcap, err := os.ReadFile(worldtest.Conformance(t, "wire", "retail-client.pcap"))
	if err != nil {
		t.Fatal(err)
	}
	reader, err := capture.NewReader(bytes.NewReader(pcap))
	if err != nil {
		t.Fatal(err)
	}
	compared := 0
	for captured, err := reader.Next(); err == nil; captured, err = reader.Next() {
		if captured.Dir != msg.C2S {
			continue
		}
		recorded, _ := msg.Decode(msg.C2S, captured.Data)
		var o Order
		item, owner := msg.Weenie{Name: "It"}, me
		var id world.ObjectID
		switch m := recorded.(type) {
		case *msg.IdentifyObject:
			id, o.Verb, item.Container = m.GUID, Examine, me
		case *msg.GetAndWieldItem:
			id, o.Verb, item.Container, item.ValidLocations = m.Item, Equip, me, m.Location
		case *msg.PutItemInContainer:
			id, o.Verb, owner, item.Wielder, item.WieldedLocation = m.Item, Unequip, m.Container, m.Container, uint32(Cloak)
		default:
			continue
		}
		r := newRig(t)
		r.Me, o.What = owner, "It"
		r.hear(carried(id, item))
		r.do(o).collect()
		ours := r.sent[0].(msg.GameAction)
		*ours.ActionHeader() = *recorded.(msg.GameAction).ActionHeader()
		if got := msg.Encode(ours); !bytes.Equal(got, captured.Data) {
			t.Errorf("%s gives % X, and the retail client sent % X", o.Verb, got, captured.Data)
		}
		compared++
	}
	equal(t, "requests compared", compared, 102)
}

func TestThingsAreNamedAsTheGameShowsThem(t *testing.T) {
	const id world.ObjectID = 0x80007001
	for shown, sent := range map[string]msg.Weenie{
		"Gold Ring":                {Name: "Ring", Material: 60},
		"Black Opal Salvage (100)": {Name: "Salvage (100)", Material: 15},
		"Black Opal":               {Name: "Black Opal", Material: 15},
		"Cap":                      {Name: "Cap", Material: 999},
		"Rusty Key":                {Name: "Rusty Key "},
	} {
		sent.Container = me
		for _, typed := range []string{shown, sent.Name} {
			r := newRig(t)
			r.hear(carried(id, sent))
			view := r.do(Order{Verb: Select, What: typed}).do(Order{Verb: Examine}).hear()
			equal(t, "selected by "+typed, view.Target.ID, id)
			equal(t, "the selection", view.Target.Name, shown)
			equal(t, "the examination", view.Examined.Name, shown)
			equal(t, "the item", r.core.inventory.item(id).Name, shown)
			equal(t, "its plain name", r.core.inventory.item(id).PlainName, sent.Name)
		}
	}
}
