// Package promises holds the tests that keep what each release promised: programs and
// scripts written against it go on working, and the files that it stored open whole.
//
// They take the release from git and build it, so they run by "make promises" alone.
//
// # The guards
//
// make promises, which CI runs, takes each release from git, builds it, and holds today's build against
// it. ONLY=API picks a guard. What it makes of a release is kept in portalscope-tools in the user's cache
// folder. In a source archive or a shallow clone it skips, and says why. A new release is one line in
// cmd/internal/promises/releases.go.
//
// Each guard fails on one kind of break:
//
//   - API: apidiff finds an incompatible change in a package that is not internal.
//   - Names, WindowWords: A command, flag, script word, fault or setting is gone, or a field of snapshot
//     is gone or has another type.
//   - Scripts: One of the release's docs/scripts fails.
//   - Sessions: The release's own tests of portalctl get another exit status, file, JSON or XML. Wording
//     may change, and JSON may gain fields. A wrong result that was corrected is listed in the guard, with
//     the right one.
//   - Fixtures: A fixture in the table of the release's docs/formats.md has changed by a byte.
//   - Recordings: A recording or bug file that the release makes does not open whole: every frame, with
//     the same cell, teleport phase and inventory, and the route within 0.1 m.
//   - SampleWorld: A record of the release's sample world, or an entry of its sandbox.toml, is gone,
//     changed or moved. That world may only grow, and its lists only at their ends. It runs on amd64.
package promises
