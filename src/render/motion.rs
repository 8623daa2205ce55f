//! Animates a move: the die rolls, the piece walks, and then the piece slides or climbs.

use std::time::Duration;

use super::geometry::{self, Track};
use super::highlight::Highlight;
use super::scene::{LastMove, Scene, Traveller};
use crate::game::{Action, DiceCount, Event, Game, Square, Throw};

/// How long the die rolls.
const TUMBLE: Duration = Duration::from_millis(140);
/// The longest time for a whole walk. If a walk has many steps, each step is faster.
const LONGEST_WALK: Duration = Duration::from_millis(270);
/// The longest time for one step of a walk.
const LONGEST_STEP: Duration = Duration::from_millis(70);
/// How long a piece takes to slide down a snake, climb a ladder or be knocked back.
const JOURNEY: Duration = Duration::from_millis(240);
const TUMBLE_FRAMES: u8 = 4;
const JOURNEY_FRAMES: u32 = 12;

/// One picture of an animation: a scene, and how long that scene stays on the screen.
pub(crate) struct Frame {
    pub(crate) scene: Scene,
    pub(crate) time: Duration,
}

struct Animation {
    scene: Scene,
    frames: Vec<Frame>,
}

/// Returns the frames that animate one move, in which the next player moves by `throw`. `before` is
/// the game before that move.
pub(crate) fn motion(before: &Game, throw: Throw) -> Vec<Frame> {
    let events = before.clone().move_by(throw);
    let mut animation = Animation { scene: Scene::of(before), frames: Vec::new() };
    animation.tumble(throw);
    animation.walk(&events);
    for event in &events {
        animation.follow(event);
    }
    animation.frames
}

impl Animation {
    /// Animates the rolling dice by showing a few other faces before the real result. These faces
    /// are calculated from `throw`, so the animation does not use any of the game's rolls.
    fn tumble(&mut self, throw: Throw) {
        let rules = self.scene.game.rules();
        // `dice` is the number of dice to animate. With the rule `sixes: sum`, a throw can have up
        // to three faces, but they all come from one die, so `dice` is 1.
        let dice = if rules.dice_count() == DiceCount::Two { 2 } else { 1 };
        let faces = rules.die().faces();
        for turns_left in (1..=TUMBLE_FRAMES).rev() {
            let mut shown = Throw::default();
            for face in throw.faces().iter().take(dice) {
                shown.add((face - 1 + turns_left * (faces - 1)) % faces + 1);
            }
            self.scene.last_move = Some(LastMove::begun(&self.scene.game, shown));
            self.show(TUMBLE / TUMBLE_FRAMES.into());
        }
        self.scene.last_move = Some(LastMove::begun(&self.scene.game, throw));
    }

    fn walk(&mut self, events: &[Event]) {
        let (seat, last) = (self.scene.game.turn(), self.scene.game.board().last());
        let has_bounced =
            events.iter().any(|event| matches!(event.action(), Action::Bounced { .. }));
        for event in events {
            let Action::Moved { from, to, .. } = *event.action() else { continue };
            let turn = if has_bounced { last } else { to }.number();
            let path: Vec<u8> =
                (from.number() + 1..=turn).chain((to.number()..turn).rev()).collect();
            for &square in &path {
                self.scene.game.player_mut(seat).move_to(Square::new(square));
                self.show(LONGEST_STEP.min(LONGEST_WALK / path.len() as u32));
            }
        }
    }

    /// Animates an event that happens after the piece has walked, such as sliding down a snake.
    fn follow(&mut self, event: &Event) {
        let Some(highlight) = Highlight::of(event) else { return };
        self.scene.last_move.iter_mut().for_each(|last| last.highlights.push(highlight.clone()));
        let (game, Some([from, to])) = (&self.scene.game, highlight.squares) else { return };
        let anchor = |square: Square| geometry::anchor(game.board(), square.max(Square::FIRST));
        let straight = Track::straight(anchor(from), anchor(to));
        let figure = self.scene.layout.starting_on(from);
        let (name, track) = match event.action() {
            Action::Slid(_) => (event.player(), figure.map_or(straight, |snake| snake.track)),
            Action::SentBack { rival, .. } => (&**rival, straight),
            _ => (event.player(), straight),
        };
        let seat = game.players().iter().take_while(|player| player.name() != name).count();
        if track.length() > 0.0 {
            self.travel(seat, track);
        }
        self.scene.game.player_mut(seat).move_to(to);
    }

    fn travel(&mut self, seat: usize, track: Track) {
        for frame in 1..=JOURNEY_FRAMES {
            let at = track.at(f64::from(frame) / f64::from(JOURNEY_FRAMES));
            // A small terminal shows the board as text, which cannot show a piece between two
            // squares. For that board, we also move the piece to the nearest square.
            let square = geometry::square_near(self.scene.game.board(), at);
            self.scene.game.player_mut(seat).move_to(square);
            self.scene.traveller = Some(Traveller { seat, at });
            self.show(JOURNEY / JOURNEY_FRAMES);
        }
        self.scene.traveller = None;
    }

    fn show(&mut self, time: Duration) {
        self.frames.push(Frame { scene: self.scene.clone(), time });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sample::Chance;

    #[test]
    fn a_move_with_one_journey_is_quick_and_every_animation_ends_where_the_game_does() {
        let squares = |game: &Game| game.players().iter().map(|p| p.square()).collect::<Vec<_>>();
        for seed in 0..2000 {
            let mut chance = Chance::new(seed);
            let before = chance.any_game();
            let throw = chance.pick(&before.rules().every_throw());
            let (frames, end) = (motion(&before, throw), Scene::after(&before, throw));
            let journeys = end.last_move.unwrap().highlights.len();
            let time: Duration = frames.iter().map(|frame| frame.time).sum();
            assert!(journeys > 1 || time < Duration::from_millis(700), "seed {seed}");
            let on_board = |game| squares(game).into_iter().map(|square| square.max(Square::FIRST));
            assert!(on_board(&frames.last().unwrap().scene.game).eq(on_board(&end.game)), "{seed}");
        }
    }
}
