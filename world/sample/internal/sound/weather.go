package sound

import (
	"portalscope/world/dat"
	"portalscope/world/sample/internal/paint"
	"portalscope/world/sample/internal/store"
)

// Rain stores a script that is the lasting sound of it.
func Rain(s *store.Store) dat.ID {
	var hush, patter band
	drop := 0.0
	return endless(s, render(5, func(t float64) float64 {
		if drop *= 0.98; hiss(t, 31) > 0.994 {
			drop = 1
		}
		return float64(hush.pass(hiss(t, 32), 2600, 0.7)) + float64(patter.pass(float64(drop*hiss(t, 33)), 1500, 2))
	}), 0.3).Asset
}

// Thunder stores one roll of it.
func Thunder(s *store.Store) dat.Hook {
	const seconds = 4
	var low band
	return render(seconds, func(t float64) float64 {
		left := 1 - float64(t/seconds)
		return low.pass(hiss(t, 34), 60+float64(110*left), 1) * (0.3 + paint.Field(t*4, 0, 2, 35)) * left * paint.Ramp(0, 0.08, t)
	}).hook(s, 0.6)
}
