package client

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"portalscope/app/frame"
	"portalscope/app/internal/chatline"
	"portalscope/app/internal/feature"
	"portalscope/app/play"
	"portalscope/net/link"
	"portalscope/net/msg"
	"portalscope/net/rulebook"
)

const (
	// A character whose client has gone takes some seconds to leave the world, and 20 s after
	// a fight between players. Until then ACE refuses to let it in again.
	enterAgainAfter = 2 * time.Second
	enterPatience   = 22 * time.Second
	// teleportPatience is how long a request for a teleport may go unanswered.
	teleportPatience = 5 * time.Second
)

// session is the way from a connection to a character in the world, and back.
type session struct {
	Stage      frame.LoginStage
	Problem    string
	World      string
	Account    string // a handle: the host puts the real name in
	Characters []msg.Character
	Character  msg.Character // the one being played

	CheckingFiles     bool   // the server has asked about the DAT files and not yet accepted them
	Patching, Patched int    // records of its patch, and those that have come
	Offered           bool   // the character named at start-up has had its turn
	Actions           uint32 // game actions sent
	Corrections       int
	HiddenSince       int // the frame from which the server has hidden a player who is not in transit
	HiddenFor         time.Duration

	EnterBy    time.Duration // after which a character that is still in the world is given up on
	EnterAgain time.Duration // when to ask again; 0 for never
	TeleportBy time.Duration // when the teleport that was asked for should have begun; 0 for none
	Correction frame.Correction

	LogOffAsked bool   // by a recorded client
	LastWords   string // the server's last broadcast
	LastWordsAt time.Duration

	Link       link.Status
	Stats      link.Stats
	Readings   []frame.Reading `plain:"log"`
	ServerTime float64
}

func (s *session) playing() bool {
	return s.Stage == frame.Entering || s.Stage == frame.InWorld || s.Stage == frame.Leaving
}

// lagging reports whether the server's messages are held up. ACE is never silent for over 2 s.
func (s *session) lagging() bool {
	const quiet = 2250 * time.Millisecond
	return s.Stats.Missing > 0 || s.Stats.Silence > quiet
}

func (s *session) status() string {
	switch s.Stage {
	case frame.Connecting:
		if s.Link.State == link.Connected {
			return "Waiting for the character list."
		}
		return "Connecting."
	case frame.Choosing:
		return "Choose a character."
	case frame.Creating:
		return "Waiting for the server to make the character."
	case frame.Deleting:
		return "Waiting for the server to delete the character."
	case frame.Restoring:
		return "Waiting for the server to restore the character."
	case frame.Entering:
		return "Entering the world as " + s.Character.Name + "."
	case frame.InWorld:
		return strings.TrimSpace("Playing "+s.Character.Name) + "." // a capture may never name the player
	case frame.Leaving:
		return "Logging off."
	}
	return s.Problem
}

func (c *Client) watchLink(in *frame.Input) {
	s := &c.Session
	s.Link, s.ServerTime = in.Link, s.ServerTime+in.Elapsed.Seconds()
	if in.Stats != nil {
		s.Stats, s.ServerTime = *in.Stats, in.Stats.ServerTime
		s.Readings = frame.Append(s.Readings, keptReadings, frame.Reading{Frame: c.Now.Frame, Time: c.Time, Stats: s.Stats})
	}
	if in.Link.State == link.Closed && s.Stage != frame.Offline {
		c.leaveWorld()
		s.Stage = frame.Offline
		c.refuse(in.Link.Sentence())
	}
}

// followUp acts on requests that the server has put off or ignored.
func (c *Client) followUp() {
	s := &c.Session
	if s.EnterAgain != 0 && c.Time >= s.EnterAgain {
		s.EnterAgain = 0
		c.send(&msg.CharacterEnterWorldRequest{})
	}
	if s.TeleportBy != 0 && c.Time >= s.TeleportBy {
		s.TeleportBy = 0
		c.warn("The server has begun no teleport. If it gave no reason, the account may lack the right: ACE asks for Developer access, or Advocate for map coordinates.")
	}
}

func (c *Client) refuse(problem string) {
	c.Session.Problem = problem
	c.warn("%s", problem)
}

func (c *Client) sessionFeature() unit {
	s := &c.Session
	return unit{
		Receives: []feature.Handler{
			feature.On(c.charactersListed), feature.On(c.created), feature.On(c.serverReady), feature.On(c.characterRefused),
			feature.On(func(m *msg.ServerName) { s.World = m.Name }),
			feature.OnAny(c.entering, &msg.PlayerDescription{}, &msg.PlayerCreate{}),
			feature.On(c.loggedOff), feature.On(c.serverSaid),
		},
		Follows: []feature.Handler{
			feature.On(func(*msg.CharacterLogOffRequest) { s.LogOffAsked = true }),
			feature.On(func(m *msg.CharacterEnterWorld) {
				if i := slices.IndexFunc(s.Characters, func(row msg.Character) bool { return row.GUID == m.GUID }); i >= 0 {
					s.Character = s.Characters[i]
				}
			}),
			feature.On(func(*msg.CharacterCreate) {
				if s.Stage == frame.Choosing {
					s.Stage = frame.Creating
				}
			}),
		},
		Views: []func(*frame.Snapshot){func(now *frame.Snapshot) {
			now.Login = frame.Login{
				Stage: s.Stage, Status: s.status(), Problem: s.Problem, World: s.World, Character: s.Character.Name, Characters: s.Characters,
			}
		}},
	}
}

