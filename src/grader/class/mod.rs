//! Finding each student's work in a folder or a download.

mod download;
mod language;
mod layouts;
mod unpack;
mod unready;

use std::collections::{BTreeMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};

pub(crate) use language::Language;
pub(crate) use layouts::Site;
pub(crate) use unpack::Unpacker;
pub(crate) use unready::Unready;

use crate::support::files::Limit;
use download::{Download, Item};
use layouts::Label;

const MOST_SUBMISSIONS: usize = 5000;

pub(crate) struct Class {
    download: Download,
    pub(crate) site: Option<Site>,
    pub(crate) submissions: Vec<Submission>,
    /// What was passed over, being nobody's work.
    pub(crate) ignored: Vec<String>,
}

/// One student's work.
#[derive(Clone, Debug, Default)]
pub(crate) struct Submission {
    pub(crate) name: String,
    pub(crate) id: Option<String>,
    pub(crate) is_late: bool,
    /// A name for their files, which is safe anywhere and nobody else's.
    pub(crate) file_name: String,
    /// Each file or folder in the download, and its path in the copy.
    parts: Vec<(PathBuf, PathBuf)>,
}

impl Class {
    /// The current folder as the one submission.
    pub(crate) fn here(name: String) -> Self {
        let submission =
            Submission { name, parts: vec![Default::default()], ..Submission::default() };
        Self {
            download: Download::Folder(".".into()),
            site: None,
            submissions: vec![submission],
            ignored: Vec::new(),
        }
    }

    /// With `only_folders`, files beside the students' folders are not submissions.
    pub(crate) fn open(path: &Path, only_folders: bool) -> io::Result<Self> {
        let download = Download::open(path)?;
        let items = students_level(&download)?;
        let mut class = Self { download, site: None, submissions: Vec::new(), ignored: Vec::new() };
        match items.iter().find(|item| item.name == layouts::METADATA) {
            Some(metadata) => class.add_gradescope(metadata, &items)?,
            None => class.add(&items, only_folders && items.iter().any(|item| item.is_folder)),
        }
        match class.submissions.len() {
            0 => Err(io::Error::other(
                "it has no submissions; give each student a subfolder, a zip or a source file",
            )),
            1..=MOST_SUBMISSIONS => Ok(class.with_file_names()),
            _ => Err(io::Error::other(
                "it has more than 5,000 submissions, which is the limit; mark them in parts",
            )),
        }
    }

    /// Copies a student's files into the unpacker's folder, and unpacks the zips among them.
    pub(crate) fn copy(
        &self,
        submission: &Submission,
        unpacker: &mut Unpacker,
    ) -> Result<(), Unready> {
        for (source, target) in &submission.parts {
            self.download.copy(source, target, unpacker)?;
        }
        unpacker.unpack_zips()
    }

    /// The submission's own folder, if that is what it is.
    pub(crate) fn folder_of(&self, submission: &Submission) -> Option<PathBuf> {
        match (&self.download, &submission.parts[..]) {
            (Download::Folder(root), [(path, _)]) => {
                Some(root.join(path)).filter(|path| path.is_dir())
            }
            _ => None,
        }
    }

    fn add(&mut self, items: &[Item], only_folders: bool) {
        // A folder of the teacher's own may have a file or two that look like a site's.
        let is_download = 2 * items.iter().filter_map(layouts::read).count() >= items.len();
        let mut labelled: BTreeMap<_, Vec<(&Item, Label)>> = BTreeMap::new();
        for item in items {
            let path = Path::new(&item.name);
            let is_zip = crate::support::files::is_zip(path);
            if let Some((site, label)) = layouts::read(item).filter(|_| is_download) {
                self.site = Some(site);
                labelled
                    .entry((label.student.clone(), label.id.clone()))
                    .or_default()
                    .push((item, label));
            } else if item.is_folder {
                self.push(&item.name, None, vec![(item.path.clone(), PathBuf::new())]);
            } else if !only_folders && (is_zip || Language::of(path).is_some()) {
                self.push(
                    &path.file_stem().unwrap_or_default().to_string_lossy(),
                    None,
                    vec![(item.path.clone(), path.into())],
                );
            } else if !only_folders {
                self.ignored.push(item.name.clone());
            }
        }

        let title = common_title(labelled.keys().map(|(student, _)| student.as_str()));
        for ((student, id), files) in labelled {
            let latest = files.iter().map(|(_, label)| &label.attempt).max();
            let own = files.iter().filter(|(_, label)| Some(&label.attempt) == latest);
            let safe =
                |name: &String| Path::new(name).file_name().map(PathBuf::from).unwrap_or_default();
            let parts = own
                .filter_map(|(item, label)| {
                    Some((item.path.clone(), safe(label.own_name.as_ref()?)))
                })
                .collect();
            match student.get(title..).filter(|_| self.site == Some(Site::Blackboard)) {
                Some(username) => self.push(username, Some(username.into()), parts),
                None => self.push(&student, id, parts),
            }
            self.submissions
                .last_mut()
                .into_iter()
                .for_each(|last| last.is_late = files.iter().any(|(_, label)| label.is_late));
        }
    }

