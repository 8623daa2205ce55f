//! Random terms, with two markers. After every step, each uploaded mark must be the one that a simple
//! model gives, and every value that was typed must be in use or have been reported.

use std::collections::BTreeMap;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::helpers::*;

const NAMES: [&str; 4] = ["amy", "ben", "cy", "dee"];

#[derive(Clone, Copy, Debug)]
struct Scheme {
    turns: u32,
    /// With 0, there is no topic by hand.
    style: u32,
    penalty: u32,
    scale: f64,
}

impl Scheme {
    fn write(self, folder: &Folder) {
        write_scheme(folder, self.turns, self.style, self.penalty);
    }

    fn weight(self, column: &str) -> f64 {
        f64::from(match column {
            "turns" => self.turns,
            "style" => self.style,
            "overshoot" => 100 - self.turns - self.style,
            _ => 100,
        })
    }

    fn most(self, column: &str) -> f64 {
        self.weight(column) * self.scale / 100.0
    }
}

const TYPED_COLUMNS: [&str; 6] = ["mark", "turns", "style", "late", "comment", "seat"];

#[derive(Clone, Copy, Debug)]
struct Work {
    file_id: u64,
    right: [bool; 2],
    is_late: bool,
}

#[derive(Clone, Debug)]
struct Typed {
    text: String,
    /// For a number: its share of the maximum, and that of the automatic number if it is only that rounded.
    share: Option<f64>,
    rounded_from: Option<f64>,
    /// The numbers of the hand-in and of the fix that it was typed for.
    work: (u32, u32),
    step: usize,
}

#[derive(Clone, Debug, Default)]
struct Student {
    work: Option<Work>,
    /// The program in `sources/`, and the one that was marked.
    on_disk: [bool; 2],
    marked: [bool; 2],
    numbers: (u32, u32),
    typed: BTreeMap<&'static str, Typed>,
}

impl Student {
    fn is_set_aside(&self, column: &str, scheme: Scheme) -> bool {
        let is_stale = |it: &Typed| {
            it.work.0 != self.numbers.0 || (it.work.1 != self.numbers.1 && column != "style")
        };
        let typed =
            self.typed.get(column).filter(|it| it.share.is_some() && it.rounded_from.is_none());
        scheme.weight(column) > 0.0 && typed.is_some_and(is_stale)
    }

    /// What a cell holds, as a share of its maximum.
    fn share(&self, column: &str, scheme: Scheme) -> Option<f64> {
        let text = |column| self.typed.get(column).map(|it| it.text.as_str());
        match (column, self.typed.get(column).and_then(|it| it.share)) {
            _ if scheme.weight(column) == 0.0 => Some(0.0),
            _ if self.is_set_aside(column, scheme) => None,
            (_, Some(typed)) => Some(typed),
            ("turns", _) => Some(f64::from(self.marked[0])),
            ("overshoot", _) => Some(f64::from(self.marked[1])),
            ("mark", _)
                if text("mark").is_none()
                    && (self.marked != [false; 2] || text("turns").is_some()) =>
            {
                let topics = ["turns", "overshoot", "style"]
                    .map(|it| Some(self.share(it, scheme)? * scheme.weight(it)));
                let is_late = text("late").map_or(self.work?.is_late, |it| it == "yes");
                let penalty = if is_late { f64::from(scheme.penalty) } else { 0.0 };
                Some((topics.into_iter().sum::<Option<f64>>()? - penalty).max(0.0) / 100.0)
            }
            _ => None,
        }
    }

