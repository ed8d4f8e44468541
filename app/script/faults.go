package script

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"portalscope/app/host"
	"portalscope/app/internal/plaintext"
	"portalscope/net/sandbox"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/kit/slice"
)

// FaultKind is one kind of the word fault.
type FaultKind struct {
	Name, Usage, Help string
	Target            FaultTarget
	parse             func(args []string) (injection, error)
}

// FaultTarget is what a fault strikes.
type FaultTarget uint8

// The targets. Only builds can be struck while playing on a real server.
const (
	InBuilds FaultTarget = iota
	InServer
	InPackets
)

type injection func(host.Lab) error

// FaultKinds lists what can be injected.
func FaultKinds() []FaultKind { return slices.Clone(faultKinds) }

var faultKinds = []FaultKind{
	{"delay", "LANDBLOCK|all FRAMES", "Holds a landblock's builds back", InBuilds, parseDelay},
	{"jitter", "FRAMES SEED", "Holds each build back for its own time, up to that long", InBuilds, parseJitter},
	{"fail", "LANDBLOCK", "Makes a landblock's builds fail", InBuilds, parseFail},
	{"hide", "RECORD", "Takes a record out of the DAT files; a room's is its cell id", InBuilds, recordFault(func(l host.Lab) *[]dat.ID { return &l.Builds.Records.Hide })},
	{"corrupt", "RECORD", "Makes a record unreadable", InBuilds, recordFault(func(l host.Lab) *[]dat.ID { return &l.Builds.Records.Corrupt })},
	{"strip", "CELL root|mesh", "Takes away a room's containment root or its mesh", InBuilds, parseStrip},
	{"flood", "N [now]", "Has the server create N objects at the next teleport, or now", InServer, parseFlood},
	{"withhold", "", "Has the server start the next teleport and never say where to", InServer, parseWithhold},
	{"vanish", "", "Has the server hide the player as for a teleport, and start none", InServer, parseVanish},
	{"correct", "DX DY DZ", "Has the server force the player's position by an offset", InServer, parseCorrect},
	{"numbering", "retail|ace", "Numbers teleports as that server does", InServer, parseNumbering},
	{"loss", "PERCENT", "Loses packets both ways", InPackets, packetFault(func(i *sandbox.Impairments) *float64 { return &i.Drop })},
	{"duplicate", "PERCENT", "Delivers packets twice", InPackets, packetFault(func(i *sandbox.Impairments) *float64 { return &i.Duplicate })},
	{"reorder", "PERCENT", "Lets packets overtake each other", InPackets, packetFault(func(i *sandbox.Impairments) *float64 { return &i.Reorder })},
	{"latency", "MILLISECONDS", "Delays packets each way", InPackets, parseLatency},
}

func parseFault(args string) (Action, error) {
	words := fields(strings.ToLower(args))
	if len(words) == 0 {
		return listFaults, nil
	}
	if slices.Equal(words, []string{"clear"}) {
		return func(s *Session) (Wait, error) { return nil, s.Host.ClearFaults() }, nil
	}
	inject, err := ReadFault(args)
	return func(s *Session) (Wait, error) { return nil, s.Host.Inject(strings.Join(fields(args), " "), inject) }, err
}

// ReadFault is the host.FaultReader of the language: it reads what follows the word fault.
func ReadFault(line string) (func(host.Lab) error, error) {
	name, rest := cutWord(strings.Join(fields(strings.ToLower(line)), " "))
	args := strings.Fields(rest)
	i := slices.IndexFunc(faultKinds, func(kind FaultKind) bool { return kind.Name == name })
	if i < 0 {
		names := append([]string{"clear"}, slice.Map(faultKinds, func(kind FaultKind) string { return kind.Name })...)
		return nil, fmt.Errorf("%.40q is not one of %s%s", name, strings.Join(names, ", "), plaintext.Suggest(name, names))
	}
	kind := faultKinds[i]
	most := len(strings.Fields(kind.Usage))
	inject, err := injection(nil), errUsage
	if len(args) <= most && len(args) >= most-strings.Count(kind.Usage, "[") {
		inject, err = kind.parse(args)
	}
	if errors.Is(err, errUsage) {
		err = fmt.Errorf("write it as: fault %s %s", kind.Name, kind.Usage)
	}
	return inject, err
}

func listFaults(s *Session) (Wait, error) {
	for _, kind := range faultKinds {
		fmt.Fprintf(s.Out, "fault %-28s %s\n", kind.Name+" "+kind.Usage, kind.Help)
	}
	fmt.Fprintf(s.Out, "fault %-28s %s\n", "clear", "Ends every fault that lasts")
	for _, line := range s.Host.Faults() {
		fmt.Fprintln(s.Out, "injected:", line)
	}
	return nil, nil
}

