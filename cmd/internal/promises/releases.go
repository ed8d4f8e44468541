package promises

// Release is a version that users have.
type Release struct{ Name, Commit string }

// Releases lists them all. Making a release adds its line.
var Releases = []Release{
	{"0.1.0", "a0e06b559fd8525932439432ff7641f2f1bb0afb"},
}
