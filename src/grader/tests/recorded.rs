//! Making suites and runs for the tests, and marking them.

use std::path::Path;
use std::process::ExitStatus;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use crate::game::{Dice, Game, Rules};
use crate::grader::assignment::Assignment;
use crate::grader::marks::{self, Marks, StageResults};
use crate::grader::open::answers::{Answers, Asked, Dialogue, Talk};
use crate::grader::programs::{BuiltSubmission, Ending, Person, Run};
use crate::grader::suite::{Feed, Matching, Mode, Scheme, Suite, Task, TestCase};
use crate::grader::trials::{ChosenProgram, Plan, RunRecord, TestRun, Trials};
use crate::rulebook::Topic;
use crate::sample::Chance;
use crate::scenario::{BoardRequest, Visibility};

/// The default assignment with the seeds 1 and 2. Making one takes seconds, so tests share them.
pub(super) static HOMEWORK: LazyLock<Suite> = LazyLock::new(|| assignment(Task::Scripted, 1));
pub(super) static OTHER_HOMEWORK: LazyLock<Suite> = LazyLock::new(|| assignment(Task::Scripted, 2));
/// The same tests, for a program that also has a live game.
pub(in crate::grader) static FULL: LazyLock<Suite> =
    LazyLock::new(|| suite(Task::Full, HOMEWORK.tests.clone(), HOMEWORK.scheme.clone()));

pub(super) fn assignment(task: Task, seed: u64) -> Suite {
    let rules = if task.has_own_dice() { Rules::BASIC } else { Rules::ASSIGNMENT };
    let assignment =
        Assignment { title: "T".into(), rules, squares: 100, feed: Feed::Plain, task, seed };
    let files = assignment.files().unwrap();
    let scheme = Scheme::read(files[0].1.as_bytes()).unwrap();
    let test = |(name, text): &(String, String)| {
        let (name, own_board) = (Path::new(name), Some(BoardRequest::default()));
        let (mode, text) = match task.has_own_dice() {
            true => {
                (Mode::OwnDice { games: 4, most_games: 4, own_board }, format!("{text}\nseed: 1"))
            }
            false => (Mode::GivenRolls(Matching::Topic(scheme.topic_of(name).ok()?)), text.clone()),
        };
        let test = TestCase::new(&text.parse().ok()?, name, Feed::Plain, mode).ok()?;
        let visibility =
            if name.starts_with("hidden") { Visibility::Hidden } else { Visibility::Visible };
        Some(TestCase { visibility, ..test })
    };
    let tests = files.iter().filter(|(name, _)| name.ends_with(".yaml")).filter_map(test).collect();
    suite(task, tests, Some(scheme))
}

pub(super) fn suite(task: Task, tests: Vec<TestCase>, scheme: Option<Scheme>) -> Suite {
    assert!(!tests.is_empty());
    Suite {
        description: String::new(),
        hidden_fingerprints: Default::default(),
        visible_fingerprints: Default::default(),
        files: Vec::new(),
        tests,
        scheme,
        task,
        starter: Vec::new(),
        omits_design: false,
    }
}

/// A suite of scenarios with no assignment.
pub(super) fn scenarios(task: Task, texts: &[&str]) -> Suite {
    let mode = match task.has_own_dice() {
        true => Mode::OwnDice { games: 10, most_games: 40, own_board: None },
        false => Mode::GivenRolls(Matching::Exact),
    };
    let test =
        |text: &&str| TestCase::new(&text.parse().unwrap(), Path::new("a.yaml"), Feed::Yaml, mode);
    suite(task, texts.iter().map(|text| test(text).unwrap()).collect(), None)
}

pub(in crate::grader) fn exit(status: u8) -> Ending {
    #[cfg(unix)]
    let status = std::os::unix::process::ExitStatusExt::from_raw(i32::from(status) << 8);
    #[cfg(windows)]
    let status = std::os::windows::process::ExitStatusExt::from_raw(status.into());
    Ending::Exited(ExitStatus::clone(&status))
}

pub(in crate::grader) fn timeout(was_asleep: bool) -> Ending {
    let (limit, pauses) = (Duration::from_secs(10), Duration::ZERO);
    Ending::TimedOut { limit, pauses, was_held_up: false, was_asleep }
}

pub(in crate::grader) fn ended(output: &str, ending: Ending) -> Run {
    Run { ending, ..Run::printing(output.into()) }
}

/// A run that began this many milliseconds after the first, and took 10 more.
pub(in crate::grader) fn at(milliseconds: usize, run: Run) -> RunRecord {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    let began = *START + Duration::from_millis(milliseconds as u64);
    RunRecord { run, began, ended: began + Duration::from_millis(10), was_alone: false }
}