func parseCell(text string) (cell world.CellID, err error) {
	err = cell.UnmarshalText([]byte(text))
	return cell, err
}

func parseDelay(args []string) (injection, error) {
	frames, err := parseCount(args[1], "FRAMES", maxSteps)
	if args[0] == "all" || err != nil {
		return func(l host.Lab) error { l.Builds.DelayAll = frames; return nil }, err
	}
	var id world.LandblockID
	err = id.UnmarshalText([]byte(args[0]))
	return func(l host.Lab) error { l.Builds.Delays[id] = frames; return nil }, err
}

func parseJitter(args []string) (injection, error) {
	frames, err := parseCount(args[0], "FRAMES", maxSteps)
	seed := 0
	if err == nil {
		seed, err = parseCount(args[1], "SEED", maxSteps)
	}
	return func(l host.Lab) error { l.Builds.Jitter, l.Builds.JitterSeed = frames, uint64(seed); return nil }, err
}

func parseFail(args []string) (injection, error) {
	var id world.LandblockID
	err := id.UnmarshalText([]byte(args[0]))
	return func(l host.Lab) error { l.Builds.Fail = append(l.Builds.Fail, id); return nil }, err
}

func recordFault(list func(host.Lab) *[]dat.ID) func([]string) (injection, error) {
	return func(args []string) (injection, error) {
		var id dat.ID
		err := id.UnmarshalText([]byte(args[0]))
		return func(l host.Lab) error { *list(l) = append(*list(l), id); return nil }, err
	}
}

func parseStrip(args []string) (injection, error) {
	if args[1] != "root" && args[1] != "mesh" {
		return nil, errUsage
	}
	cell, err := parseCell(args[0])
	if err == nil && !cell.Indoors() {
		err = fmt.Errorf("%v is not a room", cell)
	}
	return func(l host.Lab) error {
		list := &l.Builds.Records.StripContainment
		if args[1] == "mesh" {
			list = &l.Builds.Records.StripMesh
		}
		*list = append(*list, cell)
		return nil
	}, err
}

func inSandbox(fault func(server *sandbox.Sandbox, account string) error) injection {
	return func(l host.Lab) error {
		if l.Server == nil {
			return host.ErrNeedsSandbox
		}
		return fault(l.Server, l.Account)
	}
}

func parseFlood(args []string) (injection, error) {
	const mostObjects = 20_000
	now := len(args) == 2
	if now && args[1] != "now" {
		return nil, errUsage
	}
	n, err := parseCount(args[0], "N", mostObjects)
	return inSandbox(func(server *sandbox.Sandbox, account string) error {
		if now {
			return server.Flood(account, n)
		}
		return server.FloodNextTeleport(account, n)
	}), err
}

func parseWithhold([]string) (injection, error) {
	return inSandbox((*sandbox.Sandbox).WithholdDestination), nil
}

func parseVanish([]string) (injection, error) { return inSandbox((*sandbox.Sandbox).Vanish), nil }

func parseCorrect(args []string) (injection, error) {
	var offset world.Vec3
	for i, part := range []*float32{&offset.X, &offset.Y, &offset.Z} {
		var err error
		if *part, err = parseNumber(args[i], "an offset", -world.BlockSize, world.BlockSize); err != nil {
			return nil, err
		}
	}
	return inSandbox(func(server *sandbox.Sandbox, account string) error { return server.Correct(account, offset) }), nil
}

func parseNumbering(args []string) (injection, error) {
	if args[0] != "retail" && args[0] != "ace" {
		return nil, errUsage
	}
	return inSandbox(func(server *sandbox.Sandbox, account string) error {
		return server.NumberAsRetail(account, args[0] == "retail")
	}), nil
}

func packetFault(share func(*sandbox.Impairments) *float64) func([]string) (injection, error) {
	return func(args []string) (injection, error) {
		percent, err := parseNumber(strings.TrimSuffix(args[0], "%"), "PERCENT", 0, 100)
		return func(l host.Lab) error { *share(l.Network) = float64(percent) / 100; return nil }, err
	}
}

func parseLatency(args []string) (injection, error) {
	const longest = 10_000
	ms, err := parseCount(strings.TrimSuffix(args[0], "ms"), "MILLISECONDS", longest)
	return func(l host.Lab) error { l.Network.Delay = time.Duration(ms) * time.Millisecond; return nil }, err
}
