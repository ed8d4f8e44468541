package format1

import (
	"encoding/binary"
	"encoding/json"
	"hash/crc32"
	"math"
	"strings"

	"portalscope/app/internal/schema"
)

// summed is the snapshot's JSON as release 0.1.0 had it: a group and its fields on each line.
const summed = `frame
login stage status problem world character
player id cell pos heading velocity grounded indoors seen_outside still goal power
viewer cell pos indoors blocked changes frozen
teleport phase cover outcome in_transit count destination awaiting problem outbox_frames
stream queued building outbox resident whole collapsed faults
flood root cells drawn tested rejected depth outside void
entities count backlog unknown
server refusals unechoed corrections unknown malformed
chat last count
violations
vitals health max_health stamina max_stamina mana max_mana
character level experience unspent credits dead deaths vitae
inventory count worn coins burden capacity
container id name count
vendor id name count funds
target id name health distance
examined id name success text
dialog open text
combat mode attacking power height kills
magic known enchanted casting
action busy problem`

// piece is some JSON and the field whose value follows it.
type piece struct {
	text  string
	field *schema.Field
}

var pieces, closing = layOut()

func layOut() (all []piece, closing string) {
	opening := "{"
	for line := range strings.Lines(summed) {
		names := strings.Fields(line)
		opening += `"` + names[0] + `":`
		if len(names) == 1 {
			all, opening = append(all, piece{opening, schema.Find(names[0])}), ","
			continue
		}
		opening += "{"
		for _, name := range names[1:] {
			all, opening = append(all, piece{opening + `"` + name + `":`, schema.Find(names[0] + "." + name)}), ","
		}
		opening = "},"
	}
	return all, "}}"
}

// Checksum is what format 1 keeps of a frame's result. Fields added since are left out,
// but it covers wording and the order of requests, so it can differ where play does not.
func Checksum(r schema.Result) uint32 {
	then := *r.Snapshot // with two fields as that release meant them
	then.Teleport.Outcome, then.Flood.Void = then.Teleport.Ended, then.Flood.Missed
	var data []byte
	for _, p := range pieces {
		value, _ := json.Marshal(p.field.In(&then).Interface()) // no field has what JSON cannot hold
		data = append(append(data, p.text...), value...)
	}
	data = append(data, closing...)
	for _, message := range r.Sent {
		for ; len(message) >= 4; message = message[4:] {
			data = appendWords(data, binary.LittleEndian.Uint32(message))
		}
		data = append(data, message...)
	}
	for _, job := range r.Asked {
		data = appendWords(data, uint32(job.Ticket), uint32(job.Kind), uint32(job.Block), uint32(job.Asset))
	}
	for id, at := range r.Objects {
		data = appendWords(data, uint32(id), uint32(at.Cell), math.Float32bits(at.Origin.X), math.Float32bits(at.Origin.Y), math.Float32bits(at.Origin.Z))
	}
	return crc32.ChecksumIEEE(data)
}

func appendWords(data []byte, words ...uint32) []byte {
	const negativeZero = 1 << 31 // which gob saves as zero
	for _, word := range words {
		if word != negativeZero && word != 0 {
			data = binary.LittleEndian.AppendUint32(data, word)
		}
		data = append(data, 0)
	}
	return data
}
