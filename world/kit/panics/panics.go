// Package panics turns a panic into an error, for work on a stranger's data or on a goroutine of its own.
package panics

import "fmt"

// Into is to be deferred. After a panic, *err is what happened, a colon and the cause.
func Into(err *error, what string) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("%s: %v", what, cause)
	}
}
