//! Prepares the tests that `grade` runs. The tests come from an assignment's folder (written by
//! `ladders assignment`), or from scenario files.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::args::Args;
use crate::cli::load::{self, Source, Warnings};
use crate::cli::screen::Screen;
use crate::cli::status::{Error, Result, shown};
use crate::grader::assignment::starter_code;
use crate::grader::programs;
use crate::grader::suite::{Feed, Matching, Mode, Scheme, Suite, Task, TestCase};
use crate::rulebook::Topic;
use crate::scenario::{Overrides, Visibility};
use crate::support::files::{Limit, is_zip};
use crate::support::fingerprint::fingerprint;
use crate::support::text::encoding::plain_text;

/// The default number of games for each test, when the tests are scenario files and the student's
/// program rolls its own dice.
const USUAL_RUNS: usize = 10;
/// The default number of games for each test, when the tests come from an assignment's folder and
/// the student's program rolls its own dice. This number is lower than `USUAL_RUNS` because an
/// assignment has several tests.
const OPEN_TASK_RUNS: usize = 5;
/// The number of games for one test when the usual games have too few rolls to check that the die
/// is fair. `--runs` replaces this number.
const MOST_RUNS: usize = 40;

/// Prepares every test. If any test file is invalid, returns an error and nothing is graded,
/// because the marks would be wrong with a test missing.
pub(super) fn prepare(args: &Args, screen: &Screen) -> Result<Suite> {
    if let Some(zip) = args.paths.iter().find(|path| is_zip(path) && path.is_file()) {
        return Err(Error::in_file(zip, "to mark a download, put --submissions before it"));
    }
    for path in &args.paths {
        let is_the_file = path.file_name() == Some(Scheme::FILE.as_ref());
        let file = if is_the_file { path.clone() } else { path.join(Scheme::FILE) };
        if let Some(scheme) = scheme(&file)? {
            return checked(args, assignment(args, &file, scheme, screen)?);
        }
        let copy = path.join("students").join(Scheme::FILE);
        if !file.exists() && copy.is_file() && path.join("hidden").is_dir() {
            return Err(Error::in_file(
                &file,
                format!("it is missing; copy it from {}", shown(&copy)),
            ));
        }
    }
    checked(args, scenarios(args, screen)?)
}

/// Checks that `suite` can be run as the flags ask, and returns `suite` unchanged. Returns an error
/// if `--runs` or `--answer` would have no effect, or if the tests need a Unix terminal and this
/// system is not Unix.
fn checked(args: &Args, suite: Suite) -> Result<Suite> {
    let asks_questions = suite.task.asks_questions();
    if args.runs.is_some() && !suite.task.has_own_dice() {
        return Err(Error::new("--runs is for a program that rolls its own dice; add --own-dice"));
    } else if !args.answers.is_empty() && !asks_questions && suite.full_scheme().is_none() {
        return Err(Error::new("--answer is for a program that asks questions; add --interactive"));
    } else if asks_questions && !cfg!(unix) {
        return Err(Error::new(
            "this system has no pseudo-terminal, which --interactive needs; run ladders in WSL, or set the homework with `ladders assignment --full`",
        ));
    }
    Ok(suite)
}

fn scheme(file: &Path) -> Result<Option<Scheme>> {
    if !file.is_file() {
        return Ok(None);
    }
    let bytes = load::read(Limit::SCENARIO, file)?;
    let text = plain_text(&bytes);
    let is_beside_tests =
        file.with_file_name("hidden").is_dir() || file.with_file_name("HANDOUT.md").is_file();
    let read = || Scheme::read(&bytes).map_err(|fault| Error::in_file(file, fault));
    (Scheme::is_meant(&text) || is_beside_tests).then(read).transpose()
}

