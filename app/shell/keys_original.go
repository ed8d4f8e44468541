package shell

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/internal/keyfile"
)

// originalGroups are the groups of a .keymap file that hold in play. The others are for text boxes and the like.
// Of two actions on one key, the earlier group's is taken.
var originalGroups = []string{
	"MovementCommands", "CameraControls", "UICommands", "ChatCommands", "ToggleChatEntry", "Combat", "ItemSelectionCommands",
	"MeleeCombat", "MissileCombat", "MagicCombat", "QuickslotCommands", "CharacterOptionCommands", "Emotes",
}

// originalActions gives the line for each of the original's actions that has one.
var originalActions = func() map[string]string {
	lines := map[string]string{
		"MovementForward": "+forward", "MovementBackup": "+backward", "MovementTurnLeft": "+turn_left", "MovementTurnRight": "+turn_right",
		"MovementStrafeLeft": "+step_left", "MovementStrafeRight": "+step_right", "MovementStop": "+stop", "MovementRunLock": "+autorun",
		"MovementWalkMode": "+walk", "MovementJump": "+jump", "Ready": "+stand", "Sitting": "+sit", "Crouch": "+crouch", "Sleeping": "+lie",

		"CameraInstantMouseLook": mouseLook, "CameraMoveToward": "+camera_nearer", "CameraMoveAway": "+camera_farther",
		"CameraRotateLeft": "+camera_left", "CameraRotateRight": "+camera_right", "CameraRotateUp": "+camera_up", "CameraRotateDown": "+camera_down",
		"CameraViewDefault": "+default_view", "CameraViewLookDown": "+look_down",
		"CameraViewFirstPerson": "toggle first_person", "CameraViewMapMode": "toggle overhead",

		"USE": "interact", "EscapeKey": "dismiss", "LOGOUT": "logoff", "EXITGAME": "exit", "CaptureScreenshot": "screenshot",
		"EnterChatMode": "chat", "ToggleChatEntry": "chat", "START_COMMAND": "chat /", "Reply": `chat "/reply "`,
		"SelectionExamine": "examine", "SelectionPickUp": "take", "SelectionSplitStack": "hud split", "SelectionSelf": "target self",
		"SelectionClosestUnopenedCorpse": "target nearest corpse", "SelectionNextUnopenedCorpse": "target next corpse",
		"SelectionPreviousFellow": "target previous fellow", "SelectionNextFellow": "target next fellow",

		"CombatToggleCombat": "combat",
		"CombatLowAttack":    "strike low", "CombatMediumAttack": "strike medium", "CombatHighAttack": "strike high",
		"CombatAimLow": "strike low", "CombatAimMedium": "strike medium", "CombatAimHigh": "strike high",
		"CombatPrevSpell": "strike low", "CombatCastCurrentSpell": "strike medium", "CombatNextSpell": "strike high",
		"CombatDecreaseAttackPower": "power less", "CombatDecreaseMissileAccuracy": "power less", "CombatPrevSpellTab": "power less",
		"CombatIncreaseAttackPower": "power more", "CombatIncreaseMissileAccuracy": "power more", "CombatNextSpellTab": "power more",

		"ToggleHelp": "settings keys", "ToggleKeyboardPanel": "settings keys", "ToggleOptionsPanel": "settings",
		"ToggleConfigOptionsPanel": "settings display", "ToggleChatOptionsPanel": "settings chat", "ToggleCharacterOptionsPanel": "hud options",
		"ToggleGameplayOptionsPanel": "hud menu", "ToggleOptionsMenu": "hud menu",
	}
	for panel, page := range map[string]string{
		"Inventory": "inventory", "Attributes": "attributes", "Skills": "skills", "SkillManagement": "skills", "CharacterInfo": "attributes",
		"Spellbook": "spells", "SpellManagement": "spells", "SpellComponents": "components", "PositiveEffects": "enchantments", "NegativeEffects": "enchantments",
		"Map": "map", "World": "map", "House": "house", "Contracts": "contracts", "CharacterTitle": "titles",
		"Fellowship": "fellowship", "Social": "fellowship", "Allegiance": "allegiance", "Friends": "friends", "Squelch": "squelches",
	} {
		lines["Toggle"+panel+"Panel"] = "hud " + page
	}
	for way, ourWay := range map[string]string{"Closest": "nearest", "Previous": "previous", "Next": "next"} {
		for kind, ourKind := range map[string]string{"CompassItem": "", "Item": " item", "Monster": " monster", "Player": " player"} {
			lines["Selection"+way+kind] = "target " + ourWay + ourKind
		}
	}
	for n := 1; n <= 18; n++ {
		lines[fmt.Sprint("UseQuickSlot_", n)] = fmt.Sprint("quick ", n)
		lines[fmt.Sprint("UseSpellSlot_", n)] = fmt.Sprint("hotkey ", n)
	}
	return lines
}()

