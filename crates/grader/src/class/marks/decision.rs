//! What a person has decided about one student.

use std::collections::BTreeMap;

use bullpen_core::protocol::two_places;
use itertools::{Itertools, chain};
use jiff::ZonedDateTime;

use super::table::{Column, Row};
use crate::class::{Scheme, Work};
use crate::in_words;
use crate::lms::due;
use crate::lms::grade_column::number;
use crate::report::{CasePoints, Report};

const MAX_DAYS: f64 = 1000.0;

#[derive(Clone, Debug, Default)]
pub struct Decision {
    /// Replaces the whole mark.
    pub mark: Option<f64>,
    pub adjust: Option<f64>,
    pub due: Option<ZonedDateTime>,
    pub days_late: Option<u64>,
    /// The points for each item that has been marked by hand.
    pub by_hand: BTreeMap<String, f64>,
    pub comment: String,
    /// What a person typed to say that the decision still holds.
    pub(super) confirmation: String,
    /// What the cases had earned when the decision was made, if they had been run.
    pub cases_then: Option<CasePoints>,
    /// Why the decision cannot be used yet. Its numbers are then left out.
    pub problem: Option<String>,
}

impl Decision {
    /// The cases' points when a person typed the mark or the adjustment, and in this report, if
    /// their shares differ.
    pub fn regraded_since(&self, report: Option<&Report>) -> Option<(CasePoints, CasePoints)> {
        let typed = self.mark.or(self.adjust.filter(|it| *it != 0.0));
        Some((typed.and(self.cases_then)?, report?.case_points()))
            .filter(|(then, now)| then.percent() != now.percent())
    }

    /// Reads a student's rows. A second row may add to the first, but not contradict it.
    pub(super) fn read(rows: &[&Row], scheme: &Scheme) -> Result<Self, String> {
        let (scale, zone) = (scheme.scale, scheme.due.map(ZonedDateTime::time_zone));
        let filled =
            |column| rows.iter().map(move |it| (it, it.cell(column))).filter(|it| !it.1.is_empty());
        let is_split = |row: &&&Row| {
            let has_both =
                !row.cell(Column::Mark).is_empty() && !row.cell(Column::Adjust).is_empty();
            let has_points = (0..scheme.by_hand.len()).any(|it| !row.by_hand(it).is_empty());
            row.overflows && (has_both || has_points) || row.has_stray_digits
        };
        if let Some(row) = rows.iter().find(is_split) {
            return Err(format!(
                "row {} of the marks file has too many cells. Write a mark such as 9.5 with a point",
                row.number
            ));
        }
        let comment = filled(Column::Comment).map(|it| it.1).unique().join("\n");
        if comment.contains(char::REPLACEMENT_CHARACTER) {
            return Err(
                "their comment is not in UTF-8. Save the marks file as \"CSV UTF-8\"".into()
            );
        }
        let mut by_hand = BTreeMap::new();
        for (place, item) in scheme.by_hand.iter().enumerate() {
            let given = read_cells(
                rows,
                item.name,
                |it| it.by_hand(place),
                |it| points(it, 0.0, item.weight),
            )?;
            by_hand.extend(given.map(|it| (item.name.into(), two_places(it))));
        }
        let due = read_cell(rows, Column::Due, |it| due::parse_in(it, zone))?;
        Ok(Self {
            mark: read_cell(rows, Column::Mark, |it| points(it, 0.0, scale))?,
            adjust: read_cell(rows, Column::Adjust, |it| points(it, -scale, scale))?,
            // A download's times are in the class's zone, whichever zone this one was typed in.
            due: due.map(|it| zone.map_or(it.clone(), |zone| it.with_time_zone(zone.clone()))),
            days_late: read_cell(rows, Column::DaysLate, days)?,
            by_hand,
            comment,
            confirmation: filled(Column::Confirm).map(|it| it.1).join(" "),
            cases_then: None,
            problem: None,
        })
    }

    /// Whether it says anything about the work. A due time does not.
    pub(super) fn is_about_work(&self) -> bool {
        self.mark.or(self.adjust).is_some()
            || self.days_late.is_some()
            || !self.by_hand.is_empty()
            || !self.comment.is_empty()
    }

    /// The headers of the filled cells that do not count, and the reason.
    pub(super) fn unused(
        &self,
        work: Option<&Work>,
        scheme: &Scheme,
    ) -> Option<(String, &'static str)> {
        let why = match (self.mark, work) {
            (Some(_), _) => {
                "The row's mark replaces everything else. Change that mark, or clear it"
            }
            (None, None) => "The student has handed nothing in. To give points, type a mark",
            (None, Some(Work { submission, .. })) => {
                // Otherwise the student's mark is held until `days_late` is filled in.
                let is_settled =
                    self.days_late.is_none() && scheme.penalty(work, None, None).is_ok();
                let is_unused = self.due.is_some() && submission.time.is_none() && is_settled;
                let why = "The download does not say when the work was handed in";
                return is_unused.then(|| (<&str>::from(Column::Due).into(), why));
            }
        };
        Some((in_words(self.parts_of_mark())?, why))
    }

