//! Random terms. After every step, each uploaded mark must be the one that a simple model gives.

use std::collections::BTreeMap;
use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::record::type_in;
use crate::stand_ins::SHELL;
use crate::support::*;

const NAMES: [&str; 4] = ["amy", "ben", "cy", "dee"];

/// An assignment with one test of `turns`, one of `overshoot`, and `style` to mark by hand.
pub(crate) fn small_assignment() -> Folder {
    let folder = Folder::new();
    folder.write("hw/hidden/turns-1.yaml", "players: [Ann]\nsnakes: {}\nrolls: [2]");
    folder.write(
        "hw/hidden/overshoot-1.yaml",
        "players: [{name: Bo, square: 99}]\nsnakes: {}\nrolls: [2]",
    );
    set_scheme(&folder, 50, 0);
    folder
}

pub(crate) fn set_scheme(folder: &Folder, turns: u32, penalty: u32) {
    let marks =
        format!("marks:\n  turns: {turns}\n  overshoot: {}\nby_hand:\n  style: 10", 90 - turns);
    let settings = format!(
        "title: HW\nrules: assignment\nsquares: 100\nfeed: plain\nlate_penalty: {penalty}\n{marks}\n"
    );
    folder.write("hw/assignment.yaml", settings);
}

/// A program that gets each of the two topics right or wrong.
pub(crate) fn program([turns, overshoot]: [bool; 2]) -> String {
    let (ann, bo) = (if turns { 3 } else { 4 }, if overshoot { 99 } else { 98 });
    format!(
        "grep -q Ann && echo Ann rolled 2 from 1 to {ann} && exit 0; echo Bo rolled 2 from 99 to {bo}"
    )
}

pub(crate) fn command(class: &str, flags: &str) -> String {
    format!("grade hw --submissions {class} --out out --sandbox off {flags} -- {} game.sh", *SHELL)
}

