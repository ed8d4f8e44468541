package keyfile

import (
	"reflect"
	"strings"
	"testing"
)

const small = `Devices [ Keyboard [ GUID_SysKeyboard ] Mouse [ GUID_SysMouse ] ] MetaKeys [ 3 [ 0 DIK_LMENU ] 3 [ 0 DIK_RALT ] ]
Bindings [ CameraControls [ CameraMoveAway [ "" [ 1, DIMOFS_Z, AxisNegative ] 0x00000004 ] ] ] # the end`

func TestABindingNamesItsDeviceAndModifiers(t *testing.T) {
	want := []Binding{{"CameraControls", "CameraMoveAway", Control{"Mouse", "DIMOFS_Z", "AxisNegative"}, []Control{{"Keyboard", "DIK_LMENU", ""}}}}
	if got, err := Read(strings.NewReader(small)); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(small)
	f.Add(`a [ "\`)
	f.Fuzz(func(t *testing.T, text string) {
		if bindings, err := Read(strings.NewReader(text)); err != nil && bindings != nil {
			t.Errorf("%d bindings come with %v", len(bindings), err)
		}
	})
}