// originalKeyNames are DirectInput's names, after DIK_, where they differ from ours. Several keys have two.
var originalKeyNames = map[string]string{
	"RETURN": "enter", "BACK": "backspace", "CAPITAL": "capslock", "SCROLL": "scrolllock", "APPS": "menu",
	"PRIOR": "pageup", "PGUP": "pageup", "NEXT": "pagedown", "PGDN": "pagedown",
	"UPARROW": "up", "DOWNARROW": "down", "LEFTARROW": "left", "RIGHTARROW": "right",
	"GRAVE": "`", "MINUS": "-", "EQUALS": "=", "LBRACKET": "[", "RBRACKET": "]", "BACKSLASH": `\`,
	"SEMICOLON": ";", "APOSTROPHE": "'", "COMMA": ",", "PERIOD": ".", "SLASH": "/",
	"LSHIFT": "leftshift", "RSHIFT": "rightshift", "LCONTROL": "leftctrl", "RCONTROL": "rightctrl",
	"LMENU": "leftalt", "LALT": "leftalt", "RMENU": "rightalt", "RALT": "rightalt",
	"DECIMAL": "keypad.", "NUMPADPERIOD": "keypad.", "MULTIPLY": "keypad*", "NUMPADSTAR": "keypad*", "DIVIDE": "keypad/", "NUMPADSLASH": "keypad/",
	"ADD": "keypad+", "NUMPADPLUS": "keypad+", "SUBTRACT": "keypad-", "NUMPADMINUS": "keypad-",
}

var originalMouseNames = map[string]string{
	"DIMOFS_BUTTON1": "mouseright", "DIMOFS_BUTTON2": "mousemiddle", "DIMOFS_BUTTON3": "mouse4", "DIMOFS_BUTTON4": "mouse5",
	"DIMOFS_ZAXISPOSITIVE": "wheelup", "DIMOFS_ZAXISNEGATIVE": "wheeldown",
}

// originalChord fails for a joystick, and for a key or a modifier that cannot be bound here.
func originalChord(b keyfile.Binding) (c chord, ok bool) {
	c.key = originalKey(b.Control)
	for _, control := range b.With {
		modifier := modifierOf(originalKey(control))
		if modifier == 0 {
			return c, false
		}
		c.with |= modifier
	}
	c.with &^= modifierOf(c.key)
	return c, c.key != 0
}

func originalKey(c keyfile.Control) imgui.Key {
	name := strings.ToUpper(c.Name + c.Part)
	switch key, onKeyboard := strings.CutPrefix(name, "DIK_"); {
	case strings.EqualFold(c.Device, "Mouse"):
		return keysByName[originalMouseNames[name]]
	case strings.EqualFold(c.Device, "Keyboard") && onKeyboard:
		return keysByName[cmp.Or(originalKeyNames[key], strings.Replace(strings.ToLower(key), "numpad", "keypad", 1))]
	}
	return 0
}
