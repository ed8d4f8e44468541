// Package slice has what the standard library's slices lacks.
package slice

import "slices"

// Map lists what change makes of each item. Of none it gives nil.
func Map[T, U any](items []T, change func(T) U) []U {
	changed := slices.Grow([]U(nil), len(items))
	for _, item := range items {
		changed = append(changed, change(item))
	}
	return changed
}

// FlatMap joins the lists that expand makes of each item.
func FlatMap[T, U any](items []T, expand func(T) []U) (all []U) {
	for _, item := range items {
		all = append(all, expand(item)...)
	}
	return all
}

// Filter lists the items that match, in memory of its own. Of none it gives nil.
func Filter[T any](items []T, match func(T) bool) (kept []T) {
	for _, item := range items {
		if match(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// Count is how many items match.
func Count[T any](items []T, match func(T) bool) (n int) {
	for _, item := range items {
		if match(item) {
			n++
		}
	}
	return n
}

// Sum adds up what amount says of each item.
func Sum[T any, N ~int | ~int64](items []T, amount func(T) N) (sum N) {
	for _, item := range items {
		sum += amount(item)
	}
	return sum
}

// Find returns the first item that matches, or else the zero value and false.
func Find[T any](items []T, match func(T) bool) (found T, ok bool) {
	if at := Pointer(items, match); at != nil {
		return *at, true
	}
	return found, false
}

// First is Find for where the zero value says that there is none.
func First[T any](items []T, match func(T) bool) T {
	found, _ := Find(items, match)
	return found
}

// Pointer points at the first item that matches, or is nil.
func Pointer[T any](items []T, match func(T) bool) *T {
	if i := slices.IndexFunc(items, match); i >= 0 {
		return &items[i]
	}
	return nil
}

// Intern returns the index of an item, which it appends if the list lacks it.
func Intern[T comparable](list *[]T, item T) int {
	if i := slices.Index(*list, item); i >= 0 {
		return i
	}
	*list = append(*list, item)
	return len(*list) - 1
}
