//! Ctrl-C, and the other signals that ask the program to stop.
//!
//! A signal handler can safely do almost nothing, so it only notes the signal. A thread looks for
//! that note, does the clean-ups and exits.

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

/// Shells report a signal as this plus its number, so Ctrl-C is 130.
const SIGNAL_STATUS: i32 = 128;

type CleanUp = Box<dyn FnOnce() -> Result<()> + Send>;

static CLEAN_UPS: Mutex<Vec<(Screen, CleanUp)>> = Mutex::new(Vec::new());
/// The signal that has come, or 0.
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

/// Has `clean_up` run before a signal ends the program. The latest to be added runs first.
pub(super) fn before_exit(screen: &Screen, clean_up: impl FnOnce() -> Result<()> + Send + 'static) {
    lock(&CLEAN_UPS).push((screen.clone(), Box::new(clean_up)));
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

/// Cleans up and exits if a signal has come.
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

/// The signals of a closed terminal and of Ctrl-\. One that the program was started to ignore, as
/// `nohup` does, stays ignored.
#[cfg(unix)]
fn unix_signals() -> Vec<i32> {
    use signal_hook::consts::{SIGHUP, SIGQUIT};
    use std::io::{IsTerminal, stderr, stdout};

    let is_ignored = |signal: i32| match ignored_signals() {
        Some(bits) => (bits >> (signal - 1)) & 1 == 1,
        // Without the list, it may be `nohup`, which never leaves the output on a terminal.
        None => signal == SIGHUP && !stdout().is_terminal() && !stderr().is_terminal(),
    };
    [SIGHUP, SIGQUIT].into_iter().filter(|&signal| !is_ignored(signal)).collect()
}

/// A bit for each ignored signal, on systems that list them in a file, as Linux does. Asking the
/// system directly would need `unsafe`.
#[cfg(unix)]
fn ignored_signals() -> Option<u128> {
    let status = std::fs::read("/proc/self/status").ok()?;
    let status = String::from_utf8_lossy(&status);
    let bits = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    u128::from_str_radix(bits.trim(), 16).ok()
}

/// Windows ends a program as soon as its handler for this returns. Tokio's never does, which leaves
/// a few seconds for the clean-ups.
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
