// Package star embeds Starlark for tests, projects and plug-ins. It owns how files are read and bounded,
// and what all three are given: the game as plain values, and the command language. It reaches nothing else.
package star

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"portalscope/world/kit/textfile"
)

// Extension ends the name of every Starlark file.
const Extension = ".star"

const (
	maxFileSize = 1 << 20
	maxFiles    = 64
)

// dialect is as near to Python as Starlark goes, but for recursion, whose stack nothing would weigh.
var dialect = &syntax.FileOptions{Set: true, While: true, TopLevelControl: true, GlobalReassign: true}

// Is reports whether a path names a Starlark file.
func Is(path string) bool { return strings.EqualFold(filepath.Ext(path), Extension) }

// Program is a file and those that it loads, compiled. It is never changed.
type Program struct {
	Path string // as it was given
	// Paths are those of all its files. They are known even if one has a mistake.
	Paths []string

	doc      string                     // the main file's docstring
	assigned map[string]syntax.Position // by its top level
	dir      string
	own      []string
	main     *source
	sources  map[string]*source // by their names within the folder
	mentions map[string]bool
}

type source struct {
	name  string // within the folder, with slashes
	path  string
	lines []string
	code  *starlark.Program // nil until those that it loads are compiled
}

// Read compiles a file, which may use some names besides those that all files have. A mistake in it is an *Error.
func Read(file string, own []string) (*Program, error) {
	dir, name := filepath.Split(file)
	p := newProgram(dir, file, own)
	// The file itself may be a link to anywhere, since the user named it.
	text, err := readText(os.DirFS(filepath.Clean(dir)), name)
	if err != nil {
		return p, fmt.Errorf("reading %s: %w", file, err)
	}
	root, err := os.OpenRoot(filepath.Clean(dir))
	if err != nil {
		return p, err
	}
	defer root.Close()
	p.main, err = p.compile(root.FS(), name, file, text)
	return p, err
}

// ReadFS is Read for a file that is built in.
func ReadFS(folder fs.FS, name string, own []string) (*Program, error) {
	p := newProgram("", name, own)
	text, err := readText(folder, name)
	if err == nil {
		p.main, err = p.compile(folder, name, name, text)
	}
	return p, err
}

func newProgram(dir, file string, own []string) *Program {
	return &Program{Path: file, Paths: []string{file}, dir: dir, own: own, sources: map[string]*source{}, mentions: map[string]bool{}}
}

func readText(folder fs.FS, name string) (string, error) {
	info, err := fs.Stat(folder, name)
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return "", failed.Err
	}
	if err != nil || !info.Mode().IsRegular() { // opening a pipe would wait for ever
		return "", errors.New("it is not a plain file")
	}
	file, err := folder.Open(name)
	if err != nil {
		return "", err
	}
	defer file.Close()
	return textfile.Read(file, maxFileSize)
}

func (p *Program) compile(folder fs.FS, name, shown, text string) (*source, error) {
	s := &source{name: name, path: shown, lines: strings.Split(text, "\n")}
	p.sources[name] = s
	tree, err := dialect.Parse(shown, text, 0)
	if err != nil {
		return nil, p.explain(err)
	}
	if len(p.sources) == 1 {
		p.doc, p.assigned = docstring(tree), assignments(tree)
	}
	if err := p.checkDefs(tree); err != nil {
		return nil, err
	}
	if err := p.rewrite(tree, s); err != nil {
		return nil, err
	}
	code, err := starlark.FileProgram(tree, p.declares)
	if err != nil {
		return nil, p.explain(err)
	}
	for i := range code.NumLoads() {
		module, at := code.Load(i)
		err := p.compileLoaded(folder, loadedName(name, module))
		if _, located := errors.AsType[*Error](err); located {
			return nil, err
		} else if err != nil {
			return nil, p.errorAt(at, fmt.Errorf("cannot load %.80q: %w", module, err))
		}
	}
	s.code = code
	return s, nil
}

func docstring(tree *syntax.File) (text string) {
	if len(tree.Stmts) == 0 {
		return ""
	}
	if first, ok := tree.Stmts[0].(*syntax.ExprStmt); ok {
		if literal, ok := first.X.(*syntax.Literal); ok {
			text, _ = literal.Value.(string)
		}
	}
	return text
}

func assignments(tree *syntax.File) map[string]syntax.Position {
	all := map[string]syntax.Position{}
	for _, statement := range tree.Stmts {
		if assignment, ok := statement.(*syntax.AssignStmt); ok {
			if name, ok := assignment.LHS.(*syntax.Ident); ok {
				all[name.Name] = name.NamePos
			}
		}
	}
	return all
}

// ForbidAssigning places an error at the line in which the main file's top level assigns to a name. It is nil if none does.
func (p *Program) ForbidAssigning(name string, why error) error {
	if at, assigned := p.assigned[name]; assigned {
		return p.errorAt(at, why)
	}
	return nil
}

// checkDefs refuses a function that would silently take another's place, as a pasted test does.
func (p *Program) checkDefs(tree *syntax.File) error {
	lines := map[string]int32{}
	for _, statement := range tree.Stmts {
		def, ok := statement.(*syntax.DefStmt)
		if !ok {
			continue
		}
		if line, taken := lines[def.Name.Name]; taken {
			return p.errorAt(def.Def, fmt.Errorf("line %d has a function %s already", line, def.Name.Name))
		}
		lines[def.Name.Name] = def.Def.Line
	}
	return nil
}

// loadedName is the file that a load in another means.
func loadedName(from, module string) string {
	module = strings.ReplaceAll(module, `\`, "/")
	if path.IsAbs(module) {
		return module
	}
	return path.Join(path.Dir(from), module)
}

func (p *Program) compileLoaded(folder fs.FS, name string) error {
	known := p.sources[name]
	switch {
	case !fs.ValidPath(name) || strings.Contains(name, ":"):
		return errors.New("it is outside the folder")
	case !Is(name):
		return errors.New("its name does not end in " + Extension)
	case known != nil && known.code == nil:
		return errors.New("the files load each other")
	case known != nil:
		return nil
	case len(p.sources) == maxFiles:
		return fmt.Errorf("there can be at most %d files", maxFiles)
	}
	shown := filepath.Join(p.dir, filepath.FromSlash(name))
	p.Paths = append(p.Paths, shown)
	text, err := readText(folder, name)
	if err == nil {
		_, err = p.compile(folder, name, shown, text)
	}
	return err
}

func (p *Program) declares(name string) bool {
	return pure.Has(name) || slices.Contains(playerNames, name) || slices.Contains(p.own, name)
}

// Mentions reports whether any of the files has one of these names in it.
func (p *Program) Mentions(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return p.mentions[name] })
}
