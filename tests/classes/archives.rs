//! Zips as classes and as students' work.

use zip::CompressionMethod::Stored;

use crate::fixtures::*;

const LOCAL_HEADER: &[u8] = b"PK\x03\x04";
const LISTED_HEADER: &[u8] = b"PK\x01\x02";

fn encrypted(zip: Vec<u8>) -> Vec<u8> {
    patch(patch(zip, LOCAL_HEADER, 6, &[1]), LISTED_HEADER, 8, &[1])
}

fn claiming(size: u32, zip: Vec<u8>) -> Vec<u8> {
    patch(patch(zip, LOCAL_HEADER, 22, &size.to_le_bytes()), LISTED_HEADER, 24, &size.to_le_bytes())
}

#[test]
fn a_wrapping_folder_is_looked_through_but_an_only_student_is_not() {
    let layouts: [(&[&str], &[&str]); 8] = [
        (&["a.sh", "b/x.sh"], &["a.sh AC", "b AC"]),
        (&["week 3/a.sh", "week 3/b/x.sh", "__MACOSX/week 3/._a.sh", "README"], &["a.sh AC", "b AC"]),
        (&["hw/submissions/a/x.sh"], &["a AC"]),
        (&["class/a.sh", "class/main.sh"], &["a.sh AC", "main.sh AC"]),
        (&["a/x.sh"], &["a AC"]),
        (&["a/main.sh", "a/util.sh"], &["a AC"]),
        (&["accepted/a.sh", "accepted/b.sh"], &["accepted/a.sh AC", "accepted/b.sh AC"]),
        (&["Student A_1_assignsubmission_file/x.sh"], &["Student A AC"]),
    ];
    let desk = desk();
    for (names, rows) in layouts {
        desk.write("hw.zip", zip(&names.iter().map(|name| (name, RIGHT)).collect::<Vec<_>>()));
        assert_rows(&grade(&desk, &["hw.zip"]), "double", rows);
    }
}

#[test]
fn zips_inside_zips_are_opened_up_to_the_limit() {
    let nested = |times| (1..times).fold(zip(&[("work/x.sh", RIGHT)]), |inner, _| zip(&[("inner.zip", inner)]));
    let class = [
        ("a.zip", nested(3)),
        ("b.zip", nested(4)),
        ("c/no-extension", nested(1)),
        ("d/x.sh", RIGHT.to_vec()),
        ("d/old.zip", zip(&[("main.sh", WRONG)])),
    ];
    let run = grade(desk().write("class.zip", zip(&class)), &["class.zip"]);
    assert_rows(&run, "double", &["a.zip AC", "b.zip CE", "c AC", "d AC"]);
    assert_told(&run, "b.zip", "over the limit of 3 deep");
    assert_told(&run, "d", "no need to try `old/main.sh`");
}

#[test]
fn a_bad_zip_costs_only_its_owner_and_says_what_is_wrong() {
    let good = || zip_with(Stored, &[("x.sh", RIGHT)]);
    let many: Vec<_> = (0..5001).map(|number| (format!("{number}.sh"), "")).collect();
    let bad = [
        ("cut.zip", good()[..60].to_vec(), "damaged"),
        ("flipped.zip", patch(good(), b"read n", 0, b"R"), "damaged"),
        ("blank.zip", Vec::new(), "damaged"),
        ("empty.zip", zip(&[(".DS_Store", "")]), "an empty archive"),
        ("locked.zip", encrypted(good()), "password"),
        (
            "lzma.zip",
            patch(patch(good(), LOCAL_HEADER, 8, &[14]), LISTED_HEADER, 10, &[14]),
            "another way than Deflate",
        ),
        ("large.zip", claiming(1 << 30, good()), "128 MiB"),
        ("many.zip", zip_with(Stored, &many), "over the limit of 5000"),
        ("long.zip", zip(&[("x".repeat(300) + ".sh", RIGHT)]), "255 bytes"),
        ("deep.zip", zip(&[("d/".repeat(10_000) + "x.sh", RIGHT)]), "24 deep"),
    ];
    let mut class = vec![("good.zip", good()), ("both/x.sh", RIGHT.to_vec()), ("both/y.zip", Vec::new())];
    class.extend(bad.iter().map(|(name, bytes, _)| (*name, bytes.clone())));
    let run = grade(desk().write("class.zip", zip(&class)), &["class.zip"]).exits(1);
    let mut rows = vec!["good.zip AC".to_owned(), "both AC".to_owned()];
    rows.extend(bad.iter().map(|(name, ..)| format!("{name} CE")));
    assert_rows(&run, "double", &rows);
    for (name, _, told) in bad {
        assert_told(&run, name, told);
    }
}

#[test]
fn a_zip_that_understates_its_size_is_stopped() {
    let mut program = RIGHT.to_vec();
    program.resize(129 << 20, b'\n');
    let desk = desk();
    desk.write("class/a.zip", claiming(40, zip(&[("x.sh", program)]))).write("class/b.sh", RIGHT);
    let run = grade(&desk, &["class"]);
    assert_rows(&run, "double", &["a.zip CE", "b.sh AC"]);
    assert_eq!(outcome(&run, "a.zip"), "0 not-read");
}

#[test]
fn a_class_zip_that_cannot_be_opened_is_a_usage_error() {
    let desk = desk();
    let class = || zip(&[("a.sh", RIGHT)]);
    grade(desk.write("class.zip", &class()[..50]), &["class.zip"]).exits(2).says("class.zip: the archive is damaged");
    grade(desk.write("class.zip", encrypted(class())), &["class.zip"]).exits(2).says("password");
    let ending = [&b"PK\x06\x06"[..], &[0; 28], &500_001_u64.to_le_bytes(), b"PK\x05\x06", &[0xFF; 18]].concat();
    grade(desk.write("class.zip", ending), &["class.zip"]).exits(2).says("over the limit of 500000");
}

