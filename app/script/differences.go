package script

import (
	"encoding/json"

	"portalscope/app/frame"
	"portalscope/app/internal/schema"
)

// Difference is a field that two snapshots do not share, with its values as a trace writes them.
type Difference struct{ Name, A, B string }

// Differences compares the fields that have names, in the order of a trace.
func Differences(a, b *frame.Snapshot) (all []Difference) {
	for _, f := range schema.Fields {
		if x, y := f.In(a).Interface(), f.In(b).Interface(); x != y {
			first, _ := json.Marshal(x)
			second, _ := json.Marshal(y)
			all = append(all, Difference{f.Name, string(first), string(second)})
		}
	}
	return all
}
