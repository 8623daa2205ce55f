//! `ladders check` compares each scenario's transcript (the text that describes each move) with the
//! expected text in the scenario's `.out` file. With `--bless`, the command writes the transcript
//! to the `.out` file instead.

use std::path::{Path, PathBuf};

use console::Style;

use super::flags::GameFlags;
use super::load::{self, Source, Warnings};
use super::outputs::Files;
use super::screen::Screen;
use super::status::{Error, Result, Status, shown};
use crate::scenario::golden::{self, Golden};
use crate::support::files::{FileId, is_stdin};

#[derive(clap::Args, Debug)]
pub(super) struct Args {
    /// Scenario files, or folders of them
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Write each transcript to its .out file
    #[arg(long)]
    bless: bool,
    #[command(flatten)]
    game: GameFlags,
}

pub(super) fn run(args: &Args, screen: &Screen) -> Result<Status> {
    let found: Vec<Result<PathBuf>> = load::find(&args.paths).collect();
    if args.bless {
        check_for_clashes(&found.iter().flatten().collect::<Vec<_>>())?;
    }
    let (mut statuses, mut warnings) = (Vec::new(), Warnings::default());
    for found in found {
        let Ok(file) = found.inspect_err(|error| screen.error(error)) else {
            statuses.push(Status::BadInput);
            continue;
        };
        let (status, remark) = check(&file, args, screen, &mut warnings).unwrap_or_else(|error| {
            screen.error(error);
            (Status::BadInput, String::new())
        });
        let mark = screen.results.mark(status == Status::Success);
        screen.print(&format!("{mark} {}{remark}\n", shown(&file)))?;
        statuses.push(status);
    }
    warnings.print(screen);
    let passed = statuses.iter().filter(|&&status| status == Status::Success).count();
    screen.print(&format!("{passed} passed, {} failed\n", statuses.len() - passed))?;
    Ok(statuses.into_iter().max().unwrap_or(Status::Success))
}

/// Returns an error if `--bless` would write one `.out` file for two scenarios, or overwrite a
/// scenario.
fn check_for_clashes(scenarios: &[&PathBuf]) -> Result<()> {
    let (mut files, mut pairs) = (Files::default(), std::collections::HashSet::new());
    // Find the scenarios that share an `.out` file with a scenario in `scenarios`. For example,
    // `a.yaml` and `a.yml` both use `a.out`, but the user may have named only `a.yaml`.
    let beside = scenarios
        .iter()
        .flat_map(|it| ["yaml", "yml"].map(|end| golden::path_for(it).with_extension(end)));
    let beside = Vec::from_iter(beside.filter(|it| it.is_file()));
    scenarios.iter().for_each(|scenario| files.reads(scenario));
    for scenario in scenarios.iter().copied().chain(&beside) {
        let out = golden::path_for(scenario);
        // The user may name the same scenario twice. That is not an error, so skip the repeat.
        if pairs.insert((FileId::of(scenario), FileId::of(&out))) {
            files.claims(&out, &format!("the transcript of {}", shown(scenario)))?;
        }
    }
    Ok(())
}

/// Checks one scenario, or writes its `.out` file if `--bless` was given. Returns the status, and
/// the text to print after the file's name.
fn check(
    file: &Path,
    args: &Args,
    screen: &Screen,
    warnings: &mut Warnings,
) -> Result<(Status, String)> {
    let out = golden::path_for(file);
    if out == file {
        return Err(Error::in_file(file, "this is a golden file; name its scenario file"));
    } else if is_stdin(file) {
        return Err(Error::in_file(file, "this has no .out file beside it; name a scenario file"));
    }
    let scenario = Source::read(Some(file), &args.game.overrides())?.build_among(warnings)?;
    let replay = load::blame(Some(file), scenario.replay())?;
    if let Some(warning) = &replay.warning {
        warnings.add(file, warning);
    }
    let golden = golden::compare(&out, &replay.transcript);
    Ok(match golden.map_err(|error| Error::reading(&out, &error))? {
        Golden::Same => (Status::Success, String::new()),
        _ if args.bless => {
            let kept = golden::bless(&out, &replay.transcript)
                .map_err(|error| Error::writing(&out, &error))?;
            let kept = kept.map(|kept| format!(", and kept what it held as {}", shown(&kept)));
            (Status::Success, format!(" (wrote {}{})", shown(&out), kept.unwrap_or_default()))
        }
        Golden::Missing => {
            (Status::Failed, format!("\n     {} is missing; --bless writes it", shown(&out)))
        }
        Golden::Differs(diff) => {
            let heading = [format!("--- expected, in {}", shown(&out)), "+++ actual".into()];
            let indented = |line: &String| format!("\n     {}", painted(line, screen));
            (Status::Failed, heading.iter().chain(&diff).map(indented).collect())
        }
    })
}

fn painted(diff_line: &str, screen: &Screen) -> String {
    let style = match diff_line.chars().next() {
        Some('-') => Style::new().red(),
        Some('+') => Style::new().color256(28),
        _ => Style::new(),
    };
    screen.results.paint(&style, diff_line)
}
