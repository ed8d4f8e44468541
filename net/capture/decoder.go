package capture

import (
	"net/netip"
	"time"

	"portalscope/net/internal/udpfile"
	"portalscope/net/msg"
	"portalscope/net/packet"
)

const (
	maxUnfinished = 64 << 20 // bytes of messages that still lack a fragment
	rememberedIDs = 1 << 18  // a repeat is noticed within this many messages, at least
	opcodeSize    = 4
)

// Packet is one datagram of a game connection. It is good only during the call that it is given to.
type Packet struct {
	// Packet is nil if the datagram is damaged: it did not parse, or its checksum is wrong.
	*packet.Packet
	File  string // as in a Message
	Time  time.Duration
	Frame int
	Conn  int
	Dir   msg.Dir
	Size  int // of the datagram, in bytes
	// Verified says that the checksum was checked, which for a keyed one needs the handshake.
	Verified bool
}

// Decoder turns datagrams into messages as they come, for traffic that is in no file.
// Its memory is bounded. The zero value is ready for use.
type Decoder struct {
	ServerPort uint16       // as a Reader's
	OnPacket   func(Packet) // as a Reader's

	file        string
	connections connections
	assembler   packet.Assembler[messageID]
	// Finished messages, in two generations so that the older can be forgotten whole.
	done, doneBefore map[messageID]struct{}
	packet           packet.Packet
	summary          Summary
	gameTime         float64
}

type messageID struct {
	conn, sequence, id uint32
	dir                msg.Dir
}

// Add takes the next datagram, and returns the messages that it completes for the first time.
func (d *Decoder) Add(at time.Duration, from, to netip.AddrPort, datagram []byte) []Message {
	d.summary.Frames++
	return d.take(udpfile.Datagram{Frame: d.summary.Frames, Time: at, From: from, To: to, Data: datagram})
}

func (d *Decoder) take(datagram udpfile.Datagram) (complete []Message) {
	p, data := &d.packet, datagram.Data[:min(len(datagram.Data), packet.StatedSize(datagram.Data))]
	key, err := p.Parse(data)
	keyed := p.Flags.Has(packet.Keyed)
	sound := err == nil && (key == 0 || keyed) && p.Flags >= packet.HasFragments
	conn, dir := d.connections.find(datagram, p)
	if sound {
		conn, dir = d.connections.follow(conn, dir, datagram, p, d.ServerPort)
	}
	if conn == nil {
		return nil
	}
	met := Packet{File: d.file, Time: datagram.Time, Frame: datagram.Frame, Conn: conn.index, Dir: dir, Size: len(data)}
	if !sound || !conn.verify(dir, p, key) {
		d.summary.Damaged++
		d.tell(met)
		return nil
	}
	d.summary.Packets++
	if keyed {
		d.summary.Missing += conn.gaps[dir].see(p.Sequence, conn.keys[dir] != nil)
	}
	met.Packet, met.Verified = p, !keyed || conn.keys[dir] != nil
	d.tell(met)
	if d.gameTime == 0 && dir == msg.S2C && p.Flags.Has(packet.TimeSync) {
		d.gameTime = p.GameTime - datagram.Time.Seconds()
	}
	for _, f := range p.Fragments {
		conn.used = true
		whole := d.assemble(messageID{uint32(conn.index), f.Sequence, f.ID, dir}, f)
		if len(whole) >= opcodeSize {
			d.summary.Messages++
			complete = append(complete, Message{
				Time: met.Time, Frame: met.Frame, Conn: met.Conn, Dir: dir, File: d.file,
				Sequence: f.Sequence, Fragments: int(f.Count), Queue: f.Queue, Data: whole,
			})
		}
	}
	return complete
}

func (d *Decoder) tell(p Packet) {
	if d.OnPacket != nil {
		d.OnPacket(p)
	}
}

// assemble returns the message that f completes for the first time, if any.
func (d *Decoder) assemble(id messageID, f packet.Fragment) []byte {
	_, repeat := d.done[id]
	if _, oldRepeat := d.doneBefore[id]; repeat || oldRepeat {
		return nil
	}
	if d.assembler.Bytes() > maxUnfinished {
		d.dropUnfinished()
	}
	data, complete := d.assembler.Add(id, f)
	if complete {
		if d.done == nil || len(d.done) == rememberedIDs {
			d.done, d.doneBefore = map[messageID]struct{}{}, d.done
		}
		d.done[id] = struct{}{}
	}
	return data
}

func (d *Decoder) dropUnfinished() {
	d.summary.Unfinished += d.assembler.Len()
	d.assembler = packet.Assembler[messageID]{}
}

// beginFile forgets the connections of the capture before, and numbers the next on from them.
func (d *Decoder) beginFile(name string) {
	d.dropUnfinished()
	d.file, d.gameTime, d.connections = name, 0, connections{count: d.connections.count}
}
