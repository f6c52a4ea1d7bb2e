//! Whose work each member of a team is graded on, and the teams whose members' grades differ.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::name_keys;
use super::roster::{Roster, StudentWork};

/// Someone who gets a grade.
pub struct Person<'a> {
    pub name: &'a str,
    /// Their own row of the run. A member who is in no export has none.
    pub own: Option<&'a StudentWork<'a>>,
    /// The row whose grade they get.
    pub graded: &'a StudentWork<'a>,
    /// Whether another row lists them among its `members`.
    pub is_member: bool,
}

impl Person<'_> {
    /// The name of the row whose grade they get, if that is not their own.
    pub fn team(&self) -> Option<&str> {
        self.own.is_none_or(|own| own.name != self.graded.name).then_some(self.graded.name)
    }
}

/// Each row of the roster, and then the members who have none. A member who handed in nothing gets the team's grade.
pub fn people<'a>(roster: &'a Roster<'a>) -> Vec<Person<'a>> {
    let own =
        |entry: &'a StudentWork<'a>| Person { name: entry.name, own: Some(entry), graded: entry, is_member: false };
    let mut people: Vec<_> = roster.entries.iter().map(own).collect();
    let mut rows: HashMap<String, BTreeSet<usize>> = HashMap::new();
    for (place, entry) in roster.entries.iter().enumerate() {
        let ids = entry.student().into_iter().flat_map(|student| student.ids()).flat_map(name_keys::of);
        for key in ids.chain(name_keys::of(entry.name)).chain(name_keys::of_path(entry.name)) {
            rows.entry(key).or_default().insert(place);
        }
    }
    let mut teams: HashMap<usize, BTreeSet<usize>> = HashMap::new();
    for (team, entry) in roster.entries.iter().enumerate() {
        for member in entry.members() {
            let found = name_keys::either_way(member).into_iter().filter_map(|key| rows.get(&key)).flatten();
            match Vec::from_iter(found.collect::<BTreeSet<_>>())[..] {
                [] => people.push(Person { name: member, own: None, graded: entry, is_member: true }),
                [&place] => _ = teams.entry(place).or_default().insert(team),
                _ => {}
            }
        }
    }
    for (place, teams) in teams {
        people[place].is_member = teams.iter().any(|&team| team != place);
        if let ([team], true) = (&Vec::from_iter(teams)[..], roster.entries[place].has_nothing_to_grade()) {
            people[place].graded = &roster.entries[*team];
        }
    }
    people
}

/// Those who have a row each for the same work of one team, and whom the overrides have given different grades.
pub fn with_unequal_grades<'a>(roster: &Roster<'a>) -> BTreeSet<&'a str> {
    let mut teams: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for result in roster.entries.iter().flat_map(StudentWork::handed_in) {
        if let Some(student) = result.student.as_ref().filter(|student| !student.team.is_empty()) {
            teams.entry((&student.team, &result.problem)).or_default().push(result);
        }
    }
    let unequal = teams.into_values().filter(|team| {
        team.iter().any(|it| it.score != team[0].score) && team.iter().any(|it| !it.adjustments.is_empty())
    });
    unequal.flatten().map(|result| result.submission.as_str()).collect()
}
