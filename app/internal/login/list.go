package login

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"portalscope/world/kit/textfile"
)

const (
	maxListSize        = 4 << 20
	longestField       = 200 // characters
	longestDescription = 600
)

// List is what a Servers.xml holds.
type List struct {
	Servers []Server
	Skipped []string // a sentence for each entry that was left out
}

// ReadList reads the community's Servers.xml, or a launcher's own list of the same form.
func ReadList(path string) (List, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return List{}, fmt.Errorf("%s is not a file", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return List{}, err
	}
	defer file.Close()
	list, err := parseList(file)
	if err != nil {
		return List{}, fmt.Errorf("%s cannot be imported: %w", path, err)
	}
	return list, nil
}

// ampersand matches what may begin with & in XML, and a CDATA section, in which anything may.
var ampersand = regexp.MustCompile(`(?s)<!\[CDATA\[.*?\]\]>|&(#?\w+;)?`)

func parseList(r io.Reader) (list List, err error) {
	text, err := textfile.Read(r, maxListSize)
	if err != nil {
		return list, err
	}
	// People type a bare & into descriptions and addresses.
	decoder := xml.NewDecoder(strings.NewReader(ampersand.ReplaceAllStringFunc(text, func(match string) string {
		if match == "&" {
			return "&amp;"
		}
		return match
	})))
	decoder.Entity = xml.HTMLEntity
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil } // textfile has decoded it
	for {
		token, err := decoder.Token()
		if start, ok := token.(xml.StartElement); ok {
			err = list.element(decoder, start)
		}
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			return list, fmt.Errorf("line %d: %.200s", syntax.Line, strings.Replace(syntax.Msg, "unexpected EOF", "the file is cut short", 1))
		}
		switch {
		case err == nil:
		case !errors.Is(err, io.EOF):
			return list, err
		case len(list.Servers) > 0:
			return list, nil
		case len(list.Skipped) > 0:
			return list, errors.New(list.Skipped[0])
		default:
			return list, errors.New("it has no ServerItem, so it is not a list of servers")
		}
	}
}

func (l *List) element(decoder *xml.Decoder, start xml.StartElement) error {
	switch name := start.Name.Local; {
	case strings.EqualFold(name, "html"):
		return errors.New("it is a web page; save the list itself, from the page's Raw link")
	case !strings.EqualFold(name, "ServerItem"):
		return nil
	case len(l.Servers)+len(l.Skipped) >= maxServers:
		return fmt.Errorf("it has more than %d servers", maxServers)
	}
	line, _ := decoder.InputPos()
	var item struct {
		Children []struct {
			XMLName xml.Name
			Text    string `xml:",chardata"`
		} `xml:",any"`
	}
	if err := decoder.DecodeElement(&item, &start); err != nil {
		return err
	}
	values := map[string]string{}
	for _, child := range item.Children {
		key := strings.ToLower(child.XMLName.Local)
		values[key] = cmp.Or(values[key], oneLine(child.Text))
	}
	s, err := listed(values)
	if err == nil && slices.ContainsFunc(l.Servers, func(other Server) bool { return other.Key() == s.Key() }) {
		err = errors.New("it is in the list twice")
	}
	if err != nil {
		l.Skipped = append(l.Skipped, fmt.Sprintf("line %d: %.60q was left out: %v", line, values["name"], err))
	} else {
		l.Servers = append(l.Servers, s)
	}
	return nil
}

func oneLine(text string) string {
	blank := func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) || r == '\ufeff' }
	return strings.Join(strings.FieldsFunc(text, blank), " ")
}

// listed makes a server of a ServerItem. Launchers write a connect_string for the host and the port.
func listed(values map[string]string) (s Server, err error) {
	get := func(key string) string { return strings.TrimSpace(fmt.Sprintf("%.*s", longestField, values[key])) }
	s = Server{
		ID: strings.ToLower(strings.Trim(get("id"), "{}")), Name: get("name"), Address: cmp.Or(values["server_host"], values["connect_string"]),
		Description: fmt.Sprintf("%.*s", longestDescription, values["description"]), Emulator: strings.ToUpper(get("emu")),
		Type: strings.NewReplacer("PVE", "PvE", "PVP", "PvP").Replace(get("type")), Status: get("status"),
		Website: get("website_url"), Discord: get("discord_url"),
	}
	switch _, own, err := net.SplitHostPort(s.Address); {
	case s.Address == "":
		return s, errors.New("it has no server_host")
	case get("server_port") == "":
	case err != nil:
		s.Address = net.JoinHostPort(strings.Trim(s.Address, "[]"), get("server_port"))
	case own != get("server_port"):
		return s, errors.New("its server_host and its server_port name different ports")
	}
	return s, s.Tidy()
}

// Import adds a list's servers, and brings those that the book has up to date. What the user
// has added to them stays, and no server is removed.
func (b *Book) Import(list List) (added, changed int) {
	for _, listed := range list.Servers {
		i := slices.IndexFunc(b.Servers, func(s Server) bool { return s.Key() == listed.Key() })
		if i < 0 {
			i = slices.IndexFunc(b.Servers, func(s Server) bool { return s.Address == listed.Address && (s.ID == "" || listed.ID == "") })
		}
		if i < 0 {
			b.Servers, added = append(b.Servers, listed), added+1
			continue
		}
		s, differs := &b.Servers[i], false
		listed.ID, listed.Dats, listed.ClientVersion = cmp.Or(listed.ID, s.ID), s.Dats, s.ClientVersion
		fresh := listed.fields()
		for k, f := range s.fields() {
			differs, *f.value = differs || *f.value != *fresh[k].value, *fresh[k].value
		}
		if differs {
			changed++
		}
	}
	return added, changed
}
