package client

// Release 0.1.0 kept the second set of character options, inverted, in Chat.Company.Deaf.
// Now only a checkpoint has them there too.

func (cp *Checkpoint) fillDeaf() {
	if cp.State.Play.Me != 0 {
		cp.State.Chat.Company.Deaf = ^cp.State.Play.Options2
	}
}

func (c *Client) adoptDeaf() {
	if deaf := c.Chat.Company.Deaf; deaf != 0 {
		c.Play.Options2, c.Chat.Company.Deaf = ^deaf, 0
	}
}
