package packet

import (
	"fmt"
	"strings"
)

// Flags says which optional headers a packet has and how its checksum was made.
// The headers follow the fixed one in the order of their flags.
type Flags uint32

// The flags. Where ACE's name differs, it is given.
const (
	Retransmission     Flags = 0x00000001
	Keyed              Flags = 0x00000002 // EncryptedChecksum; nothing is encrypted
	HasFragments       Flags = 0x00000004 // BlobFragments
	ServerSwitch       Flags = 0x00000100
	LogonServerAddr    Flags = 0x00000200
	EmptyHeader        Flags = 0x00000400
	Referral           Flags = 0x00000800
	RequestRetransmit  Flags = 0x00001000
	RejectRetransmit   Flags = 0x00002000
	Ack                Flags = 0x00004000 // AckSequence
	Disconnect         Flags = 0x00008000
	LoginRequest       Flags = 0x00010000
	WorldLoginRequest  Flags = 0x00020000
	ConnectRequest     Flags = 0x00040000
	ConnectResponse    Flags = 0x00080000
	NetError           Flags = 0x00100000
	NetErrorDisconnect Flags = 0x00200000
	Command            Flags = 0x00400000 // CICMDCommand
	TimeSync           Flags = 0x01000000
	EchoRequest        Flags = 0x02000000
	EchoResponse       Flags = 0x04000000
	Flow               Flags = 0x08000000

	// An unknown flag here would announce a header of unknown length.
	undefinedFlags Flags = 0xF0800000
)

var flagNames = [32]string{
	"Retransmission", "Keyed", "HasFragments",
	8: "ServerSwitch", "LogonServerAddr", "EmptyHeader", "Referral", "RequestRetransmit", "RejectRetransmit", "Ack",
	"Disconnect", "LoginRequest", "WorldLoginRequest", "ConnectRequest", "ConnectResponse", "NetError",
	"NetErrorDisconnect", "Command",
	24: "TimeSync", "EchoRequest", "EchoResponse", "Flow",
}

// Has reports whether any of the given flags is set.
func (f Flags) Has(flags Flags) bool { return f&flags != 0 }

func (f Flags) String() string {
	var names []string
	for bit, name := range flagNames {
		if !f.Has(1 << bit) {
			continue
		}
		if name == "" {
			name = fmt.Sprintf("0x%X", uint32(1)<<bit)
		}
		names = append(names, name)
	}
	return strings.Join(names, "|")
}
