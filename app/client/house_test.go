package client_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"portalscope/app/frame"
	"portalscope/app/internal/apptest"
	"portalscope/net/msg"
	"portalscope/physics"
	"portalscope/world/kit/slice"
	"portalscope/world/land"
)

const buyHomestead = "say @telepoi Homestead\nwait teleport.in_transit\narrive\nsay @dwelling\nuse Cottage\nhouse buy"

func failsWith(t *testing.T, p *apptest.Play, line, words string) {
	t.Helper()
	if err := p.Try(line); err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("%s gave %v, want %q", line, err, words)
	}
}

func TestAHouseIsBoughtFurnishedPaidForAndLost(t *testing.T) {
	t.Parallel()
	p := apptest.Start(t)
	failsWith(t, p, "house buy", "crystal first")
	p.Run(buyHomestead + `
		expect house.owned && house.kind == "cottage" && house.owner == "Wanderer" && !house.rent_paid && inventory.coins == 150
		house rent
		expect house.rent_paid && inventory.coins == 130`)
	failsWith(t, p, "house rent", "is paid")
	failsWith(t, p, "house buy", "already own")
	p.Run("use Hook")
	failsWith(t, p, "move Apple to Hook", "does not go on that hook")
	p.Run(`move "Short Sword" to Hook
		wait container.name == "Short Sword"
		take "Short Sword"
		wait container.name == "Hook"
		use Storage
		move 30 Penny to Storage
		shut
		step 400
		use Storage
		expect container.count == 1 && inventory.coins == 100
		recall lifestone
		arrive
		recall house
		arrive
		expect player.cell == house.cell
		say @rentdue
		wait !house.rent_paid
		expect house.owned
		say @rentdue
		wait !house.owned
		use Cottage
		house buy
		use Storage
		expect container.count == 0 && inventory.coins == 0`)
	failsWith(t, p, "/house abandon", "confirm")
	p.Run("/house abandon confirm\nwait !house.owned\nuse Cottage")
	failsWith(t, p, "house buy", "that takes 100 Pennies, and you have 0")
	p.Run("/hslist cottage\nwait chat.last startsWith \"For sale: 1 \"")
}

func TestABarrierStopsAllButGuests(t *testing.T) {
	t.Parallel()
	address := apptest.Serve(t)
	ann, bob := apptest.Join(t, address, "ann"), apptest.Join(t, address, "bob")
	ann.Run(buyHomestead)
	bob.Run(`teleport 0x5A60001B [84 70.5 24]
		arrive
		wait object("Dwelling").id != 0
		walkto 86 74
		expect player.pos[1] < 71.6 && player.pos[0] > 85 && teleport.count == 2`)
	ann.Run("/house guest add wanderer 2\nwait guests.count == 1")
	bob.Run("wait chat.last contains \"now a guest\"\nstep 10\nwalkto 86 74\nexpect player.pos[1] > 73.9\nuse Storage\nexpect container.id == 0")
	ann.Run("/house storage add -all\nstep 20")
	bob.Run("use Storage\nexpect container.id != 0")
	ann.Run("/house guest remove Wanderer 2\nwait guests.count == 0")
	bob.Run("wait teleport.count == 3\narrive\nexpect player.pos[1] < 72")
}

func TestGuestsStayOutOfWhatIsRecorded(t *testing.T) {
	t.Parallel()
	p := apptest.Start(t)
	p.Run(buyHomestead)
	now := p.Run("/house guest add Yan\n/house storage add Yan\n/house boot Yan\n/house guest list\nstep 30")
	var recorded, shown strings.Builder
	for _, line := range now.Chat.Lines {
		fmt.Fprintln(&recorded, line.Text)
		fmt.Fprintln(&shown, p.Reveal(line))
	}
	for _, m := range now.Server.Messages {
		if m.Frame > now.Frame-40 {
			recorded.Write(m.Data)
		}
	}
	if strings.Contains(recorded.String(), "Yan") {
		t.Errorf("a name is in what a recording holds:\n%q", recorded.String())
	}
	if want := "There is nobody called Yan."; !strings.Contains(shown.String(), want) {
		t.Errorf("the chat lacks %q:\n%s", want, shown.String())
	}
}

