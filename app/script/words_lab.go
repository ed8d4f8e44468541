package script

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"

	"portalscope/app/frame"
	"portalscope/app/internal/setting"
	"portalscope/app/sight"
	"portalscope/app/teleport"
	"portalscope/world/kit/files"
	"portalscope/world/kit/slice"
)

// labWords change how the client works, and report on it.
var labWords = []Word{
	{"set", "[NAME [VALUE]]", "Changes a setting for this run, or shows one or all", parseSet},
	{"fault", "[KIND ...]", "Injects a fault; with no kind, lists them", parseFault},
	{"reload", "", "Reads the DAT files that have changed, and builds the loaded landblocks again", NoArguments(reload)},
	{"explain", "[CELL|OBJECT]", "Says where the last teleport's time went, or why a cell or an object is or is not drawn", parseExplain},
	{"freeze", "[on|off]", "Keeps the viewer where it is while the game goes on", parseFreeze},
	{"timeline", "FILE", "Writes the teleports so far, and the zones of the recent frames, as Chrome trace JSON", OneText(parseTimeline)},
}

func parseSet(args string) (Action, error) {
	all := slice.Map(frame.AllSettings(), func(s frame.Setting) setting.Row[frame.Settings] { return setting.Row[frame.Settings](s) })
	rows, value, err := setting.ParseSet(all, args)
	if err != nil {
		return nil, err
	}
	if value == "" {
		return func(s *Session) (Wait, error) {
			setting.Show(s.Out, rows, s.Host.Settings())
			return nil, nil
		}, nil
	}
	row := frame.Setting(rows[0])
	return func(s *Session) (Wait, error) {
		if s.Host.Replaying() {
			return nil, s.Host.Try(row, value)
		}
		return do(s, frame.Command{Verb: frame.DoSet, Text: row.Name, Value: value}, nil, "")
	}, row.Set(new(frame.Settings), value)
}

func reload(s *Session) (Wait, error) {
	if err := s.Host.ReloadFiles(context.Background()); err != nil {
		return nil, err
	}
	return do(s, frame.Command{Verb: frame.DoReload}, func(now *frame.Snapshot) (bool, error) {
		return now.Stream.Queued+now.Stream.Building+now.Stream.Outbox == 0, nil
	}, "some landblocks are still loading")
}

func parseExplain(args string) (Action, error) {
	if len(fields(args)) == 0 {
		return func(s *Session) (Wait, error) {
			now := s.Host.Shown()
			text := now.Teleport.Sentence
			if parts := teleport.ExplainBuild(now.Teleport.Current, now.Now(), s.Host.Zones()); parts != "" {
				text += "\n" + parts
			}
			_, err := fmt.Fprintln(s.Out, text)
			return nil, err
		}, nil
	}
	args, _, _ = strings.Cut(args, " #")
	return OneText(func(what string) (Action, error) {
		return func(s *Session) (Wait, error) {
			answer, err := sight.Explain(s.Host.Described(), what)
			if err == nil {
				_, err = fmt.Fprintln(s.Out, answer)
			}
			return nil, err
		}, nil
	})(strings.TrimSpace(args))
}

func parseFreeze(args string) (Action, error) {
	verb, ok := map[string]frame.Verb{"": frame.DoFreeze, "on": frame.DoFreeze, "off": frame.DoThaw}[strings.ToLower(strings.Join(fields(args), " "))]
	if !ok {
		return nil, errUsage
	}
	return func(s *Session) (Wait, error) { return do(s, frame.Command{Verb: verb}, nil, "") }, nil
}

func parseTimeline(path string) (Action, error) {
	return func(s *Session) (Wait, error) {
		now := s.Host.Shown()
		var trace bytes.Buffer
		transits := append(slices.Clip(now.Teleport.Earlier), now.Teleport.Current)
		if err := teleport.WriteTrace(&trace, transits, now.Now(), s.Host.Zones()); err != nil {
			return nil, err
		}
		return nil, files.Write(path, trace.Bytes())
	}, nil
}
