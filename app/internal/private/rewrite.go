package private

import (
	"reflect"
	"slices"
	"strings"

	"portalscope/app/internal/chatline"
	"portalscope/net/msg"
)

// rewrite has change take the private text out of a message, and leaves the bytes of one that has none.
// Where the text is in a message that cannot be read is not known, so only its kind is kept.
func rewrite(dir msg.Dir, data []byte, change func(msg.Message, *edit)) []byte {
	m, err := msg.Decode(dir, data)
	if err != nil {
		return malformedLike(dir, data)
	}
	if _, unknown := m.(*msg.Unknown); unknown {
		return header(dir, data)
	}
	var e edit
	change(m, &e)
	if !e.changed {
		return data
	}
	return msg.Encode(m)
}

func header(dir msg.Dir, data []byte) []byte {
	size := 4
	switch msg.KindOf(dir, data).Opcode {
	case msg.OpGameEvent:
		size = 16
	case msg.OpGameAction:
		size = 12
	}
	return slices.Clone(data[:min(len(data), size)])
}

// malformedLike is a message of the same kind that is still malformed, as some kinds are whole with no body.
func malformedLike(dir msg.Dir, data []byte) []byte {
	data = header(dir, data)
	for {
		if _, err := msg.Decode(dir, data); err != nil {
			return data
		}
		data = append(data, 0xFF)
	}
}

func kindsOf(dir msg.Dir, messages ...msg.Message) map[msg.Kind]bool {
	kinds := map[msg.Kind]bool{}
	for _, m := range messages {
		kinds[msg.KindOf(dir, msg.Encode(m))] = true
	}
	return kinds
}

// edit changes a message's text, and remembers whether it has.
type edit struct{ changed bool }

func (e *edit) set(field *string, text string) {
	e.changed = e.changed || *field != text
	*field = text
}

// blank puts the placeholder in each text that a pointer leads to. So a kind or a field is private until it is listed.
func (e *edit) blank(pointer any) { e.blankValue(reflect.ValueOf(pointer)) }

func (e *edit) blankValue(v reflect.Value) {
	switch v.Kind() {
	case reflect.String:
		if v.Len() > 0 {
			v.SetString(placeholder)
			e.changed = true
		}
	case reflect.Pointer, reflect.Interface:
		e.blankValue(v.Elem())
	case reflect.Struct:
		for i := range v.NumField() {
			e.blankValue(v.Field(i))
		}
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			e.blankValue(v.Index(i))
		}
	}
}

// unmarked keeps text from elsewhere from passing for a handle, which would have private text shown or sent in its place.
func unmarked(text string) string { return strings.ReplaceAll(text, chatline.HandleMark, "") }
