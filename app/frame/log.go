package frame

// Append adds item to a log of the newest keep entries. Entries are never changed
// once added, so snapshots share a log without copying it.
func Append[T any](log []T, keep int, item T) []T {
	if len(log) >= keep {
		log = log[len(log)-keep+1:]
	}
	return append(log, item)
}
