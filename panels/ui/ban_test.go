package ui_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// A newer binding may bring another function that takes a format.
func TestTheLinterBansEveryFunctionThatTakesAFormat(t *testing.T) {
	config, err := os.ReadFile("../../.golangci.yml")
	if err != nil {
		t.Fatal(err)
	}
	var bans []*regexp.Regexp
	for _, match := range regexp.MustCompile(`pattern: '(.*)'`).FindAllStringSubmatch(string(config), -1) {
		bans = append(bans, regexp.MustCompile(match[1]))
	}
	dir, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "github.com/AllenDang/cimgui-go").Output()
	if err != nil {
		t.Fatal(err)
	}
	var found []string
	for _, pkg := range []string{"imgui", "implot"} {
		paths, _ := filepath.Glob(filepath.Join(strings.TrimSpace(string(dir)), pkg, "*.go"))
		for _, path := range paths {
			found = append(found, takingFormats(t, pkg, path)...)
		}
	}
	if !slices.Contains(found, "imgui.Text") || !slices.Contains(found, "implot.TagXStr") {
		t.Fatalf("the search misses known functions: %v", found)
	}
	for _, name := range found {
		if !slices.ContainsFunc(bans, func(ban *regexp.Regexp) bool { return ban.MatchString(name) }) {
			t.Errorf("%s takes a format, and is not banned", name)
		}
	}
}

var formatParameter = regexp.MustCompile(`(?i)(^|_)(fmt|format)($|_)`)

func takingFormats(t *testing.T, pkg, path string) (names []string) {
	file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	for _, decl := range file.Decls {
		f, ok := decl.(*ast.FuncDecl)
		if !ok || !f.Name.IsExported() {
			continue
		}
		name := f.Name.Name
		if f.Recv != nil {
			name = strings.TrimPrefix(types.ExprString(f.Recv.List[0].Type), "*") + "." + name
		}
		for _, field := range f.Type.Params.List {
			isFormat := func(id *ast.Ident) bool { return formatParameter.MatchString(id.Name) }
			if types.ExprString(field.Type) == "string" && slices.ContainsFunc(field.Names, isFormat) {
				names = append(names, pkg+"."+name)
			}
		}
	}
	return names
}
