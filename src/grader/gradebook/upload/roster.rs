//! Who is in the course, as the site itself calls them, and whose each piece of work is.

use crate::grader::class::Site;
use crate::grader::gradebook::sheet::is_same_id;

/// The name and the id under which some work was handed in.
pub(crate) type Who<'a> = (&'a str, Option<&'a str>);

pub(crate) struct Roster {
    pub(super) site: Site,
    /// Those of the file to upload: the columns of identity, and then those that we fill in.
    pub(super) headings: Vec<String>,
    pub(crate) people: Vec<Person>,
    /// The site's highest mark for this assignment.
    pub(super) most: Option<f64>,
}

pub(crate) struct Person {
    pub(crate) name: String,
    pub(crate) id: String,
    /// Their cells under the columns of identity.
    pub(super) identity: Vec<String>,
    /// Other cells, one of which may name their team.
    pub(super) teams: Vec<String>,
}

impl Roster {
    /// For each person, the index of their work. `from` is the site of the download.
    pub(crate) fn whose_work(&self, class: &[Who], from: Option<Site>) -> Vec<Option<usize>> {
        let names: Vec<String> = class.iter().map(|(name, _)| letters(name)).collect();
        let is_one_of = |cells: &[String], work: usize| {
            cells.iter().any(|it| !names[work].is_empty() && letters(it) == names[work])
        };
        // A team's work has the team's id, which is also that of some other person.
        let is_a_team = |work: usize| self.people.iter().any(|it| is_one_of(&it.teams, work));
        let has_teams = self.site == Site::Moodle && (0..class.len()).any(is_a_team);
        let is_theirs = |person: &Person, work: usize| {
            let has_id = |cell: &String| class[work].1.is_some_and(|id| is_same_id(id, cell));
            let has_name = || names[work].contains(&letters(&person.name));
            match from == Some(self.site) {
                true if has_teams => {
                    is_one_of(&person.teams, work) || (has_id(&person.id) && has_name())
                }
                true => has_id(&person.id),
                false => person.identity.iter().any(has_id) || is_one_of(&person.identity, work),
            }
        };
        // A name that two people share says nothing.
        let is_clear = |work: &usize| {
            has_teams || self.people.iter().filter(|it| is_theirs(it, *work)).count() == 1
        };
        let only_work = |person: &Person| {
            let mut works =
                (0..class.len()).filter(|&work| is_theirs(person, work)).filter(is_clear);
            works.next().filter(|_| works.next().is_none())
        };
        self.people.iter().map(only_work).collect()
    }
}

/// A site changes the spaces and marks of a name when it makes a file name of it.
fn letters(name: &str) -> String {
    name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}
