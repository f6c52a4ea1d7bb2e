use crate::course::*;
use crate::fixtures::*;

/// As Moodle 4.1 and later name them, with the groups' own ids.
pub const TEAMS: &Export = &[
    ("Team 1.1_12_assignsubmission_file/a.sh", RIGHT),
    ("Team 11_11_assignsubmission_file/a.sh", WRONG),
    ("Default group_assignsubmission_file/a.sh", RIGHT),
];

#[test]
fn a_team_is_one_row() {
    for run in both_ways(TEAMS) {
        assert_rows(&run, "double", &["Team 1.1 AC", "Team 11 WA", "Default group AC"]);
    }
}

#[test]
fn blind_marking_is_known_by_its_word_or_by_one_name_for_all() {
    for (word, ids) in
        [("Teilnehmerin", 21..22), ("参加者", 21..23), ("Team 1-Participant", 21..23), ("Osallistuja", 21..24)]
    {
        let names: Vec<_> = ids.clone().map(|id| format!("{word}_{id}_assignsubmission_file/a.sh")).collect();
        let run = with_overrides(&names.iter().map(|name| (&**name, RIGHT)).collect::<Vec<_>>(), "");
        assert_eq!(scores(&run), ids.map(|id| format!("Participant {id} 100")).collect::<Vec<_>>());
        assert_eq!(run.result("Participant 21")["student"]["anonymous"], true);
    }
}

#[test]
fn two_namesakes_keep_their_name() {
    let export: &Export =
        &[("Student A_21_assignsubmission_file/a.sh", RIGHT), ("Student A_22_assignsubmission_file/a.sh", WRONG)];
    assert_eq!(scores(&with_overrides(export, "")), ["Student A (21) 100", "Student A (22) 0"]);
}

#[test]
fn every_member_gets_the_teams_grade_and_a_groups_id_is_no_participants() {
    for header in
        ["Identifier,Full name,Status,Group,Grade,Maximum grade", "ID,Name,Status,Gruppe,Bewertung,Bestwertung"]
    {
        let sheet = format!(
            "{header}\nParticipant 11,Student A,,Team 1.1,{{10}},10\nParticipant 12,Student B,,Team 11,{{0}},10\n\
             Participant 13,Student C,,Team 1.1,{{10}},10\nParticipant 14,Student D,,Default group,{{10}},10\n\
             Participant 15,Student E,,Team 2,,10\n"
        );
        check_sheet(&course(TEAMS), &sheet, &[])
            .says("Given the team's grade: Student D (Default group); Student A (Team 1.1)");
    }
}

#[test]
fn a_team_that_is_named_after_a_member_is_still_a_team() {
    let desk = course(&[("Student A_12_assignsubmission_file/a.sh", RIGHT)]);
    let sheet = "Identifier,Full name,Group,Grade\nParticipant 11,Student A,Student A,{100}\n\
                 Participant 12,Student B,Other,\nParticipant 13,Student C,Student A,{100}\n";
    check_sheet(&desk, sheet, &[]);
}

#[test]
fn a_team_that_the_sheet_lacks_does_not_go_to_the_participant_of_its_number() {
    let desk = course(&[("Student team_12_assignsubmission_file/a.sh", RIGHT)]);
    for sheet in [
        "Identifier,Full name,Group,Grade\nParticipant 12,Student B,Other,\n",
        "Identifier,Status,Group,Grade\nParticipant 12,,Other,\n",
    ] {
        check_sheet(&desk, sheet, &[]).exits(3).says("Same id but another name, so not filled in");
    }
}

#[test]
fn older_moodles_give_each_member_a_folder() {
    let desk = course(&[
        ("Team 1-Student A_11_assignsubmission_file_/a.sh", RIGHT),
        ("Team 1-Student B_12_assignsubmission_file_/a.sh", RIGHT),
    ]);
    let sheet = "Identifier,Full name,Group,Grade\nParticipant 11,Student A,Team 1,{100}\n\
                 Participant 12,Student B,Team 1,{100}\n";
    check_sheet(&desk, sheet, &[]);
}