#[derive(Clone, Copy, Debug)]
struct Work {
    file_id: u64,
    right: [bool; 2],
    is_late: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct Student {
    work: Option<Work>,
    mark: Option<f64>,
    style: Option<f64>,
    is_late: Option<bool>,
    is_excused: bool,
}

impl Student {
    /// The mark as a part of the maximum.
    fn share(&self, turns: u32, penalty: u32) -> Option<f64> {
        let work = self.work.filter(|_| !self.is_excused)?;
        self.mark.or_else(|| {
            let tested = f64::from(
                u32::from(work.right[0]) * turns + u32::from(work.right[1]) * (90 - turns),
            );
            let penalty =
                if self.is_late.unwrap_or(work.is_late) { f64::from(penalty) } else { 0.0 };
            let earned = tested + 10.0 * self.style.filter(|_| tested > 0.0)?;
            Some((earned - penalty).max(0.0) / 100.0)
        })
    }
}

#[test]
fn every_uploaded_mark_is_the_models() {
    let mut checked = 0;
    for seed in 0..3 {
        let (mut rng, folder) = (Pcg32::seed_from_u64(seed), small_assignment());
        let (mut class, mut turns, mut penalty, mut scale) =
            ([Student::default(); 4], 50, 0, 100.0);
        let mut downloads: Vec<BTreeMap<usize, Work>> = Vec::new();
        // A copy of the table that a spreadsheet still has open, with its scale and its students.
        let mut open_copy = None;
        let mut steps = Vec::new();
        for step in 0..40 {
            let mut download = downloads.len().saturating_sub(1);
            let action = if step == 0 { 0 } else { rng.random_range(0..12) };
            match action {
                0..=2 => {
                    let mut new = BTreeMap::new();
                    for who in (0..NAMES.len())
                        .filter(|&who| who == step % 4 || rng.random_bool(0.4))
                        .collect::<Vec<_>>()
                    {
                        // Amy never gets a zero, so some number in the table always shows its scale.
                        let right = [who == 0 || rng.random_bool(0.6), rng.random_bool(0.6)];
                        let work = Work {
                            file_id: 900 + step as u64,
                            right,
                            is_late: rng.random_bool(0.3),
                        };
                        let late = if work.is_late { "_LATE" } else { "" };
                        let name = format!(
                            "d{}/{}{late}_{}_{}_game.sh",
                            downloads.len(),
                            NAMES[who],
                            11 + who,
                            work.file_id
                        );
                        folder.write(&name, program(right));
                        new.insert(who, work);
                        // An old copy that differs only in `late` cannot be told from an edit.
                        if class[who].work.is_some_and(|old| old.is_late != work.is_late) {
                            open_copy = None;
                        }
                    }
                    download = downloads.len();
                    downloads.push(new);
                }
                3 => download = rng.random_range(0..downloads.len()),
                4 => scale = [100.0, 20.0, 40.0][rng.random_range(0..3)],
                5 => {
                    (turns, penalty, open_copy) =
                        (10 * rng.random_range(2..8), 10 * rng.random_range(0..3), None);
                    set_scheme(&folder, turns, penalty);
                }
                _ => {
                    let (text, its_scale, listed) =
                        match open_copy.take().filter(|_| rng.random_bool(0.5)) {
                            Some(copy) => copy,
                            None => (folder.read("out/marks.csv"), scale, class),
                        };
                    folder.write("out/marks.csv", text);
                    let listed: [Student; 4] = listed;
                    for who in (0..NAMES.len()).filter(|&who| listed[who].work.is_some()) {
                        let (student, name) = (&mut class[who], NAMES[who]);
                        // These are never an automatic number, nor one that is rounded.
                        let (mark, style) = (f64::from(rng.random_range(1..19)) + 0.37, 1.37);
                        match rng.random_range(0..8) {
                            0 => {
                                type_in(&folder, name, "mark", &mark.to_string());
                                (student.mark, student.is_excused) =
                                    (Some(mark / its_scale), false);
                            }
                            1 => {
                                type_in(&folder, name, "mark", "");
                                (student.mark, student.is_excused) = (None, false);
                            }
                            2 => {
                                type_in(&folder, name, "mark", "EX");
                                (student.mark, student.is_excused) = (None, true);
                            }
                            3 if student.is_late.is_none() && listed[who].work.unwrap().is_late => {
                                type_in(&folder, name, "late", "no");
                                student.is_late = Some(false);
                            }
                            _ => {
                                type_in(&folder, name, "style", &style.to_string());
                                student.style = Some(style / its_scale * 10.0);
                            }
                        }
                    }
                }
            }
            for (&who, &work) in &downloads[download] {
                class[who].work =
                    class[who].work.filter(|old| old.file_id > work.file_id).or(Some(work));
            }
            let line = command(&format!("d{download}"), &format!("--out-of {scale}"));
            let is_killed = rng.random_bool(0.25);
            if is_killed {
                folder.kill_after(&line, Duration::from_micros(rng.random_range(0..80_000)));
            }
            let ran = folder.run(&line, "");
            steps.push((action, is_killed));
            let story = format!(
                "seed {seed}, {steps:?}\n{class:?}\n{}{}{}",
                ran.out,
                ran.err,
                folder.read("out/marks.csv")
            );
            assert!(ran.status < 2, "{story}");
            let upload = folder.read("out/canvas.csv");
            for (name, student) in NAMES.iter().zip(&class) {
                let line = upload.lines().find(|line| line.starts_with(name));
                let uploaded: Option<f64> =
                    line.map(|it| it.rsplit(',').next().unwrap().parse().unwrap());
                let expected = student.share(turns, penalty).map(|share| share * scale);
                let agree = uploaded
                    .zip(expected)
                    .map_or(uploaded == expected, |(a, b)| (a - b).abs() < 0.011);
                assert!(agree, "{name} has {uploaded:?}, and not {expected:?}, in {story}");
                checked += usize::from(expected.is_some());
            }
            if open_copy.is_none() {
                open_copy = Some((folder.read("out/marks.csv"), scale, class));
            }
        }
    }
    assert!(checked > 150, "{checked}");
}
