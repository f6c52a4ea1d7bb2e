// Prints a value as JSON.

package main

import (
	_fmt "fmt"
	_math "math"
	_reflect "reflect"
	_strconv "strconv"
)

func (d *adjudge_driver_) show(value _reflect.Value, leaf string, depth int) {
	isNode := depth == 0 && (leaf == "list" || leaf == "tree")
	for value.Kind() == _reflect.Interface ||
		value.Kind() == _reflect.Ptr && value.Type().Elem().Kind() != _reflect.Struct {
		value = value.Elem()
	}
	isText, kind := leaf == "string" && depth == 0, value.Kind()
	switch {
	case leaf == "void" || !value.IsValid():
		d.out.WriteString("null")
	case isNode:
		d.showNodes(value, leaf)
	case kind == _reflect.String || isText && value.CanConvert(_reflect.TypeOf("")) && kind != _reflect.Int:
		d.showText(value.Convert(_reflect.TypeOf("")).String())
	case kind == _reflect.Slice || kind == _reflect.Array:
		d.out.WriteByte('[')
		for index := 0; index < value.Len(); index++ {
			if index > 0 {
				d.out.WriteByte(',')
			}
			d.show(value.Index(index), leaf, depth-1)
		}
		d.out.WriteByte(']')
	case value.CanInt():
		d.out.Write(_strconv.AppendInt(d.out.AvailableBuffer(), value.Int(), 10))
	case value.CanUint():
		d.out.WriteString(_strconv.FormatUint(value.Uint(), 10))
	case value.CanFloat() && (_math.IsNaN(value.Float()) || _math.IsInf(value.Float(), 0)):
		d.out.WriteString("null")
	case value.CanFloat():
		d.showFloat(value.Float())
	case kind == _reflect.Bool:
		d.out.WriteString(_strconv.FormatBool(value.Bool()))
	default:
		d.showText(_fmt.Sprint(value))
	}
}

func (d *adjudge_driver_) showFloat(number float64) {
	if size := _math.Abs(number); size >= 1e-6 && size < 1e21 {
		d.out.WriteString(_strconv.FormatFloat(number, 'f', -1, 64))
	} else {
		d.out.WriteString(_strconv.FormatFloat(number, 'g', -1, 64))
	}
}

func (d *adjudge_driver_) showText(text string) {
	d.out.WriteByte('"')
	for _, character := range text {
		if character < ' ' || character == '"' || character == '\\' {
			_fmt.Fprintf(d.out, `\u%04x`, character)
		} else {
			d.out.WriteRune(character)
		}
	}
	d.out.WriteByte('"')
}
