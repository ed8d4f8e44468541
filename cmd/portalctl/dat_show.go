package main

import (
	"bytes"
	"crypto/sha256"
	"encoding"
	"encoding/json"
	"fmt"
	"reflect"
	"regexp"
	"strings"

	"portalscope/world/dat"
)

// formatRecord writes a record as JSON, on one line or laid out for reading. The records
// have no tags for encoding/json, which would also refuse the junk floats in the game's files.
func formatRecord(entry datEntry, record dat.Record, layOut bool) []byte {
	p := recordPrinter{layOut: layOut, names: map[string]string{}}
	return append(p.value(reflect.ValueOf(struct {
		datEntry
		Fields dat.Record
	}{entry, record}), 0), '\n')
}

type recordPrinter struct {
	layOut bool
	names  map[string]string // Go field names in snake case
}

var wordStart = regexp.MustCompile(`([a-z])([A-Z])`)

func (p recordPrinter) value(v reflect.Value, depth int) []byte {
	switch x := v.Interface().(type) {
	case json.Marshaler, encoding.TextMarshaler:
	case []byte:
		if len(x) > 255 { // a picture, not a polygon's UV indices
			return fmt.Appendf(nil, `{"length":%d,"sha256":"%x"}`, len(x), sha256.Sum256(x))
		}
		return p.list(v, depth)
	default:
		switch v.Kind() {
		case reflect.Pointer, reflect.Interface:
			if !v.IsNil() {
				return p.value(v.Elem(), depth)
			}
		case reflect.Slice, reflect.Array:
			return p.list(v, depth)
		case reflect.Struct:
			return p.object(v, depth)
		}
	}
	text, err := json.Marshal(v.Interface())
	if err != nil {
		return []byte("null") // not a finite number
	}
	return text
}

func (p recordPrinter) list(v reflect.Value, depth int) []byte {
	items := make([][]byte, v.Len())
	for i := range items {
		items[i] = p.value(v.Index(i), depth+1)
	}
	return p.join('[', items, ']', depth)
}

func (p recordPrinter) object(v reflect.Value, depth int) []byte {
	var items [][]byte
	for _, field := range reflect.VisibleFields(v.Type()) {
		if !field.IsExported() || field.Anonymous {
			continue
		}
		key, known := p.names[field.Name]
		if !known {
			key = `"` + strings.ToLower(wordStart.ReplaceAllString(field.Name, "${1}_${2}")) + `":`
			if p.layOut {
				key += " "
			}
			p.names[field.Name] = key
		}
		items = append(items, append([]byte(key), p.value(v.FieldByIndex(field.Index), depth+1)...))
	}
	return p.join('{', items, '}', depth)
}

// join keeps what is short on one line, and fills lines with short items such as numbers.
func (p recordPrinter) join(opening byte, items [][]byte, closing byte, depth int) []byte {
	const lineWidth, shortItem = 100, 14
	out := []byte{opening}
	if !p.layOut {
		return append(append(out, bytes.Join(items, []byte(","))...), closing)
	}
	if line := bytes.Join(items, []byte(", ")); len(line) <= lineWidth {
		return append(append(out, line...), closing)
	}
	margin := "\n" + strings.Repeat("  ", depth)
	lineStart := -lineWidth
	for i, item := range items {
		if i > 0 {
			out = append(out, ',')
		}
		if opening == '[' && len(item) <= shortItem && len(out)-lineStart+len(item) < lineWidth {
			out = append(out, ' ')
		} else {
			lineStart = len(out)
			out = append(out, margin+"  "...)
		}
		out = append(out, item...)
	}
	return append(append(out, margin...), closing)
}
