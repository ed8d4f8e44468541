package msg

import (
	"bytes"
	"math"
	"testing"
)

func TestEveryNaNIsWrittenAlike(t *testing.T) {
	write := func(sign float64) []byte {
		wide := math.Copysign(math.NaN(), sign)
		narrow := float32(wide)
		c := &codec{writing: true}
		f32(c, &narrow)
		f64(c, &wide)
		return c.buf
	}
	if got, want := write(-1), write(1); !bytes.Equal(got, want) {
		t.Errorf("a negative NaN is written as %x, and a positive one as %x", got, want)
	}
}
