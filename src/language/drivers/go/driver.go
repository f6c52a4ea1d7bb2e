// Reads a function's arguments or a type's calls, makes the calls and prints the results as JSON.
//
// It shares a package with the student's files. So its imports and types have names that nobody would choose, and it
// does without the built-in functions, since a student may have declared a `len` or a `new` of their own.
package main

import (
	_bufio "bufio"
	_fmt "fmt"
	_os "os"
	_reflect "reflect"
)

const adjudge_driver_mostFlushedCalls = 1000

// A type of the signature. A char has the leaf "string".
type adjudge_driver_shape struct {
	leaf     string
	depth    int
	isSquare bool
}

// A function, a constructor or a method.
type adjudge_driver_routine struct {
	label      string
	result     adjudge_driver_shape
	parameters []adjudge_driver_shape
}

type adjudge_driver_ struct {
	in  *_bufio.Reader
	out *_bufio.Writer
	// By a leaf and the type of a node, the indices of its value and then of its links.
	fields map[[2]interface{}][]int
}

var adjudge_driver_instance = func() *adjudge_driver_ {
	// The file is changed in place, since a student's variable may already point to it.
	stdout := *_os.Stdout
	*_os.Stdout = *_os.Stderr
	in, out := _bufio.NewReaderSize(_os.Stdin, 1<<16), _bufio.NewWriterSize(&stdout, 1<<16)
	return &adjudge_driver_{in, out, map[[2]interface{}][]int{}}
}()

func (d *adjudge_driver_) callFunction(routine adjudge_driver_routine, function interface{}) {
	arguments, result := d.call(routine, function)
	if routine.result.leaf == "void" {
		d.show(arguments[0], routine.parameters[0].leaf, routine.parameters[0].depth)
	} else {
		d.show(result, routine.result.leaf, routine.result.depth)
	}
	d.out.WriteByte('\n')
	d.out.Flush()
}

// `object` points to the variable for what `constructor` returns. `method` looks a method up anew for each call,
// because a method value keeps a copy of a receiver that is no pointer.
func (d *adjudge_driver_) makeCalls(
	routines []adjudge_driver_routine, constructor interface{}, object interface{}, method func(int) interface{},
) {
	indices := map[string]int{}
	for index, routine := range routines {
		indices[routine.label] = index
	}
	count, separator := d.readInteger(), "["
	for number := int64(0); number < count; number++ {
		d.out.WriteString(separator)
		separator = ","
		// What has been printed tells the judge which call crashed.
		if count <= adjudge_driver_mostFlushedCalls {
			d.out.Flush()
		}
		index := indices[d.readWord()]
		routine := routines[index]
		if index == 0 {
			_, made := d.call(routine, constructor)
			_reflect.ValueOf(object).Elem().Set(made)
			d.out.WriteString("null")
		} else {
			_, result := d.call(routine, method(index))
			d.show(result, routine.result.leaf, routine.result.depth)
		}
	}
	d.out.WriteString("]\n")
	d.out.Flush()
}

func (d *adjudge_driver_) fail(format string, values ...interface{}) {
	_fmt.Fprintf(_os.Stderr, format+"\n", values...)
	_os.Exit(1)
}

func (d *adjudge_driver_) slice(example interface{}, length int) interface{} {
	return _reflect.MakeSlice(_reflect.TypeOf(example), length, length).Interface()
}

// Gives the arguments and the result. Several results count as an array, and an error after them must be nil.
func (d *adjudge_driver_) call(routine adjudge_driver_routine, function interface{}) ([]_reflect.Value, _reflect.Value) {
	target, count := _reflect.ValueOf(function), _reflect.ValueOf(routine.parameters).Len()
	if target.Kind() != _reflect.Func || target.Type().NumIn() != count {
		d.fail("%s does not take the problem's arguments", routine.label)
	}
	kind, arguments := target.Type(), d.slice([]_reflect.Value{}, count).([]_reflect.Value)
	for index, shape := range routine.parameters {
		arguments[index] = _reflect.New(kind.In(index)).Elem()
		if !d.read(arguments[index], shape, -1) {
			d.fail("%s cannot take the problem's argument %d as %v", routine.label, index+1, kind.In(index))
		}
	}
	var results []_reflect.Value
	if kind.IsVariadic() {
		results = target.CallSlice(arguments)
	} else {
		results = target.Call(arguments)
	}
	count = kind.NumOut()
	if count > 0 && kind.Out(count-1).String() == "error" {
		count--
		if !results[count].IsNil() {
			d.fail("%s returned an error: %v", routine.label, results[count].Interface())
		}
	}
	switch count {
	case 0:
		return arguments, _reflect.Value{}
	case 1:
		return arguments, results[0]
	}
	all := d.slice([]interface{}{}, count).([]interface{})
	for index := range all {
		all[index] = results[index].Interface()
	}
	return arguments, _reflect.ValueOf(all)
}