func (c *Client) charactersListed(m *msg.CharacterList) {
	c.leaveWorld()
	c.Session.Stage, c.Session.Account, c.Session.Characters = frame.Choosing, m.Account, m.Characters
	c.driver.listed()
}

func (c *Client) serverReady(*msg.CharacterEnterWorldServerReady) {
	if s := &c.Session; s.Stage == frame.Entering {
		c.send(&msg.CharacterEnterWorld{GUID: s.Character.GUID, Account: s.Account})
	}
}

// entering takes the server's word, whatever we asked for.
func (c *Client) entering(msg.Message) {
	if s := &c.Session; s.Stage == frame.Choosing {
		s.Stage, s.Problem = frame.Entering, ""
	}
}

func (c *Client) characterRefused(m *msg.CharacterError) {
	s := &c.Session
	if m.Code == msg.CharacterInWorld && s.Stage == frame.Entering && c.Time < s.EnterBy {
		s.EnterAgain = c.Time + enterAgainAfter
		c.note("The character has yet to leave the world, so the server will be asked again in %v.", enterAgainAfter)
		return
	}
	if c.driver.linkTells(m) {
		return
	}
	if s.Stage == frame.Entering || s.Stage == frame.Creating || s.Stage == frame.Deleting || s.Stage == frame.Restoring {
		s.Stage = frame.Choosing
	}
	c.refuse(play.Sentence(m.Code.String()))
}

// listed enters as the character that was named at start-up.
func (c user) listed() {
	s := &c.Session
	if s.Offered || s.CheckingFiles || s.Stage != frame.Choosing || c.Config.Choose {
		return
	}
	s.Offered = true
	if err := c.enter(c.Config.Character); err != nil {
		c.refuse(play.Sentence(err.Error()))
	}
}

func (c *Client) enter(name string) error {
	s := &c.Session
	if s.Stage != frame.Choosing {
		return errNotChoosing
	}
	var names []string
	for _, character := range s.Characters {
		if character.DeleteIn == 0 && (name == "" || play.SamePlayer(character.Name, name)) {
			s.Stage, s.Character, s.Problem, s.Actions = frame.Entering, character, "", 0
			s.EnterBy = c.Time + enterPatience
			c.send(&msg.CharacterEnterWorldRequest{})
			return nil
		}
		names = append(names, character.Name)
	}
	if slices.ContainsFunc(names, func(listed string) bool { return play.SamePlayer(listed, name) }) {
		return fmt.Errorf("%.40q is waiting to be deleted; restore it first", name)
	}
	if len(names) == 0 {
		return errors.New(`the account has no character; make one with "create NAME"`)
	}
	return fmt.Errorf("the account has no character named %.40q; it has %s", name, strings.Join(names, ", "))
}

var (
	errNotChoosing = errors.New("that can be done only at the character list")
	errNotInWorld  = errors.New("the player is not in the world")
)

func (c *Client) logOff() {
	s := &c.Session
	s.Stage, s.Problem = frame.Leaving, ""
	c.send(&msg.CharacterLogOffRequest{GUID: s.Character.GUID})
}

func (c *Client) serverSaid(m *msg.ServerMessage) {
	broadcast := m.ChatType == msg.ChatBroadcast || m.ChatType == msg.ChatWorldBroadcast
	if s := &c.Session; broadcast && !chatline.HasHandle(m.Text) && s.LastWords != rulebook.SpeedError {
		s.LastWords, s.LastWordsAt = strings.TrimSpace(m.Text), c.Time
	}
}

func (c *Client) loggedOff(*msg.CharacterLogOff) {
	s := &c.Session
	if s.Stage != frame.Leaving && s.playing() && !s.LogOffAsked {
		c.refuse("The server logged the character off" + c.whyLoggedOff())
	}
	c.leaveWorld()
	s.Stage = frame.Leaving // until the list follows
}

// whyLoggedOff goes by what came before, since the message gives no reason.
func (c *Client) whyLoggedOff() string {
	const logOffTakes = 10 * time.Second // 6 on ACE
	s, me := &c.Session, c.objects.Me()
	switch {
	case s.LastWords == rulebook.SpeedError:
		return " for a clock that seemed to run at the wrong speed. A link that stalls, or grows slower, can cause that."
	case s.LastWords != "" && c.Time-s.LastWordsAt < logOffTakes:
		return fmt.Sprintf(", after saying %.200q.", s.LastWords)
	case c.Arrival.InTransit || me != nil && me.State&msg.StateHidden != 0:
		return " while it was in portal space, where ACE allows 5 minutes."
	}
	return " and gave no reason. ACE does that when it shuts down, or at an administrator's command."
}

// linkTells reports whether the link closes on a refusal, and so words it itself.
func (c user) linkTells(m *msg.CharacterError) bool {
	_, ends := link.Ending(msg.Encode(m), c.Inbox.Count == 1)
	return ends
}

// leaveWorld forgets the character's world, so that the next login inherits nothing.
func (c *Client) leaveWorld() {
	c.Arrival.Abandon()
	c.Session.EnterAgain, c.Session.TeleportBy = 0, 0
	c.Session.LogOffAsked, c.Session.LastWords = false, ""
	c.objects.Close()
	c.newObjects()
	c.Inbox.Backlog, c.Camera.Placed, c.Chat.Company = nil, false, company{}
}
