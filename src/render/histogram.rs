//! Draws a bar chart of how many moves the games take.

use super::Look;

const MOST_ROWS: usize = 10;
const LONGEST_BAR: f64 = 50.0;
/// The fraction of the games (of known length) that the chart must show in rows with a range, such
/// as `21-30`. The remaining games are the longest, and they share one last row, such as `91+`.
const SHOWN: f64 = 0.98;

/// Draws a bar chart of game lengths. `shares[n]` is the fraction of all games that take `n` moves.
/// `total` is the fraction of all games that finish, including games that are too long to be listed
/// in `shares`.
pub(super) fn histogram(shares: &[f64], total: f64, look: Look) -> String {
    let Some(shortest) = shares.iter().position(|&share| share > 0.0) else { return String::new() };
    let listed: f64 = shares.iter().sum();
    let reach = |part: f64| {
        let mut running = 0.0;
        shares.iter().position(|share| {
            running += share;
            running >= part * listed
        })
    };
    let low = reach(0.001).unwrap_or(shortest);
    let high = reach(SHOWN).unwrap_or(low);

    let round_widths = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10usize.pow(power)));
    let fits = |width: &usize| (high - 1) / width - (low - 1) / width < MOST_ROWS - 1;
    let width = round_widths.take(20).find(fits).unwrap_or(high);

    let (mut rows, mut from) = (Vec::new(), shortest);
    for end in ((low - 1) / width + 1..=(high - 1) / width + 1).map(|row| row * width) {
        let label = if from == end { end.to_string() } else { format!("{from}-{end}") };
        rows.push((label, shares.iter().take(end + 1).skip(from).sum::<f64>()));
        from = end + 1;
    }
    let rest = total - rows.iter().map(|(_, share)| share).sum::<f64>();
    if rest > 1e-9 {
        rows.push((format!("{from}+"), rest));
    }

    let most = rows.iter().map(|&(_, share)| share).fold(0.0, f64::max);
    let row = |(label, share): &(String, f64)| {
        let bar = look.bar((share / most * LONGEST_BAR).round() as usize);
        format!("{label:>13} {:5.1}% {bar}", 100.0 * share).trim_end().to_owned() + "\n"
    };
    format!("{:>13} {:>6}\n", "Moves", "Games") + &rows.iter().map(row).collect::<String>()
}
