//! `--out`: the tables for a gradebook, and a file of feedback for each student.
//!
//! Each student's rows replace their earlier ones as they are marked, and everyone else's stay. So
//! a run that is interrupted, or is for one student, damages nothing.

use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::csv::as_text;
use super::text;
use crate::grader::class::Site;
use crate::grader::marks::{Marks, Scheme, Standing};
use crate::support::files::{Limit, can_be_written, write_atomically};
use crate::support::text::Keyword;

/// Excel needs this to read a file as UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// The tables are written no more often than this, so that a large class takes linear time.
const PAUSE: Duration = Duration::from_secs(2);

pub(crate) struct Gradebook {
    folder: PathBuf,
    title: String,
    tables: Vec<Table>,
    last_written: Instant,
    /// The first write that failed. The marking goes on, and it is tried again at the end.
    failure: Option<(PathBuf, io::Error)>,
}

struct Table {
    path: PathBuf,
    /// The site that it is for, unless it is the teacher's own.
    site: Option<Site>,
    headings: Vec<String>,
    /// By the cells that say whose row it is.
    rows: BTreeMap<Vec<String>, Vec<String>>,
}

type Written = Result<(), (PathBuf, io::Error)>;

impl Gradebook {
    /// The files that it may write, besides the feedback.
    pub(crate) const FILES: [&str; 4] = ["marks.csv", "summary.txt", "canvas.csv", "moodle.csv"];

    pub(crate) fn open(
        folder: &Path,
        scheme: Option<&Scheme>,
        site: Option<Site>,
    ) -> Result<Self, (PathBuf, io::Error)> {
        let title = scheme.map_or("Snakes and Ladders", |scheme| &scheme.title);
        let topics = scheme
            .iter()
            .flat_map(|scheme| scheme.marks.iter().map(|(topic, _)| topic.name(scheme.rules)));
        let own = ["name", "id", "late", "mark", "status"]
            .into_iter()
            .chain(topics)
            .chain(["first mistake"])
            .collect();
        let for_site = match site {
            Some(Site::Canvas) => {
                Some(("canvas.csv", site, vec!["Student", "ID", "Section", title]))
            }
            Some(Site::Moodle) => Some((
                "moodle.csv",
                site,
                vec!["Identifier", "Grade", "Last modified (grade)", "Feedback comments"],
            )),
            _ => None,
        };
        let feedback = folder.join("feedback");
        fs::create_dir_all(&feedback).map_err(|error| (feedback, error))?;
        let mut tables = Vec::new();
        for (name, site, headings) in [("marks.csv", None, own)].into_iter().chain(for_site) {
            let mut table = Table {
                path: folder.join(name),
                site,
                headings: headings.into_iter().map(as_text).collect(),
                rows: BTreeMap::new(),
            };
            can_be_written(&table.path)
                .and_then(|()| table.read())
                .map_err(|error| (table.path.clone(), error))?;
            tables.push(table);
        }
        Ok(Self {
            folder: folder.into(),
            title: title.into(),
            tables,
            last_written: Instant::now(),
            failure: None,
        })
    }

    pub(crate) fn add(&mut self, marks: &Marks) {
        self.tables.iter_mut().for_each(|table| table.add(marks));
        let file = self.folder.join("feedback").join(format!("{}.txt", marks.file_name));
        let mut written = write(&file, text::feedback(marks, &self.title).as_bytes());
        if self.last_written.elapsed() > PAUSE {
            written = written.and(self.write_tables());
        }
        self.failure = self.failure.take().or(written.err());
    }

    pub(crate) fn write_tables(&mut self) -> Written {
        self.last_written = Instant::now();
        let each = self.tables.iter().map(|table| {
            write(&table.path, &table.bytes().map_err(|error| (table.path.clone(), error))?)
        });
        each.collect::<Vec<Written>>().into_iter().collect()
    }

    /// `summary` is `None` if only some of the class was marked.
    pub(crate) fn finish(&mut self, summary: Option<&str>) -> Written {
        let tables = self.write_tables();
        let summary =
            summary.map_or(Ok(()), |text| write(&self.folder.join("summary.txt"), text.as_bytes()));
        tables.and(summary).and(self.failure.take().map_or(Ok(()), Err))
    }
}

impl Table {
    fn read(&mut self) -> io::Result<()> {
        let bytes = match Limit::GOLDEN.read_file(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
            other => other?,
        };
        let mut reader = csv::Reader::from_reader(&bytes[..]);
        if *reader.headers()? != self.headings {
            return Err(io::Error::other(
                "its columns or separators have been changed, and would be lost; give --out a new folder",
            ));
        }
        for row in reader.records() {
            self.insert(row?.iter().map(String::from).collect());
        }
        Ok(())
    }

    fn add(&mut self, marks: &Marks) {
        let (name, id) = (as_text(&marks.name), as_text(marks.id.as_deref().unwrap_or_default()));
        let grade = if marks.status == Standing::NeedsALook {
            String::new()
        } else {
            marks.score.to_string()
        };
        self.insert(match self.site {
            Some(_) if marks.id.is_none() => return,
            Some(Site::Canvas) => vec![name, id, String::new(), grade],
            Some(_) => {
                let comments = if grade.is_empty() {
                    String::new()
                } else {
                    as_text(&text::for_student(marks))
                };
                vec![format!("Participant {id}"), grade, "-".into(), comments]
            }
            None => {
                let late = if marks.late { "yes" } else { "no" };
                let cell = |score: f64| {
                    if marks.is_unmarked() { String::new() } else { score.to_string() }
                };
                let start = [name, id, late.into(), cell(marks.score), marks.status.word().into()];
                let topics = marks.topics.iter().map(|topic| cell(topic.score));
                start.into_iter().chain(topics).chain([as_text(&marks.first_remark())]).collect()
            }
        });
    }

    fn insert(&mut self, row: Vec<String>) {
        let whose = if self.site == Some(Site::Moodle) { 1 } else { 2 };
        self.rows.insert(row[..whose].to_vec(), row);
    }

    fn bytes(&self) -> io::Result<Vec<u8>> {
        let start = if self.site.is_none() { BYTE_ORDER_MARK } else { "" };
        let mut writer = csv::Writer::from_writer(start.as_bytes().to_vec());
        [&self.headings]
            .into_iter()
            .chain(self.rows.values())
            .try_for_each(|row| writer.write_record(row))?;
        writer.into_inner().map_err(|error| error.into_error())
    }
}

fn write(path: &Path, bytes: &[u8]) -> Written {
    write_atomically(path, bytes).map_err(|error| (path.to_owned(), error))
}
