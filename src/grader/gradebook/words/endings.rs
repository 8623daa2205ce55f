//! How a run ended, and why a program could not be run.

use std::path::PathBuf;

use crate::grader::class::UnpackError;
use crate::grader::programs::{Ending, Excess, Refusal, Stream, Trouble, Unready};
use crate::support::text::listing;

/// At most this many files or programs are named in one sentence.
pub(super) const MOST_NAMED: usize = 3;
/// The exit statuses of an abort, an arithmetic error and a bad memory access. When a signal ends a
/// program, a shell or bubblewrap (the sandbox) exits with 128 plus the signal's number.
const CRASH_STATUSES: [i32; 3] = [134, 136, 139];
const FILE_TOO_LARGE_STATUS: i32 = 153;

/// Describes how a run ended, in words that complete the sentence "The program ...".
pub(crate) fn ending(ending: &Ending) -> String {
    match ending {
        Ending::Exited(status) => match status.code() {
            Some(FILE_TOO_LARGE_STATUS) => {
                "exited with status 153, as when a file grows past 64 MiB".into()
            }
            Some(code) if CRASH_STATUSES.contains(&code) => format!("crashed (status {code})"),
            Some(code) => format!("exited with status {code}"),
            None => format!("crashed ({status})"),
        },
        Ending::TimedOut { limit, pauses, .. } if *pauses > *limit / 2 => {
            let (limit, pauses) = (limit.as_secs_f64(), pauses.as_secs_f64());
            format!(
                "timed out after {limit} s, but --feed-delay needs {pauses:.1} s; raise --timeout"
            )
        }
        Ending::TimedOut { limit, .. } => {
            format!("timed out (the limit was {:.1} s)", limit.as_secs_f64())
        }
        Ending::Flooded(stream) => {
            let stream = if matches!(stream, Stream::Output) { "output" } else { "error" };
            format!("flooded standard {stream}, past the limit of 16 MiB")
        }
        Ending::Repeating(text) => format!("was stopped for printing `{text}` again and again"),
        Ending::RanAway(Excess::Memory) => "was stopped for using more than 2 GiB of memory".into(),
        Ending::RanAway(Excess::Processes) => {
            "was stopped for starting more than 256 processes".into()
        }
        Ending::Unanswered(question) => format!("was stopped at the question `{question}`"),
        Ending::KeptAsking(answers) => format!("was still asking after {answers} answers"),
        Ending::Sleeps => "was stopped for sleeping".into(),
        Ending::NotStarted(error) | Ending::GraderFailed(error) => format!("did not run ({error})"),
    }
}

pub(super) fn trouble(trouble: &Trouble) -> String {
    match trouble {
        Trouble::GraderFailed(error) => format!("The grader failed ({error})."),
        Trouble::BusyMachine => "The program timed out while the machine was busy.".into(),
        Trouble::Shortage(error) => {
            format!("The machine ran short while the program ran ({error}).")
        }
    }
}

/// Says what the sandbox refused, and what the teacher can do about it.
pub(super) fn refusal(refusal: &Refusal) -> String {
    let what = match refusal {
        Refusal::TemporaryFile => "did not let the program write in /tmp or /dev/shm",
        Refusal::SystemCall => "refused one of the program's system calls",
        Refusal::Reported => "may have caused the error that the program reported",
    };
    format!("The Landlock sandbox {what}. Grade it again on a machine where bubblewrap works.")
}

pub(super) fn files(files: &[PathBuf]) -> String {
    listing(files.iter().take(MOST_NAMED).map(|file| file.display()), "and")
}

/// Says why a program could not be run, in words for both the teacher and the student.
pub(super) fn unready(reason: &Unready) -> String {
    match reason {
        Unready::Unpacking(UnpackError::NoFiles) => {
            "The download has no file from this student.".into()
        }
        Unready::Unpacking(UnpackError::TooManyFiles) => {
            "It has more than 20,000 files, which is the limit.".into()
        }
        Unready::Unpacking(UnpackError::TooLarge) => {
            "It is larger than 200 MiB unpacked, which is the limit.".into()
        }
        Unready::Unpacking(UnpackError::ZipsTooDeep) => {
            "It has zips more than 3 deep, which is the limit.".into()
        }
        Unready::Unpacking(UnpackError::Damaged { file, error }) => {
            format!("{} could not be unpacked ({error}).", file.display())
        }
        Unready::Unpacking(UnpackError::System(error)) => {
            format!("It could not be copied ({error}).")
        }
        Unready::NothingHandedIn => "Nothing was handed in.".into(),
        Unready::NoMain => "None of its source files has a main program.".into(),
        Unready::Unopened(names) => format!("ladders cannot open or build {}.", files(names)),
        Unready::UnknownLanguage(names) => format!(
            "It has no source in a language that ladders knows, only files such as {}.",
            files(names)
        ),
        Unready::DoesNotCompile(lines) => format!("It does not compile:\n{}", lines.join("\n")),
        Unready::BuildStopped(how) => format!("The build {}.", ending(how)),
        Unready::NoSuchProgram(name) => format!("cannot start {name}: there is no such program"),
        Unready::CommandMissing(name) => format!("There is no {name} here."),
        Unready::ToolMissing { language, tool, .. } => {
            format!("This is {language}, and there is no {tool} here.")
        }
        Unready::ToolBroken { language, .. } => {
            format!("Even a right {language} program fails here.")
        }
        Unready::TrialFailed { ending: how, errors } => {
            format!("It {}: {}", ending(how), errors.join(" "))
        }
        Unready::Trouble(it) => trouble(it),
    }
}

/// Advice on how the teacher can fix the problem in `reason`. `None` if there is no advice.
pub(super) fn remedy(reason: &Unready) -> Option<String> {
    Some(match reason {
        Unready::Unpacking(UnpackError::NoFiles) => {
            "Look on the course site for a text entry or a link.".into()
        }
        Unready::CommandMissing(_) => {
            "Install it, or change the command in assignment.yaml.".into()
        }
        Unready::ToolMissing { package, .. }
        | Unready::ToolBroken { package, has_sandbox: false, .. } => {
            format!("Install {package}, and grade it again.")
        }
        Unready::ToolBroken { package, .. } => format!(
            "Install {package}, and grade it again. If it works for you, try --sandbox off."
        ),
        _ => return None,
    })
}
