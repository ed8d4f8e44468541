package dat

import "portalscope/world/kit/slice"

// Iterations holds the patch level of each file. HighRes is empty without that file.
type Iterations struct{ Portal, Cell, Language, HighRes Iteration }

// Iteration lists the patches that a file has had.
type Iteration struct {
	Runs []IterationRun
}

// IterationRun is Count patches numbered from First. Retail files have one run, from 1.
type IterationRun struct{ First, Count int32 }

// Total is the number of patches: what a server compares at login.
func (it Iteration) Total() int {
	return slice.Sum(it.Runs, func(run IterationRun) int { return int(run.Count) })
}

// code moves a total, then items until it is reached: a negative count and the run's
// first number, or one number by itself. ACE reads only the first form, so only that is written.
func (it *Iteration) code(c *codec) {
	left := c.number(4, it.Total())
	for i := 0; left > 0 && c.err == nil; i++ {
		run := IterationRun{Count: 1}
		if c.writing {
			run = it.Runs[i]
		}
		item := -run.Count
		if u32(c, &item); item < 0 || c.writing {
			run.Count = -item
			u32(c, &run.First)
		} else {
			run.First = item
		}
		if left -= int(run.Count); left < 0 || run.Count <= 0 {
			c.fail("a run of %d patches does not agree with the total", run.Count)
		}
		if !c.writing {
			it.Runs = append(it.Runs, run)
		}
	}
}
