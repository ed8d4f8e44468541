package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"portalscope/physics/cases"
	"portalscope/world/kit/textfile"
	"portalscope/world/land"
)

func init() { commands = append(commands, sweepCommand) }

const maxSweepLine = 4 << 20

func sweepCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sweep",
		Short: "Answer physics queries, JSON lines in and out",
		Long: `Reads one query a line from standard input and answers each with {"id", "got"}.
A query has "id", "op" and "cell". The body is a human facing north, every cell is loaded,
and there are no server objects.

  op       also takes                gets
  place    pos                       ok, and if so cell and pos
  walk     pos, step, count          cell, pos and grounded, after a placement and count sweeps
  fall     pos, velocity, dt, count  the same after count ticks, with no placement
  eye      pos, to                   cell and pos
  ground   pos                       pos on the terrain, ignoring water
  scenery                            objects, each [model, x, y, z]

A query that cannot be answered gets {"id", "error"}; the rest go on, and the exit status is 2.`,
		Example: `  echo '{"id":1,"op":"place","cell":"0x01250126","pos":[30,-60,1]}' | portalctl sweep`,
		Args:    cobra.NoArgs,
	}
	dats := addDatsFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		set, err := dats.open()
		if err != nil {
			return err
		}
		defer set.Close()
		library, err := land.NewLibrary(set, land.Options{})
		if err != nil {
			return err
		}
		runner, err := cases.NewRunner(library)
		if err != nil {
			return err
		}
		// A read of standard input cannot be interrupted, so Ctrl+C must not wait for it.
		done := make(chan error, 1)
		go func() { done <- answerQueries(cmd.Context(), runner, cmd.InOrStdin(), cmd.OutOrStdout()) }()
		select {
		case err := <-done:
			return err
		case <-cmd.Context().Done():
			return context.Cause(cmd.Context())
		}
	}
	return cmd
}

// answerQueries writes each answer at once, so that another program can hold a dialogue with it.
func answerQueries(ctx context.Context, runner *cases.Runner, in io.Reader, out io.Writer) error {
	lines, encoder := bufio.NewScanner(in), json.NewEncoder(out)
	lines.Buffer(nil, maxSweepLine)
	var firstFault error
	number := 0
	for lines.Scan() {
		if number++; len(bytes.TrimSpace(lines.Bytes())) == 0 {
			continue
		}
		var (
			query cases.Case
			got   cases.Answer
		)
		err := parseQuery(lines.Bytes(), &query)
		if err == nil {
			got, err = runner.Answer(ctx, query)
		}
		reply := struct {
			ID    json.RawMessage `json:"id"`
			Got   *cases.Answer   `json:"got,omitzero"`
			Error string          `json:"error,omitzero"`
		}{ID: query.ID, Got: &got}
		if err != nil {
			if reply.Got, reply.Error = nil, err.Error(); firstFault == nil {
				firstFault = fmt.Errorf("line %d: %w", number, err)
			}
		}
		if err := encoder.Encode(reply); err != nil {
			return err
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("line %d is longer than %d MiB", number+1, maxSweepLine>>20)
	}
	return errors.Join(firstFault, lines.Err())
}

// parseQuery keeps Go's type names out of its errors.
func parseQuery(line []byte, query *cases.Case) error {
	text, err := textfile.Read(bytes.NewReader(line), maxSweepLine)
	if err != nil {
		return fmt.Errorf("not a query: %w", err)
	}
	err = json.Unmarshal([]byte(text), query)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return fmt.Errorf("%q cannot be this %s; see portalctl sweep --help", wrong.Field, wrong.Value)
	} else if _, syntax := errors.AsType[*json.SyntaxError](err); ok || syntax {
		return errors.New("not a query: each must be one JSON object on a line of its own")
	}
	return err
}
