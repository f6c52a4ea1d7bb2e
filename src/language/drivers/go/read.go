// Reads values from stdin, as the types that the student's parameters have.

package main

import (
	_io "io"
	_reflect "reflect"
	_strconv "strconv"
	_strings "strings"
)

// Also passes the one byte after the word.
func (d *adjudge_driver_) readWord() string {
	var word _strings.Builder
	for next := d.skipSpace(); next > ' '; next, _ = d.in.ReadByte() {
		word.WriteByte(next)
	}
	return word.String()
}

func (d *adjudge_driver_) readInteger() int64 {
	next, sign, size := d.skipSpace(), int64(1), int64(0)
	if next == '-' {
		sign = -1
		next, _ = d.in.ReadByte()
	}
	for ; next > ' '; next, _ = d.in.ReadByte() {
		size = size*10 + int64(next-'0')
	}
	return sign * size
}

// Gives the first byte after it.
func (d *adjudge_driver_) skipSpace() byte {
	for {
		next, failure := d.in.ReadByte()
		if failure != nil {
			d.fail("the arguments cannot be read: something else has read stdin")
		}
		if next > ' ' {
			return next
		}
	}
}

// Says whether `into` can hold the value. `side` is the length of a square's rows, or negative.
func (d *adjudge_driver_) read(into _reflect.Value, shape adjudge_driver_shape, side int) bool {
	hasNodes, kind := shape.leaf == "list" || shape.leaf == "tree", into.Type()
	isNode := hasNodes && shape.depth == 0
	if kind.Kind() == _reflect.Ptr && (!isNode || kind.Elem().Kind() == _reflect.Ptr) {
		into.Set(_reflect.New(kind.Elem()))
		return d.read(into.Elem(), shape, side)
	}
	if kind.Kind() == _reflect.Interface && kind.NumMethod() == 0 && !hasNodes {
		usual := map[string]interface{}{"int": 0, "long": int64(0), "float": 0.0, "bool": false, "string": ""}
		kind = _reflect.TypeOf(usual[shape.leaf])
		for depth := 0; depth < shape.depth; depth++ {
			kind = _reflect.SliceOf(kind)
		}
		value := _reflect.New(kind).Elem()
		d.read(value, shape, side)
		into.Set(value)
		return true
	}
	if isNode {
		return d.readNodes(into, shape.leaf)
	}
	if shape.depth == 0 {
		return d.readLeaf(into, shape.leaf)
	}
	length, rows := side, -1
	if length < 0 {
		length = int(d.readInteger())
	}
	if shape.isSquare {
		rows = length
	}
	if kind.Kind() == _reflect.Slice {
		into.Set(_reflect.MakeSlice(kind, length, length))
	} else if kind.Kind() != _reflect.Array || into.Len() != length {
		return false
	}
	for index := 0; index < length; index++ {
		item := into.Index(index)
		if shape.depth == 1 && shape.leaf == "int" && item.CanInt() {
			item.SetInt(d.readInteger())
		} else if !d.read(item, adjudge_driver_shape{shape.leaf, shape.depth - 1, false}, rows) {
			return false
		}
	}
	return true
}

func (d *adjudge_driver_) readLeaf(into _reflect.Value, leaf string) bool {
	switch leaf {
	case "bool":
		if into.Kind() != _reflect.Bool {
			return false
		}
		into.SetBool(d.readWord() == "true")
	case "float":
		number, _ := _strconv.ParseFloat(d.readWord(), 64)
		if !into.CanFloat() {
			return false
		}
		into.SetFloat(number)
	case "string":
		length := int(d.readInteger())
		bytes := d.slice([]byte{}, length).([]byte)
		_io.ReadFull(d.in, bytes)
		text := _reflect.ValueOf(string(bytes))
		if !text.CanConvert(into.Type()) {
			return length == 1 && d.setInteger(into, int64(bytes[0]))
		}
		into.Set(text.Convert(into.Type()))
	default:
		return d.setInteger(into, d.readInteger())
	}
	return true
}

func (d *adjudge_driver_) setInteger(into _reflect.Value, number int64) bool {
	switch {
	case into.CanInt():
		into.SetInt(number)
	case into.CanUint():
		into.SetUint(uint64(number))
	case into.CanFloat():
		into.SetFloat(float64(number))
	case into.Kind() == _reflect.Interface && into.NumMethod() == 0:
		into.Set(_reflect.ValueOf(int(number)))
	default:
		return false
	}
	return true
}