fn assignment(args: &Args, file: &Path, mut scheme: Scheme, screen: &Screen) -> Result<Suite> {
    let has_other_settings = args.paths.len() > 1
        || ((args.own_dice || args.interactive) && !scheme.task.has_own_dice())
        || args.matching.is_some()
        || args.game.overrides().says_anything();
    if has_other_settings {
        return Err(Error::in_file(
            file,
            "an assignment has its own tests, rules and way of marking; leave out other paths, --match, --own-dice and the game's flags",
        ));
    }
    let folder = file.parent().unwrap_or(Path::new("."));
    let mut files: Vec<PathBuf> =
        load::find(&Scheme::test_folders(folder).collect::<Vec<_>>()).collect::<Result<_>>()?;
    let (mut tests, mut warnings) = (Vec::new(), Warnings::default());
    for path in &files {
        let topic = (!scheme.task.has_own_dice())
            .then(|| scheme.topic_of(path))
            .transpose()
            .map_err(|fault| Error::in_file(path, fault))?;
        let mut source = Source::read(Some(path), &Overrides::default())?;
        let own_board = scheme.task.has_own_dice().then(|| source.take_board_request());
        let scenario = source.build_among(&mut warnings)?;
        let game = scenario.game();
        if crate::rulebook::options_of(game.rules()) != crate::rulebook::options_of(scheme.rules)
            || game.board().last().number() != scheme.squares
        {
            let advice = "put them back, or write a new assignment with `ladders assignment`";
            return Err(Error::in_file(
                file,
                format!("the rules or the size are not those of {}; {advice}", shown(path)),
            ));
        }
        let games = args.runs.unwrap_or(OPEN_TASK_RUNS);
        let mode = match topic {
            Some(topic) => Mode::GivenRolls(Matching::Topic(topic)),
            None => Mode::OwnDice { games, most_games: args.runs.unwrap_or(MOST_RUNS), own_board },
        };
        let test = TestCase::new(&scenario, path, args.feed.unwrap_or(scheme.feed), mode);
        let mut test = load::blame(Some(path), test)?;
        if path.starts_with(folder.join("hidden")) {
            test.visibility = Visibility::Hidden;
        }
        tests.push(test);
    }
    let [hidden_fingerprints, visible_fingerprints] = fingerprints(&tests);
    let description = fingerprint(tests.iter().map(TestCase::description));
    tests.retain(|test| test.topic().is_none_or(|topic| scheme.has(topic)));
    let lacks_tests = |&&(topic, _): &&(Topic, f64)| {
        let is_of_it =
            |test: &TestCase| test.topic().map_or(topic != Topic::LiveGame, |own| own == topic);
        scheme.has(topic) && scheme.has_tests_of(topic) && !tests.iter().any(is_of_it)
    };
    if tests.is_empty() && !scheme.marks.iter().any(|it| lacks_tests(&it)) {
        return Err(Error::in_file(file, "marks: no topic of the rules has any; give one some"));
    } else if let Some((topic, _)) = scheme.marks.iter().find(lacks_tests) {
        let fault = format!(
            "marks: there is no test of {}; put the tests back, or give it 0",
            topic.name(scheme.rules)
        );
        return Err(Error::in_file(file, fault));
    }
    warnings.print(screen);
    files.push(file.to_owned());
    let starter = ["students/starter", "starter"].map(|name| programs::sources(&folder.join(name)));
    let mut starter: Vec<_> = starter.into_iter().flatten().flatten().collect();
    if !scheme.task.has_own_dice() {
        starter.extend(starter_code(&scheme));
    }
    let has_no_source = !args.program.is_empty() && args.submissions.is_none();
    let omits_design = has_no_source && scheme.has(Topic::Design);
    scheme.marks.retain(|(topic, _)| !omits_design || *topic != Topic::Design);
    Ok(Suite {
        files,
        tests,
        hidden_fingerprints,
        visible_fingerprints,
        description,
        task: scheme.task,
        scheme: Some(scheme),
        starter,
        omits_design,
    })
}

/// Returns a fingerprint (a short code calculated from the contents) for each test. The first set
/// is for the tests that are hidden from students, and the second set is for the visible tests.
fn fingerprints(tests: &[TestCase]) -> [BTreeSet<String>; 2] {
    [false, true].map(|is_visible| {
        tests
            .iter()
            .filter(|test| test.is_visible() == is_visible)
            .map(TestCase::fingerprint)
            .collect()
    })
}

/// Returns the kind of task that the flags ask for, such as a program that rolls its own dice.
fn task(args: &Args) -> Task {
    match args {
        Args { interactive: true, .. } => Task::INTERACTIVE,
        Args { own_dice: false, .. } => Task::Scripted,
        Args { any_wording: false, own_board: false, .. } => Task::OwnDice,
        _ => Task::Open { any_wording: args.any_wording, asks_questions: false },
    }
}

fn scenarios(args: &Args, screen: &Screen) -> Result<Suite> {
    let task = task(args);
    let own_dice = task.has_own_dice();
    if own_dice && args.matching == Some(Matching::Exact) {
        return Err(Error::new(
            "--own-dice has no one transcript to match; leave out --match exact",
        ));
    }
    let feed = args.feed.unwrap_or(Feed::Yaml);
    if feed == Feed::Short && !args.own_dice {
        return Err(Error::new(
            "--feed short has no room for rolls; add --own-dice, or use --feed plain",
        ));
    }
    let files: Vec<PathBuf> = load::find(&args.paths).collect::<Result<_>>()?;
    let (mut tests, mut warnings) = (Vec::<TestCase>::new(), Warnings::default());
    for file in &files {
        let mut source = Source::read(Some(file), &args.game.overrides())?;
        let own_board = args.own_board.then(|| source.take_board_request());
        if source.has_other_rules && !own_dice {
            warnings
                .add(file, "the flags change the rules, so a test's name may no longer be true");
        }
        let scenario = source.build_among(&mut warnings)?;
        let mode = match own_dice {
            true => Mode::OwnDice {
                games: args.runs.unwrap_or(USUAL_RUNS),
                most_games: args.runs.unwrap_or(MOST_RUNS),
                own_board,
            },
            false => Mode::GivenRolls(args.matching.unwrap_or(Matching::Exact)),
        };
        let test = load::blame(Some(file), TestCase::new(&scenario, file, feed, mode))?;
        if feed != Feed::Yaml && tests.first().is_some_and(|first| !first.has_rules_of(&test)) {
            let fault = "the plain form cannot say so; grade them apart, or use --feed yaml";
            return Err(Error::in_file(
                file,
                format!(
                    "its size or its rules differ from those of {}, and {fault}",
                    shown(&files[0])
                ),
            ));
        }
        if let Some(warning) = test.warning() {
            warnings.add(file, &warning);
        }
        tests.push(test);
    }
    warnings.print(screen);
    let [hidden_fingerprints, visible_fingerprints] = fingerprints(&tests);
    let description = fingerprint(tests.iter().map(TestCase::description));
    Ok(Suite {
        files,
        tests,
        hidden_fingerprints,
        visible_fingerprints,
        description,
        scheme: None,
        task,
        starter: Vec::new(),
        omits_design: false,
    })
}
