package expression

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/types"

	"portalscope/app/frame"
	"portalscope/app/play"
)

// function is a name that takes one argument.
func function[A, R any](called string, needs Needs, answer func(*Frame, A) (R, error)) *name {
	bind := func(f *Frame) any { return func(argument A) (R, error) { return answer(f, argument) } }
	return &name{group: called, typ: types.TypeOf(bind(nil)), needs: needs, value: bind}
}

// question is a function that looks into the snapshot's lists, which a trace leaves out.
func question[R any](called string, answer func(*frame.Snapshot, string) (R, error)) *name {
	return function(called, Snapshot, func(f *Frame, text string) (R, error) { return answer(f.Snapshot, text) })
}

func functions() []*name {
	return slices.Concat(sightFunctions(), messageFunctions(), []*name{
		question("carried", func(s *frame.Snapshot, name string) (int, error) {
			return count(play.Contents(s.Inventory.Packs), name) + count(s.Inventory.Equipped, name), nil
		}),
		question("equipped", func(s *frame.Snapshot, name string) (bool, error) {
			return count(s.Inventory.Equipped, name) > 0, nil
		}),
		question("stat", func(s *frame.Snapshot, name string) (int, error) {
			stat, err := s.Character.Stat(name)
			return stat.Current, err
		}),
		question("enchanted", func(s *frame.Snapshot, name string) (bool, error) {
			return slices.ContainsFunc(s.Magic.Enchantments, func(e play.Enchantment) bool { return strings.EqualFold(e.Name, name) }), nil
		}),
		question("option", func(s *frame.Snapshot, name string) (bool, error) {
			option, err := s.Options.Find(name)
			if err == nil && s.Login.Stage != frame.InWorld {
				err = errors.New("options are a character's, and none is in the world")
			}
			return option.On, err
		}),
		question("heard", func(s *frame.Snapshot, text string) (bool, error) {
			return slices.ContainsFunc(s.Chat.Lines, func(l frame.Line) bool { return strings.Contains(l.Text, text) }), nil
		}),
	})
}

func count(items []play.Item, name string) (n int) {
	for _, item := range items {
		if strings.EqualFold(item.Name, name) || strings.EqualFold(item.PlainName, name) {
			n += item.Count
		}
	}
	return n
}

var distanceFunction = expr.Function("distance", func(args ...any) (any, error) {
	a, b := reflect.ValueOf(args[0]), reflect.ValueOf(args[1])
	if a.Kind() != reflect.Slice || b.Kind() != reflect.Slice {
		return nil, errors.New("distance takes two lists of numbers, such as player.pos and [30, -60]")
	}
	sum := 0.0
	for i := range min(a.Len(), b.Len()) {
		x, errX := strconv.ParseFloat(fmt.Sprint(a.Index(i)), 64)
		y, errY := strconv.ParseFloat(fmt.Sprint(b.Index(i)), 64)
		if errX != nil || errY != nil {
			return nil, errors.New("distance takes lists of numbers")
		}
		sum += float64((x - y) * (x - y))
	}
	return math.Sqrt(sum), nil
}, new(func(any, any) float64))
