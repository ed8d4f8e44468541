package play

import (
	"go/types"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"portalscope/app/internal/argument"
	"portalscope/net/msg"
)

// Go lets any file of a package reach any field, so this is what keeps the features apart.
func TestAFileTouchesOnlyItsOwnState(t *testing.T) {
	loaded, err := packages.Load(&packages.Config{Mode: packages.LoadSyntax}, ".")
	if err != nil || len(loaded[0].Errors) > 0 {
		t.Fatal(err, loaded)
	}
	pkg, checked := loaded[0], 0
	for use, selected := range pkg.TypesInfo.Selections {
		owner := selected.Recv()
		if pointer, ok := owner.(*types.Pointer); ok {
			owner = pointer.Elem()
		}
		named, ok := owner.(*types.Named)
		if !ok || selected.Kind() != types.FieldVal || !strings.HasSuffix(named.Obj().Name(), "Feature") || named.Obj().Exported() {
			continue
		}
		checked++
		if at, home := pkg.Fset.Position(use.Pos()), pkg.Fset.Position(named.Obj().Pos()); at.Filename != home.Filename {
			t.Errorf("%v: %s belongs to %s: give that a method", at, use.Sel.Name, filepath.Base(home.Filename))
		}
	}
	if checked == 0 {
		t.Error("no feature's field was found")
	}
}

func TestEachVerbHasOneWord(t *testing.T) {
	seen := map[Verb]bool{}
	for _, w := range Words() {
		if seen[w.Verb] || w.Help == "" || w.do == nil || len(w.form) == 0 {
			t.Errorf("the word %q is listed twice, or is not whole", w.Verb)
		}
		seen[w.Verb] = true
	}
	newRig(t).refuses(Order{Verb: "juggle"}, `this build has no order "juggle"`)
}

// A recording is turned into a script by these lines, so each must mean what its order did.
func TestAnOrdersLineReadsBack(t *testing.T) {
	r, covered := newRig(t), map[Verb]bool{}
	for _, name := range []string{"Apple", "Key to the Vault", "12", "#1 Fan", "High", "0x80000001", "Scroll of Flame Bolt 2"} {
		for _, o := range []Order{
			{Verb: Select, What: name}, {Verb: Examine}, {Verb: Use, What: name, With: name}, {Verb: Take, Count: 2},
			{Verb: Drop, What: name}, {Verb: Give, What: name, With: name, Count: 3}, {Verb: Equip, What: name, With: "left", Count: 2},
			{Verb: Unequip, What: name}, {Verb: Move, What: name, With: name, Count: 2, Slot: 4}, {Verb: Split, What: name, Count: 1},
			{Verb: Merge, What: name, With: name}, {Verb: Buy, What: name, Count: 9}, {Verb: Sell, What: name}, {Verb: Shut, What: "vendor"},
			{Verb: Stance}, {Verb: Aim, Power: 0.25, HasPower: true}, {Verb: Attack, What: name, Height: Low, HasPower: true},
			{Verb: Cast, What: name}, {Verb: Cancel}, {Verb: Raise, What: name, Count: 5}, {Verb: Train, What: name},
			{Verb: Quick, Slot: 3, What: name}, {Verb: SpellBar, What: name, With: "remove"}, {Verb: Confirm, What: "no"},
			{Verb: OpenTrade, What: name}, {Verb: Offer, What: name, Count: 2}, {Verb: Unoffer}, {Verb: Accept}, {Verb: Decline},
			{Verb: ResetOptions}, {Verb: ManageHouse, What: "rent"}, {Verb: ShowTitle, What: name}, {Verb: AbandonContract, What: name},
			{Verb: Restyle, With: "nose", Count: 2}, {Verb: PlayChess, With: "join", What: name},
			{Verb: Salvage, What: name}, {Verb: SalvageList, What: name, With: "add"}, {Verb: Point, What: name}, {Verb: Deal},
			{Verb: ShopList, What: name, With: "sell", Count: 2}, {Verb: Inscribe, What: name, With: name}, {Verb: Write, Count: 2, With: name},
			{Verb: Tear, Count: 1}, {Verb: SpellBar, What: name, With: "add", Count: 8, Slot: 2}, {Verb: FilterSpell, What: "life war 7"},
			{Verb: Forget, What: name}, {Verb: Restock, What: name},
			{Verb: ManageFellowship, With: "create", What: name}, {Verb: Recruit, What: name}, {Verb: Expel}, {Verb: MakeLeader, What: name},
			{Verb: Swear, What: name}, {Verb: Renounce}, {Verb: AskAllegiance, What: "motd"}, {Verb: Permit, With: "add", What: name},
			{Verb: Befriend, What: name}, {Verb: Unfriend}, {Verb: Silence, What: name}, {Verb: Unsilence},
			{Verb: SetOption, What: "show_helm", With: "off"},
		} {
			word := r.core.work.word(o.Verb)
			_, arguments := argument.Cut(word.Line(o))
			if got, err := word.Parse(arguments); got != o || err != nil {
				t.Errorf("%q reads as %+v, %v", word.Line(o), got, err)
			}
			covered[o.Verb] = true
		}
	}
	equal(t, "verbs covered", len(covered), len(Words()))
}

func TestAViewIsSharedUntilWhatItReadChanges(t *testing.T) {
	r := newRig(t)
	before := r.View().Inventory.Packs
	after := r.hear(monster(other, "Bear", 5), &msg.SetStackSize{GUID: rat, StackSize: 2}).Inventory.Packs
	equal(t, "the packs are shared", &after[0] == &before[0], true)
	equal(t, "coins", r.hear(&msg.SetStackSize{GUID: coins, StackSize: 7}).Inventory.Coins, 7)
	equal(t, "allocations of an idle frame", testing.AllocsPerRun(10, func() {
		r.Step(false)
		r.Game.View()
	}), 0)
}
