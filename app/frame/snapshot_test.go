package frame

import (
	"reflect"
	"testing"

	"portalscope/app/play"
)

// A view that Game left out would be empty in recordings and to the words that wait on it.
func TestGameGathersEveryView(t *testing.T) {
	for field := range reflect.TypeFor[play.View]().Fields() {
		var s Snapshot
		v := reflect.ValueOf(&s).Elem().FieldByName(field.Name)
		if !v.IsValid() {
			t.Fatalf("a Snapshot has no %s", field.Name)
		}
		for v.Kind() == reflect.Struct {
			v = v.Field(0)
		}
		switch v.Kind() {
		case reflect.Slice:
			v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		case reflect.Bool:
			v.SetBool(true)
		default:
			v.Set(reflect.ValueOf(1).Convert(v.Type()))
		}
		if reflect.ValueOf(s.Game()).FieldByName(field.Name).IsZero() {
			t.Errorf("Game leaves out %s", field.Name)
		}
	}
}
