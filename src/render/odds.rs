//! Writes the reports of the `analyze` and `simulate` commands. Each report fits on one screen.

use super::Look;
use super::histogram::histogram;
use super::players::{name_cell, name_width};
use crate::game::{Game, Square};
use crate::odds::{Analysis, Forecast, Length, Simulation};
use crate::rulebook::Rule;
use crate::support::text::{counted, listing, wrap};

/// The multiplier for a 95% confidence interval. The average of many random games differs a little
/// from the true average, and the typical difference is called the standard error. 95% of the time,
/// the difference is at most `Z` times the standard error.
const Z: f64 = 1.96;
/// The largest number of rolls to print when the report lists the rolls of the shortest game.
const MOST_FACES: usize = 40;
/// The report can warn that very long games are not listed (`unlisted_chance`), and that the
/// chances to win are not exact (`win_error`). Each warning needs its number to be above this.
const WORTH_A_NOTE: f64 = 1e-9;

pub(crate) fn analysis(analysis: &Analysis, game: &Game, look: Look) -> String {
    let mut text = format!("One piece from square {}, worked out exactly:\n", game.rules().start());
    let finishing = analysis.finish_chance;
    if let (Some(mean), Some(spread), Some(median)) =
        (analysis.expected_moves, analysis.std_dev, analysis.median)
    {
        let median = match median {
            Length::Exact(moves) => moves.to_string(),
            Length::About(moves) => format!("about {}", figure(moves)),
        };
        let mode = analysis.mode.map_or("not known".into(), |moves| moves.to_string());
        let (mean, spread) = (figure(mean), figure(spread));
        text +=
            &format!("  Expected length  {mean} moves, with a standard deviation of {spread}\n");
        text += &format!("  Median, mode     {median}, {mode}\n");
    } else if analysis.winnable {
        text +=
            &format!("  It can be trapped, and finishes in {:.2}% of games.\n", 100.0 * finishing);
    } else {
        text += "  It can never finish.\n";
    }
    if let Some(faces) = &analysis.shortest {
        let rolls: Vec<String> = faces.iter().take(MOST_FACES).map(u8::to_string).collect();
        let more = if faces.len() > MOST_FACES { " ..." } else { "" };
        let moves = counted(analysis.fewest_moves, "move");
        text +=
            &wrap("  Shortest game    ", &format!("{moves}, by rolling {}{more}", rolls.join(" ")));
    }
    if !analysis.traps.is_empty() {
        let squares = ranges(&analysis.traps);
        text +=
            &wrap("  Trap             ", &format!("No piece can finish from square {squares}."));
    }
    text += &histogram(&analysis.length_distribution, finishing, look);
    if game.players().len() > 1 {
        text += "Chance to finish first:\n";
        text += &by_seat(game, look, |seat| format!("{:6.2}%", 100.0 * analysis.win_chance[seat]));
    }
    text.extend(caveats(analysis, game).iter().map(|caveat| wrap("Note: ", &format!("{caveat}."))));
    text
}

/// Returns one sentence for each thing that the analysis leaves out or does not know.
pub(crate) fn caveats(analysis: &Analysis, game: &Game) -> Vec<String> {
    let caveats = [
        left_out(game),
        (analysis.unlisted_chance > WORTH_A_NOTE).then(|| {
            "some games take 100,000 moves or more, and those lengths are not listed".into()
        }),
        matches!(analysis.median, Some(Length::About(_)))
            .then(|| "the median is too large to know to the move, so it is rounded".into()),
        (analysis.median.is_some() && analysis.mode.is_none()).then(|| {
            "the mode is not known, as the likeliest lengths are too close to tell apart".into()
        }),
        (analysis.win_error > WORTH_A_NOTE).then(|| {
            format!(
                "the chances to finish first are known only to about {:.0e}",
                analysis.win_error
            )
        }),
    ];
    caveats.into_iter().flatten().collect()
}

