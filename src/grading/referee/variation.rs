//! Finding the flag under which a failed transcript would have been right.

use super::move_line::MoveLine;
use super::playing::{Fault, Playing};
use crate::game::{Die, Ends, Game, Keyword, Overshoot, RuleOption, Rules, Sixes, Start};

/// Referees the lines again under each other option and preset, and names the one that gets the
/// furthest past `fault`.
pub(super) fn hint(game: &Game, lines: &[MoveLine], fault: &Fault) -> Option<String> {
    let reach = |fault: &Fault| fault.line().map_or(usize::MAX - 1, |line| line.number);
    let mut best = (reach(fault), None);
    for (rules, flag) in variations(game.rules(), lines) {
        let Some(varied) = under(game, rules) else { continue };
        match Playing::new(&varied, None).follow(lines) {
            Ok(()) => {
                return Some(format!(
                    "The program probably plays a variation: the whole game is legal with {flag}."
                ));
            }
            Err(later) if reach(&later) > best.0 => best = (reach(&later), Some(flag)),
            Err(_) => {}
        }
    }
    best.1.map(|flag| format!("The program may play a variation: {flag} would allow this line, but not the whole game."))
}

fn variations(rules: Rules, lines: &[MoveLine]) -> impl Iterator<Item = (Rules, String)> {
    let highest =
        lines.iter().map(|line| line.value).max().and_then(|value| u8::try_from(value).ok());
    let bigger_die =
        highest.and_then(|faces| Die::new(faces).ok()).filter(|&die| die > rules.die());
    // A die that shows 0 to 5 would pass for summed sixes, but it never shows a sum.
    let is_likely = move |varied: Rules| {
        varied.sixes() != Sixes::Sum || rules.sixes() == Sixes::Sum || highest > Some(6)
    };
    let options = (Sixes::all().map(RuleOption::Sixes))
        .chain(Start::all().map(RuleOption::Start))
        .chain(Overshoot::all().map(RuleOption::Overshoot))
        .chain(Ends::all().map(RuleOption::Ends))
        .chain([RuleOption::KnockBack(!rules.knock_back()), RuleOption::Items(false)])
        .chain(bigger_die.map(RuleOption::Die));
    let flagged = options.map(move |option| {
        let (key, value) = option.spelled();
        (rules.with(option), format!("--{} {value}", key.replace('_', "-")))
    });
    let presets = Rules::all().map(|preset| (preset, format!("--rules {}", preset.word())));
    flagged
        .chain(presets)
        .filter(move |(varied, _)| varied.options() != rules.options() && is_likely(*varied))
}

/// The same game under other rules. Those on the old start square move to the new one.
fn under(game: &Game, rules: Rules) -> Option<Game> {
    let players =
        game.players().iter().map(|player| match player.square() == game.rules().start() {
            true => player.clone().on(rules.start()),
            false => player.clone(),
        });
    Game::new(rules, game.board().clone(), players.collect()).ok()
}
