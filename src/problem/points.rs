//! Settles what the cases of a group are worth, where some state their own points.

use std::path::Path;

use crate::model::units::show_number;
use crate::model::{Case, Group, Scoring};
use crate::text;

/// Gives the group and each of its cases their points. The result is a warning, and the error a fault.
pub fn settle(group: &mut Group, cases: &mut [Case]) -> Result<Option<String>, String> {
    let unstated = cases.iter().filter(|case| case.points.is_none()).count();
    if unstated == cases.len() {
        return Ok(None);
    }
    let stated: f64 = cases.iter().filter_map(|case| case.points).sum();
    let share = match group.points {
        Some(points) if group.scoring == Scoring::Deduct => points / cases.len() as f64,
        Some(points) if stated > points + 1e-6 || unstated == 0 && stated < points - 1e-6 => {
            return Err(format!(
                "the group's cases are worth {}, and the group {}",
                show_number(stated),
                show_number(points)
            ));
        }
        Some(points) => (points - stated).max(0.0) / unstated.max(1) as f64,
        None => 0.0,
    };
    let worthless =
        cases.iter().filter(|case| case.points.is_none() && share == 0.0).map(|case| format!("`{}`", case.name));
    let worthless = text::short_list(worthless);
    cases.iter_mut().for_each(|case| case.points = case.points.or(Some(share)));
    group.points = group.points.or(Some(stated));
    Ok((!worthless.is_empty())
        .then(|| format!("only other cases have `points`, so these are worth nothing: {worthless}")))
}

/// A warning for each group that has no points where others have.
pub fn worthless_groups(groups: &[Group], file: &Path) -> Vec<String> {
    let has_points = groups.iter().any(|group| group.points.is_some());
    let warning = |group: &Group| {
        let which = if group.name.is_empty() { "in no group".into() } else { format!("of `{}`", group.name) };
        format!("{}: the cases {which} are worth nothing, since only other groups have `points`", file.display())
    };
    groups.iter().filter(|group| has_points && group.points.is_none()).map(warning).collect()
}
