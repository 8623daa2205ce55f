//! Handles Ctrl-C and other requests to stop. The operating system sends each request to the program as a
//! numbered message, called a "signal".
//!
//! The function that receives a signal can interrupt any other code, so it is not safe for it to do much.
//! It only stores the signal's number. A thread checks for that number, runs the clean-up functions (such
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

/// When a signal ends a program, the exit status is this value plus the signal's number. Ctrl-C gives 130.
const SIGNAL_STATUS: i32 = 128;

type CleanUp = Box<dyn FnOnce() -> Result<()> + Send>;

static CLEAN_UPS: Mutex<Vec<(Screen, CleanUp)>> = Mutex::new(Vec::new());
/// The signal that was received, or 0.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
static NOTHING_TO_CLEAN: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));

/// Makes Ctrl-C exit at once, until there is something to clean up.
pub(super) fn install() {
    // If this fails, Ctrl-C still ends the program in the usual way.
    let _ = flag::register_conditional_shutdown(
        SIGINT,
        SIGNAL_STATUS + SIGINT,
        NOTHING_TO_CLEAN.clone(),
    );
}

/// Runs `clean_up` before a signal ends the program. The clean-up that was added last runs first.
pub(super) fn before_exit(screen: &Screen, clean_up: impl FnOnce() -> Result<()> + Send + 'static) {
    lock(&CLEAN_UPS).push((screen.clone(), Box::new(clean_up)));
    watch_for_signals();
}

/// Like [`before_exit`], but `clean_up` runs after all the others.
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

/// Cleans up and exits if a signal was received.
pub(super) fn exit_if_signalled() {
    let signal = SIGNAL.load(Ordering::SeqCst) as i32;
    if signal == 0 {
        return;
    }
    // The lock is held to the end, so a second thread that gets here just waits for the exit.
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

/// Returns the two extra stop requests of Unix: `SIGHUP` (the terminal was closed) and `SIGQUIT` (Ctrl-\
/// was pressed). A user can start a program so that it ignores one of them, and then we leave that one out.
/// For example, `nohup ladders ...` means "keep running when the terminal is closed".
#[cfg(unix)]
fn unix_signals() -> Vec<i32> {
    use signal_hook::consts::{SIGHUP, SIGQUIT};
    use std::io::{IsTerminal, stderr, stdout};

    let is_ignored = |signal: i32| match ignored_signals() {
        Some(bits) => (bits >> (signal - 1)) & 1 == 1,
        // This system does not list the ignored signals, so guess. If no output goes to a terminal, the
        // user probably wants the program to keep running when the terminal is closed.
        None => signal == SIGHUP && !stdout().is_terminal() && !stderr().is_terminal(),
    };
    [SIGHUP, SIGQUIT].into_iter().filter(|&signal| !is_ignored(signal)).collect()
}

/// Returns one bit for each signal (a message such as "stop") that this program is set to ignore. Linux
/// lists them in a file, and without that file the result is `None`. Asking the system directly would need
/// `unsafe`.
#[cfg(unix)]
fn ignored_signals() -> Option<u128> {
    let status = std::fs::read("/proc/self/status").ok()?;
    let status = String::from_utf8_lossy(&status);
    let bits = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    u128::from_str_radix(bits.trim(), 16).ok()
}

/// Waits until the console window is closed, and then records a signal. Windows tells us by calling a
/// handler function, and ends the program as soon as that function returns. The handler from the Tokio
/// crate never returns, so we get a few seconds to clean up.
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
