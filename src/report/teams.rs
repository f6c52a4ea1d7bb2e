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

/// One name in a team's `members`. Rows are places in the roster.
struct Member<'a> {
    name: &'a str,
    team: usize,
    /// All that the name fits.
    rows: Vec<usize>,
}

fn members<'a>(roster: &'a Roster<'a>) -> Vec<Member<'a>> {
    let mut by_key: HashMap<String, Vec<usize>> = HashMap::new();
    for (place, entry) in roster.entries.iter().enumerate() {
        name_keys::of_row(entry.name, entry.student()).for_each(|key| by_key.entry(key).or_default().push(place));
    }
    let mut members = Vec::new();
    for (team, entry) in roster.entries.iter().enumerate() {
        for name in entry.members() {
            let keys = name_keys::either_way(name);
            let rows: BTreeSet<_> = keys.iter().filter_map(|key| by_key.get(key)).flatten().copied().collect();
            members.push(Member { name, team, rows: rows.into_iter().collect() });
        }
    }
    members
}

/// The members whose name fits several rows, or who have no row and are in several teams.
pub fn unclear_members<'a>(roster: &'a Roster<'a>) -> BTreeSet<&'a str> {
    let mut first_teams = HashMap::new();
    let is_unclear = |it: &Member| match it.rows.len() {
        0 => *first_teams.entry(name_keys::of(it.name).pop()).or_insert(it.team) != it.team,
        count => count > 1,
    };
    members(roster).into_iter().filter(is_unclear).map(|member| member.name).collect()
}

/// Each row of the roster, and then the members who have none. A member who handed in nothing gets the team's grade.
pub fn people<'a>(roster: &'a Roster<'a>) -> Vec<Person<'a>> {
    let own =
        |entry: &'a StudentWork<'a>| Person { name: entry.name, own: Some(entry), graded: entry, is_member: false };
    let mut people: Vec<_> = roster.entries.iter().map(own).collect();
    let mut teams: HashMap<usize, BTreeSet<usize>> = HashMap::new();
    for Member { name, team, rows } in members(roster) {
        match rows[..] {
            [] => people.push(Person { name, own: None, graded: &roster.entries[team], is_member: true }),
            [place] => _ = teams.entry(place).or_default().insert(team),
            _ => {}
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
