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
