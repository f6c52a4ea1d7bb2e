// Makes and prints the nodes of any struct that has their fields.

package main

import (
	_fmt "fmt"
	_reflect "reflect"
	_strconv "strconv"
	_strings "strings"
	_unsafe "unsafe"
)

const adjudge_driver_mostNodes = 1000000

// The indices of a node's value and links, or nil if `pointer` is no type of such a node.
func (d *adjudge_driver_) fieldsOf(pointer _reflect.Type, leaf string) []int {
	key := [2]interface{}{leaf, pointer}
	if known, isKnown := d.fields[key]; isKnown {
		return known
	}
	names, indices := []string{"val", "left", "right"}, []int{0, 0, 0}
	if leaf == "list" {
		names, indices = []string{"val", "next"}, indices[:2]
	}
	if pointer.Kind() != _reflect.Ptr || pointer.Elem().Kind() != _reflect.Struct {
		return nil
	}
	for place, name := range names {
		field, isFound := pointer.Elem().FieldByNameFunc(func(own string) bool { return _strings.EqualFold(own, name) })
		if !isFound || _reflect.ValueOf(field.Index).Len() > 1 || place > 0 && field.Type != pointer {
			return nil
		}
		indices[place] = field.Index[0]
	}
	d.fields[key] = indices
	return indices
}

// It can be set and read even if its name is in lower case.
func (d *adjudge_driver_) field(node _reflect.Value, index int) _reflect.Value {
	field := node.Elem().Field(index)
	if field.CanSet() {
		return field
	}
	return _reflect.NewAt(field.Type(), _unsafe.Pointer(field.UnsafeAddr())).Elem()
}

// A list is a tree whose nodes have one link, so both are read and printed in level order.
func (d *adjudge_driver_) readNodes(into _reflect.Value, leaf string) bool {
	fields := d.fieldsOf(into.Type(), leaf)
	if fields == nil {
		return false
	}
	var places adjudge_driver_queue
	places.push(into)
	for count := d.readInteger(); count > 0; count-- {
		word, place := d.readWord(), places.pop()
		if word == "null" {
			continue
		}
		number, _ := _strconv.ParseInt(word, 10, 64)
		place.Set(_reflect.New(into.Type().Elem()))
		if !d.setInteger(d.field(place, fields[0]), number) {
			return false
		}
		for _, link := range fields[1:] {
			places.push(d.field(place, link))
		}
	}
	return true
}

func (d *adjudge_driver_) showNodes(root _reflect.Value, leaf string) {
	fields := d.fieldsOf(root.Type(), leaf)
	if fields == nil {
		d.out.WriteString(`"no node"`)
		return
	}
	var places adjudge_driver_queue
	var text _strings.Builder
	count, end := 0, 0
	for places.push(root); places.first != nil; {
		node := places.pop()
		if text.Len() > 0 {
			text.WriteByte(',')
		}
		if node.IsNil() {
			text.WriteString("null")
			continue
		}
		if count++; count > adjudge_driver_mostNodes {
			d.out.WriteString(`"endless"`)
			return
		}
		// A value that is no number must not pass for a missing node.
		if value := d.field(node, fields[0]); value.CanInt() {
			text.WriteString(_strconv.FormatInt(value.Int(), 10))
		} else {
			_fmt.Fprintf(&text, "%#v", value.Interface())
		}
		end = text.Len()
		for _, link := range fields[1:] {
			places.push(d.field(node, link))
		}
	}
	d.out.WriteString("[" + text.String()[:end] + "]")
}

type adjudge_driver_queue struct{ first, last *adjudge_driver_item }

type adjudge_driver_item struct {
	value _reflect.Value
	next  *adjudge_driver_item
}

func (q *adjudge_driver_queue) push(value _reflect.Value) {
	item := &adjudge_driver_item{value, nil}
	if q.first == nil {
		q.first = item
	} else {
		q.last.next = item
	}
	q.last = item
}

func (q *adjudge_driver_queue) pop() _reflect.Value {
	value := q.first.value
	q.first = q.first.next
	return value
}
