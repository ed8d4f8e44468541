package msg

import "portalscope/world"

// Removal takes a property from the player. ACE sends no removals; the retail servers did.
type Removal struct {
	Seq      uint8
	Property uint32
}

// PublicRemoval takes a property from any object.
type PublicRemoval struct {
	Seq      uint8
	GUID     world.ObjectID
	Property uint32
}

// PrivateRemovePropertyInt takes an integer from the player.
type PrivateRemovePropertyInt struct{ Removal }

func (m *PrivateRemovePropertyInt) wire(c *codec) { simple(c, 0x01D1, m) }

// PublicRemovePropertyInt takes an integer from an object.
type PublicRemovePropertyInt struct{ PublicRemoval }

func (m *PublicRemovePropertyInt) wire(c *codec) { simple(c, 0x01D2, m) }

// PrivateRemovePropertyInt64 takes a long integer from the player.
type PrivateRemovePropertyInt64 struct{ Removal }

func (m *PrivateRemovePropertyInt64) wire(c *codec) { simple(c, 0x02B8, m) }

// PublicRemovePropertyInt64 takes a long integer from an object.
type PublicRemovePropertyInt64 struct{ PublicRemoval }

func (m *PublicRemovePropertyInt64) wire(c *codec) { simple(c, 0x02B9, m) }

// PrivateRemovePropertyBool takes a switch from the player.
type PrivateRemovePropertyBool struct{ Removal }

func (m *PrivateRemovePropertyBool) wire(c *codec) { simple(c, 0x01D3, m) }

// PublicRemovePropertyBool takes a switch from an object.
type PublicRemovePropertyBool struct{ PublicRemoval }

func (m *PublicRemovePropertyBool) wire(c *codec) { simple(c, 0x01D4, m) }

// PrivateRemovePropertyFloat takes a real number from the player.
type PrivateRemovePropertyFloat struct{ Removal }

func (m *PrivateRemovePropertyFloat) wire(c *codec) { simple(c, 0x01D5, m) }

// PublicRemovePropertyFloat takes a real number from an object.
type PublicRemovePropertyFloat struct{ PublicRemoval }

func (m *PublicRemovePropertyFloat) wire(c *codec) { simple(c, 0x01D6, m) }

// PrivateRemovePropertyString takes a text from the player.
type PrivateRemovePropertyString struct{ Removal }

func (m *PrivateRemovePropertyString) wire(c *codec) { simple(c, 0x01D7, m) }

// PublicRemovePropertyString takes a text from an object.
type PublicRemovePropertyString struct{ PublicRemoval }

func (m *PublicRemovePropertyString) wire(c *codec) { simple(c, 0x01D8, m) }

// PrivateRemovePropertyDataID takes a record id from the player.
type PrivateRemovePropertyDataID struct{ Removal }

func (m *PrivateRemovePropertyDataID) wire(c *codec) { simple(c, 0x01D9, m) }

// PublicRemovePropertyDataID takes a record id from an object.
type PublicRemovePropertyDataID struct{ PublicRemoval }

func (m *PublicRemovePropertyDataID) wire(c *codec) { simple(c, 0x01DA, m) }

// PrivateRemovePropertyInstanceID takes an object id from the player.
type PrivateRemovePropertyInstanceID struct{ Removal }

func (m *PrivateRemovePropertyInstanceID) wire(c *codec) { simple(c, 0x01DB, m) }

// PublicRemovePropertyInstanceID takes an object id from an object.
type PublicRemovePropertyInstanceID struct{ PublicRemoval }

func (m *PublicRemovePropertyInstanceID) wire(c *codec) { simple(c, 0x01DC, m) }

// PrivateRemovePosition takes a saved place from the player.
type PrivateRemovePosition struct{ Removal }

func (m *PrivateRemovePosition) wire(c *codec) { simple(c, 0x01DD, m) }

// PublicRemovePosition takes a saved place from an object.
type PublicRemovePosition struct{ PublicRemoval }

func (m *PublicRemovePosition) wire(c *codec) { simple(c, 0x01DE, m) }
