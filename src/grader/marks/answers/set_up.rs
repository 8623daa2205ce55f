//! The questions that come before a game: its players and its board.

use super::question::{Question, choices, difficulty};
use super::{Answers, List};
use crate::grader::referee::Bounds;
use crate::support::text::Keyword;

/// What else is asked of each player: a colour, a mark for the piece, and a number.
const DETAILS: [&str; 3] = ["colour color", "character symbol token marker letter", "id age"];
const MARKERS: [char; 4] = ['X', 'Z', 'W', 'K'];

impl Answers<'_> {
    pub(super) fn name(&mut self) -> String {
        self.list = Some(List::Names);
        self.names += 1;
        self.game
            .players()
            .get(self.names - 1)
            .map_or(format!("Guest{}", "x".repeat(self.names % 8)), |player| player.name().into())
    }

    pub(super) fn link_ends(&mut self, kind: usize, count: usize) -> String {
        self.list = Some(List::Links(kind));
        let ends = &mut self.ends[kind];
        ends.drain(..count.min(ends.len())).map(|end| end.to_string()).collect::<Vec<_>>().join(" ")
    }

    /// The questions that set a game up.
    pub(super) fn set_up(&mut self, question: &Question, lines: &[&str]) -> Option<String> {
        let (players, board) = (self.game.players(), self.game.board());
        let link = ["snake", "ladder"]
            .iter()
            .position(|link| question.has(link))
            .filter(|_| !(question.has("snake") && question.has("ladder")));
        if question.has("difficult level")
            || (question.has_word("easy") && question.has_word("hard"))
        {
            let request = self.request.unwrap_or_default();
            let Bounds { biscuits, sticks, .. } = request.bounds();
            (self.asked.bounds.biscuits, self.asked.bounds.sticks) = (biscuits, sticks);
            return Some(difficulty(request.difficulty.unwrap_or_default(), lines));
        }
        if question.is_how_many() && question.has("player people playing") && !question.has("name")
        {
            self.asked.players = true;
            self.list = Some(List::Names);
            return Some(players.len().to_string());
        }
        if let (Some(kind), true) = (link, question.is_how_many() || question.length() == 1) {
            let Some(request) = self.request else {
                self.list = Some(List::Links(kind));
                return Some((self.ends[kind].len() / 2).to_string());
            };
            let recipe = request.difficulty.unwrap_or_default().recipe();
            let (wish, usual) =
                [(request.snakes, recipe.snakes), (request.ladders, recipe.ladders)][kind];
            *[&mut self.asked.bounds.snakes, &mut self.asked.bounds.ladders][kind] =
                wish.map(usize::from);
            let most = question.most().unwrap_or(u8::MAX);
            return Some(wish.unwrap_or(usual).min(most).to_string());
        }
        if let Some(kind) =
            link.filter(|&kind| !self.ends[kind].is_empty() && !question.has("press"))
        {
            let (start, end) = (
                question.has("head start mouth from foot bottom"),
                question.has("tail end top destination"),
            );
            return Some(self.link_ends(kind, if start == end { 2 } else { 1 }));
        }
        let sides = question.count("row column width height");
        if sides > 0
            || question.has("size dimension")
            || (question.is_how_many() && question.has("square cell tile"))
        {
            let last = board.last().number();
            // The most nearly square board that has this many squares.
            let rows = (1..=last.isqrt()).rfind(|rows| last % rows == 0).unwrap_or(1);
            return Some(match sides {
                0 if !question.has("side dimension") => last.to_string(),
                0 | 1 if question.has("row height") => rows.to_string(),
                0 | 1 => (last / rows).to_string(),
                _ => format!("{rows} {}", last / rows),
            });
        }
        if question.is_how_many() && question.has("dice die") {
            return Some(self.game.rules().every_throw()[0].faces().len().to_string());
        }
        if question.has_word("names") && self.names == 0 && question.has("space comma separat both")
        {
            self.names = players.len();
            let names: Vec<&str> = players.iter().map(|player| player.name()).collect();
            return Some(names.join(if question.has("comma") { "," } else { " " }));
        }
        let detail = DETAILS.iter().position(|words| question.has_word(words));
        if let Some(detail) = detail.filter(|_| !question.has("name press start continue")) {
            let seat = self.details[detail];
            self.details[detail] += 1;
            let colour = players.get(seat)?.colour().word();
            let listed = choices(lines).into_iter().find(|choice| choice.words.has_word(colour));
            let colour = listed.map_or(colour.into(), |choice| choice.key);
            return [colour, MARKERS.get(seat)?.to_string(), (seat + 1).to_string()]
                .into_iter()
                .nth(detail);
        }
        let is_just_a_player = question.length() <= 3
            && question.has("player")
            && !question.has("turn roll")
            && (lines.last()?.trim_end().ends_with(':') || question.has_word("enter"));
        (question.has("name") || is_just_a_player).then(|| self.name())
    }
}
