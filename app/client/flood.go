package client

import (
	"portalscope/app/internal/feature"
	"portalscope/render/vis"
	"portalscope/world/land"
)

// lastFlood spares a view that stands still its flood.
type lastFlood struct {
	flood   vis.Flood
	result  *vis.Result
	blocks  feature.Identity[*land.Block]
	options vis.Options
}

func (l *lastFlood) from(camera vis.Camera, blocks land.Resident, options vis.Options) *vis.Result {
	if l.result == nil || l.result.Camera != camera || l.blocks != feature.Identify(blocks.All()) || l.options != options {
		l.result = l.flood.Keep(camera, blocks, options)
	}
	l.blocks, l.options = feature.Identify(blocks.All()), options
	return l.result
}
