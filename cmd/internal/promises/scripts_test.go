//go:build promises

package promises

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/rogpeppe/go-internal/txtar"

	"portalscope/world/worldtest"
)

func glob(t *testing.T, pattern ...string) []string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(pattern...))
	check(t, err)
	if len(paths) == 0 {
		t.Fatalf("nothing matches %s", filepath.Join(pattern...))
	}
	return paths
}

// guardScripts plays the scripts that the release shipped.
func guardScripts(t *testing.T, release *released, today *tree) {
	for _, path := range glob(t, release.source, "docs", "scripts", "*.txt") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			today.run(t, t.TempDir(), "", "portalctl", "run", path)
		})
	}
}

// guardSessions runs the release's own tests of portalctl, less what they say about wording.
func guardSessions(t *testing.T, release *released, today *tree) {
	sessions := filepath.Join(release.source, "cmd", "portalctl", "testdata")
	vars := []string{
		"PATH=" + today.bin + string(os.PathListSeparator) + os.Getenv("PATH"),
		"PORTALSCOPE_HOME=" + today.home,
		"ROOT=" + release.source,
	}
	runSessions(t, sessions, vars)
	t.Run("conformance", func(t *testing.T) {
		data, err := filepath.Abs(worldtest.Conformance(t))
		check(t, err)
		runSessions(t, filepath.Join(sessions, "conformance"), append(vars, "CONFORMANCE="+data))
	})
}

func runSessions(t *testing.T, from string, vars []string) {
	dir := t.TempDir()
	for _, path := range glob(t, from, "*.txtar") {
		session := txtar.Parse(readFile(t, path))
		var script strings.Builder
		for line := range strings.Lines(string(session.Comment)) {
			script.WriteString(promisedPart(corrected.Replace(line)))
		}
		session.Comment = []byte(script.String())
		check(t, os.WriteFile(filepath.Join(dir, filepath.Base(path)), txtar.Format(session), 0o644))
	}
	testscript.Run(t, testscript.Params{
		Dir: dir,
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, vars...)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": expectStatus},
	})
}

// corrected pairs each wrong result that a release's test expects with the right one.
// Correcting a wrong result is no break.
var corrected = strings.NewReplacer(
	// 0.1.0 gave the middle of the room as an audit's location, and not a place that faces the flaw.
	`"location":"0x01250120 \[30\.0+ -30\.0+ `, `"location":"0x0125011F \[31\.50+ -20\.0+ `,
	// It skipped two tables that the client now reads, for titles and contracts, so damage in them went unseen.
	`"decoded":3658,"skipped":10`, `"decoded":3660,"skipped":8`,
)

var (
	textCheck = regexp.MustCompile(`^(! )?(stdout|stderr|grep) `)
	// A pattern's repeat counts, and the places in its JSON where a field could be added.
	jsonJoint = regexp.MustCompile(`\{\d+,?\d*\}|[{,]"|\\?\}`)
)

// promisedPart keeps commands, exit statuses, files, JSON and XML, and lets JSON gain fields.
// Text for people may change.
func promisedPart(line string) string {
	match := textCheck.FindStringSubmatch(line)
	if match == nil {
		return line
	}
	if match[2] == "stderr" || !strings.Contains(line, `"`) {
		return "\n"
	}
	return jsonJoint.ReplaceAllStringFunc(line, func(joint string) string {
		if opening, isName := strings.CutSuffix(joint, `"`); isName {
			return opening + `(.*,)?"`
		}
		if strings.HasPrefix(joint, "{") {
			return joint
		}
		return `(,.*)?` + joint
	})
}

// expectStatus is the session word "status N PROGRAM ARG...".
func expectStatus(ts *testscript.TestScript, _ bool, args []string) {
	want, err := strconv.Atoi(args[0])
	ts.Check(err)
	got := 0
	err = ts.Exec(args[1], args[2:]...)
	if exit, failed := errors.AsType[*exec.ExitError](err); failed {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if got != want {
		ts.Fatalf("exit status %d, want %d", got, want)
	}
}
