package game_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"portalscope/net/sandbox/internal/game"
)

// It goes by names alone, so a feature's fields need names of their own.
func TestOnlyItsOwnFileAssignsAFeaturesState(t *testing.T) {
	positions := token.NewFileSet()
	declaredIn := map[string]string{}
	var assigned []ast.Expr
	names, err := filepath.Glob("*.go")
	must(t, err)
	for _, name := range names {
		if strings.HasSuffix(name, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(positions, name, nil, 0)
		must(t, err)
		for node := range ast.Preorder(file) {
			switch node := node.(type) {
			case *ast.TypeSpec:
				declaredIn[node.Name.Name] = name
			case *ast.AssignStmt:
				assigned = append(assigned, node.Lhs...)
			case *ast.IncDecStmt:
				assigned = append(assigned, node.X)
			}
		}
	}
	owners := map[string]string{}
	for _, whole := range []any{game.State{}, game.Character{}, game.Player{}} {
		for part := range reflect.TypeOf(whole).Fields() {
			if file := declaredIn[part.Name]; part.Anonymous && file != "state.go" {
				for field := range part.Type.Fields() {
					owners[field.Name] = file
				}
			}
		}
	}
	if got := owners["Attack"]; got != "combat.go" {
		t.Fatalf("a player's Attack belongs to %q, want combat.go", got)
	}
	for _, target := range assigned {
		at := positions.Position(target.Pos())
		for field, ok := target.(*ast.SelectorExpr); ok; field, ok = field.X.(*ast.SelectorExpr) {
			if owner := owners[field.Sel.Name]; owner != "" && owner != at.Filename {
				t.Errorf("%v: %s is assigned, but belongs to %s", at, field.Sel.Name, owner)
			}
		}
	}
}
