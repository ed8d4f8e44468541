package audit_test

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"portalscope/app/audit"
	"portalscope/world"
)

func TestListsAreReadAsSpreadsheetsSaveThem(t *testing.T) {
	const plain = "kind,cell,x,y,z\nportal,0x01250126,30.25,-1573,0.005\n"
	wide := must[string](t)(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(plain, ",", "\t")))
	for _, text := range []string{
		plain, wide,
		"\ufeff" + strings.ReplaceAll(plain, "\n", "\r\n") + ",,,,\r\n",
		"sep=;\nCell ;Z;Y;X\n0x01250126;0,005;-1.573;30,25\n",
		"\"# a comment, saved again\",,\n# it's 5\" long\nMy portals,,\n\ncell,x (m),y (m),z (m)\n,m,m,m\n0x01250126,30.25,\"-1,573\",5E-3\nTotal,30.25,0,0\n",
		"name,cell,x,y,z\n\"Caf\xe9, \"\"upper\"\"\nfloor\",=\"01250126\",\"30,25\",(1 573),\"0,005\"\nname,cell,x,y,z\n",
		"obj_Cell_Id|origin_X|origin_Y|origin_Z\n19202342|30.25|1573-|.005",
		"cell,x,y,z\n1250126,30.25,\u22121573,0.005", // the spreadsheet dropped a zero
		"name,location\nHall,\"0x01250126 [30.25 -1573 0.005]\"",
		"0x01250126,30.25,-1573,0.005",
		"@teleloc 0x01250126 30.25 -1573 0.005\n",
	} {
		targets, err := audit.ReadDestinations(strings.NewReader(text))
		if want := (world.Position{Cell: 0x01250126, Frame: world.At(world.V(30.25, -1573, 0.005))}); err != nil || len(targets) != 1 || targets[0].Position != want {
			t.Errorf("%q: %+v, %v", text, targets, err)
		}
	}
}

func TestABadListNamesItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"":                                      "no destination",
		"a,b\n1,2":                              "no line names the columns",
		"PK\x03\x04\x00\x00":                    "save it as CSV",
		"# c\ncell,x,y,z\n\n0x01250126,1,two,3": `line 4: y: "two" is not a number`,
		"cell,x,y,z\n0x01250126,1,2":            "line 2: z",
		"cell,x,y,z\n,1,2,3":                    "line 2: the cell is empty",
		"cell,x,y,z\n1.00E+43,1,2,3":            "rounded",
		"cell;x;y;z\n0x01250126;1;-1,573;3":     "decimal mark or a thousands mark",
		"n,cell,x,y,z\n\"a,0x01250126,1,2,3\nb,0x01250126,1,2,3\n": "line 2: a quotation mark",
	} {
		if _, err := audit.ReadDestinations(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v, want %q", text, err, want)
		}
	}
}

func FuzzReadDestinations(f *testing.F) {
	f.Add("cell;x;y;z;qw\n0x01250126;1,5;(2);3-;1\n")
	f.Fuzz(func(t *testing.T, text string) {
		if targets, err := audit.ReadDestinations(strings.NewReader(text)); (err == nil) == (len(targets) == 0) {
			t.Errorf("%d targets, %v", len(targets), err)
		}
	})
}
