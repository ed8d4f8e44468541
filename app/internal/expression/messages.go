package expression

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"portalscope/app/internal/plaintext"
	"portalscope/app/internal/schema"
	"portalscope/net/msg"
)

func messageFunctions() []*name {
	received := function("received", Input, func(f *Frame, kind any) (bool, error) {
		wanted, err := kindName(kind, msg.S2C)
		return slices.ContainsFunc(f.received(), func(data []byte) bool { return msg.Name(msg.S2C, data) == wanted }), err
	})
	sent := reading(schema.Sent, function("sent", 0, func(f *Frame, kind any) (bool, error) {
		wanted, err := kindName(kind, msg.C2S)
		return slices.Contains(f.sentKinds(), wanted), err
	}))
	message := function("message", Snapshot, lastMessage)
	received.check, sent.check, message.check = checkKind(msg.S2C), checkKind(msg.C2S), checkKind(msg.S2C, msg.C2S)
	message.mayBeNil = true
	return []*name{received, sent, message}
}

func checkKind(dirs ...msg.Dir) func(string) error {
	return func(kind string) error {
		_, err := kindName(kind, dirs...)
		return err
	}
}

// kindNames has, for each direction, every kind's name under its lower case and under its number.
var kindNames = func() map[msg.Dir]map[string]string {
	all := map[msg.Dir]map[string]string{msg.S2C: {"unknown": "Unknown"}, msg.C2S: {"unknown": "Unknown"}}
	for _, kind := range msg.Kinds() {
		number := kind.Opcode
		if number == msg.OpGameEvent || number == msg.OpGameAction {
			number = kind.Sub
		}
		all[kind.Dir][strings.ToLower(kind.Name())] = kind.Name()
		all[kind.Dir][fmt.Sprintf("0x%04x", number)] = kind.Name()
	}
	return all
}()

// kindName takes a kind by its name, in any case, or by its number.
func kindName(kind any, dirs ...msg.Dir) (string, error) {
	text, isText := kind.(string)
	if !isText {
		text = fmt.Sprintf("0x%04x", kind)
	}
	var known []string
	for _, dir := range dirs {
		if name, ok := kindNames[dir][strings.ToLower(text)]; ok {
			return name, nil
		}
	}
	for _, k := range msg.Kinds() {
		if slices.Contains(dirs, k.Dir) {
			known = append(known, k.Name())
		} else if strings.EqualFold(k.Name(), text) {
			return "", fmt.Errorf("%s goes the other way: received is for the server's messages, and sent for the client's", k.Name())
		}
	}
	return "", fmt.Errorf("there is no message %.60q%s", text, plaintext.Suggest(text, known))
}

// lastMessage gives the fields of the frame's last message of a kind, as portalctl capture names them, or nil.
func lastMessage(f *Frame, kind any) (any, error) {
	wanted, err := kindName(kind, msg.S2C, msg.C2S)
	if err != nil {
		return nil, err
	}
	for _, dir := range []msg.Dir{msg.S2C, msg.C2S} {
		for _, data := range slices.Backward(f.messages(dir)) {
			if msg.Name(dir, data) == wanted {
				return fieldsOf(dir, data), nil
			}
		}
	}
	return nil, nil
}

func fieldsOf(dir msg.Dir, data []byte) (fields any) {
	m, err := msg.Decode(dir, data)
	if err != nil {
		return nil
	}
	text, _ := msg.Fields(m).MarshalJSON() // it never fails
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	if decoder.Decode(&fields) != nil {
		return nil
	}
	return withNumbers("", fields)
}

var hexID = regexp.MustCompile(`^0x[0-9A-F]{8}$`)

// withNumbers makes whole numbers and ids what they are everywhere else in an expression.
func withNumbers(key string, value any) any {
	switch v := value.(type) {
	case map[string]any:
		for key, member := range v {
			v[key] = withNumbers(key, member)
		}
	case []any:
		for i := range v {
			v[i] = withNumbers(key, v[i])
		}
	case json.Number:
		if whole, err := strconv.Atoi(v.String()); err == nil {
			return whole
		}
		number, _ := v.Float64() // JSON has checked it
		return number
	case string:
		if isIDKey(key) && hexID.MatchString(v) {
			id, _ := strconv.ParseInt(v, 0, 64)
			return int(id)
		}
	}
	return value
}
