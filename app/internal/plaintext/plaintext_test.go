package plaintext

import (
	"testing"
)

func TestSuggest(t *testing.T) {
	known := []string{"wait", "walkto", "teleport", "Imp Tooth"}
	for word, want := range map[string]string{
		"walk_to": `; did you mean "walkto"?`, "TELEPROT": `; did you mean "teleport"?`,
		"Ipm Tooth": `; did you mean "Imp Tooth"?`, "dance": "", "你好吗?": "", "wäït": `; did you mean "wait"?`,
	} {
		if got := Suggest(word, known); got != want {
			t.Errorf("%s: got %q", word, got)
		}
	}
}
