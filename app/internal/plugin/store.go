package plugin

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	starjson "go.starlark.net/lib/json"
	"go.starlark.net/starlark"

	"portalscope/app/internal/document"
	"portalscope/world/kit/files"
	"portalscope/world/kit/textfile"
)

const (
	dataVersion = 1
	maxData     = 256 << 10
	// maxDataFile allows for an editor that has indented it.
	maxDataFile   = 16 * maxData
	maxCharacters = 100
)

// character is whose data it is. Many servers have the same name, so the address counts too.
type character struct{ Server, World, Name string }

// stored is a file of data.
type stored struct {
	Version   int             `json:"version"`
	World     string          `json:"world"`
	Character string          `json:"character"`
	Data      json.RawMessage `json:"data"`
}

// store keeps a file for each plug-in and character, so that two windows never write the same one.
type store struct {
	home    string
	passing bool
	scratch *files.Scratch // in place of home, for a passing run

	known   map[string]string // the data that each file has
	writing sync.WaitGroup    // the disk is not to hold up a frame
	failed  chan error
}

// fileName is safe on any system, whatever a server calls itself or a character.
func fileName(name, key string) string {
	return fmt.Sprintf("%.40s-%.4x", unfitForName.ReplaceAllString(name, "_"), sha256.Sum256([]byte(key)))
}

func (s *store) path(plugin string, who character) (path string, err error) {
	home := s.home
	if s.passing && s.scratch == nil {
		if s.scratch, err = files.NewScratch(""); err != nil {
			return "", err
		}
	}
	if s.passing {
		home = s.scratch.Dir
	}
	return filepath.Join(home, "plugin-data", plugin, fileName(who.World, who.Server+"\n"+who.World), fileName(who.Name, who.Name)+".json"), nil
}

var (
	errDamaged = errors.New("it is damaged")
	errNewer   = errors.New("a newer release wrote it, so it is left alone")
)

func readData(path string) (name string, data *starlark.Dict, err error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return "", nil, errors.New("it is not a plain file")
	}
	file, err := os.Open(path)
	if err != nil {
		return "", nil, err
	}
	defer file.Close()
	var version struct{ Version int }
	var content stored
	text, err := textfile.Read(file, maxDataFile)
	if json.Unmarshal([]byte(text), &version) == nil && version.Version > dataVersion {
		return "", nil, errNewer
	}
	if err != nil || json.Unmarshal([]byte(text), &content) != nil || content.Version != dataVersion {
		return "", nil, errDamaged
	}
	value, _ := callJSON("decode", starlark.String(content.Data))
	data, isDict := value.(*starlark.Dict)
	if !isDict {
		return "", nil, errDamaged
	}
	return content.Character, data, nil
}

func callJSON(function string, argument starlark.Value) (starlark.Value, error) {
	return starlark.Call(new(starlark.Thread), starjson.Module.Members[function], starlark.Tuple{argument}, nil)
}

// load sets a damaged file aside, and starts afresh.
func (s *store) load(plugin string, who character) (*starlark.Dict, error) {
	if who == (character{}) {
		return starlark.NewDict(0), nil
	}
	s.writing.Wait()
	path, err := s.path(plugin, who)
	if err != nil {
		return nil, err
	}
	_, data, err := readData(path)
	if errors.Is(err, errDamaged) {
		var aside string
		if aside, err = document.SetAside(path); err == nil {
			s.fail(fmt.Errorf("the data of the plug-in %s is damaged, and was kept as %s", plugin, aside))
			err = fs.ErrNotExist
		}
	}
	if errors.Is(err, fs.ErrNotExist) {
		data, err = starlark.NewDict(0), nil
	}
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", path, err)
	}
	s.known[path], _ = encode(data) // what cannot be kept is told at the first save
	return data, nil
}

// others is the data of the world's other characters, by name. A file that cannot be read is its own character's affair.
func (s *store) others(plugin string, who character) (all map[string]*starlark.Dict, err error) {
	s.writing.Wait()
	all = map[string]*starlark.Dict{}
	own, err := s.path(plugin, who)
	entries, _ := os.ReadDir(filepath.Dir(own)) // there may be none yet
	for _, entry := range entries {
		path := filepath.Join(filepath.Dir(own), entry.Name())
		if path == own || filepath.Ext(path) != ".json" || len(all) == maxCharacters {
			continue
		}
		if name, data, err := readData(path); err == nil {
			data.Freeze()
			all[name] = data
		}
	}
	return all, err
}

func encode(data *starlark.Dict) (string, error) {
	encoded, err := callJSON("encode", data)
	if err != nil {
		why := strings.TrimPrefix(err.Error(), "json.encode: ")
		if strings.HasSuffix(why, "key, want string") {
			why += "; write str(x) for a key that is a number"
		}
		return "", fmt.Errorf("its data cannot be kept: %s", why)
	}
	text, _ := starlark.AsString(encoded)
	if len(text) > maxData {
		return "", fmt.Errorf("its data is over %d KiB", maxData>>10)
	}
	return text, nil
}

// save writes data that has changed. Its error is the plug-in's fault; the disk's come from failure.
func (s *store) save(plugin string, who character, data *starlark.Dict) error {
	text, err := encode(data)
	path, _ := s.path(plugin, who) // load has made it
	if err != nil || s.known[path] == text {
		return err
	}
	var file bytes.Buffer
	encoder := json.NewEncoder(&file)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(stored{dataVersion, who.World, who.Name, json.RawMessage(text)}); err != nil {
		return fmt.Errorf("its data cannot be kept: %w", err)
	}
	s.known[path] = text
	s.writing.Wait()
	s.writing.Go(func() {
		if err := document.WriteFile(path, file.Bytes()); err != nil {
			s.fail(fmt.Errorf("the data of the plug-in %s was not saved: %w", plugin, err))
		}
	})
	return nil
}

func (s *store) fail(err error) {
	select {
	case s.failed <- err:
	default: // enough are waiting to be told
	}
}

// failure is one that has not been told yet, or nil.
func (s *store) failure() error {
	select {
	case err := <-s.failed:
		return err
	default:
		return nil
	}
}

func (s *store) close() error {
	s.writing.Wait()
	if s.scratch != nil {
		s.scratch.Remove()
	}
	return s.failure()
}
