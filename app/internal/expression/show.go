package expression

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"

	"portalscope/app/internal/schema"
)

// idKeys are the members of groups, objects and messages that hold ids.
var idKeys = func() []string {
	keys := []string{"holder", "guid"}
	for _, n := range fieldNames() {
		if n.field.Kind == schema.ID {
			keys = append(keys, n.member)
		}
	}
	return keys
}()

func isIDKey(key string) bool { return slices.Contains(idKeys, key) }

// detached keeps a group from changing with the next evaluation, which uses its map again.
func detached(value any) any {
	if group, ok := value.(map[string]any); ok {
		return maps.Clone(group)
	}
	return value
}

// Plain is a value of the expression as a trace has it: ids in hex, and nil for what is no number.
func (e *Expression) Plain(value any) any { return plain(value, e.IsID) }

func plain(value any, isID bool) any {
	switch v := value.(type) {
	case int:
		if isID {
			return fmt.Sprintf("0x%08X", uint32(v))
		}
	case float64:
		if math.IsNaN(v) || math.IsInf(v, 0) {
			return nil
		}
	case []float64:
		return plainList(v)
	case []any:
		return plainList(v)
	case map[string]any:
		group := make(map[string]any, len(v))
		for key, member := range v {
			group[key] = plain(member, isIDKey(key))
		}
		return group
	}
	return value
}

func plainList[T any](list []T) []any {
	all := make([]any, len(list))
	for i, item := range list {
		all[i] = plain(item, false)
	}
	return all
}

// Show writes a value for people: a group as JSON, an id in hex, and all else as Go prints it.
func (e *Expression) Show(value any) string {
	_, isGroup := value.(map[string]any)
	switch {
	case value == nil:
		return "nil"
	case isGroup:
		return JSON(e.Plain(value))
	case e.IsID:
		return fmt.Sprint(e.Plain(value))
	}
	return fmt.Sprint(value)
}

// JSON writes a Plain value. One that JSON cannot hold, such as a function, is written as its text.
func JSON(value any) string {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if encoder.Encode(value) != nil {
		return JSON(fmt.Sprintf("a %T", value))
	}
	return string(bytes.TrimSpace(text.Bytes()))
}
