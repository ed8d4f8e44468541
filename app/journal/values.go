package journal

import (
	"portalscope/app/client"
	"portalscope/app/internal/schema"
)

// Values is what each named field was in one frame, with what is carried, known and learned,
// what was sent and asked for, and where the objects are. The zero value is ready to Take.
type Values struct {
	sampler schema.Sampler
	row     schema.Row
}

// Take replaces the values with those of the frame that a client has just made.
func (v *Values) Take(c *client.Client, out client.Output) { v.row = v.sampler.Take(resultOf(c, out)) }

func resultOf(c *client.Client, out client.Output) schema.Result {
	return schema.Result{Snapshot: out.Snapshot, Sent: out.Send, Asked: out.Orders.Start, Objects: c.Objects}
}

// Hash digests a frame's Values, less their prose.
func Hash(c *client.Client, out client.Output) uint32 {
	var v Values
	v.Take(c, out)
	return v.row.Sum(schema.Columns)
}
