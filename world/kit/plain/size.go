package plain

import "reflect"

// Size estimates, from above, the bytes that a copy keeps alive. What its logs share with
// those of earlier, which may be nil, is not counted again.
func Size[T any](state, earlier *T) int {
	return planOf(reflect.TypeFor[*T]()).size(reflect.ValueOf(state), reflect.ValueOf(earlier))
}

// size is what v refers to. Earlier is the same place in the earlier copy, or the zero Value.
func (p *plan) size(v, earlier reflect.Value) (bytes int) {
	if p == nil {
		return 0
	}
	switch p.kind {
	case reflect.String:
		return v.Len()
	case reflect.Array:
		return p.sizeFrom(v, 0)
	case reflect.Slice:
		if p.log {
			return p.sizeOfLog(v, earlier)
		}
		return allocated(v.Cap(), v.Type().Elem()) + p.sizeFrom(v, 0)
	case reflect.Pointer:
		if v.IsNil() {
			return 0
		}
		return allocated(1, v.Type().Elem()) + p.elem.size(v.Elem(), reflect.Indirect(earlier))
	}
	for _, f := range p.fields {
		var before reflect.Value
		if earlier.IsValid() {
			before = earlier.Field(f.index)
		}
		bytes += f.size(v.Field(f.index), before)
	}
	return bytes
}

// sizeFrom is what the items of a list refer to, from one of them on.
func (p *plan) sizeFrom(v reflect.Value, first int) (bytes int) {
	for i := first; p.elem != nil && i < v.Len(); i++ {
		bytes += p.elem.size(v.Index(i), reflect.Value{})
	}
	return bytes
}

func (p *plan) sizeOfLog(v, earlier reflect.Value) int {
	each := v.Type().Elem().Size()
	if earlier.IsValid() && v.Len() > 0 {
		start, end := earlier.Pointer(), earlier.Pointer()+uintptr(earlier.Len())*each
		if start <= v.Pointer() && v.Pointer() < end {
			return p.sizeFrom(v, int((end-v.Pointer())/each))
		}
	}
	// Its array also has the entries that were dropped, and room for those to come.
	return 2*allocated(v.Len(), v.Type().Elem()) + p.sizeFrom(v, 0)
}

// allocated allows for Go rounding an allocation up by as much as an eighth.
func allocated(n int, each reflect.Type) int {
	bytes := n * int(each.Size())
	return bytes + bytes/8
}
