package retell_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"portalscope/app/internal/apptest"
	"portalscope/world/entity"
)

var seeds = flag.Int("seeds", 3, "how many random walks to tell and play again")

func TestRandomWalksEndInTheSamePlace(t *testing.T) {
	places := []string{"Meeting Hall", "Tavern", "Town square", "Cellar", "Long Deep"}
	for seed := range *seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(uint64(seed), 1))
			oneIn := func(n int) bool { return random.IntN(n) == 0 }
			r, want := record(t, func(p *apptest.Play) {
				p.Run("say @telepoi %s\narrive", places[seed%len(places)])
				for range 15 {
					keys := entity.Controls{Forward: !oneIn(4), TurnLeft: oneIn(4), TurnRight: oneIn(4), StepLeft: oneIn(6), Jump: oneIn(10)}
					hold(p, keys, 5+random.IntN(60))
				}
				hold(p, entity.Controls{}, 150)
			})
			_, got := r.again(0, math.MaxInt)
			samePlace(t, got, want)
		})
	}
}
