package capture

// gaps follows the numbers of one direction's keyed packets, each of which is sent until it arrives.
type gaps struct {
	next    uint32 // 0 before the first
	missing map[uint32]bool
}

// see returns by how many the packets that the capture lacks have grown. A resend makes it negative.
func (g *gaps) see(sequence uint32, fromHandshake bool) int {
	const firstKeyed, mostKept = 2, 1 << 12
	if g.next == 0 {
		g.next, g.missing = sequence, map[uint32]bool{}
		if fromHandshake {
			g.next = firstKeyed
		}
	}
	if g.missing[sequence] {
		delete(g.missing, sequence)
		return -1
	}
	if sequence < g.next {
		return 0
	}
	skipped := sequence - g.next
	for ; g.next < sequence && len(g.missing) < mostKept; g.next++ {
		g.missing[g.next] = true
	}
	g.next = sequence + 1
	return int(skipped)
}