/// The transcript of a whole game with these dice.
pub(in crate::grader) fn transcript(game: &Game, mut dice: Dice) -> String {
    let mut game = game.clone();
    let events = Vec::from_iter(std::iter::from_fn(|| game.make_move(&mut dice).ok()).flatten());
    events.iter().map(ToString::to_string).chain(game.closing()).map(|line| line + "\n").collect()
}

pub(in crate::grader) fn shuffle<T>(items: &mut [T], chance: &mut Chance) {
    for index in 1..items.len() {
        items.swap(index, chance.below(index + 1));
    }
}

/// A run that is not yet in a list.
#[derive(Clone)]
pub(in crate::grader) struct Made {
    pub(super) test: usize,
    pub(super) run: Run,
    pub(super) plan: Plan,
    pub(super) talk: Talk,
}

impl Made {
    pub(in crate::grader) fn new(test: usize, run: Run) -> Self {
        let talk = Talk::told(Asked { players: true, ..Asked::default() });
        Self { test, run, plan: Plan::default(), talk }
    }

    /// This run, in which the program asked these questions and we answered by `plan`.
    pub(super) fn asking(self, suite: &Suite, questions: &[&str], plan: Plan) -> Self {
        let talk = talk(&suite.tests[self.test].game, questions, plan.dialogue.clone());
        Self { plan, talk, ..self }
    }
}

pub(super) fn talk(game: &Game, questions: &[&str], dialogue: Dialogue) -> Talk {
    let mut answers = Answers::new(game, None, &[], dialogue);
    for question in ["How many players?"].iter().chain(questions) {
        answers.answer(question).unwrap();
    }
    answers.talk
}

/// The results of these runs, which were made two seconds apart.
pub(in crate::grader) fn trials<'a>(suite: &'a Suite, runs: &[Made]) -> Trials<'a> {
    let run = |(index, Made { test, run, plan, talk }): (usize, Made)| {
        TestRun::new(test, suite.tests[test].is_visible(), plan, talk, at(2000 * index, run))
    };
    Trials::new(suite, &Vec::from_iter(runs.iter().cloned().enumerate().map(run)))
}

pub(super) fn marks<'a>(suite: &'a Suite, runs: &[Made]) -> Marks<'a> {
    let chosen = Some(ChosenProgram {
        program: 0,
        launch: 0,
        trials: trials(suite, runs),
        runs: Vec::new(),
    });
    marks::score(suite, &BuiltSubmission::default(), StageResults { chosen, ..Default::default() })
}

/// A run for each test, which prints `output`.
pub(in crate::grader) fn printing(
    suite: &Suite,
    output: impl Fn(&TestCase) -> Option<String>,
) -> Option<Vec<Made>> {
    let run = |(index, test)| Some(Made::new(index, Run::printing(output(test)?)));
    suite.tests.iter().enumerate().map(run).collect()
}

pub(super) fn lost(marks: &Marks) -> Vec<Topic> {
    marks.topics.iter().filter(|it| it.share < 1.0).map(|it| it.topic).collect()
}

pub(super) fn score(marks: &Marks) -> f64 {
    marks::hundredths(marks.topics.iter().map(|it| it.share * it.weight).sum())
}

/// The status, and the result of each topic and test.
pub(super) fn result(marks: &Marks) -> String {
    let topics = Vec::from_iter(marks.topics.iter().map(|it| it.share));
    let tests = Vec::from_iter(marks.results.iter().map(|it| std::mem::discriminant(&it.outcome)));
    format!("{:?} {topics:?} {tests:?}", marks.standing)
}

/// `text` with one of the things that go wrong in a run, or with nothing wrong.
pub(super) fn spoilt(text: &str, chance: &mut Chance) -> Run {
    let mut lines = Vec::from_iter(text.lines().map(String::from));
    let (place, secret) = (chance.below(lines.len()), chance.below(1000));
    let mut ending = exit(0);
    match chance.below(8) {
        0 => lines[place] = lines[place].replace("] to [", "] to [1"),
        1 => lines.insert(place, format!("secret {secret}")),
        2 => lines[place] = lines[place].replace("square", &format!("field{secret}")),
        3 => drop(lines.remove(place)),
        4 => ending = exit(1 + secret as u8 % 100),
        5 => {
            lines.truncate(place);
            ending = [exit(1 + secret as u8 % 100), timeout(false)][secret % 2].clone();
        }
        _ => {}
    }
    let errors =
        [format!("Error: {secret}"), format!("ModuleNotFoundError: No module named 'm{secret}'")];
    let errors = errors[usize::from(secret % 8 == 0)].clone().into();
    Run { errors, ..ended(&(lines.join("\n") + "\n"), ending) }
}