    /// Marks `work`, unless it is older than what was marked. `came_with_a_fix` has the columns that
    /// were just typed in the newest revision of the row.
    fn mark(&mut self, work: Work, came_with_a_fix: &[&'static str]) {
        if self.work.is_some_and(|old| old.file_id > work.file_id) {
            return;
        } else if self.work.is_none_or(|old| old.right != work.right) {
            (self.numbers, self.on_disk) = ((self.numbers.0 + 1, 0), work.right);
        } else if self.on_disk != self.marked {
            self.numbers.1 += 1;
            for column in came_with_a_fix {
                self.typed.entry(column).and_modify(|it| it.work = self.numbers);
            }
        }
        (self.work, self.marked) = (Some(work), self.on_disk);
    }

    /// Drops each number that was only the automatic one rounded, if that has changed. Returns them.
    fn drop_stale_roundings(&mut self, scheme: Scheme) -> Vec<String> {
        let mut automatic = self.clone();
        automatic.typed.retain(|_, it| it.rounded_from.is_none());
        let has_lapsed = |column: &&str, it: &mut Typed| {
            it.rounded_from.is_some_and(|then| {
                automatic.share(column, scheme).is_none_or(|now| (now - then).abs() > 3e-4)
            })
        };
        let mut lapsed = Vec::new();
        self.typed.retain(|column, it| {
            lapsed.extend(
                has_lapsed(column, it)
                    .then(|| format!("The `{column}` of {} that was typed", it.text)),
            );
            !has_lapsed(column, it)
        });
        lapsed
    }
}

type Table = Vec<BTreeMap<String, String>>;

/// The copy of `marks.csv` that one marker has open.
struct OpenCopy {
    headings: Vec<String>,
    as_written: Table,
    rows: Table,
    scheme: Scheme,
    class: [Student; 4],
    step: usize,
}

fn table(folder: &Folder) -> (Vec<String>, Table) {
    let mut reader = csv::Reader::from_path(folder.path("out/marks.csv")).unwrap();
    let headings = reader.headers().unwrap().iter().map(String::from).collect();
    (headings, reader.deserialize().map(Result::unwrap).collect())
}

impl OpenCopy {
    fn save(&self, folder: &Folder) {
        let mut file = csv::Writer::from_path(folder.path("out/marks.csv")).unwrap();
        file.write_record(&self.headings).unwrap();
        for row in &self.rows {
            file.write_record(self.headings.iter().map(|it| row.get(it).map_or("", |it| it)))
                .unwrap();
        }
    }

    fn type_at_random(&mut self, rng: &mut Pcg32, step: usize) {
        for row in self
            .rows
            .iter_mut()
            .flat_map(|row| rng.random_bool(0.7).then_some(row))
            .collect::<Vec<_>>()
        {
            let column = ["style", TYPED_COLUMNS[rng.random_range(0..6)]][rng.random_range(0..2)];
            let (most, old) =
                (self.scheme.most(column), row.get(column).and_then(|it| it.parse::<f64>().ok()));
            let text = match (column, rng.random_range(0..6)) {
                ("style", _) if most == 0.0 => continue,
                (_, 0) => String::new(),
                ("late", choice) => ["yes", "no"][choice % 2].into(),
                ("comment" | "seat", _) => format!("typed at step {step}"),
                ("mark", 1) => "EX".into(),
                (_, 2) => old.unwrap_or(0.0).round().min(most).to_string(),
                _ => ((most * rng.random::<f64>() * 100.0).floor() / 100.0).to_string(),
            };
            row.insert(column.into(), text);
            if !self.headings.iter().any(|it| it == column) {
                self.headings.push(column.into());
            }
        }
    }
}

struct Term {
    folder: Folder,
    rng: Pcg32,
    scheme: Scheme,
    class: [Student; 4],
    downloads: Vec<BTreeMap<usize, Work>>,
    markers: [Option<OpenCopy>; 2],
    /// What each cell of each revision held when it was last read as an edit.
    read: BTreeMap<(String, &'static str), String>,
    /// What the next summary must say.
    to_report: Vec<String>,
    step: usize,
    /// How often each rare thing happened.
    seen: BTreeMap<&'static str, usize>,
}

impl Term {
    fn hand_in(&mut self) {
        let mut new = BTreeMap::new();
        for (who, student) in NAMES.iter().enumerate() {
            let right = [self.rng.random_bool(0.7), self.rng.random_bool(0.6)];
            let work =
                Work { file_id: 900 + self.step as u64, right, is_late: self.rng.random_bool(0.3) };
            // A download has most of the earlier work again.
            let earlier = self.class[who].work.filter(|_| self.rng.random_bool(0.6));
            let work = earlier.unwrap_or(work);
            if who == self.step % 4 || self.rng.random_bool(0.7) {
                let (late, id) = (if work.is_late { "_LATE" } else { "" }, 11 + who);
                let name = format!(
                    "d{}/{}{late}_{id}_{}_game.py",
                    self.downloads.len(),
                    student,
                    work.file_id
                );
                self.folder.write(&name, program(work.right));
                new.insert(who, work);
            }
        }
        self.downloads.push(new);
    }

