use serde_json::json;

use super::*;

#[test]
fn arguments_survive_their_form_on_stdin() {
    let signature = "f(a: int[][], b: string[], c: bool, d: float) -> int".parse().unwrap();
    let arguments = [json!([[1, -2], []]), json!(["é \n", ""]), json!(true), json!(0.5)];
    let input = encode(&signature, &arguments);
    assert_eq!(String::from_utf8_lossy(&input), "2\n2\n1 -2\n0\n\n2\n4 é \n\n0 \ntrue\n0.5\n");
    assert_eq!(decode(&signature, &input).unwrap(), arguments);
    let empty = [json!([]), json!([]), json!(false), json!(1.5)];
    assert_eq!(String::from_utf8_lossy(&encode(&signature, &empty)), "0\n0\nfalse\n1.5\n");
}

#[test]
fn a_result_is_json_or_plain_and_a_stubs_null_is_neither() {
    let rows = "int[][]".parse().unwrap();
    assert_eq!(parse_result(&rows, b"[[1, 2], [3]]\n"), Some(json!([[1, 2], [3]])));
    assert_eq!(parse_result(&rows, b"1 2\n3\n"), Some(json!([[1, 2], [3]])));
    assert_eq!(parse_result(&Type::String, b"12\n"), Some(json!("12")));
    assert_eq!(parse_result(&Type::String, b"null\n"), None);
}

fn counter() -> Signature {
    let mut class = Signature::constructor("Counter(start: int)").unwrap();
    ["add(marks: char[]) -> void", "name() -> string"].iter().for_each(|text| class.add_method(text).unwrap());
    class
}

#[test]
fn nodes_and_calls_have_a_form_on_stdin() {
    let signature = "f(a: list[], b: tree) -> int".parse().unwrap();
    let input = from_generator(&signature, br#"{"a": [[1, 2], []], "b": [1, null, 2]}"#.to_vec()).unwrap();
    assert_eq!(String::from_utf8_lossy(&input), "2\n2\n1 2\n0\n\n3\n1 null 2\n");
    assert_eq!(from_generator(&signature, b"2 2 1 2 0 3 1 null 2".to_vec()).unwrap(), input);
    assert_eq!(decode(&signature, b"0 2 null 1"), None);
    assert!(from_generator(&signature, br#"{"a": [[3000000000]], "b": []}"#.to_vec()).is_err());

    let input = from_generator(&counter(), br#"{"calls": [["Counter", 5], ["add", [" "]], ["name"]]}"#.to_vec());
    assert_eq!(String::from_utf8_lossy(&input.unwrap()), "3\nCounter\n5\nadd\n1\n1  \nname\n");
    assert!(decode_calls(&counter(), b"1 name").is_none() && decode_calls(&counter(), b"0").is_none());
}

#[test]
fn an_answer_takes_its_types_from_the_calls() {
    let calls = decode_calls(&counter(), b"2 Counter 5 name").unwrap();
    assert_eq!(answer_to_calls(&counter(), &calls, b"[null, 12]"), Some(vec![json!(null), json!("12")]));
    assert_eq!(answer_to_calls(&counter(), &calls, b"[null]"), None);
}

#[test]
fn a_tree_is_drawn_within_bounds() {
    let draw = |value: Value| drawing(&Tree::of(&value).unwrap());
    assert_eq!(draw(json!([3, 9, 20, null, null, 15, -7])), ["┌─3────┐", "9   ┌──20─┐", "    15    -7"]);
    let wide = draw(vec![i32::MIN; 5000].into());
    assert!(wide.iter().all(|line| line.chars().count() <= 64) && wide.last().unwrap().ends_with("more nodes"));
    assert_eq!(draw((0..200_001).map(|index| (index % 2 == 0).then_some(1)).collect()).len(), 9);
}
