package client

import (
	"portalscope/app/frame"
	"portalscope/app/internal/feature"
	"portalscope/app/play"
)

// unit is a feature that outlasts a character's stay in the world. Package play has the others, and all the orders.
type unit = feature.Feature[play.Word, frame.Snapshot]

// bindFeatures lists them. They take each message in this order, and before the objects and the game do.
func (c *Client) bindFeatures() {
	c.driver = user{c}
	if c.Config.Follow {
		c.driver = capture{c}
	}
	c.features = feature.NewTable(
		c.driver.feature(),
		c.sessionFeature(),
		c.filesFeature(),
		c.chatFeature(),
		c.channelsFeature(),
		c.gameFeature(),
	)
}
