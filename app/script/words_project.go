package script

import (
	"fmt"
	"slices"
	"strings"

	"portalscope/app/internal/expression"
	"portalscope/app/internal/project"
	"portalscope/world/kit/slice"
)

var projectWords = []Word{
	{"project", "FILE", "Reads a project's own invariants and tracks, as names of expressions", OneText(parseProject)},
}

// parseProject reads the file at once, since the lines after it are checked for its names.
func parseProject(path string) (Action, error) {
	return func(*Session) (Wait, error) { return nil, nil }, project.Load(path, false)
}

// LoadProject adds a Starlark file, or a folder of them, to the program's project. Its invariants
// and tracks become names of expressions, its actions moves of a hunt, and CheckProject watches it.
func LoadProject(path string) error { return project.Load(path, true) }

// CheckProject makes the invariants of LoadProject fail a script, from the next frame on, unless it allows them.
func (s *Session) CheckProject() error {
	for _, invariant := range slice.Filter(project.Current().All(project.Invariant), project.Entry.Counts) {
		e, err := expression.Compile(invariant.Broken())
		if err != nil {
			return fmt.Errorf("the invariant %s: %w", invariant.Name, err)
		}
		s.forbidden = append(s.forbidden, forbidden{e, s.Host.Shown().Frame + 1, invariant.Name})
	}
	return nil
}

// ownInvariants are the names of the project's, but for any that one of the engine's has.
func ownInvariants() []string {
	names := slice.Map(project.Current().All(project.Invariant), func(e project.Entry) string { return e.Name })
	return slices.DeleteFunc(names, func(name string) bool { return slices.Contains(checkNames(), strings.ToLower(name)) })
}

// whenBroken turns the name of a project's invariant into its condition, and leaves any other text.
func whenBroken(text string) string {
	if name := strings.TrimSpace(text); slices.Contains(ownInvariants(), name) {
		return project.Entry{Name: name}.Broken()
	}
	return text
}
