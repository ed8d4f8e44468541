package panels

import (
	"fmt"
	"strings"

	"portalscope/panels/ui"
	"portalscope/world"
)

func pick[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}

// countColor greys out a count of none.
func countColor(n int, color ui.Color) ui.Color { return pick(n == 0, ui.Muted, color) }

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func vectorText(v world.Vec3) string {
	return strings.ReplaceAll(fmt.Sprintf("%.2f  %.2f  %.2f", v.X, v.Y, v.Z), "-0.00", "0.00")
}

func byteSize(n int) string {
	switch {
	case n >= 10<<20:
		return fmt.Sprintf("%d MiB", n>>20)
	case n >= 10<<10:
		return fmt.Sprintf("%d KiB", n>>10)
	}
	return fmt.Sprintf("%d B", n)
}
