//! What the Landlock sandbox refused a program, where bubblewrap would have allowed it.

/// Something ordinary that Landlock did not let a program do. If the run failed, the sandbox may be
/// the cause. The value holds no text, so a program cannot use it to show a hidden test.
#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "only Linux has Landlock"))]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Refusal {
    /// The program tried to write in `/tmp` or `/dev/shm`, which all programs would share.
    TemporaryFile,
    /// The program asked for something else, such as shared memory or a new process group.
    SystemCall,
    /// We saw no refusal ourselves, but the program's error message is one that Landlock causes.
    Reported,
}

/// Bubblewrap gives each run its own copy of these folders. Landlock cannot do that.
pub(super) const SHARED_FOLDERS: [&str; 2] = ["/tmp", "/dev/shm"];

impl Refusal {
    /// Looks in a program's error output for a refusal that we do not watch for. Language runtimes
    /// often try to open a socket or read `/proc`, and carry on if they cannot. So such a refusal
    /// counts only if the program complains about it.
    pub(super) fn reported_in(errors: &str) -> Option<Self> {
        let is_allowed_by_bubblewrap = |word: &str| {
            let is_shared = |folder: &str| SHARED_FOLDERS.contains(&folder);
            // Node names the function that read `/proc`, and not the file.
            word.starts_with("uv_")
                || word.starts_with("/proc/")
                || is_shared(word)
                || word.rsplit_once('/').is_some_and(|(folder, _)| is_shared(folder))
        };
        let is_refusal = |line: &str| {
            line.contains("operation not permitted")
                || line.contains("cross-device link")
                || (line.contains("permission denied")
                    && line.split([' ', '\'', '"', ':']).any(is_allowed_by_bubblewrap))
        };
        errors.to_lowercase().lines().any(is_refusal).then_some(Self::Reported)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_error_that_bubblewrap_would_not_cause_is_a_refusal() {
        for (error, is_refusal) in [
            ("PermissionError: [Errno 1] Operation not permitted", true),
            ("OSError: [Errno 18] Invalid cross-device link: 'a' -> 'saves/a'", true),
            ("Error: EACCES: permission denied, uv_resident_set_memory", true),
            ("java.io.FileNotFoundException: /tmp/log.txt (Permission denied)", true),
            ("PermissionError: [Errno 13] Permission denied: '/tmp/course/a.yaml'", false),
            ("sh: 1: ./game: Permission denied", false),
            ("FileNotFoundError: No such file or directory: '/tmp/log.txt'", false),
        ] {
            assert_eq!(Refusal::reported_in(error).is_some(), is_refusal, "{error}");
        }
    }
}
