package host

import (
	"context"
	"fmt"

	"portalscope/app/home"
	"portalscope/app/internal/content"
	"portalscope/world/dat"
	"portalscope/world/spawn"
)

// ContentHelp is the help of the flag --content.
const ContentHelp = "a `DIR` of ACE's world SQL files, whose doors, portals and people the sandbox gets"

// LoadContent reads what a sandbox puts into a world: the DAT folder's sandbox.toml, and a folder of ACE's SQL files if one is named.
func LoadContent(ctx context.Context, set *dat.Set, dir string) (*spawn.Content, error) {
	c, _, err := loadContent(ctx, set, dir)
	return c, err
}

func loadContent(ctx context.Context, set *dat.Set, dir string) (*spawn.Content, *content.Folder, error) {
	const mostNamed = 20
	c, err := spawn.Load(set.Dir())
	if err == nil && isDereth(set) {
		addDerethPlaces(c, set)
	}
	if err != nil || dir == "" {
		return c, nil, err
	}
	folder, err := content.Open(ctx, dir, home.Find().Cache)
	if err != nil {
		return nil, nil, fmt.Errorf("--content: %w", err)
	}
	folder.AddTo(c, set)
	for _, problem := range folder.Problems[:min(len(folder.Problems), mostNamed)] {
		c.Warnings = append(c.Warnings, problem.String()+".")
	}
	if more := len(folder.Problems) - mostNamed; more > 0 {
		c.Warnings = append(c.Warnings, fmt.Sprintf("portalctl audit --content names %d more.", more))
	}
	return c, folder, nil
}
