package game

import (
	"strconv"

	"portalscope/net/msg"
)

// mostLuminance is what the game's first quest for it allows.
const mostLuminance = 1_000_000

// LuminanceState is a second kind of experience, which only a command gives here.
type LuminanceState struct{ Luminance int64 }

type luminance struct{ *base }

func (f *luminance) register(t *table) {
	t.command("grantluminance", "@grantluminance AMOUNT: earn luminance", f.grant)
}

func (f *luminance) grant(p player, _, amount string) {
	n, err := strconv.ParseInt(amount, 10, 32)
	if err != nil || n < 1 {
		p.say("Write it as: @grantluminance AMOUNT")
		return
	}
	p.char.Luminance = min(p.char.Luminance+n, mostLuminance)
	p.sendInt64(msg.PropertyMaxLuminance, mostLuminance)
	p.sendInt64(msg.PropertyLuminance, p.char.Luminance)
}

func (c *Character) describeLuminance(sheet *msg.Table[int64]) {
	if c.Luminance > 0 {
		sheet.Set(msg.PropertyLuminance, c.Luminance)
		sheet.Set(msg.PropertyMaxLuminance, mostLuminance)
	}
}
