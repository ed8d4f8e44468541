package script

import (
	"fmt"
	"strings"
	"unicode"

	"portalscope/app/frame"
)

var historyWords = []Word{
	{"orders", "", "Lists the commands of the frames that are kept, and which plug-in gave each", NoArguments(listOrders)},
}

func listOrders(s *Session) (Wait, error) {
	tape := s.Host.Tape()
	first, last := tape.Span()
	for number := first; number <= last; number++ {
		for _, command := range tape.Input(number).Commands {
			if command.Verb != frame.DoInform {
				fmt.Fprintf(s.Out, "%d: %s%s\n", number, strings.Join(strings.FieldsFunc(Line(command), unicode.IsControl), " "), GivenBy(command))
			}
		}
	}
	return nil, nil
}

// GivenBy is what follows a command's line to name the plug-in that gave it, if one did.
func GivenBy(c frame.Command) string {
	if c.By == "" {
		return ""
	}
	return fmt.Sprintf(", by the plug-in %.64q", c.By)
}
