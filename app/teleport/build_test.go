package teleport

import (
	"testing"
	"time"
)

func TestTheLongestPartOfABuildComesFirst(t *testing.T) {
	b := Build{Parts: []BuildPart{{Name: "reading", Took: time.Millisecond}, {Name: "a delay", Took: time.Second}}}
	if got := b.LongestFirst()[0].Name; got != "a delay" {
		t.Errorf("%s comes first", got)
	}
}
