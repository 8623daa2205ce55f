//! What a running program and all that it started are doing. Only Linux shows this, in `/proc`.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Whether this system shows anything.
pub(super) const IS_VISIBLE: bool = cfg!(target_os = "linux");

/// The folder in `/proc` of each process.
pub(super) struct Family(Vec<PathBuf>);

impl Family {
    /// Counting stops at this many processes, so that it ends even if the program keeps starting more.
    const MOST_COUNTED: usize = 300;

    pub(super) fn of(leader: u32) -> Self {
        let own = IS_VISIBLE.then(|| PathBuf::from(format!("/proc/{leader}")));
        let (mut folders, mut next) = (Vec::from_iter(own), 0);
        while next < folders.len() && folders.len() < Self::MOST_COUNTED {
            let children: String =
                threads(&folders[next]).map(|it| read(&it, "children")).collect();
            folders.extend(children.split_whitespace().map(|id| Path::new("/proc").join(id)));
            next += 1;
        }
        Self(folders)
    }

    pub(super) fn processes(&self) -> usize {
        self.0.len()
    }

    /// The bytes of memory in use, without the files that programs share.
    pub(super) fn memory(&self) -> u64 {
        let kibibytes = |process: &PathBuf| {
            let status = read(process, "status");
            let own = status.lines().filter_map(|line| {
                line.strip_prefix("RssAnon:").or(line.strip_prefix("RssShmem:"))
            });
            own.filter_map(|size| size.split_whitespace().next()?.parse::<u64>().ok()).sum::<u64>()
        };
        self.0.iter().map(kibibytes).sum::<u64>() << 10
    }

    /// How long the thread that was kept waiting longest has waited for a processor.
    pub(super) fn time_held_up(&self) -> Duration {
        let waited = |thread: PathBuf| read(&thread, "schedstat").split(' ').nth(1)?.parse().ok();
        Duration::from_nanos(self.threads().filter_map(waited).max().unwrap_or_default())
    }

    /// Whether all of it is seen to be waiting for something, such as its input.
    pub(super) fn is_idle(&self) -> bool {
        // The state comes after the name, which is in brackets.
        let is_working = |thread: PathBuf| {
            read(&thread, "stat")
                .rsplit_once(") ")
                .is_some_and(|(_, rest)| rest.starts_with(['R', 'D']))
        };
        IS_VISIBLE && !self.threads().any(is_working)
    }

    /// Whether it is idle and watching some file, which may be its input. Where that cannot be
    /// seen, a quiet program is taken to be so.
    #[cfg(unix)]
    pub(super) fn may_await_input(&self) -> bool {
        // The sandbox itself always watches for its program to end.
        let watches = |thread: PathBuf| {
            let call = read(&thread, "wchan");
            (call.contains("poll") || call.contains("select"))
                && read(&thread, "comm").trim() != "bwrap"
        };
        !IS_VISIBLE || (self.is_idle() && self.threads().any(watches))
    }

    fn threads(&self) -> impl Iterator<Item = PathBuf> {
        self.0.iter().flat_map(|process| threads(process))
    }
}

fn threads(process: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(process.join("task")).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// A process may end at any moment, and then its files are empty.
fn read(folder: &Path, file: &str) -> String {
    fs::read_to_string(folder.join(file)).unwrap_or_default()
}
