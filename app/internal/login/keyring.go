package login

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"
	"time"

	"github.com/zalando/go-keyring"
)

// Account is a name on a server. A kept password belongs to the address, so a list that moves
// a server elsewhere cannot have it sent there.
type Account struct{ Name, Address string }

// String is the account's name in the keyring.
func (a Account) String() string {
	if address, err := ParseAddress(a.Address); err == nil {
		a.Address = address
	}
	return strings.ToLower(a.Name + "@" + a.Address)
}

// Secrets is a store of passwords, whose calls may block for ever.
type Secrets interface {
	Get(service, user string) (string, error)
	Set(service, user, password string) error
	Delete(service, user string) error
}

// Keyring keeps passwords, and never waits for longer than its Patience. The zero value is
// a machine with no keyring.
type Keyring struct {
	Secrets  Secrets
	Patience time.Duration
}

const service = "Portalscope"

// SystemKeyring is the Secret Service, Windows' Credential Manager or the macOS keychain.
func SystemKeyring() Keyring {
	const timeToUnlock = 30 * time.Second
	if runtime.GOOS != "windows" && runtime.GOOS != "darwin" && !hasSessionBus() {
		return Keyring{}
	}
	return Keyring{systemSecrets{}, timeToUnlock}
}

// hasSessionBus keeps the library from starting a bus of its own, which would outlive us.
func hasSessionBus() bool {
	if address := os.Getenv("DBUS_SESSION_BUS_ADDRESS"); address != "" {
		return address != "autolaunch:" && address != "disabled:"
	}
	_, err := os.Stat(fmt.Sprintf("/run/user/%d/bus", os.Getuid()))
	return err == nil
}

type systemSecrets struct{}

func (systemSecrets) Get(service, user string) (string, error) { return keyring.Get(service, user) }
func (systemSecrets) Set(service, user, password string) error {
	return keyring.Set(service, user, password)
}
func (systemSecrets) Delete(service, user string) error { return keyring.Delete(service, user) }

// Present reports whether there may be a keyring, without asking it anything.
func (k Keyring) Present() bool { return k.Secrets != nil }

// Password fetches a kept password.
func (k Keyring) Password(ctx context.Context, a Account) (string, error) {
	return k.ask(ctx, func() (string, error) { return k.Secrets.Get(service, a.String()) })
}

// Keep stores a password.
func (k Keyring) Keep(ctx context.Context, a Account, password string) error {
	_, err := k.ask(ctx, func() (string, error) { return "", k.Secrets.Set(service, a.String(), password) })
	return err
}

// Forget removes a password, if the keyring has it.
func (k Keyring) Forget(ctx context.Context, a Account) error {
	_, err := k.ask(ctx, func() (string, error) { return "", k.Secrets.Delete(service, a.String()) })
	if errors.Is(err, errNotKept) {
		return nil
	}
	return err
}

// ErrNoAnswer is a keyring that has outlasted our patience, as one does that waits to be unlocked.
var ErrNoAnswer = errors.New("the keyring did not answer")

var errNotKept = errors.New("the keyring no longer has the password")

// ask leaves a call that does not return to itself: the library cannot cancel one.
func (k Keyring) ask(ctx context.Context, call func() (string, error)) (string, error) {
	if !k.Present() {
		return "", errors.New("this system has no keyring")
	}
	type answer struct {
		text string
		err  error
	}
	answered := make(chan answer, 1)
	go func() {
		text, err := call()
		answered <- answer{text, err}
	}()
	select {
	case a := <-answered:
		if errors.Is(a.err, keyring.ErrNotFound) {
			return "", errNotKept
		} else if a.err != nil {
			return "", fmt.Errorf("the keyring cannot be used: %w", a.err)
		}
		return a.text, nil
	case <-time.After(k.Patience):
		return "", fmt.Errorf("%w in %v", ErrNoAnswer, k.Patience)
	case <-ctx.Done():
		return "", ctx.Err()
	}
}
