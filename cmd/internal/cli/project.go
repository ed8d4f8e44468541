package cli

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"portalscope/app/script"
)

// usualProject is picked up from the working folder.
const usualProject = "project.star"

// AddProjectFlag has a command load the user's project before it runs. It is called before Finish.
func AddProjectFlag(cmd *cobra.Command) {
	cmd.Flags().String("project", "", "take a project's own invariants, tracks and hunt actions from this Starlark `FILE`, "+
		"or folder of them (default: "+usualProject+", if it is here)")
}

func projectPath(cmd *cobra.Command) string {
	flag := cmd.Flags().Lookup("project")
	if flag == nil {
		return ""
	}
	if _, err := os.Stat(usualProject); err == nil && !flag.Changed {
		return usualProject
	}
	return flag.Value.String()
}

func loadProject(cmd *cobra.Command) error {
	path := projectPath(cmd)
	if path == "" {
		return nil
	}
	if err := script.LoadProject(path); err != nil {
		return fmt.Errorf("the project: %w", err)
	}
	return nil
}
