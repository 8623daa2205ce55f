//! Signs that a Moodle download is teamwork. A team's folder is named just as a student's is, but
//! its number is the team's id, which may also be the id of some other person.

use super::roster::Who;
use crate::support::text::composed;

/// Words that are found in the names of teams, and hardly ever in the names of people.
const TEAM_WORDS: &str = "group team pair squad crew and gruppe und groupe équipe binôme grupo equipo equipe gruppo groep grupa grup группа команда";
/// The same for languages that put no spaces between words.
const TEAM_SIGNS: [&str; 6] = ["组", "組", "チーム", "グループ", "그룹", "팀"];
/// With blind marking, Moodle gives every student this name.
const HIDDEN_NAME: &str = "participant";

pub(super) fn may_be_a_team(&(name, id): &Who) -> bool {
    let name = composed(name).to_lowercase();
    let mut words = name.split(|c: char| !c.is_alphabetic());
    let is_one_word = name.split_whitespace().count() == 1 && name.chars().all(is_spaced);
    // Only the default group, for students who are in no other group, has no id.
    id.is_none()
        || (is_one_word && name != HIDDEN_NAME)
        || name.starts_with("the ")
        || name.contains(|c: char| c.is_numeric() || "&+!#".contains(c))
        // Moodle removes `&` from a file's name, and leaves the spaces on both sides of it.
        || name.contains("  ")
        || TEAM_SIGNS.iter().any(|sign| name.contains(sign))
        || words.any(|word| TEAM_WORDS.split(' ').any(|it| it == word))
}

/// Whether a character is from a script that puts a space between a person's names. Chinese,
/// Japanese and Korean, which do not, come later in Unicode than all of those.
fn is_spaced(letter: char) -> bool {
    const FIRST_EAST_ASIAN: char = '\u{2e80}';
    letter < FIRST_EAST_ASIAN
}

#[test]
fn teams_are_told_from_people() {
    for team in
        ["Blau", "Синие", "The Snakes", "Amy & Bo", "Amy  Bo", "Lab 3", "Default group", "第一组"]
    {
        assert!(may_be_a_team(&(team, Some("7"))), "{team}");
    }
    for person in ["Amy Lee", "Nguyen The Anh", "王芳", "김민수", "Zoë O'Neil", "Participant"]
    {
        assert!(!may_be_a_team(&(person, Some("7"))), "{person}");
    }
    assert!(may_be_a_team(&("Oletus ryhmä", None)));
}
