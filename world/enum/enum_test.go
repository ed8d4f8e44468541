package enum

import "testing"

func TestNamesGoBothWays(t *testing.T) {
	names, value := []string{"far", "near"}, uint8(0)
	if err := Parse(&value, []byte("near"), names...); err != nil || value != 1 || Name(value, names...) != "near" {
		t.Errorf("near is %d, named %q: %v", value, Name(value, names...), err)
	}
	if err := Parse(&value, []byte("middling"), names...); err == nil || value != 1 {
		t.Errorf("an unknown name gave %d: %v", value, err)
	}
	if got := Name(uint8(2), names...); got != "2" {
		t.Errorf("a value with no name is %q", got)
	}
}
