//! A class on one screen: the spread of marks, the commonest mistakes, and who needs attention.

use std::collections::BTreeMap;

use crate::grader::marks::{Marks, Standing};
use crate::render::Look;
use crate::support::text::{counted, listing, wrap};

const BANDS: usize = 5;
const LONGEST_BAR: usize = 40;
const MOST_MISTAKES: usize = 4;
const MOST_NAMES: usize = 12;

pub(crate) fn summary(class: &[Marks], look: Look) -> String {
    let with = |status| class.iter().filter(move |marks| marks.status == status);
    let marked: Vec<&Marks> = with(Standing::Marked).collect();
    let full = class.iter().filter(|marks| marks.is_full()).count();
    let mut text = format!(
        "{full} of {} passed everything. {} marked",
        counted(class.len(), "submission"),
        marked.len()
    );
    text += &spread(&marked, look);

    let mut counts = BTreeMap::<&str, usize>::new();
    for as_if in
        class.iter().flat_map(|marks| &marks.findings).filter_map(|reason| reason.as_if.as_deref())
    {
        *counts.entry(as_if).or_default() += 1;
    }
    let mut commonest = Vec::from_iter(counts);
    commonest.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    text += if commonest.is_empty() {
        ""
    } else {
        "The commonest mistakes. So many programs behave:\n"
    };
    text.extend(
        commonest
            .iter()
            .take(MOST_MISTAKES)
            .map(|(as_if, count)| wrap(&format!("{count:5}  "), as_if)),
    );

    for (status, heading) in
        [(Standing::NotBuilt, "Not built"), (Standing::NeedsALook, "Needs a look")]
    {
        let students: Vec<&Marks> = with(status).collect();
        if !students.is_empty() {
            text += &wrap(&format!("{heading} ({}): ", students.len()), &names(&students));
        }
    }
    // What the teacher can fix is said once, with whose work needs it.
    let mut to_install = BTreeMap::<&str, Vec<&Marks>>::new();
    for marks in with(Standing::NeedsALook).filter(|marks| marks.note.contains("here; install")) {
        to_install.entry(marks.note.lines().next().unwrap_or_default()).or_default().push(marks);
    }
    for (note, whose) in to_install.iter().take(MOST_MISTAKES) {
        text += &wrap("", &format!("{}: {note}", names(whose)));
    }
    if class.iter().any(|marks| !marks.is_confined) {
        text += "The programs ran with no sandbox.\n";
    }
    text
}

fn names(students: &[&Marks]) -> String {
    let more = students.len().checked_sub(MOST_NAMES + 1).map(|more| format!("{} more", more + 1));
    listing(students.iter().take(MOST_NAMES).map(|marks| marks.name.clone()).chain(more), "and")
}

fn spread(marked: &[&Marks], look: Look) -> String {
    let mut scores: Vec<f64> = marked.iter().map(|marks| marks.score).collect();
    scores.sort_by(f64::total_cmp);
    let Some(most) = marked.first().map(|marks| marks.max_score).filter(|&most| most > 0.0) else {
        return ".\n".into();
    };
    let median = (scores[scores.len() / 2] + scores[(scores.len() - 1) / 2]) / 2.0;
    let mut counts = [0; BANDS + 1];
    scores
        .iter()
        .for_each(|score| counts[((score / most * BANDS as f64) as usize).min(BANDS)] += 1);
    let tallest = counts.into_iter().max().unwrap_or(1).max(LONGEST_BAR);
    let row = |(band, &count): (usize, &usize)| {
        let label = if band == BANDS {
            "100%".into()
        } else {
            format!("{}-{}%", band * 100 / BANDS, (band + 1) * 100 / BANDS - 1)
        };
        format!("{label:>8} {count:4} {}", look.bar((count * LONGEST_BAR).div_ceil(tallest)))
            .trim_end()
            .to_owned()
            + "\n"
    };
    format!(", with a median of {} out of {most}.\n", (median * 1000.0).round() / 1000.0)
        + &counts.iter().enumerate().rev().map(row).collect::<String>()
}
