package main

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"portalscope/world/worldtest"
)

// TestImportGraph keeps the architecture's walls standing.
func TestImportGraph(t *testing.T) {
	list := exec.Command("go", "list", "-f", `{{.ImportPath}}|{{join .Imports " "}}|{{join .Deps " "}}`, "./...")
	list.Dir, list.Env, list.Stderr = worldtest.Root(t), append(os.Environ(), "CGO_ENABLED=1"), os.Stderr
	out, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	under := func(path string, roots ...string) bool {
		return slices.ContainsFunc(roots, func(root string) bool { return path == root || strings.HasPrefix(path, root+"/") })
	}
	for line := range strings.Lines(strings.ReplaceAll(string(out), "portalscope/", "./")) {
		parts := strings.Split(line, "|")
		pkg, imports, deps := parts[0], strings.Fields(parts[1]), strings.Fields(parts[2])
		forbid := func(among []string, why string, roots ...string) {
			if i := slices.IndexFunc(among, func(path string) bool { return under(path, roots...) }); i >= 0 {
				t.Errorf("%s uses %s, but %s", pkg, among[i], why)
			}
		}
		if draws := under(pkg, "./render", "./panels", "./app/shell", "./app/internal/speaker", "./cmd/portalscope"); !draws || under(pkg, "./render/vis") {
			forbid(deps, "only what draws or sounds may need cgo", "C", "github.com/AllenDang/cimgui-go", "github.com/go-gl/gl", "github.com/go-gl/glfw")
		}
		if under(pkg, "./app/client", "./app/play", "./app/teleport", "./app/check", "./app/frame", "./physics", "./render/vis", "./world/entity", "./net/msg") {
			forbid(imports, "it runs inside Step", "os", "net", "math/rand", "crypto/rand", "log", "syscall")
		}
		if pkg == "./world" {
			others := slices.DeleteFunc(slices.Clone(deps), func(path string) bool { return path == "./world/pmath" })
			forbid(others, "only arithmetic lies below it", ".")
		}
		if pkg == "./world/pmath" {
			forbid(deps, "it is the bottom layer", ".")
		}
		if pkg == "./app/frame" {
			forbid(deps, "it holds only the types that the rest of app shares", "./app/client", "./app/teleport", "./app/check", "./app/host", "./app/script")
		}
		if !under(pkg, "./world/sample", "./app/host", "./app/internal/apptest", "./cmd") && !strings.HasSuffix(pkg, "test") {
			forbid(imports, "no other code may know that the sample world is special", "./world/sample")
		}
	}
}