    /// Everyone in a group gets a row of their own.
    fn add_gradescope(&mut self, metadata: &Item, items: &[Item]) -> io::Result<()> {
        let submitters =
            layouts::submitters(&self.download.read(&metadata.path, Limit::GOLDEN)?)
                .map_err(|error| io::Error::other(format!("{}: {error}", metadata.name)))?;
        for item in items.iter().filter(|item| item.is_folder) {
            let people = submitters.get(&item.name).filter(|people| !people.is_empty()).cloned();
            for (name, id) in people.unwrap_or_else(|| vec![(item.name.clone(), None)]) {
                self.push(&name, id, vec![(item.path.clone(), PathBuf::new())]);
            }
        }
        Ok(())
    }

    fn push(&mut self, name: &str, id: Option<String>, parts: Vec<(PathBuf, PathBuf)>) {
        self.submissions.push(Submission { name: name.into(), id, parts, ..Submission::default() });
    }

    /// Sorts the students, and tells apart those who have one name.
    fn with_file_names(mut self) -> Self {
        self.submissions.sort_by(|a, b| (&a.name, &a.id).cmp(&(&b.name, &b.id)));
        let (mut people, mut files) = (HashSet::new(), HashSet::new());
        let numbered = |name: &str, number| {
            if number == 1 { name.to_owned() } else { format!("{name} ({number})") }
        };
        for submission in &mut self.submissions {
            let mut names = (1..).map(|number| numbered(&submission.name, number));
            submission.name = names
                .find(|name| people.insert((name.clone(), submission.id.clone())))
                .unwrap_or_default();
            let is_unsafe =
                |c: char| crate::support::text::is_control(c) || "/\\:*?\"<>|".contains(c);
            let safe: String = submission.name.replace(is_unsafe, "_").chars().take(55).collect();
            let safe = if safe.starts_with(['.', '-']) || safe.is_empty() {
                format!("_{safe}")
            } else {
                safe
            };
            let mut names = (1..).map(|number| numbered(&safe, number));
            submission.file_name =
                names.find(|name| files.insert(name.to_lowercase())).unwrap_or_default();
        }
        self
    }
}

/// The items at the top, or in the one folder that a download is often wrapped in.
fn students_level(download: &Download) -> io::Result<Vec<Item>> {
    let top = download.list(Path::new(""))?;
    let [only @ Item { is_folder: true, .. }] = &top[..] else { return Ok(top) };
    let inside = download.list(&only.path)?;
    let is_from_a_site =
        inside.iter().any(|item| item.name == layouts::METADATA || layouts::read(item).is_some());
    let is_one_project = inside.iter().any(|item| item.name == "src")
        || inside.iter().all(|item| !item.is_folder && !item.name.ends_with(".zip"));
    let is_zipped_class =
        matches!(download, Download::Zip(..)) && layouts::read(only).is_none() && !is_one_project;
    Ok(if is_from_a_site || is_zipped_class { inside } else { top })
}

/// How much of each name is the title that they all begin with, and its underscore.
fn common_title<'a>(mut names: impl Iterator<Item = &'a str> + Clone) -> usize {
    let Some(first) = names.next() else { return 0 };
    let mut ends = first.rmatch_indices('_').map(|(at, _)| at + 1);
    ends.find(|&end| names.clone().all(|name| name.starts_with(&first[..end]))).unwrap_or(0)
}
