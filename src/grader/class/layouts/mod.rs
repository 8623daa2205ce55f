//! Finds out which student each file in a download belongs to. There is a module for each course
//! website, and the module `plain` for an ordinary folder.

mod blackboard;
mod brightspace;
mod canvas;
mod gradescope;
mod label;
mod moodle;
mod plain;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io;

use super::download::{Download, Item};
use super::submission::{NumberedFile, Order, Submission};
use label::{Label, Labelled};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Site {
    Canvas,
    Moodle,
    Blackboard,
    Brightspace,
}

#[derive(Default)]
pub(super) struct Found {
    pub(super) site: Option<Site>,
    pub(super) submissions: Vec<Submission>,
    pub(super) ignored: Vec<String>,
}

/// Whether the items were downloaded from a course website. An ordinary folder may have a few names
/// in a website's format by chance, so at least half of the names must match, unless Gradescope's
/// metadata file is there.
pub(super) fn is_from_a_site(items: &[Item]) -> bool {
    let labelled = items.iter().filter_map(|item| label_of(item, false)).count();
    items.iter().any(gradescope::is_metadata) || (labelled > 0 && 2 * labelled >= items.len())
}

pub(super) fn read(download: &Download, items: &[Item], program: &[OsString]) -> io::Result<Found> {
    let mut found = Found::default();
    if let Some(metadata) = items.iter().find(|item| gradescope::is_metadata(item)) {
        found.submissions = gradescope::submissions(download, metadata, items)?;
        return Ok(found);
    }
    let (is_download, mut others) = (is_from_a_site(items), Vec::new());
    let numbered = items.iter().filter(|item| canvas::may_be_numbered_group(&item.name));
    let has_numbered_groups = 2 * numbered.count() > items.len();
    let mut students: BTreeMap<_, Vec<Labelled>> = BTreeMap::new();
    for item in items {
        let Some((site, label)) = label_of(item, has_numbered_groups).filter(|_| is_download)
        else {
            others.push(item);
            continue;
        };
        found.site = Some(site);
        let whose = (label.student.clone(), label.id.clone());
        students.entry(whose).or_default().push(Labelled { item, label });
    }
    let mut students: Vec<Vec<Labelled>> = students.into_values().collect();
    if found.site == Some(Site::Blackboard) {
        blackboard::claim_by_receipts(download, &mut students, &mut others);
        blackboard::remove_title(download, &mut students);
    } else if found.site == Some(Site::Brightspace) {
        others.retain(|item| item.name != brightspace::INDEX);
    }
    let program = if items.iter().any(|item| item.is_folder) { program } else { &[] };
    (found.submissions, found.ignored) = plain::submissions(&others, program);
    found.submissions.extend(students.iter().map(|files| label::submission(download, files)));
    Ok(found)
}

/// Reads the time or the file id from a downloaded file's name, if the name has either. The number
/// is greater for work that was handed in later.
pub(crate) fn order_of(name: &str) -> Option<Order> {
    let item = Item { path: name.into(), name: name.into(), is_folder: false };
    label_of(&item, false).and_then(|(_, label)| label.attempt.or(label.file_id))
}

/// Reads the name of a file that Canvas downloaded for the user with this id.
pub(crate) fn numbered_file(name: &str, user: &str) -> Option<NumberedFile> {
    let mut labels = [false, true].into_iter().filter_map(|groups| canvas::read(name, groups));
    labels.find(|label| label.id.as_deref() == Some(user))?.numbered_file()
}

/// Parses an item's name. Returns the course website that uses this name format, and the
/// information in the name.
fn label_of(item: &Item, has_numbered_groups: bool) -> Option<(Site, Label)> {
    let by = |site, label: Option<Label>| label.map(|label| (site, label));
    by(Site::Moodle, moodle::read(&item.name))
        .or_else(|| by(Site::Brightspace, brightspace::read(&item.name)))
        .or_else(|| by(Site::Blackboard, blackboard::read(&item.name)))
        .or_else(|| {
            by(
                Site::Canvas,
                canvas::read(&item.name, has_numbered_groups).filter(|_| !item.is_folder),
            )
        })
}

