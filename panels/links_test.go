package panels

import (
	"regexp"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/world"
)

// typedText is how ImGui logs a box that can be typed in.
var typedText = regexp.MustCompile(`\{[^}]*\}`)

func TestEveryCellIdInEveryPanelIsALink(t *testing.T) {
	r := newRig(t, "Cells")
	r.Play("allow all\nfault strip 0x01250119 root")
	r.Visit("Meeting Hall")
	r.Play("walkto 30 -57\nselect cell 0x01250110\nselect object 0x50000001")
	cells, seen := regexp.MustCompile(`0x(0125|A9B4)0[01][0-9A-F]{2}\b`), 0
	for _, p := range r.Set.All() {
		if p.Name == "Records" {
			continue // its list is of records
		}
		r.Show(p.Name)
		text := typedText.ReplaceAllString(r.Text(), "")
		for _, id := range cells.FindAllString(text, -1) {
			if seen++; !r.Has(id) {
				t.Errorf("%s shows %s as plain text: use Context.Sentence or cellLink", p.Name, id)
				break
			}
		}
	}
	if seen < 100 {
		t.Errorf("the panels show only %d cell ids", seen)
	}
}

func TestACellInASentenceCanBeCopiedAsALocation(t *testing.T) {
	r := newRig(t, "Visibility")
	r.Play("select cell 0x01250126")
	r.ClickAt(r.Find("0x01250126").Centre(), imgui.MouseButtonRight)
	r.Click("Copy as a location")
	at, err := world.ParseLocation(imgui.ClipboardText())
	if now := r.Play("teleport " + imgui.ClipboardText() + "\narrive"); err != nil || at.Cell != 0x01250126 || now.Player.Cell != at.Cell {
		t.Errorf("%q (%v) led to %v", imgui.ClipboardText(), err, now.Player.Cell)
	}
}