#[test]
fn damage_in_the_classs_own_zip_is_no_zero() {
    let class = patch(zip_with(Stored, &[("a.sh", RIGHT), ("b.sh", WRONG)]), b"n * n", 0, b"m");
    let run = grade(desk().write("class.zip", class), &["class.zip"]).exits(3);
    assert_rows(&run, "double", &["a.sh AC", "b.sh JE"]);
}

#[test]
fn odd_names_work_and_lead_nowhere_else() {
    let desk = desk();
    let elsewhere = tempfile::Builder::new().prefix("elsewhere").tempdir().unwrap();
    let absolute = elsewhere.path().join("x.sh").display().to_string();
    let class = zip(&[
        ("cp437-?.sh", RIGHT.to_vec()),
        ("unflagged-??.sh", RIGHT.to_vec()),
        ("nfd-e\u{301}.sh", RIGHT.to_vec()),
        ("windows\\work\\x.sh", RIGHT.to_vec()),
        ("windows/work/../x.sh", WRONG.to_vec()),
        ("climbs.zip", zip(&[(format!("{}{absolute}", "../".repeat(12)), RIGHT)])),
        ("absolute.zip", zip(&[(&absolute, RIGHT)])),
        ("twice.zip", patch(zip(&[("first.sh", WRONG), ("later.sh", RIGHT)]), b"first.sh", 0, b"later")),
    ]);
    let class = patch(patch(class, b"cp437-?", 6, b"\x82"), b"unflagged-??", 10, "é".as_bytes());
    let run = grade(desk.write("class.zip", class), &["class.zip"]);
    let names = ["cp437-é.sh", "unflagged-é.sh", "nfd-é.sh", "windows", "climbs.zip", "absolute.zip", "twice.zip"];
    assert_rows(&run, "double", &names.map(|name| format!("{name} AC")));
    assert_told(&run, "twice.zip", "several files of one name");
    assert!(!std::path::Path::new(&absolute).exists());
}

#[test]
fn a_link_in_a_zip_stays_within_its_student() {
    let desk = desk();
    let outside = format!("->{}", desk.write("answer.sh", RIGHT).path("answer.sh").display());
    let class = zip(&[
        ("a/x.sh", RIGHT),
        ("inside/.kept/x", RIGHT),
        ("inside/x.sh", b"->.kept/x"),
        ("peer/x.sh", b"->../a/x.sh"),
        ("out/x.sh", outside.as_bytes()),
        ("circle/x.sh", b"->x.sh"),
    ]);
    let run = grade(desk.write("class.zip", class), &["class.zip"]);
    assert_rows(&run, "double", &["a AC", "inside AC", "peer CE", "out CE", "circle CE"]);
}

#[test]
fn no_single_damaged_byte_loses_a_row_or_blames_the_judge() {
    let desk = desk();
    let good = zip(&[("work/x.sh", RIGHT)]);
    for place in 0..good.len() {
        let mut bytes = good.clone();
        bytes[place] ^= 0xFF;
        desk.write(&format!("class/{place}.zip"), bytes);
    }
    let json = grade(&desk, &["class"]).exits(1).json();
    let results = json["results"].as_array().unwrap();
    assert_eq!(results.len(), good.len());
    assert!(results.iter().all(|result| result["verdict"] == "AC" || result["verdict"] == "CE"), "{json}");
}

#[test]
fn a_tar_gz_is_read_like_a_zip_as_a_hand_in_and_as_a_class() {
    let (desk, good) = (desk(), tar_gz(&[("work/x.sh", RIGHT)]));
    let mut large = RIGHT.to_vec();
    large.resize(129 << 20, b'\n');
    let class: [(&str, &[u8]); 4] = [
        ("a.tar.gz", &good),
        ("b/hw.TGZ", &good),
        ("cut.tar.gz", &good[..40]),
        ("large.tar.gz", &tar_gz(&[("x.sh", &large)])),
    ];
    let run = grade(desk.write("class.tar.gz", tar_gz(&class)), &["class.tar.gz"]);
    assert_rows(&run, "double", &["a.tar.gz AC", "b AC", "cut.tar.gz CE", "large.tar.gz CE"]);
    assert_told(&run, "cut.tar.gz", "damaged");
    assert_told(&run, "large.tar.gz", "a limit kept the hand-in from being read");
}

#[test]
fn an_archive_does_not_count_as_one_of_the_nested_folders() {
    let nested = |depth| zip(&[("d/".repeat(depth) + "x.sh", RIGHT)]);
    let run = grade(desk().write("class/a.zip", nested(24)).write("class/b.zip", nested(25)), &["class"]);
    assert_rows(&run, "double", &["a.zip AC", "b.zip CE"]);
}

#[test]
fn a_damaged_zip_is_flagged_however_many_files_come_before_it() {
    let desk = desk();
    (0..120).for_each(|number| _ = desk.write(&format!("class/a/data/{number}.txt"), ""));
    desk.write("class/a/x.sh", crate::fixtures::WRONG)
        .write("class/a/z.zip", b"PK\x03\x04")
        .write("class/b/x.sh", RIGHT);
    assert!(outcome(&grade(&desk, &["class"]), "a").ends_with("not-read"));
}
