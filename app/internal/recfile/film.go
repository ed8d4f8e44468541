package recfile

import "iter"

// Film is a *journal.Film, which this package cannot import.
type Film interface{ Span() (first, last int) }

// FramesOf gives every frame of a film as a file would. Package journal sets it: a method
// there would hand users a type that they cannot name.
var FramesOf func(Film, Layers) iter.Seq[Frame]
