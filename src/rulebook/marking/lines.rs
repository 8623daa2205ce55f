//! The kinds of line in a transcript.

use crate::rulebook::Rule;

/// What a line of the transcript tells of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum LineKind {
    /// The line that every move prints.
    Move,
    /// The faces of a throw of several rolls.
    Faces,
    /// Something else that happened in a move, by this rule.
    Event(Rule),
    GameOver,
    Place,
    Paused,
    Position,
}

impl LineKind {
    /// The kind of a line that is in the transcript's words, or nearly.
    pub(crate) fn of(line: &str) -> Option<Self> {
        const PHRASES: &[(&str, LineKind)] = &[
            ("rolled", LineKind::Move),
            ("three sixes", LineKind::Event(Rule::ThreeSixes)),
            ("threw", LineKind::Faces),
            ("to start", LineKind::Event(Rule::Enter)),
            ("needs exactly", LineKind::Event(Rule::Overshoot)),
            ("bounced back", LineKind::Event(Rule::Overshoot)),
            ("slid down", LineKind::Event(Rule::Snake)),
            ("fed a biscuit", LineKind::Event(Rule::Biscuit)),
            ("climbed a ladder", LineKind::Event(Rule::Ladder)),
            ("used a big stick", LineKind::Event(Rule::BigStick)),
            ("picked up", LineKind::Event(Rule::PickUp)),
            ("back from square", LineKind::Event(Rule::KnockBack)),
            ("finished", LineKind::Event(Rule::LadderToLast)),
            ("another turn", LineKind::Event(Rule::ExtraTurn)),
            ("game over", LineKind::GameOver),
            ("game paused", LineKind::Paused),
        ];
        // Names are in brackets, and may hold any of the phrases.
        let parts = line.split(['[', ']']).step_by(2).collect::<Vec<_>>().join("_");
        let words = parts.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ");
        let by_phrase = PHRASES.iter().find(|(phrase, _)| words.contains(phrase));
        by_phrase.map(|&(_, kind)| kind).or(match words.split_once(" square") {
            Some(("_ _", _)) => Some(Self::Place),
            Some(("_", _)) => Some(Self::Position),
            _ => None,
        })
    }
}