    /// The headers of the cells that change the grader's mark.
    fn parts_of_mark(&self) -> impl Iterator<Item = &str> {
        chain!(
            self.adjust.filter(|it| *it != 0.0).map(|_| Column::Adjust.into()),
            self.days_late.filter(|it| *it > 0).map(|_| Column::DaysLate.into()),
            self.by_hand.keys().map(String::as_str)
        )
    }

    /// The headers of the cells that a person should check when the work has changed.
    pub(super) fn cells_to_check(&self) -> String {
        let headers = chain!(
            self.mark.map(|_| Column::Mark.into()),
            self.parts_of_mark().filter(|_| self.mark.is_none()),
            (!self.comment.is_empty()).then_some(Column::Comment.into())
        );
        in_words(headers).unwrap_or_else(|| "the cells".into())
    }

    /// What a person must type under `confirm` for the cell to change.
    pub fn word_to_confirm(&self) -> &'static str {
        if self.confirmation.is_empty() { "yes" } else { "a new word, such as ok," }
    }

    pub(super) fn unusable(problem: String) -> Self {
        Self { problem: Some(problem), ..Self::default() }
    }

    /// The mark out of `scale`, from the grader's `score` out of 100.
    pub fn apply(&self, score: Option<f64>, scale: f64) -> Option<f64> {
        let adjusted =
            |score| f64::clamp(score * scale / 100.0 + self.adjust.unwrap_or(0.0), 0.0, scale);
        self.mark.or(score.map(adjusted)).map(two_places)
    }
}

fn read_cell<T: PartialEq>(
    rows: &[&Row],
    column: Column,
    parse: impl Fn(&str) -> Result<T, String>,
) -> Result<Option<T>, String> {
    read_cells(rows, column.into(), |row| row.cell(column), parse)
}

/// The one value that a student's rows have under the header `name`.
fn read_cells<T: PartialEq>(
    rows: &[&Row],
    name: &str,
    cell: impl Fn(&Row) -> &str,
    parse: impl Fn(&str) -> Result<T, String>,
) -> Result<Option<T>, String> {
    let mut found = None;
    for row in rows.iter().filter(|it| !cell(it).is_empty()) {
        let (text, number) = (cell(row), row.number);
        let value = parse(text).map_err(|why| {
            format!("row {number} of the marks file has {text:?} under {name}: {why}")
        })?;
        if let Some((earlier, _)) = found.take().filter(|it: &(_, T)| it.1 != value) {
            return Err(format!(
                "rows {earlier} and {number} of the marks file differ under {name}"
            ));
        }
        found = Some((number, value));
    }
    Ok(found.map(|it| it.1))
}

fn days(text: &str) -> Result<u64, String> {
    let days = number(text).filter(|it| (0.0..=MAX_DAYS).contains(it));
    // A day that was begun counts as a whole one.
    days.map(|it| it.ceil() as u64).ok_or_else(|| format!("give a number from 0 to {MAX_DAYS}"))
}

/// Reads `8.5`, `8,5`, `8.5/10` or `85%`.
fn points(text: &str, least: f64, scale: f64) -> Result<f64, String> {
    let text = text.trim_start_matches(['\'', '=']).replace(['−', '–'], "-");
    let (text, factor) = match (text.strip_suffix('%'), text.split_once('/')) {
        (Some(percent), _) => (percent, scale / 100.0),
        (_, Some((points, out_of))) if number(out_of) == Some(scale) => (points, 1.0),
        _ => (&*text, 1.0),
    };
    let may_be_thousands = text.rsplit_once(['.', ',']).is_some_and(|it| it.1.len() == 3);
    if scale >= 1000.0 && may_be_thousands {
        return Err("write it without a separator for thousands, and to two places at most".into());
    }
    let points = number(text).map(|it| it * factor).filter(|it| (least..=scale).contains(it));
    // Adding zero turns -0 into 0.
    points.map(|it| it + 0.0).ok_or_else(|| format!("give a number from {least} to {scale}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_are_read_as_people_type_them() {
        for text in ["8.5", "8,5", "8.50", "8.5/10", "8.5 / 10", "85%", "+8.5", "'8.5"] {
            assert_eq!(points(text, 0.0, 10.0), Ok(8.5), "{text}");
        }
        assert_eq!(points("−1", -10.0, 10.0), Ok(-1.0));
        for text in ["85", "-1", "EX", "17/20", "08-May", "NaN"] {
            assert!(points(text, 0.0, 10.0).is_err(), "{text}");
        }
        assert!(points("1,000", 0.0, 2000.0).is_err());
    }

    #[test]
    fn an_adjusted_mark_stays_on_the_scale() {
        let adjusted = |adjust| Decision { adjust: Some(adjust), ..Decision::default() };
        let marks = [-9.0, -1.0, 5.0].map(|it| adjusted(it).apply(Some(82.0), 10.0));
        assert_eq!(marks, [0.0, 7.2, 10.0].map(Some));
        assert_eq!(adjusted(1.0).apply(None, 10.0), None);
    }
}
