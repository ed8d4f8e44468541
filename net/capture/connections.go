package capture

import (
	"net/netip"
	"slices"

	"portalscope/net/internal/udpfile"
	"portalscope/net/msg"
	"portalscope/net/packet"
)

const (
	firstUsualPort, lastUsualPort = 9000, 10013

	maxConnections = 1024 // followed at once; the longest silent is forgotten
	maxCookies     = 64
	// After this many bad keys in a row the seeds are taken to be stale: the
	// capture has a long hole, or missed a later handshake.
	maxBadKeys = 64
)

// client identifies a client's socket. The hosts are sorted, since made-up IP
// headers need not swap them with the direction.
type client struct {
	hosts [2]netip.Addr
	port  uint16
}

// portRange holds the candidates for a server's first port. A server also uses the next one up.
type portRange struct{ low, high int }

func (a portRange) meet(b portRange) (portRange, bool) {
	both := portRange{max(a.low, b.low), min(a.high, b.high)}
	return both, both.low <= both.high
}

// ends reads a datagram's addresses on the assumption that it went in direction dir.
func ends(d udpfile.Datagram, p *packet.Packet, dir msg.Dir) (client, portRange) {
	c, server := client{[2]netip.Addr{d.From.Addr(), d.To.Addr()}, d.From.Port()}, int(d.To.Port())
	if dir == msg.S2C {
		c.port, server = d.To.Port(), int(d.From.Port())
	}
	if c.hosts[1].Less(c.hosts[0]) {
		c.hosts[0], c.hosts[1] = c.hosts[1], c.hosts[0]
	}
	if dir == msg.S2C || p.Flags.Has(packet.ConnectResponse|packet.Command) {
		return c, portRange{server - 1, server}
	}
	return c, portRange{server, server}
}

type connection struct {
	gaps      [2]gaps // by direction
	index     int
	client    client
	server    portRange
	lastFrame int

	loginStamp uint32
	cookies    []uint64 // of the offers made to this socket, to tell a new one from a repeat
	offerTime  float64
	keys       [2]*packet.KeyWindow // by direction; nil while the seeds are unknown
	badKeys    [2]int
	used       bool // it carried a message
	ended      bool // the client said goodbye
}

// verify checks a keyed checksum, if the seeds are known.
func (c *connection) verify(dir msg.Dir, p *packet.Packet, key uint32) bool {
	if !p.Flags.Has(packet.Keyed) || c.keys[dir] == nil {
		return true
	}
	if c.keys[dir].Accepts(p.Sequence, key) {
		c.badKeys[dir] = 0
		return true
	}
	if c.badKeys[dir]++; c.badKeys[dir] == maxBadKeys {
		c.keys[dir] = nil
	}
	return false
}

// connections sorts datagrams into connections.
type connections struct {
	byClient map[client][]*connection
	live     []*connection
	count    int
}

// find returns the known connection that a datagram belongs to, or nil.
func (cs *connections) find(d udpfile.Datagram, p *packet.Packet) (*connection, msg.Dir) {
	for _, dir := range [...]msg.Dir{msg.C2S, msg.S2C} {
		c, server := ends(d, p, dir)
		for _, conn := range cs.byClient[c] {
			if _, ok := conn.server.meet(server); ok {
				return conn, dir
			}
		}
	}
	return nil, 0
}

// follow updates what find returned from a well-formed packet, which may open a new connection.
func (cs *connections) follow(conn *connection, dir msg.Dir, d udpfile.Datagram, p *packet.Packet, serverPort uint16) (*connection, msg.Dir) {
	if conn == nil {
		var isGame bool
		if dir, isGame = guessDirection(d, p, serverPort); !isGame {
			return nil, 0
		}
		conn = cs.open(ends(d, p, dir))
	}
	_, server := ends(d, p, dir)
	conn.server, _ = conn.server.meet(server)
	switch {
	case p.Flags.Has(packet.LoginRequest):
		// A login that is merely repeated has the same stamp.
		if conn.ended || conn.used && p.Login.Stamp != conn.loginStamp {
			cs.forget(conn)
			conn = cs.open(conn.client, conn.server)
		}
		conn.loginStamp = p.Login.Stamp
	case p.Flags.Has(packet.ConnectRequest) && !slices.Contains(conn.cookies, p.Offer.Cookie):
		conn = cs.offer(conn, p.Offer)
	case p.Flags.Has(packet.Disconnect):
		conn.ended = true
	}
	conn.lastFrame = d.Frame
	return conn, dir
}

func (cs *connections) offer(conn *connection, offer packet.Offer) *connection {
	if old := conn; old.used {
		cs.forget(old)
		conn = cs.open(old.client, old.server)
		conn.loginStamp, conn.cookies = old.loginStamp, old.cookies
	}
	conn.cookies = append(conn.cookies[max(0, len(conn.cookies)-maxCookies):], offer.Cookie)
	if offer.GameTime >= conn.offerTime { // else it was overtaken by the offer that replaced it
		conn.offerTime, conn.badKeys = offer.GameTime, [2]int{}
		conn.keys[msg.C2S] = packet.NewKeyWindow(offer.ClientSeed)
		conn.keys[msg.S2C] = packet.NewKeyWindow(offer.ServerSeed)
	}
	return conn
}

func (cs *connections) open(c client, server portRange) *connection {
	if cs.byClient == nil {
		cs.byClient = map[client][]*connection{}
	}
	if len(cs.live) == maxConnections {
		cs.forget(slices.MinFunc(cs.live, func(a, b *connection) int { return a.lastFrame - b.lastFrame }))
	}
	conn := &connection{index: cs.count, client: c, server: server}
	cs.count++
	cs.live = append(cs.live, conn)
	cs.byClient[c] = append(cs.byClient[c], conn)
	return conn
}

func (cs *connections) forget(conn *connection) {
	same := func(c *connection) bool { return c == conn }
	cs.live = slices.DeleteFunc(cs.live, same)
	if cs.byClient[conn.client] = slices.DeleteFunc(cs.byClient[conn.client], same); len(cs.byClient[conn.client]) == 0 {
		delete(cs.byClient, conn.client)
	}
}

// guessDirection decides who sent the first packet of a connection. A handshake
// says so on any port; otherwise one end must be on a server's port.
func guessDirection(d udpfile.Datagram, p *packet.Packet, serverPort uint16) (dir msg.Dir, isGame bool) {
	serves := func(end netip.AddrPort) bool {
		port := end.Port()
		return port >= firstUsualPort && port <= lastUsualPort || serverPort != 0 && port-serverPort <= 1
	}
	fromServer, toServer := serves(d.From), serves(d.To)
	switch {
	case p.Flags.Has(packet.LoginRequest):
		fromServer = false
	case p.Flags.Has(packet.ConnectRequest):
		fromServer = true
	case !fromServer && !toServer:
		return 0, false
	case fromServer != toServer:
	case len(p.Fragments) > 0:
		fromServer = p.Fragments[0].ID&0x03000000 != 0x03000000 // the ordering type of every client message
	case p.Flags.Has(packet.EchoRequest | packet.EchoResponse | packet.Flow):
		fromServer = p.Flags.Has(packet.EchoResponse)
	default:
		return 0, false // it holds no message; a later packet will tell
	}
	if fromServer {
		return msg.S2C, true
	}
	return msg.C2S, true
}