#[test]
fn a_blind_sheet_has_no_names() {
    let desk = course(&[
        ("Participante_21_assignsubmission_file/a.sh", RIGHT),
        ("Participante_22_assignsubmission_file/a.sh", WRONG),
    ]);
    let sheet = "Identificador,Estado,Calificación,Calificación máxima\nParticipante21,Enviado,{10},10\n\
                 Participante22,Enviado,{0},10\nParticipante23,Sin entrega,,10\nParticipante24,Sin entrega,,10\n";
    check_sheet(&desk, sheet, &[]).says("no submission: Participante23 (line 4); Participante24 (line 5).");
    let sheet = "Kennung,Status,Gruppe,Bewertung,Bestwertung\nTeilnehmer/in11,Abgegeben,Team 1.1,{10},10\n\
                 Teilnehmer/in12,Abgegeben,Team 11,{0},10\nTeilnehmer/in13,Abgegeben,Team 1.1,{10},10\n";
    check_sheet(&course(TEAMS), sheet, &[]);
}

fn two_assignments(export: &Export) -> crate::support::Desk {
    let desk = course(export);
    desk.write("two/a.yaml", "cases: [{input: 1, expected: 2}]")
        .write("two/b.yaml", "cases: [{input: 1, expected: 2}]");
    desk
}

#[test]
fn two_assignments_are_never_joined_by_a_name_that_is_missing_or_shared() {
    let desk = two_assignments(&[
        ("a/Student A_11_assignsubmission_file/s.sh", RIGHT),
        ("a/Student B_12_assignsubmission_file/s.sh", RIGHT),
        ("a/Participant_13_assignsubmission_file/s.sh", RIGHT),
        ("b/Student A_21_assignsubmission_file/s.sh", RIGHT),
        ("b/Student A_22_assignsubmission_file/s.sh", WRONG),
        ("b/Student B_23_assignsubmission_file/s.sh", RIGHT),
    ]);
    let run = desk.run(&["grade", "two", "class", "--csv=-"]);
    let totals: Vec<_> = run.stdout.lines().skip(1).map(|row| row.split(',').collect::<Vec<_>>()).collect();
    let totals: Vec<_> = totals.iter().map(|row| format!("{}={}", row[0], row[5])).collect();
    assert_eq!(totals, ["Participant 13=", "Student A (11)=", "Student A (21)=", "Student A (22)=", "Student B=200"]);
    assert_eq!(run.stdout.matches("grade each assignment's download by itself").count(), 4);
    desk.write("o.yaml", "students: {Student A: {late: excused}}");
    desk.run(&["grade", "two", "class", "--overrides=o.yaml"])
        .exits(2)
        .says("among `Student A (11)`, `Student A (21)`");
}

#[test]
fn work_joined_by_a_name_that_two_may_have_fills_no_row_and_is_not_uploaded() {
    let desk = two_assignments(&[
        ("a/Student A_11_assignsubmission_file/s.sh", RIGHT),
        ("b/Student A_22_assignsubmission_file/s.sh", RIGHT),
    ]);
    let sheet =
        "Identifier,Full name,Grade,Maximum grade\nParticipant 11,Student A,,10\nParticipant 12,Student A,,10\n";
    unwrapped(desk.write("s.csv", sheet), &["grade", "two", "class", "--gradebook=s.csv", "--gradebook-out=o.csv"])
        .says("Ambiguous, so not filled in: Student A (line 2, line 3)");
    unwrapped(&desk, &["grade", "two", "class", "--feedback-zip=f.zip"]).says("download by itself: Student A.");
    let zip = zip::ZipArchive::new(std::fs::File::open(desk.path("f.zip")).unwrap()).unwrap();
    assert!(zip.len() == 1 && zip.file_names().all(|name| !name.unwrap().contains("assignsubmission")));
}

#[test]
fn a_number_gives_way_where_the_exact_name_is_on_another_row() {
    let desk = course(&[
        ("Student A_13_assignsubmission_file/s.sh", RIGHT),
        ("Student C_15_assignsubmission_file/s.sh", RIGHT),
    ]);
    let sheet = "Identifier,Full name,Grade,Maximum grade\nParticipant 13,Student B,,10\n\
                 Participant 31,Student A,,10\nParticipant 15,Student C,{10},10\n";
    check_sheet(&desk, sheet, &[]).says("Same id but another name, so not filled in: Student A = Student B");
}
