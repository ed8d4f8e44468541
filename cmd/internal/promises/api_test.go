//go:build promises

package promises

import (
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/exp/apidiff"
	"golang.org/x/tools/go/packages"
)

// guardAPI fails on any change that could stop a program written against the release from compiling.
func guardAPI(t *testing.T, release *released, today *tree) {
	for _, change := range apidiff.ModuleChanges(publicAPI(t, release.source), publicAPI(t, today.source)).Changes {
		if !change.Compatible {
			t.Error(change.Message)
		}
	}
}

// publicAPI loads the packages that another module can import.
func publicAPI(t *testing.T, source string) *apidiff.Module {
	config := &packages.Config{
		Context: t.Context(),
		Mode:    packages.NeedName | packages.NeedTypes,
		Dir:     source,
		Env:     append(os.Environ(), "CGO_ENABLED=1"),
	}
	loaded, err := packages.Load(config, "./...")
	check(t, err)
	module := &apidiff.Module{Path: "portalscope"}
	for _, pkg := range loaded {
		if len(pkg.Errors) > 0 {
			t.Fatalf("%s in %s: %v", pkg.PkgPath, source, pkg.Errors)
		}
		if pkg.Name != "main" && !slices.Contains(strings.Split(pkg.PkgPath, "/"), "internal") {
			module.Packages = append(module.Packages, pkg.Types)
		}
	}
	if len(module.Packages) == 0 {
		t.Fatalf("%s has no public package", source)
	}
	return module
}
