package layouts

import (
	"fmt"
	"strconv"
	"strings"
)

// mostDocks is more than there are panels.
const mostDocks = 64

// Line writes the docks as text, such as: bottom 0.4 of Viewport: Timeline; left 0.3 of Viewport: Frame, Cells
func (l Layout) Line() string {
	var docks []string
	for _, d := range l.Docks {
		docks = append(docks, fmt.Sprintf("%s %.3f of %s: %s", d.Side, d.Share, d.Beside, strings.Join(d.Panels, ", ")))
	}
	return strings.Join(docks, "; ")
}

// ParseLine reads what Line wrote. The layout has no name.
func ParseLine(line string) (Layout, error) {
	var layout Layout
	if strings.TrimSpace(line) == "" {
		return layout, nil
	}
	if strings.Count(line, ";") >= mostDocks {
		return layout, fmt.Errorf("a layout has at most %d docks", mostDocks)
	}
	for text := range strings.SplitSeq(line, ";") {
		dock, ok := parseDock(text)
		if !ok {
			return Layout{}, fmt.Errorf("%.60q is not a dock: write it as SIDE SHARE of WINDOW: PANEL, PANEL", strings.TrimSpace(text))
		}
		layout.Docks = append(layout.Docks, dock)
	}
	return layout, layout.check()
}

func parseDock(text string) (dock Dock, ok bool) {
	place, panels, _ := strings.Cut(text, ":")
	words := strings.Fields(place)
	if len(words) < 4 || words[2] != "of" {
		return dock, false
	}
	share, err := strconv.ParseFloat(words[1], 32)
	dock = Dock{Side: Side(words[0]), Share: float32(share), Beside: strings.Join(words[3:], " ")}
	for name := range strings.SplitSeq(panels, ",") {
		if name = strings.TrimSpace(name); name != "" {
			dock.Panels = append(dock.Panels, name)
		}
	}
	return dock, err == nil
}
