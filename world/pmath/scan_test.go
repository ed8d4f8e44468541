package pmath

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"portalscope/world/worldtest"
)

// roots must give the same bits on every processor, and so must all that they import.
var roots = []string{"./app/client", "./net/sandbox", "./world/sample"}

// targets are those for which the compiler fuses.
var targets = map[string][]string{
	"arm64":    {"GOARCH=arm64"},
	"amd64-v3": {"GOARCH=amd64", "GOAMD64=v3"},
}

const (
	module = "portalscope/"
	exempt = module + "world/pmath/machine.go"

	mendFused = "a product is fused with this sum. Round the product first, as in float32(x*y) + z. " +
		"It may be made on an earlier line or by an inlined function, and x/2 is a product too"
	mendConversion = "this conversion to an integer differs for NaN and out of range. Use pmath.Int(x) or pmath.To[T](x)"
	mendCall       = "%s differs between processors. Use package world/pmath, or add to it"
)

func TestCompiledCodeIsPortable(t *testing.T) {
	for name, target := range targets {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for _, finding := range scan(t, target, roots...) {
				t.Error(finding)
			}
		})
	}
}

// Each line of the planted package that ends in a comment must be found, for that reason, and no other line.
func TestScanFindsPlantedFaults(t *testing.T) {
	source, err := os.ReadFile("testdata/planted/planted.go")
	if err != nil {
		t.Fatal(err)
	}
	for name, target := range targets {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			findings := scan(t, target, "./world/pmath/testdata/planted")
			for i, line := range strings.Split(string(source), "\n") {
				_, reason, planted := strings.Cut(line, " // ")
				if !planted {
					continue
				}
				where := fmt.Sprintf("world/pmath/testdata/planted/planted.go:%d: ", i+1)
				before := len(findings)
				findings = slices.DeleteFunc(findings, func(f string) bool {
					return strings.HasPrefix(f, where) && strings.Contains(f, reason)
				})
				if len(findings) == before {
					t.Errorf("%s%q was not found", where, reason)
				}
			}
			for _, finding := range findings {
				t.Errorf("found, but not planted: %s", finding)
			}
		})
	}
}

// scan compiles the packages and their imports, and says where our code is not portable.
func scan(t *testing.T, target []string, packages ...string) []string {
	args := []string{"build", "-trimpath"}
	for _, pkg := range worthListing(t, target, packages) {
		args = append(args, "-gcflags="+pkg+"=-S")
	}
	_, assembly := goCommand(t, target, append(args, packages...)...)
	code := readListing(string(assembly))

	findings := map[string]bool{}
	for _, u := range code.uses {
		if code.differs(u.symbol, map[string]bool{}) {
			findings[u.where+": "+fmt.Sprintf(mendCall, u.symbol)] = true
		}
	}
	maps.Copy(findings, code.findings)
	return slices.Sorted(maps.Keys(findings))
}

// worthListing is our packages among the imports, those that they import, and any that uses math.
func worthListing(t *testing.T, target, packages []string) []string {
	out, _ := goCommand(t, target, append([]string{"list", "-deps", "-json=ImportPath,Dir,Imports"}, packages...)...)
	var paths []string
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var pkg struct {
			ImportPath, Dir string
			Imports         []string
		}
		if err := decoder.Decode(&pkg); err != nil {
			t.Fatal(err)
		}
		if strings.HasPrefix(pkg.ImportPath, module) {
			paths = append(append(paths, pkg.ImportPath), pkg.Imports...)
			// go test keeps a result until something changes that the test itself has read.
			if _, err := os.ReadDir(pkg.Dir); err != nil {
				t.Fatal(err)
			}
		} else if slices.Contains(pkg.Imports, "math") {
			paths = append(paths, pkg.ImportPath, "math")
		}
	}
	// The garbage collector paces itself with floats, which reach no result.
	paths = slices.DeleteFunc(paths, func(pkg string) bool { return pkg == "runtime" })
	slices.Sort(paths)
	return slices.Compact(paths)
}

func goCommand(t *testing.T, target []string, args ...string) (stdout, stderr []byte) {
	var messages bytes.Buffer
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Stderr = worldtest.Root(t), &messages
	cmd.Env = slices.Concat(os.Environ(), target, []string{"GOOS=linux", "CGO_ENABLED=0"})
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("go %s: %v\n%s", args[0], err, messages.Bytes()[max(0, messages.Len()-2000):])
	}
	return out, messages.Bytes()
}

