package host

import (
	"slices"
	"sort"

	"portalscope/app/frame"
)

// The list of an opened file's messages ends when it has this many bytes.
const (
	mostMessageBytes = 32 << 20
	messageOverhead  = 64
)

// overview is what is learnt of an opened file as a whole, while it is loaded.
type overview struct {
	messages     []frame.Message
	bytes        int
	connections  []Connection
	firstPicture int
	last         int
}

func (o *overview) take(now *frame.Snapshot) {
	from := func(messages []frame.Message) int {
		return sort.Search(len(messages), func(i int) bool { return messages[i].Frame >= now.Frame })
	}
	if now.Frame <= o.last { // play went on from a past frame
		kept := from(o.messages)
		for _, m := range o.messages[kept:] {
			o.bytes -= len(m.Data) + messageOverhead
		}
		o.messages = slices.Delete(o.messages, kept, len(o.messages))
	}
	fresh := now.Server.Messages
	if o.last != 0 { // the first frame also has those that led up to it
		fresh = fresh[from(fresh):]
	}
	for _, m := range fresh {
		if o.bytes < mostMessageBytes {
			o.messages, o.bytes = append(o.messages, m), o.bytes+len(m.Data)+messageOverhead
		}
	}
	if o.firstPicture >= now.Frame {
		o.firstPicture = 0
	}
	if o.firstPicture == 0 && now.View.Flood != nil && !now.Teleport.InTransit {
		o.firstPicture = now.Frame
	}
	o.last = now.Frame
}

// FileMessages lists the messages of the opened file, oldest first, and as many as fit in 32 MiB. In play it is nil.
func (h *Host) FileMessages() []frame.Message {
	if !h.Replaying() {
		return nil
	}
	return h.overview.messages
}

// FirstPicture is the first frame of the opened file that shows the world uncovered, or 0.
func (h *Host) FirstPicture() int { return h.overview.firstPicture }