#[test]
fn each_sites_names_are_read() {
    let told = |name: &str| {
        let item = Item { path: name.into(), name: name.into(), is_folder: false };
        let Some((site, label)) = label_of(&item, false) else { return "nobody's".into() };
        let [id, own_name] =
            [label.id, label.first_name.or(label.own_name)].map(|part| part.unwrap_or("-".into()));
        let late = if label.is_late { " late" } else { "" };
        format!("{site:?}{late}|{}|{id}|{own_name}", label.student)
    };
    for (name, expected) in [
        ("leeamy_12_345_Main.java", "Canvas|leeamy|12|Main.java"),
        ("leeamy_LATE_12_345_Main-7.java", "Canvas late|leeamy|12|Main.java"),
        ("leeamy_12_345_part-8.py", "Canvas|leeamy|12|part-8.py"),
        ("de_la_cruz_12_345_hw_3_4_a.py", "Canvas|de_la_cruz|12|hw_3_4_a.py"),
        ("li_1_2_Main-0a1b2c3d-0000-4000-8000-123456789abc.java", "Canvas|li|1|Main.java"),
        ("anon_x7Yz_345_game.py", "Canvas|anon_x7Yz|x7Yz|game.py"),
        ("leeamy_LATE_12_text.html", "Canvas late|leeamy|12|-"),
        ("anon_x7Yz_link.html", "Canvas|anon_x7Yz|x7Yz|-"),
        ("LATE_anon_x7Yz_345_game.py", "Canvas late|anon_x7Yz|x7Yz|game.py"),
        ("Zoë O'Neil_71_assignsubmission_file", "Moodle|Zoë O'Neil|71|"),
        ("Amy Lee_71_assignsubmission_file_", "Moodle|Amy Lee|71|"),
        ("Amy Lee_71_assignsubmission_file___init__.py", "Moodle|Amy Lee|71|__init__.py"),
        ("Amy Lee_71_assignsubmission_onlinetext", "Moodle|Amy Lee|71|-"),
        ("HW 3_alee_attempt_2025-03-01-10-00-00_a_b.py", "Blackboard|HW 3_alee|-|a_b.py"),
        ("HW 3_alee_attempt_2025-03-01-10-00-00.txt", "Blackboard|HW 3_alee|-|-"),
        ("HW 3_alee_poging_2025-03-01-10-00-00_a.py", "Blackboard|HW 3_alee|-|a.py"),
        ("11-22 - Amy Lee - Mar 1, 2026 1000 AM", "Brightspace|Amy Lee|11|"),
        ("11-22 - Amy - Lee - Mar 1, 2026 1000 AM - a - b.py", "Brightspace|Amy - Lee|11|a - b.py"),
        ("Default group_assignsubmission_file", "Moodle|Default group|-|"),
        ("team_1_50123_900123_game.py", "Canvas|team_1|50123|game.py"),
        ("team_1_LATE_501_9001_game.py", "Canvas late|team_1|501|game.py"),
        ("leeamy_12345_6789012_20231234_a.py", "Canvas|leeamy|12345|20231234_a.py"),
        ("leeamy_12_345_2026_a.py", "Canvas|leeamy|12|2026_a.py"),
        (
            "leeamy_12_345_run_at_2025-03-01-10-00-00.txt",
            "Canvas|leeamy|12|run_at_2025-03-01-10-00-00.txt",
        ),
        ("leeamy101_question_55_9001_game.py", "Canvas|leeamy|101|game.py"),
        ("leeamy_12_345_hw3_question_1_2_a.py", "Canvas|leeamy|12|hw3_question_1_2_a.py"),
        ("amy_lee.py", "nobody's"),
        ("amy_12_game.py", "nobody's"),
        ("my_attempt_at_the_game_of_snakes.py", "nobody's"),
    ] {
        assert_eq!(told(name), expected, "{name}");
    }
}
