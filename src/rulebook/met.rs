//! Which rules a move met, as its events show.

use std::collections::BTreeSet;

use super::Rule;
use crate::game::{Action, Event, Feature, Game, Item, Player, Rules, Sixes};

impl Rule {
    /// The rule that is most to the point for one of a move's events.
    pub(crate) fn behind(events: &[Event], index: usize, rules: Rules) -> Self {
        let was_carried = events[..index].last().is_some_and(carries);
        match events[index].action() {
            Action::Slid(_) | Action::Climbed(_) if was_carried => Self::Chain,
            Action::Finished { .. } if was_carried => Self::LadderToLast,
            action => Self::of(action, rules),
        }
    }

    /// The rules that a move met, in order, also those by which something did not happen. `after`
    /// is the game once the move is made.
    pub(crate) fn met_in(events: &[Event], after: &Game) -> Vec<Self> {
        let mut met = Vec::new();
        let Some(mover) =
            after.players().iter().find(|p| Some(p.name()) == events.first().map(Event::player))
        else {
            return met;
        };
        for (index, event) in events.iter().enumerate() {
            met.extend([
                Self::behind(events, index, after.rules()),
                Self::of(event.action(), after.rules()),
            ]);
            if keeps_stick(events, index, after) {
                met.push(Self::StickKept);
            }
        }
        let rests_on_another =
            after.board().at(mover.square()).and_then(Feature::leads_to).is_some();
        if rests_on_another && !after.rules().chains() && events.iter().any(carries) {
            met.push(Self::Chain);
        }
        let shares_square =
            after.players().iter().any(|p| p != mover && p.square() == mover.square());
        if shares_square
            && has_walked(events)
            && after.rules().knock_back()
            && !met.contains(&Self::KnockBack)
        {
            met.push(Self::SafeSquare);
        }
        let mut seen = BTreeSet::new();
        met.retain(|&rule| seen.insert(rule));
        met
    }

    fn of(action: &Action, rules: Rules) -> Self {
        match action {
            Action::Threw(_) if rules.sixes() == Sixes::Sum => Self::SummedSixes,
            Action::Threw(_) => Self::Walk,
            Action::NeedsSix | Action::NeedsDouble => Self::Enter,
            Action::Moved { overshot: false, .. } => Self::Walk,
            Action::Moved { .. } | Action::NeedsExactly { .. } | Action::Bounced { .. } => {
                Self::Overshoot
            }
            Action::ThrewThreeSixes => Self::ThreeSixes,
            Action::Slid(_) => Self::Snake,
            Action::FedBiscuit { .. } => Self::Biscuit,
            Action::Climbed(_) => Self::Ladder,
            Action::UsedBigStick { .. } => Self::BigStick,
            Action::PickedUp { .. } => Self::PickUp,
            Action::SentBack { .. } => Self::KnockBack,
            Action::Finished { .. } => Self::Ending,
            Action::GetsAnotherTurn => Self::ExtraTurn,
        }
    }
}

/// Whether the piece walked, and so went through the later steps of a move.
pub(super) fn has_walked(events: &[Event]) -> bool {
    use Action::{NeedsDouble, NeedsExactly, NeedsSix, ThrewThreeSixes};
    let stays = |event: &Event| {
        matches!(event.action(), NeedsExactly { .. } | ThrewThreeSixes | NeedsSix | NeedsDouble)
    };
    !events.iter().any(stays)
}

/// Whether this event is a climb at whose top the player held a big stick and did not use it.
pub(super) fn keeps_stick(events: &[Event], index: usize, after: &Game) -> bool {
    let later = || events[index + 1..].iter().map(Event::action);
    let is_used = |action: &Action| matches!(action, Action::UsedBigStick { .. });
    let is_found =
        |action: &Action| matches!(action, Action::PickedUp { item: Item::BigStick(_), .. });
    let mover = after.players().iter().find(|player| player.name() == events[index].player());
    let held_or_used =
        mover.map_or(0, Player::big_sticks) + later().filter(|it| is_used(it)).count();
    matches!(events[index].action(), Action::Climbed(_))
        && !later().next().is_some_and(is_used)
        && held_or_used > later().filter(|it| is_found(it)).count()
}

/// Whether the event takes the piece on from where it walked to.
fn carries(event: &Event) -> bool {
    matches!(event.action(), Action::Slid(_) | Action::Climbed(_) | Action::UsedBigStick { .. })
}
