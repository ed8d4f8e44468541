package game

import (
	"reflect"
	"sync"
)

// collect appends every T that lies within what root points to.
func collect[T any](root any, found []*T) []*T {
	v := reflect.ValueOf(root)
	key := [2]reflect.Type{v.Type(), reflect.TypeFor[T]()}
	walk, ok := collectors.Load(key)
	if !ok {
		walk, _ = collectors.LoadOrStore(key, collectorOf[T](v.Type()))
	}
	if walk := walk.(collector[T]); walk != nil {
		return walk(v, found)
	}
	return found
}

// collector goes only into the parts of one type that can hold a T. It is nil if none can.
type collector[T any] func(reflect.Value, []*T) []*T

var collectors sync.Map // by the outer and the inner type

func collectorOf[T any](t reflect.Type) collector[T] {
	if t == reflect.TypeFor[T]() {
		return func(v reflect.Value, found []*T) []*T { return append(found, (*T)(v.Addr().UnsafePointer())) }
	}
	switch t.Kind() {
	case reflect.Struct:
		return fieldCollector[T](t)
	case reflect.Pointer, reflect.Slice, reflect.Array:
		if each := collectorOf[T](t.Elem()); each != nil {
			return each.overElements
		}
	}
	return nil
}

func (each collector[T]) overElements(v reflect.Value, found []*T) []*T {
	switch {
	case v.Kind() != reflect.Pointer:
		for i := range v.Len() {
			found = each(v.Index(i), found)
		}
	case !v.IsNil():
		found = each(v.Elem(), found)
	}
	return found
}

func fieldCollector[T any](t reflect.Type) collector[T] {
	type field struct {
		index int
		walk  collector[T]
	}
	var fields []field
	for i := range t.NumField() {
		if walk := collectorOf[T](t.Field(i).Type); walk != nil {
			fields = append(fields, field{i, walk})
		}
	}
	if fields == nil {
		return nil
	}
	return func(v reflect.Value, found []*T) []*T {
		for _, f := range fields {
			found = f.walk(v.Field(f.index), found)
		}
		return found
	}
}