func TestTitlesContractsAndStorms(t *testing.T) {
	t.Parallel()
	p := apptest.Start(t)
	failsWith(t, p, "title Imp Bane", "no earned title")
	now := p.Run(`say @addtitle 2
		say @contract bestow 1
		say @contract bestow 2
		say @qst stamp imps
		say @qst stamp imps
		wait contracts.stage == 6
		title imp bane
		logoff
		enter Wanderer
		arrive
		expect titles.count == 1 && titles.shown == "Imp Bane" && contracts.count == 2`)
	if got := now.Contracts.List[0].Status; got != "2/5 imps" {
		t.Errorf("the count reads %q", got)
	}
	before := p.Run("say @qst stamp imps_paid\nwait contracts.stage == 3").Contracts.List[0].RepeatsIn
	if after := p.Run("step 120").Contracts.List[0].RepeatsIn; (before - after).Seconds() != 2 {
		t.Errorf("in 2 s the wait went from %v to %v", before, after)
	}
	p.Run(`abandon The Lower Hall
		expect contracts.count == 1
		say @portalstorm 1
		wait storm.level == 2
		say @portalstorm 2
		wait teleport.in_transit
		expect storm.level == 0`)
}

func TestTheBarberShowsLooksBeforeTheyAreKept(t *testing.T) {
	t.Parallel()
	p := apptest.Start(t)
	look := func(script string) string {
		p.Run("%s", script)
		now := p.Described()
		return fmt.Sprint(slice.First(now.View.Figures, func(f land.Figure) bool { return f.ID == now.Player.ID }).Look)
	}
	failsWith(t, p, "barber hair", "no barber")
	before := look("step 1")
	const visit = "say @barbershop\nwait barber.open\nbarber hair 3\nbarber hair_colour 2\nbarber nose\nstep 2"
	tried := look(visit)
	failsWith(t, p, "barber nose 99", "3 choices of nose")
	if after := look("shut barber\nstep 2"); tried == before || after != before {
		t.Errorf("the looks went from %s by %s to %s", before, tried, after)
	}
	styles := p.Run(visit).Barber.Styles
	if kept := look("barber done\nexpect !barber.open"); kept != tried {
		t.Errorf("the server made %s of %s", kept, tried)
	}
	if again := p.Run("say @barbershop\nwait barber.open").Barber.Styles; !slices.Equal(again, styles) {
		t.Errorf("the next visit starts from %v, want %v", again, styles)
	}
}

func TestTheSandboxPlaysChess(t *testing.T) {
	t.Parallel()
	p := apptest.Start(t)
	hasPawns := func(want int) {
		t.Helper()
		if got := slice.Count(p.Described().Entities.Objects, func(o frame.Object) bool { return strings.HasSuffix(o.Name, " Pawn") }); got != want {
			t.Errorf("%d pawns stand in the world, want %d", got, want)
		}
	}
	p.Run("say @chessboard\nstep 5\nuse Chess Board\nstep 30")
	hasPawns(16)
	failsWith(t, p, "chess move e2e4", "not begun")
	failsWith(t, p, "use Chess Board", "already")
	p.Run("wait chess.my_turn\nchess move f2f3")
	failsWith(t, p, "chess move e2e4", "not your turn")
	p.Run("wait chess.my_turn")
	failsWith(t, p, "chess move e2e5", "not a legal move")
	p.Run("chess move e2 e4\nwait chess.moves == 4\nchess resign\nexpect chess.result == \"lost\"\nstep 30")
	hasPawns(0)
	if got := p.Latest().Chess.Rank; got != 1375 {
		t.Errorf("the rank is %d, want 1375", got)
	}
	if sent := apptest.Sent[*msg.ChessMove](p, 0); len(sent) != 2 {
		t.Errorf("%d moves were sent, want the 2 good ones", len(sent))
	}
}

func TestTheSandboxAnswersTheSmallCommands(t *testing.T) {
	t.Parallel()
	p := apptest.Start(t)
	for line, want := range map[string]string{"/age": "You have played for", "/birth": "born on 1 January 2020", "/ping": "The game answered in"} {
		p.Run("%s\nwait chat.last contains %q", line, want)
	}
	now := p.Run("/afk msg at tea\n/afk on\n/tell Wanderer, hello\nstep 10")
	if !slices.ContainsFunc(now.Chat.Lines, func(l frame.Line) bool { return p.Reveal(l) == "Wanderer is away: at tea" }) {
		t.Errorf("no away message among %+v", now.Chat.Lines)
	}
	p.Run("/pklite\nstep 10")
	if me := p.Described().Player.Body; me.Traits&physics.PKLite == 0 {
		t.Errorf("a lite player killer has the traits %v", me.Traits)
	}
	p.Run(`option hear_general off
		resetoptions
		logoff
		enter Wanderer
		arrive
		expect option("hear_general")`)
}
