package script

import (
	"encoding/json"

	"portalscope/app/frame"
)

// Difference is a field that two snapshots do not share, with its values as a trace writes them.
type Difference struct{ Name, A, B string }

// Differences compares the fields that have names, in the order of a trace.
func Differences(a, b *frame.Snapshot) (all []Difference) {
	for _, name := range fieldOrder {
		if x, y := fieldOf(a, snapshotFields[name]), fieldOf(b, snapshotFields[name]); x != y {
			first, _ := json.Marshal(x)
			second, _ := json.Marshal(y)
			all = append(all, Difference{name, string(first), string(second)})
		}
	}
	return all
}
