//go:build race

package vis_test

// The oracle starts no goroutine and is ten times slower under the race detector.
func init() { *proofViewpoints /= 5 }