    fn fix(&mut self) {
        let (who, right) = (self.rng.random_range(0..4), self.rng.random());
        if self.class[who].work.is_some() {
            self.folder.write(&format!("out/sources/{}/game.py", NAMES[who]), program(right));
            self.class[who].on_disk = right;
        }
    }

    fn open(&mut self, marker: usize) {
        let (headings, rows) = table(&self.folder);
        let (scheme, class, step) = (self.scheme, self.class.clone(), self.step);
        self.markers[marker] =
            Some(OpenCopy { headings, as_written: rows.clone(), rows, scheme, class, step });
    }

    /// A marker types in their copy, and saves it. Returns what each student had typed in their newest revision.
    fn save(&mut self, marker: usize, line: &str) -> [Vec<&'static str>; 4] {
        let (mut copy, newest) = (self.markers[marker].take().unwrap(), table(&self.folder).1);
        copy.type_at_random(&mut self.rng, self.step);
        let mut in_newest = [const { Vec::new() }; 4];
        let mut unclear = Vec::new();
        for (index, (old, row)) in copy.as_written.iter().zip(&copy.rows).enumerate() {
            let who = NAMES.iter().position(|name| *name == row["name"]).unwrap();
            for column in TYPED_COLUMNS {
                let [written, text] =
                    [old, row].map(|it| it.get(column).cloned().unwrap_or_default());
                if text == written
                    || self.read.insert((row["revision"].clone(), column), text.clone())
                        == Some(text.clone())
                {
                    continue;
                }
                let (most, [ours, number]) =
                    (copy.scheme.most(column), [&written, &text].map(|it| it.parse::<f64>().ok()));
                let is_rounded = |&ours: &f64| {
                    let near = |step: f64| {
                        number.is_some_and(|it| {
                            ((it / step).round() - it / step).abs() < 1e-6
                                && (it - ours).abs() <= step / 2.0 + 1e-6
                        })
                    };
                    !copy.class[who].typed.contains_key(column) && (near(1.0) || near(0.1))
                };
                let (share, rounded_from) =
                    (number.map(|it| it / most), ours.filter(is_rounded).map(|it| it / most));
                let typed = Typed {
                    text: text.clone(),
                    share,
                    rounded_from,
                    work: copy.class[who].numbers,
                    step: self.step,
                };
                let replaced = match text.is_empty() {
                    true => self.class[who].typed.remove(column),
                    false => self.class[who].typed.insert(column, typed),
                };
                if let Some(other) = replaced.filter(|it| it.step > copy.step && it.text != text) {
                    self.to_report.push(format!("is used, and not `{}`", other.text));
                    *self.seen.entry("two copies").or_default() += 1;
                }
                in_newest[who].extend(
                    newest.iter().any(|it| it["revision"] == row["revision"]).then_some(column),
                );
                let new_weight = self.scheme.weight(column);
                if number.is_some() && new_weight > 0.0 && new_weight != copy.scheme.weight(column)
                {
                    unclear.push((index, column, text, most));
                }
            }
        }
        copy.save(&self.folder);
        if !unclear.is_empty() {
            self.folder.run(line, "").refuses(&["was typed while this topic's maximum changed"]);
            *self.seen.entry("a new maximum").or_default() += 1;
            unclear.iter().for_each(|(at, column, text, most)| {
                drop(copy.rows[*at].insert(column.to_string(), format!("{text} of {most}")))
            });
            copy.save(&self.folder);
            unclear
                .into_iter()
                .for_each(|(at, column, text, _)| drop(copy.rows[at].insert(column.into(), text)));
        }
        self.markers[marker] = Some(copy);
        in_newest
    }