// listing is what matters in the compiler's assembly output.
type listing struct {
	findings map[string]bool     // in our own instructions
	uses     []use               // of others' functions, by us
	calls    map[string][]string // what each function of others uses
	fuses    map[string]bool     // which of them hold a fused instruction
}

type use struct{ where, symbol string }

var (
	fused      = regexp.MustCompile(`^V?FN?M(ADD|SUB)`)
	conversion = regexp.MustCompile(`^(FCVTZ|V?CVTT)`)
)

func readListing(text string) *listing {
	l := &listing{findings: map[string]bool{}, calls: map[string][]string{}, fuses: map[string]bool{}}
	var (
		ours     bool   // the package is
		symbol   string // the function or variable
		isData   bool
		ourPlace string // the latest line of ours, which stands for the code of others that is inlined there
	)
	for line := range strings.Lines(text) {
		line = strings.TrimSuffix(line, "\n")
		switch {
		case strings.HasPrefix(line, "# "):
			ours = strings.HasPrefix(line, "# "+module)
		case !strings.HasPrefix(line, "\t"):
			symbol, _, _ = strings.Cut(line, " ")
			isData, ourPlace = !strings.Contains(line, " STEXT"), ""
		case isData:
			// A table of functions: "rel 0+8 t=R_ADDR math.Sin·f+0".
			if function, found := strings.CutSuffix(line, "·f+0"); found && ours {
				l.uses = append(l.uses, use{symbol, function[strings.LastIndexByte(function, ' ')+1:]})
			}
		default:
			in, ok := readInstruction(line)
			if !ok || strings.HasPrefix(in.place, exempt) {
				continue
			}
			place, written := strings.CutPrefix(in.place, module)
			if written {
				ourPlace = place
			}
			if ours && ourPlace != "" {
				l.addOurs(in, ourPlace+": in "+path.Base(symbol), written)
			} else {
				l.addOthers(in, symbol)
			}
		}
	}
	return l
}

func (l *listing) addOurs(in instruction, where string, writtenByUs bool) {
	switch {
	case fused.MatchString(in.op) && !writtenByUs:
		l.findings[where+": "+fmt.Sprintf(mendCall, "what is inlined here or soon after from "+in.place)] = true
	case fused.MatchString(in.op):
		l.findings[where+": "+mendFused] = true
	case conversion.MatchString(in.op) && writtenByUs:
		l.findings[where+": "+mendConversion] = true
	case in.symbol != "":
		l.uses = append(l.uses, use{where, in.symbol})
	}
}

func (l *listing) addOthers(in instruction, function string) {
	if fused.MatchString(in.op) {
		l.fuses[function] = true
	}
	if in.symbol != "" {
		l.calls[function] = append(l.calls[function], in.symbol)
	}
}

// differs reports whether a function of others, or one that it uses, is fused or is math's assembly.
func (l *listing) differs(function string, seen map[string]bool) bool {
	if seen[function] {
		return false
	}
	seen[function] = true
	if l.fuses[function] || strings.HasPrefix(function, "math.arch") {
		return true
	}
	return slices.ContainsFunc(l.calls[function], func(callee string) bool { return l.differs(callee, seen) })
}

type instruction struct {
	place  string // file and line
	op     string
	symbol string // a function that it calls or takes as a value
}

// readInstruction reads a line such as "\t0x0018 00024 (portalscope/world/vec.go:65)\tCALL\tmath.Atan2(SB)".
func readInstruction(line string) (in instruction, ok bool) {
	_, rest, _ := strings.Cut(line, " (")
	if in.place, rest, ok = strings.Cut(rest, ")\t"); !ok {
		return in, false
	}
	in.op, rest, _ = strings.Cut(rest, "\t")
	if function, _, isValue := strings.Cut(rest, "·f(SB)"); isValue {
		in.symbol = strings.TrimPrefix(function, "$")
	} else if function, direct := strings.CutSuffix(rest, "(SB)"); direct && (in.op == "CALL" || in.op == "JMP") {
		in.symbol = function
	}
	return in, true
}