/// Returns a warning that the analysis ignores items and knock-backs (sending another player's
/// piece back). Returns `None` if the game has neither.
fn left_out(game: &Game) -> Option<String> {
    let parts = [
        game.has_items().then_some("items"),
        Rule::KnockBack.is_in_force(game).then_some("knock-backs"),
    ];
    let parts = listing(parts.into_iter().flatten(), "and");
    (!parts.is_empty()).then(|| format!("these odds leave out {parts}; `simulate` has them"))
}

pub(crate) fn simulation(simulation: &Simulation, game: &Game, look: Look) -> String {
    let mut text = format!(
        "{} with seed {}, and 95% confidence intervals:\n",
        counted(simulation.games as usize, "game"),
        simulation.seed
    );
    if simulation.unfinished > 0 {
        text += &format!(
            "  Unfinished   {} reached the limit of 100,000 rolls, and are left out\n",
            simulation.unfinished
        );
    }
    let (Some(mean), Some(error)) = (simulation.mean_moves, simulation.std_error) else {
        return text;
    };
    let games = simulation.finished() as f64;
    let interval = match simulation.finished() {
        1 => "one game gives no interval".into(),
        _ => format!("{:.3} to {:.3}", mean - Z * error, mean + Z * error),
    };
    text += &format!("  Mean length  {mean:.3} moves by all the players ({interval})\n");
    let shares: Vec<f64> =
        simulation.length_counts.iter().map(|&count| count as f64 / games).collect();
    text += &histogram(&shares, 1.0, look);
    if game.players().len() == 1 {
        return text;
    }
    text += "First places:\n";
    text + &by_seat(game, look, |seat| {
        let share = simulation.wins[seat] as f64 / games;
        let (wins, [low, high]) = (simulation.wins[seat], percent_interval(share, games));
        format!("{:6.2}% ({low:.2} to {high:.2})  {wins}", 100.0 * share)
    })
}

/// Returns the text that the `odds` command prints during a game.
pub(crate) fn forecast(forecast: &Forecast, game: &Game, look: Look) -> String {
    let games = forecast.wins.iter().sum::<u64>() + forecast.unfinished;
    let text = format!(
        "Chance to win, from {} played on from here with fair dice:\n",
        counted(games as usize, "game")
    );
    let seats = by_seat(game, look, |seat| {
        let share = forecast.wins[seat] as f64 / games as f64;
        let [low, high] = percent_interval(share, games as f64);
        format!("{:5.1}%  (95% sure of {low:.1} to {high:.1})", 100.0 * share)
    });
    match forecast.unfinished {
        0 => text + &seats,
        unfinished => {
            format!("{text}{seats}Nobody won {unfinished} of them within 100,000 rolls.\n")
        }
    }
}

/// Returns a range, in percent, that contains a player's true chance to win, with 95% confidence.
/// `games` is the number of games played, and `share` is the fraction that the player won. For
/// example, 50 wins in 100 games give about 40 to 60. We use Wilson's formula, because its range
/// stays between 0 and 100 even with few games.
fn percent_interval(share: f64, games: f64) -> [f64; 2] {
    let pull = Z * Z / games;
    let centre = (share + pull / 2.0) / (1.0 + pull);
    let radius = (pull * share * (1.0 - share) + pull * pull / 4.0).sqrt() / (1.0 + pull);
    [100.0 * (centre - radius).max(0.0), 100.0 * (centre + radius).min(1.0)]
}

fn by_seat(game: &Game, look: Look, value: impl Fn(usize) -> String) -> String {
    let width = name_width(game.players());
    let seats = game.players().iter().enumerate();
    seats
        .map(|(seat, player)| format!("  {} {}\n", name_cell(player, width, look), value(seat)))
        .collect()
}

fn figure(number: f64) -> String {
    if number < 1e9 { format!("{number:.4}") } else { format!("{number:.4e}") }
}

/// Writes a list of squares as ranges, such as `1-49, 60 or 62-70`.
fn ranges(squares: &[Square]) -> String {
    let runs = squares.chunk_by(|a, b| a.steps_to(*b) == 1).map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    });
    listing(runs, "or")
}
