package private

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"portalscope/net/link"
)

// sandboxAccount is the name that everyone has who gives none, and so no secret.
const sandboxAccount = "sandbox"

// hideAccount hides the account's name where a server's line has it as a word. Where a
// character has the same name, the word is the character's, and hiding it would give it away.
func (p *Table) hideAccount(text string) string {
	isAccount := func(name string) bool { return strings.EqualFold(strings.TrimPrefix(name, "+"), p.account) }
	if p.account == "" || isAccount(sandboxAccount) || slices.ContainsFunc(p.characters, isAccount) {
		return text
	}
	return replaceWord(text, p.account, p.hide)
}

// replaceWord replaces word, in any case, wherever it is not part of a longer one.
func replaceWord(text, word string, with func(found string) string) string {
	if word == "" || !strings.Contains(strings.ToLower(text), strings.ToLower(word)) {
		return text
	}
	const more = `[\pL\pN]*`
	pattern := regexp.MustCompile(`(?i)` + more + regexp.QuoteMeta(strings.ToValidUTF8(word, "?")) + more)
	return pattern.ReplaceAllStringFunc(text, func(found string) string {
		if !strings.EqualFold(found, word) {
			return found
		}
		return with(found)
	})
}

// hideReason hides why a server boots or bans the account: an operator's own words, which often name it.
func (p *Table) hideReason(text string) string {
	reason := strings.TrimLeft(text, " \n-")
	reason = strings.TrimPrefix(reason, "because ")
	return strings.TrimSuffix(text, reason) + p.hide(strings.TrimRight(reason, " \n."))
}

// wrongPassword is ACE's own sentence. A word missing from it would tell what the password is.
const wrongPassword = "the password entered for this account was not correct"

// HideStatus takes the login's account and password, and this machine's address, out of a link's status.
// The rest is how the player learns why a login failed.
func (p *Table) HideStatus(status link.Status, account string, password link.Password) link.Status {
	if status.Detail == "" || status.Detail == wrongPassword {
		return status
	}
	if status.Reason == link.SocketError { // such as "read udp 10.0.0.2:50123: recvfrom: network is down"
		status.Detail = address.ReplaceAllString(status.Detail, placeholder)
	}
	status.Detail = withoutPassword(status.Detail, password)
	status.Detail = replaceWord(status.Detail, account, func(string) string { return accountHandle })
	if status.Reason == link.Panicked {
		status.Detail = p.Mask(status.Detail)
	}
	return status
}

// withoutPassword tries each word, since a Password can be compared and not read.
func withoutPassword(text string, password link.Password) string {
	words := strings.Split(text, " ")
	for i, word := range words {
		bare := strings.Trim(word, `"'().,:;!?`)
		if bare != "" && (password.Equal(link.NewPassword(word)) || password.Equal(link.NewPassword(bare))) {
			words[i] = placeholder
		}
	}
	return strings.Join(words, " ")
}

var address = regexp.MustCompile(`(\d+\.\d+\.\d+\.\d+|\[[^]]*\]):\d+`)

// Mask takes the account's name, and every text that has a handle, out of free text such as the cause of a panic.
func (p *Table) Mask(text string) string {
	longestFirst := slices.SortedFunc(slices.Values(p.secrets), func(a, b secret) int { return cmp.Compare(len(b.text), len(a.text)) })
	for _, s := range longestFirst {
		text = replaceWord(text, s.text, func(string) string { return placeholder })
	}
	if p.account == sandboxAccount {
		return text
	}
	return replaceWord(text, p.account, func(string) string { return accountHandle })
}

// WithoutLogin takes the account's name and the password out of text that a plug-in is to see.
func (p *Table) WithoutLogin(text string, password link.Password) string {
	forgetful := Table{account: p.account, characters: p.characters, forgetful: true}
	return forgetful.hideAccount(withoutPassword(text, password))
}
