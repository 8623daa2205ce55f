//! How each course site names the files in its download. A file a site.

mod blackboard;
mod canvas;
mod gradescope;
mod moodle;

pub(super) use gradescope::{METADATA, submitters};

use super::download::Item;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Site {
    Canvas,
    Moodle,
    Blackboard,
}

/// What a file's or a folder's name says.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Label {
    pub(super) student: String,
    pub(super) id: Option<String>,
    pub(super) is_late: bool,
    /// Of several attempts, only the greatest counts.
    pub(super) attempt: String,
    /// The name that the student gave the file. It is empty for a folder of their files, and
    /// `None` for something that the site added.
    pub(super) own_name: Option<String>,
}

/// The site whose download this item is from, and what its name says.
pub(super) fn read(item: &Item) -> Option<(Site, Label)> {
    let by = |site, label: Option<Label>| label.map(|label| (site, label));
    by(Site::Moodle, moodle::read(&item.name))
        .or_else(|| by(Site::Blackboard, blackboard::read(&item.name)))
        .or_else(|| by(Site::Canvas, canvas::read(&item.name).filter(|_| !item.is_folder)))
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

#[test]
fn each_sites_names_are_read() {
    let told = |name: &str| {
        let item = Item { path: name.into(), name: name.into(), is_folder: false };
        let Some((site, label)) = read(&item) else { return "nobody's".into() };
        let [id, own_name] = [label.id, label.own_name].map(|part| part.unwrap_or("-".into()));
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
        ("LATE_anon_x7Yz_345_game.py", "Canvas late|anon_x7Yz|x7Yz|game.py"),
        ("Zoë O'Neil_71_assignsubmission_file", "Moodle|Zoë O'Neil|71|"),
        ("Amy Lee_71_assignsubmission_file_", "Moodle|Amy Lee|71|"),
        ("Amy Lee_71_assignsubmission_file___init__.py", "Moodle|Amy Lee|71|__init__.py"),
        ("Amy Lee_71_assignsubmission_onlinetext", "Moodle|Amy Lee|71|-"),
        ("HW 3_alee_attempt_2025-03-01-10-00-00_a_b.py", "Blackboard|HW 3_alee|-|a_b.py"),
        ("HW 3_alee_attempt_2025-03-01-10-00-00.txt", "Blackboard|HW 3_alee|-|-"),
        ("amy_lee.py", "nobody's"),
        ("amy_12_game.py", "nobody's"),
        ("my_attempt_at_the_game_of_snakes.py", "nobody's"),
    ] {
        assert_eq!(told(name), expected, "{name}");
    }
}
