//! Information about a running program and all the processes that it started. The information comes
//! from `/proc`, so it is only available on Linux.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Whether this operating system gives information about processes in `/proc`.
pub(super) const IS_VISIBLE: bool = cfg!(target_os = "linux");

/// The folder in `/proc` of each process.
pub(super) struct Family(Vec<PathBuf>);

/// The folder in `/proc` of one thread.
pub(super) struct Thread(PathBuf);

impl Thread {
    pub(super) fn is_working(&self) -> bool {
        // In the `stat` file, the state letter follows the name, which is in brackets. `R` means
        // running, `D` means waiting for the disk, and `t` means paused by our tracer.
        let stat = read(&self.0, "stat");
        stat.rsplit_once(") ").is_some_and(|(_, rest)| rest.starts_with(['R', 'D', 't']))
    }
}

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

    /// The bytes of memory that these processes use. Memory-mapped files, such as shared libraries,
    /// are not counted.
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

    /// The longest total time that any one of the program's threads has waited for a free processor.
    pub(super) fn time_held_up(&self) -> Duration {
        let waited = |thread: PathBuf| read(&thread, "schedstat").split(' ').nth(1)?.parse().ok();
        Duration::from_nanos(self.threads().filter_map(waited).max().unwrap_or_default())
    }

    /// Whether every thread of the program is waiting for something, such as input. This is always
    /// false on systems other than Linux.
    pub(super) fn is_idle(&self) -> bool {
        IS_VISIBLE && self.working_thread().is_none()
    }

    pub(super) fn working_thread(&self) -> Option<Thread> {
        self.threads().map(Thread).find(Thread::is_working)
    }

    /// Whether a thread is waiting to read from a pipe.
    pub(super) fn reads_a_pipe(&self) -> bool {
        self.threads().any(|thread| read(&thread, "wchan").contains("pipe_read"))
    }

    /// Whether the program is idle and has a thread waiting in `poll` or `select`, perhaps for
    /// input. Only Linux lets us check this, so on other systems the result is always true.
    #[cfg(unix)]
    pub(super) fn may_await_input(&self) -> bool {
        // Ignore the sandbox process `bwrap`, which always waits in this way for the program to end.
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

/// Reads a file in `/proc`. Returns an empty string on error, because a process may end at any moment.
fn read(folder: &Path, file: &str) -> String {
    fs::read_to_string(folder.join(file)).unwrap_or_default()
}
