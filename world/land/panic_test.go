package land

import (
	"strings"
	"testing"
)

func TestEveryUserOfAnAssetHearsOfItsPanic(t *testing.T) {
	c := newCache(1 << 20)
	var memo Memo
	for user := range 2 {
		_, err := cached(c, key{kindSetup, 1}, (*Model).size, func() (*Model, error) { panic("broken") })
		_, derived := survive(func() (int, error) { return Derive(&memo, func() int { panic("broken") }), nil })
		for _, err := range []error{err, derived} {
			if err == nil || !strings.Contains(err.Error(), "panicked: broken") {
				t.Errorf("user %d got %v", user, err)
			}
		}
	}
}
