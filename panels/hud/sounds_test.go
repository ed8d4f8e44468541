package hud

import (
	"slices"
	"testing"
)

func TestButtonsAndIconsSound(t *testing.T) {
	r := newRig(t)
	r.play("hud inventory")
	var heard []uint32
	r.context.Sound = func(key uint32) { heard = append(heard, key) }
	r.drag("carried Short Sword", "quick 8")
	r.click("Inventory")
	if want := []uint32{soundPickUp, soundDrop, soundButton}; !slices.Equal(heard, want) {
		t.Errorf("heard %#x, want %#x", heard, want)
	}
}
