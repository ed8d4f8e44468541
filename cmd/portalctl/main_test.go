package main

import (
	"errors"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"portalscope/app/host"
	"portalscope/world/sample/sampletest"
	"portalscope/world/worldtest"
)

func TestMain(m *testing.M) {
	host.RelayIfAsked()
	testscript.Main(m, map[string]func(){"portalctl": main})
}

// TestCommands runs the sessions in testdata against the real program.
func TestCommands(t *testing.T) {
	runSessions(t, "testdata", []string{"SAMPLE=" + sampletest.Dir(t)})
}

// TestConformanceCommands runs the sessions that read $CONFORMANCE.
func TestConformanceCommands(t *testing.T) {
	dir, err := filepath.Abs(worldtest.Conformance(t))
	if err != nil {
		t.Fatal(err)
	}
	runSessions(t, filepath.Join("testdata", "conformance"), []string{"CONFORMANCE=" + dir})
}

func runSessions(t *testing.T, dir string, vars []string) {
	vars = append(vars, "PORTALSCOPE_HOME="+t.TempDir(), "ROOT="+worldtest.Root(t))
	testscript.Run(t, testscript.Params{
		Dir: dir,
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, vars...)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": expectStatus},
	})
}

// expectStatus is the session word "status N PROGRAM ARG...".
func expectStatus(ts *testscript.TestScript, _ bool, args []string) {
	want, err := strconv.Atoi(args[0])
	ts.Check(err)
	got := 0
	var exit *exec.ExitError
	if err := ts.Exec(args[1], args[2:]...); errors.As(err, &exit) {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if got != want {
		ts.Fatalf("exit status %d, want %d", got, want)
	}
}
