package msg

import (
	"cmp"

	"portalscope/world"
)

// ServerName names the world, beside the character list.
type ServerName struct {
	CurrentConnections int32
	MaxConnections     int32
	Name               string `json:"server_name"`
}

func (m *ServerName) wire(c *codec) { simple(c, 0xF7E1, m) }

// GetServerVersion asks for the server's build, which comes as chat.
type GetServerVersion struct{}

func (*GetServerVersion) wire(c *codec) { c.opcode(0xF7CC) }

// ClientLogonServer came from the retail servers. Only its name is on public record, so its body stays bytes.
type ClientLogonServer struct {
	Body []byte
}

func (m *ClientLogonServer) wire(c *codec) {
	c.opcode(0xF7C2)
	c.raw(&m.Body, c.left())
}

// Character is one row of the character list.
type Character struct {
	GUID     world.ObjectID
	Name     string
	DeleteIn uint32 // not zero while the character waits to be deleted; seconds
}

// CharacterList follows a login and every logoff.
type CharacterList struct {
	Status      uint32
	Characters  []Character
	Deleted     []Character
	Slots       int32
	Account     string
	TurbineChat bool
	Expansion   bool
}

func (m *CharacterList) wire(c *codec) { simple(c, 0xF658, m) }

// CharacterEnterWorldRequest asks whether the server is ready for a character to enter.
type CharacterEnterWorldRequest struct{}

func (*CharacterEnterWorldRequest) wire(c *codec) { c.opcode(0xF7C8) }

// CharacterEnterWorldServerReady answers CharacterEnterWorldRequest.
type CharacterEnterWorldServerReady struct{}

func (*CharacterEnterWorldServerReady) wire(c *codec) { c.opcode(0xF7DF) }

// CharacterEnterWorld names the character to play.
type CharacterEnterWorld struct {
	GUID    world.ObjectID
	Account string
}

func (m *CharacterEnterWorld) wire(c *codec) { simple(c, 0xF657, m) }

// LoginComplete tells the server that the player has left portal space.
type LoginComplete struct {
	Action `number:"0x00A1"`
}

// CharacterLogOffRequest asks to leave the world for the character list.
type CharacterLogOffRequest struct {
	GUID world.ObjectID // the retail client sends it; ACE does without
}

func (m *CharacterLogOffRequest) wire(c *codec) {
	c.opcode(0xF653)
	if c.more(m.GUID != 0) {
		u32(c, &m.GUID)
	}
}

// CharacterLogOff says that the character has left the world.
type CharacterLogOff struct{}

func (*CharacterLogOff) wire(c *codec) { c.opcode(0xF653) }

// CharacterDeleteRequest asks to delete the character in a row of the list.
type CharacterDeleteRequest struct {
	Account string
	Slot    uint32
}

func (m *CharacterDeleteRequest) wire(c *codec) { simple(c, 0xF655, m) }

// CharacterDelete confirms a deletion.
type CharacterDelete struct{}

func (*CharacterDelete) wire(c *codec) { c.opcode(0xF655) }

// CharacterError refuses a login, or a request made at the character list.
type CharacterError struct {
	Code CharacterErrorCode `json:"error"`
}

func (m *CharacterError) wire(c *codec) { simple(c, 0xF659, m) }

// AccountBoot ends the connection. Its text continues the words "You have been booted".
type AccountBoot struct {
	Text string
}

func (m *AccountBoot) wire(c *codec) {
	c.opcode(0xF7DC)
	if c.more(m.Text != "") {
		text(c, &m.Text)
	}
}

// AccountBanned refuses a banned account.
type AccountBanned struct {
	Seconds int32 // until the ban ends; zero or less is for ever
	Text    string
}

func (m *AccountBanned) wire(c *codec) {
	c.opcode(0xF7C1)
	u32(c, &m.Seconds)
	if c.more(m.Text != "") {
		text(c, &m.Text)
	}
}

// Garment is a choice among a heritage's clothes.
type Garment struct{ Style, Color uint32 }

// Looks is a new character's face and clothes, as indexes into the CharGen record.
type Looks struct {
	Eyes, Nose, Mouth, HairColor, EyeColor, HairStyle uint32
	Headgear, Shirt, Pants, Footwear                  Garment

	SkinHue, HairHue, HeadgearHue, ShirtHue, PantsHue, FootwearHue float64
}

// CharacterCreate asks for a new character.
type CharacterCreate struct {
	Account          string
	Heritage, Gender uint32
	Looks            Looks
	Template         uint32

	Strength, Endurance, Coordination, Quickness, Focus, Self uint32

	Slot, Class     uint32
	Skills          []Training // by skill number; ACE wants exactly NumSkills
	Name            string
	StartArea       uint32
	Admin, Sentinel bool
	Checksum        uint32 // zero writes the retail client's sum. ACE does not read it.
}

// NumSkills is the length of the retail client's skill list.
const NumSkills = 55

func (m *CharacterCreate) wire(c *codec) {
	c.opcode(0xF656)
	text(c, &m.Account)
	version := uint32(1)
	each(c, u32, &version, &m.Heritage, &m.Gender)
	declared(c, &m.Looks)
	each(c, u32, &m.Template, &m.Strength, &m.Endurance, &m.Coordination, &m.Quickness, &m.Focus, &m.Self, &m.Slot, &m.Class)
	list(c, &m.Skills, 4, u32)
	text(c, &m.Name)
	u32(c, &m.StartArea)
	each(c, bool32, &m.Admin, &m.Sentinel)
	if sum := cmp.Or(m.Checksum, m.checksum()); c.more(true) {
		u32(c, &sum)
		store(c, &m.Checksum, sum)
	}
}

// checksum sums some of the choices.
func (m *CharacterCreate) checksum() uint32 {
	l := &m.Looks
	return m.Heritage + m.Gender + l.Eyes + l.Nose + l.Mouth + l.HairColor + l.EyeColor + l.HairStyle +
		l.Headgear.Style + l.Shirt.Style + l.Pants.Style + l.Footwear.Style + m.Template +
		m.Strength + m.Endurance + m.Coordination + m.Quickness + m.Focus + m.Self + m.Slot
}

// CharacterCreateResponse answers a creation or a restoration. Only success names a character.
type CharacterCreateResponse struct {
	Response CreateResult
	Character
}

func (m *CharacterCreateResponse) wire(c *codec) {
	c.opcode(0xF643)
	u32(c, &m.Response)
	if m.Response == CreateOK {
		declared(c, &m.Character)
	}
}
