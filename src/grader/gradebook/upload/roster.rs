//! The roster: the course site's list of students. Also matches each piece of work to its students.

use std::collections::{BTreeSet, HashMap};
use std::hash::Hash;

use crate::grader::class::Site;
use crate::grader::gradebook::sheet::bare_id;
use crate::support::text::composed;

/// The name and the id under which some work was handed in.
pub(crate) type Who<'a> = (&'a str, Option<&'a str>);

pub(crate) struct Roster {
    pub(super) site: Site,
    /// The headings of the file to upload: first the columns that identify a student, and then the
    /// columns that the grader fills in.
    pub(super) headings: Vec<String>,
    pub(crate) people: Vec<RosterEntry>,
    /// The site's highest mark for this assignment.
    pub(super) most: Option<f64>,
    /// Whether the roster says who is late, in words that the grader can parse.
    pub(crate) tells_who_is_late: bool,
}

#[derive(Clone, Default)]
pub(crate) struct RosterEntry {
    pub(crate) name: String,
    pub(crate) id: String,
    /// This person's cells in the columns that identify a student, such as the name and the id.
    pub(super) identity: Vec<String>,
    /// The cells of this person's row that may hold the name of their team.
    pub(super) teams: Vec<String>,
    /// The grade and the comment that the site held when the roster was downloaded.
    pub(super) grade: String,
    pub(super) comment: String,
    pub(crate) is_late: bool,
    /// Whether the roster says that they had handed nothing in.
    pub(crate) has_no_work: bool,
    pub(super) is_draft: bool,
    pub(super) is_locked: bool,
}

impl RosterEntry {
    /// Whether work that was handed in under this name is the work of this person's team.
    pub(crate) fn is_in_team(&self, name: &str) -> bool {
        self.teams.iter().any(|team| as_file_name(team) == as_file_name(name))
    }

    pub(crate) fn is_excused(&self) -> bool {
        self.grade.eq_ignore_ascii_case("EX")
    }
}

impl Roster {
    /// For each person, the index of their work in `class`. `from` is the site of the download.
    pub(crate) fn whose_work(&self, class: &[Who], from: Option<Site>) -> Vec<Option<usize>> {
        let by_id = Index::new(class.iter().map(|(_, id)| id.map(bare_id)));
        let by_name = Index::new(class.iter().map(|(name, _)| Some(letters(name))));
        let by_team = Index::new(class.iter().map(|(name, _)| Some(as_file_name(name))));
        let mut team_names = HashMap::<String, BTreeSet<String>>::new();
        for team in self.people.iter().flat_map(|it| &it.teams).filter(|it| !it.trim().is_empty()) {
            team_names.entry(as_file_name(team)).or_default().insert(composed(team.trim()));
        }
        let has_teams = team_names.keys().any(|team| by_team.get(team).next().is_some());

        let candidates = |person: &RosterEntry| -> BTreeSet<usize> {
            let with_id = by_id.get(&bare_id(&person.id));
            match from == Some(self.site) {
                // A team's work has the team's id, which may also be the id of some other person.
                true if has_teams => {
                    let teams = person.teams.iter().map(|team| as_file_name(team));
                    // Skip teams whose names give the same file name, since the work could belong
                    // to either team.
                    let teams =
                        teams.filter(|it| team_names.get(it).is_some_and(|all| all.len() == 1));
                    let alone = with_id
                        .filter(|&work| letters(class[work].0).contains(&letters(&person.name)));
                    teams.flat_map(|team| by_team.get(&team)).chain(alone).collect()
                }
                true => with_id.collect(),
                false => (person.identity.iter())
                    .flat_map(|cell| by_id.get(&bare_id(cell)).chain(by_name.get(&letters(cell))))
                    .collect(),
            }
        };
        let candidates = Vec::from_iter(self.people.iter().map(candidates));
        let mut claims = vec![0_usize; class.len()];
        candidates.iter().flatten().for_each(|&work| claims[work] += 1);
        // Work that matches several people (with the same name, for example) is given to nobody,
        // unless there are teams. A person who matches several pieces of work gets none of them.
        let only_work = |works: &BTreeSet<usize>| {
            let mut clear = works.iter().copied().filter(|&work| has_teams || claims[work] == 1);
            clear.next().filter(|_| clear.next().is_none())
        };
        candidates.iter().map(only_work).collect()
    }

    /// Whether this Canvas download is group work. Canvas puts the group's name and one member's id
    /// in each file name. So in group work, most file names do not match the name of the person
    /// with that id.
    pub(crate) fn has_groups(&self, class: &[Who], from: Option<Site>) -> bool {
        /// Two names count as the same person's if their similarity, from 0 to 1, is at least this.
        /// The value is low to allow for accents and for a changed name.
        const SAME_NAME: f64 = 0.5;
        if self.site != Site::Canvas || from != Some(Site::Canvas) {
            return false;
        }
        let sorted = |name: &str| {
            let mut letters = Vec::from_iter(letters(name).chars().filter(char::is_ascii));
            letters.sort_unstable();
            String::from_iter(letters)
        };
        let pairs = self.people.iter().zip(self.whose_work(class, from));
        let names =
            pairs.filter_map(|(person, work)| Some((sorted(&person.name), sorted(class[work?].0))));
        let (same, other): (Vec<_>, Vec<_>) = names.partition(|(person, work)| {
            person.is_empty() || strsim::normalized_levenshtein(person, work) >= SAME_NAME
        });
        other.len() > same.len()
    }
}

/// The indexes at which each key is found in a list. An empty key is never found.
struct Index<K>(HashMap<K, Vec<usize>>);

impl<K: AsRef<str> + Hash + Eq> Index<K> {
    fn new(keys: impl Iterator<Item = Option<K>>) -> Self {
        let mut index = HashMap::<K, Vec<usize>>::new();
        for (at, key) in keys.enumerate() {
            if let Some(key) = key.filter(|key| !key.as_ref().is_empty()) {
                index.entry(key).or_default().push(at);
            }
        }
        Self(index)
    }

    fn get(&self, key: &K) -> impl Iterator<Item = usize> + use<K> {
        self.0.get(key).cloned().into_iter().flatten()
    }
}

/// A person's name without its case, spaces and punctuation, which sites change in file names.
fn letters(name: &str) -> String {
    composed(name).to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

/// A team's name as Moodle writes it in a file name.
fn as_file_name(team: &str) -> String {
    let name = composed(team).replace('_', " ").replace(|c| "&<>\"`|':\\/".contains(c), "");
    Vec::from_iter(name.split_whitespace()).join(" ")
}
