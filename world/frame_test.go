package world

import (
	"encoding/json"
	"math"
	"strings"
	"testing"
)

func TestHeadingsRunClockwiseFromNorth(t *testing.T) {
	if east := Facing(90).Forward(); east.Sub(V(1, 0, 0)).Len() > 1e-6 {
		t.Errorf("90 degrees faces %v", east)
	}
	for _, degrees := range []float32{0, 45, 180, 359} {
		if got := Facing(degrees).Heading(); math.Abs(float64(got-degrees)) > 1e-3 {
			t.Errorf("heading %v came back as %v", degrees, got)
		}
	}
}

func TestFramesCompose(t *testing.T) {
	outer, inner := Frame{V(10, 0, 0), Facing(90)}, Frame{V(0, 2, 1), Facing(90)}
	p := outer.Compose(inner).ToOuter(V(0, 1, 0))
	if p.Sub(V(12, -1, 1)).Len() > 1e-5 {
		t.Errorf("got %v", p)
	}
	if back := inner.ToLocal(outer.ToLocal(p)); back.Sub(V(0, 1, 0)).Len() > 1e-5 {
		t.Errorf("came back as %v", back)
	}
}

func TestOutdoorCellAt(t *testing.T) {
	for _, c := range []struct {
		block LandblockID
		at    Vec3
		want  CellID
	}{
		{0x7F7F, V(84, 84, 0), 0x7F7F001C},
		{0x7F7F, V(84, 192, 0), 0x7F800019},
		{0x0105, V(-0.01, 0, 0), 0x00050039},
		{0x0005, V(-0.01, 0, 0), 0},
		{0xFEFE, V(192, 0, 0), 0},
		{0x7F7F, V(float32(math.NaN()), 0, 0), 0},
	} {
		if got, ok := c.block.OutdoorCellAt(c.at); got != c.want || ok != (c.want != 0) {
			t.Errorf("%v %v: got %v, want %v", c.block, c.at, got, c.want)
		}
	}
}

func TestBothSpellingsNameOneLandblock(t *testing.T) {
	for _, text := range []string{"0x0007", "0x0007FFFF", "00070000", "0x00070145"} {
		var id LandblockID
		if err := id.UnmarshalText([]byte(text)); err != nil || id != 0x0007 {
			t.Errorf("%s: got %v, %v", text, id, err)
		}
	}
}

func TestCheckNamesWhatIsWrong(t *testing.T) {
	for want, p := range map[string]Position{
		"outside the world grid": {0xFF010001, At(Vec3{})},
		"neither a land cell":    {0x01010041, At(Vec3{})},
		"not a finite number":    {0x01010001, At(V(float32(math.Inf(1)), 0, 0))},
		"m from landblock":       {0x01010100, At(V(0, -1e9, 0))},
	} {
		if err := p.Check(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %q", p, err, want)
		}
	}
	if err := (Position{0x00070145, At(V(70, -1573, -240))}).Check(); err != nil {
		t.Error(err)
	}
}

func TestPositionJSON(t *testing.T) {
	const text = `{"cell":"0x00070145","origin":[70.1,-83,null],"rotation":[1,0,0,0]}`
	var p Position
	if err := json.Unmarshal([]byte(text), &p); err != nil {
		t.Fatal(err)
	}
	if got, err := json.Marshal(p); err != nil || string(got) != text {
		t.Errorf("got %s, %v", got, err)
	}
}
