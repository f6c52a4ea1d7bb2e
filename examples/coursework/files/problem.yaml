format: 1
name: Number the lines
reference: submissions/accepted/number.py
checker: lines
cases:
  - name: two lines
    argv: [list.txt, out.txt]
    files: {list.txt: "milk\neggs\n"}
    expected_files: {out.txt: "1 milk\n2 eggs\n"}
    points: 4
  - name: no last line break
    argv: [list.txt, out.txt]
    files: {list.txt: "milk\neggs"}
    expected_files: {out.txt: "1 milk\n2 eggs\n"}
    points: 2
    hint: The last line of a file need not end with a line break.
  - name: missing file
    argv: [absent.txt, out.txt]
    expected_stderr: cannot read absent.txt
    exit_code: 1
    points: 3
  - name: no arguments
    exit_code: 2
    points: 1
