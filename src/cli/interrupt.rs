//! Handles Ctrl-C and other requests to stop. The operating system sends each request to the
//! program as a numbered message, called a "signal".  A signal handler (the function that receives
//! a signal) can interrupt any other code, so it can safely do very little. Our handler only stores
//! the signal's number. A separate thread checks for that number, runs the clean-up functions (such
//! as saving the game) and exits.

use std::process;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Mutex, Once};
use std::thread;
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use super::screen::Screen;
use super::status::{Result, Status};
use crate::support::threads::lock;

/// When a signal ends a program, the exit status is this value plus the signal's number. Ctrl-C
/// gives 130.
const SIGNAL_STATUS: i32 = 128;

type CleanUp = Box<dyn FnOnce() -> Result<()> + Send>;

static CLEAN_UPS: Mutex<Vec<(Screen, CleanUp)>> = Mutex::new(Vec::new());
/// The number of the signal that was received, or 0 if no signal has arrived.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
static NOTHING_TO_CLEAN: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));

/// Makes Ctrl-C end the program immediately, if no clean-up function has been added. After a
/// clean-up function is added, Ctrl-C runs the clean-up before the program ends.
pub(super) fn install() {
    // Ignore any error. If the handler cannot be registered, Ctrl-C still ends the program in the
    // usual way.
    let _ = flag::register_conditional_shutdown(
        SIGINT,
        SIGNAL_STATUS + SIGINT,
        NOTHING_TO_CLEAN.clone(),
    );
}

/// Registers `clean_up` to be run if a signal, such as Ctrl-C, ends the program. The clean-up
/// function that was added last runs first.
pub(super) fn before_exit(screen: &Screen, clean_up: impl FnOnce() -> Result<()> + Send + 'static) {
    lock(&CLEAN_UPS).push((screen.clone(), Box::new(clean_up)));
    watch_for_signals();
}

/// Registers `clean_up` as [`before_exit`] does, but `clean_up` will run after all the clean-up
/// functions that `before_exit` registers.
pub(super) fn last_before_exit(
    screen: &Screen,
    clean_up: impl FnOnce() -> Result<()> + Send + 'static,
) {
    lock(&CLEAN_UPS).insert(0, (screen.clone(), Box::new(clean_up)));
    watch_for_signals();
}

fn watch_for_signals() {
    static WATCH: Once = Once::new();
    WATCH.call_once(|| {
        for signal in [SIGINT, SIGTERM].into_iter().chain(unix_signals()) {
            let _ = flag::register_usize(signal, SIGNAL.clone(), signal as usize);
        }
        #[cfg(windows)]
        thread::spawn(wait_for_the_console_to_close);
        NOTHING_TO_CLEAN.store(false, Ordering::SeqCst);
        thread::spawn(|| {
            loop {
                thread::sleep(Duration::from_millis(20));
                exit_if_signalled();
            }
        });
    });
}

/// If a signal was received, runs the clean-up functions and ends the program. Otherwise, does
/// nothing.
pub(super) fn exit_if_signalled() {
    let signal = SIGNAL.load(Ordering::SeqCst) as i32;
    if signal == 0 {
        return;
    }
    // This thread keeps the lock until the program exits. If a second thread gets here, it waits
    // for the lock, so it cannot end the program in the middle of the clean-up.
    let mut clean_ups = lock(&CLEAN_UPS);
    let mut status = SIGNAL_STATUS + signal;
    for (screen, clean_up) in clean_ups.drain(..).rev() {
        if let Err(error) = clean_up() {
            screen.error(error);
            status = Status::BadInput as i32;
        }
    }
    process::exit(status);
}

/// Returns the extra signals to handle on Unix: `SIGHUP` (the terminal was closed) and `SIGQUIT`
/// (Ctrl-\ was pressed). A signal is left out if the user told the program to ignore that signal.
/// For example, `nohup ladders ...` ignores `SIGHUP`, to keep running after the terminal is closed.
#[cfg(unix)]
fn unix_signals() -> Vec<i32> {
    use signal_hook::consts::{SIGHUP, SIGQUIT};
    use std::io::{IsTerminal, stderr, stdout};

    let is_ignored = |signal: i32| match ignored_signals() {
        Some(bits) => (bits >> (signal - 1)) & 1 == 1,
        // This system does not list the ignored signals, so we guess. If no output goes to a
        // terminal, treat `SIGHUP` as ignored: the user probably wants the program to keep running
        // after the terminal is closed.
        None => signal == SIGHUP && !stdout().is_terminal() && !stderr().is_terminal(),
    };
    [SIGHUP, SIGQUIT].into_iter().filter(|&signal| !is_ignored(signal)).collect()
}

/// Returns the signals that this program is set to ignore. The lowest bit of the result is for
/// signal 1, the next bit is for signal 2, and so on. Returns `None` if Linux's file
/// `/proc/self/status` cannot be read. We read that file because asking the operating system
/// directly would need `unsafe` code.
#[cfg(unix)]
fn ignored_signals() -> Option<u128> {
    let status = std::fs::read("/proc/self/status").ok()?;
    let status = String::from_utf8_lossy(&status);
    let bits = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    u128::from_str_radix(bits.trim(), 16).ok()
}

/// Waits until the console window is closed, and then stores `SIGTERM` in `SIGNAL` to start the
/// clean-up. When the window is closed, Windows calls a handler function, and ends the program when
/// that function returns or a few seconds have passed. The Tokio crate's handler never returns, so
/// the clean-up can use those seconds.
#[cfg(windows)]
fn wait_for_the_console_to_close() -> std::io::Result<()> {
    tokio::runtime::Builder::new_current_thread().enable_io().build()?.block_on(async {
        tokio::signal::windows::ctrl_close()?.recv().await;
        SIGNAL.store(SIGTERM as usize, Ordering::SeqCst);
        Ok(())
    })
}

#[cfg(not(unix))]
fn unix_signals() -> Vec<i32> {
    Vec::new()
}