    fn take_a_step(&mut self) {
        let (action, marker) = (self.rng.random_range(0..14), self.rng.random_range(0..2));
        if self.step > 0 && (self.markers[marker].is_none() || self.rng.random_bool(0.5)) {
            self.open(marker);
        }
        let rng = &mut self.rng;
        match action {
            _ if self.step == 0 => self.hand_in(),
            0 | 1 => self.hand_in(),
            2 | 3 => self.fix(),
            4 => self.scheme.scale = [100.0, 20.0, 40.0][rng.random_range(0..3)],
            5 | 6 => {
                let [turns, style, penalty] =
                    [2..7, 0..3, 0..3].map(|range| 10 * rng.random_range(range));
                self.scheme = Scheme { turns, style, penalty, ..self.scheme };
                self.scheme.write(&self.folder);
            }
            _ => {}
        }
        let newest = self.downloads.len() - 1;
        let download = if action == 7 { self.rng.random_range(0..=newest) } else { newest };
        let line = marking(&format!("d{download}"), &format!("--out-of {}", self.scheme.scale));
        let line = line.replace("game.sh", "game.py");
        let saves = self.step > 0 && self.rng.random_bool(0.7);
        let in_newest = if saves { self.save(marker, &line) } else { Default::default() };
        for (&who, &work) in &self.downloads[download] {
            self.class[who].mark(work, &in_newest[who]);
        }
        for student in &mut self.class {
            self.to_report.extend(student.drop_stale_roundings(self.scheme));
        }

        let mut said = String::new();
        if self.step > 0 && self.rng.random_bool(0.25) {
            let was_writing = self.folder.kill_at_write(&line, self.rng.random_range(0..12));
            *self.seen.entry("a kill during a write").or_default() += usize::from(was_writing);
            said = self.folder.read("out/summary.txt");
        }
        let ran = self.folder.run(&line, "");
        assert!(ran.status < 2, "{}", ran.err);
        self.check(&Vec::from_iter((said + &ran.out).split_whitespace()).join(" "));
        self.step += 1;
    }

    fn check(&mut self, said: &str) {
        let (upload, rows, scheme) =
            (self.folder.read("out/canvas.csv"), table(&self.folder).1, self.scheme);
        has(said, &Vec::from_iter(self.to_report.iter().map(String::as_str)));
        self.to_report.clear();
        for (name, student) in NAMES.iter().zip(&self.class).filter(|(_, it)| it.work.is_some()) {
            let row = rows.iter().find(|row| row["name"] == *name).unwrap();
            let story = format!("step {}, {scheme:?}\n{student:?}\n{row:?}\n{said}", self.step);
            let agrees = |text: Option<&str>, column: &str| {
                let (found, expected) =
                    (text.and_then(|it| it.parse::<f64>().ok()), student.share(column, scheme));
                found.zip(expected).map_or(found.is_none() && expected.is_none(), |(a, b)| {
                    (a - b * scheme.most(column)).abs() < 0.0051
                })
            };
            let uploaded =
                upload.lines().find(|it| it.starts_with(name)).and_then(|it| it.rsplit(',').next());
            assert!(agrees(uploaded, "mark"), "{uploaded:?} is uploaded at {story}");
            *self.seen.entry("an upload").or_default() += usize::from(uploaded.is_some());

            for (&column, typed) in &student.typed {
                let (what, is_right) = match typed.share {
                    None => ("a text", row[column] == typed.text),
                    _ if scheme.weight(column) == 0.0 => {
                        ("a topic that is gone", said.contains("kept but not used: style"))
                    }
                    _ if student.is_set_aside(column, scheme) => (
                        "a mark that is set aside",
                        row["flags"].contains(&format!("{column} {} of", typed.text)),
                    ),
                    _ => ("a number", agrees(Some(&row[column]), column)),
                };
                assert!(is_right, "{what} under {column} at {story}");
                *self.seen.entry(what).or_default() += 1;
            }
        }
    }
}

#[test]
#[ignore = "slow: .ci/run runs it"]
fn every_uploaded_mark_is_the_models_and_nothing_typed_is_lost() {
    let mut seen = BTreeMap::new();
    for seed in 0..4 {
        let (folder, rng) = (small_assignment(), Pcg32::seed_from_u64(seed));
        let scheme = Scheme { turns: 50, style: 10, penalty: 0, scale: 100.0 };
        let (class, downloads, markers, read, to_report) = Default::default();
        let mut term =
            Term { folder, rng, scheme, class, downloads, markers, read, to_report, step: 0, seen };
        (0..40).for_each(|_| term.take_a_step());
        seen = term.seen;
    }
    assert!(
        seen.len() == 8 && seen.values().all(|&count| count > 0) && seen["an upload"] > 150,
        "{seen:?}"
    );
}
