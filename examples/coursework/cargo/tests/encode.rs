use runs::encode;

#[test]
fn nothing() {
    assert_eq!(encode(""), []);
}

#[test]
fn one_run() {
    assert_eq!(encode("aaa"), [('a', 3)]);
}

#[test]
fn a_letter_that_comes_back() {
    assert_eq!(encode("aba"), [('a', 1), ('b', 1), ('a', 1)]);
}
