package dat

import (
	"unicode/utf16"

	"portalscope/world/kit/slice"
)

// The records that name titles.
const (
	TitleKeysID  ID = 0x22000041 // an EnumMapper, from a title's number to the key of its text
	TitleTextsID ID = 0x2300000E // a StringTable
)

// StringTable is text in one language.
type StringTable struct {
	ID       ID
	Language uint32
	buckets  uint8
	Entries  []StringEntry `dat:"packed"`
}

// StringEntry is one text, in the pieces that stand between its variables.
type StringEntry struct {
	Key       uint32 // the KeyHash of its name
	Table     ID
	Pieces    []WideText
	Variables []uint32
	Packed    uint8
}

// WideText is stored as UTF-16.
type WideText struct{ Text string }

func (t *WideText) code(c *codec) {
	units := utf16.Encode([]rune(t.Text))
	items(c, &units, c.number(packed, len(units)), 2, func(unit *uint16, c *codec) { u16(c, unit) })
	if !c.writing {
		t.Text = string(utf16.Decode(units))
	}
}

func (t *StringTable) recordID() ID { return t.ID }

// KeyHash is the number under which the game files a name, given as its bytes.
func KeyHash(name []byte) (hash uint32) {
	for _, letter := range name {
		hash = hash<<4 + uint32(int8(letter))
		hash = (hash ^ hash>>28<<4) & 0x0FFFFFFF
	}
	return hash
}

// Titles lists what characters can be called, each under its number.
func (s *Set) Titles() ([]EnumName, error) {
	keys, err := get[EnumMapper](s, PortalFile, TitleKeysID)
	if err != nil {
		return nil, err
	}
	texts, err := get[StringTable](s, LanguageFile, TitleTextsID)
	if err != nil {
		return nil, err
	}
	var titles []EnumName
	for _, key := range keys.Names {
		hash := KeyHash([]byte(key.Name))
		entry := slice.First(texts.Entries, func(e StringEntry) bool { return e.Key == hash })
		if key.Key != 0 && len(entry.Pieces) > 0 { // 0 stands for no title
			titles = append(titles, EnumName{key.Key, entry.Pieces[0].Text})
		}
	}
	return titles, nil
}
