//! How fast the `auto` command plays, and the keys that change its speed.

use std::time::Duration;

use super::keyboard::Key;

/// The default time for one move of the `auto` command while the board is shown. Two moves a second
/// is slow enough for people to watch.
pub(super) const DEFAULT_DELAY: Duration = Duration::from_millis(500);

const FASTER: Key = Key::Character('+');
pub(super) const SLOWER: Key = Key::Character('-');

/// The `+` key has no effect when the delay is this short or shorter. `LONGEST_DELAY` is a similar
/// limit for `-`. Without limits, holding a key down would make the delay far too short or long.
const SHORTEST_DELAY: Duration = Duration::from_millis(2);
const LONGEST_DELAY: Duration = Duration::from_secs(60);

/// Returns the new time for one move after `key` is pressed, or `None` if that key stops `auto`.
pub(super) fn delay_after(key: Key, delay: Duration) -> Option<Duration> {
    match key {
        FASTER if delay > SHORTEST_DELAY => Some(delay / 2),
        SLOWER if delay < LONGEST_DELAY => Some(delay * 2),
        FASTER | SLOWER => Some(delay),
        _ => None,
    }
}

/// Returns the line that is shown instead of the prompt while `auto` plays.
pub(super) fn caption(delay: Duration) -> String {
    let milliseconds = delay.as_millis();
    format!("Auto: {milliseconds} ms a move. + is faster, - is slower, any other key stops. ")
}

#[test]
fn plus_doubles_the_speed_and_minus_halves_it_within_limits() {
    let after = |keys: &str| {
        let mut keys = keys.chars().map(Key::Character);
        keys.try_fold(DEFAULT_DELAY, |delay, key| delay_after(key, delay)).map(|it| it.as_millis())
    };
    assert_eq!(["+", "--", "+-", "+x"].map(after), [Some(250), Some(2000), Some(500), None]);
    assert_eq!([after(&"+".repeat(99)), after(&"-".repeat(99))], [Some(1), Some(64_000)]);
}
