//! The replies that a question might want, the likeliest first.

use super::question::{MenuChoice, Prompt, Question, choices, level_key};
use super::{Answers, Reply, SnakeOrLadder};
use crate::scenario::generator::Difficulty;
use crate::support::text::Keyword;

/// The keys to try when the prompt does not name a key. The empty string means just pressing Enter.
pub(super) const KEYS: [&str; 4] = ["", "r", "y", "1"];
const LEAVE: &str = "exit quit end leave stop";

impl Answers<'_> {
    pub(super) fn ranked(&self, prompt: &Prompt) -> Vec<Reply> {
        let (question, menu) = (Question::new(prompt.last), choices(&prompt.lines));
        let keys = |keys: &[&str]| Vec::from_iter(keys.iter().map(|&key| Reply::Key(key.into())));
        let yes_or_no = |word: &str| {
            let mut all = keys(&[&word[..1], &word[..1].to_uppercase(), word]);
            all.swap(0, prompt.last.contains("Y/N").into());
            all.rotate_right(usize::from(question.has("yes") && !question.has("y")));
            all
        };
        let is_about_rolling = question.has("roll throw turn");
        let is_another_game = question.has("again another restart replay rematch")
            && !is_about_rolling
            && !question.has("try name");
        let (mut all, is_in_the_menu) = (Vec::new(), !choices(&[prompt.last]).is_empty());
        if is_another_game && choices(&[prompt.last]).len() < 2 {
            let leave = choices(&[prompt.last]).into_iter().find(|it| it.words.has(LEAVE));
            all.extend(leave.map(|it| Reply::Key(it.key)).into_iter().chain(yes_or_no("no")));
        }
        let seats = || (1..=4).map(|seat: u8| seat.to_string()).collect();
        if question.has("number which")
            && question.has_word("player")
            && question.length() <= 5
            && self.talk.asked.players
            && self.names == 0
            && !question.has("name")
        {
            return vec![Reply::Seat(seats())];
        }
        if self.rolls == 0 && (!is_about_rolling || question.is_how_many()) {
            all.extend(self.set_up(&question, prompt));
        }
        if prompt.is_about_an_item()
            || (menu.len() > 1 && (is_in_the_menu || !(is_about_rolling || question.has("press"))))
        {
            all.extend(self.ranked_menu(&menu));
            if let [Reply::Seat(_), ..] = all[..] {
                return all;
            }
        }
        let key = |key: &str| {
            if is_about_rolling { Reply::Roll(key.into()) } else { Reply::Key(key.into()) }
        };
        let named = question.named_key().filter(|_| !question.has(LEAVE) || is_about_rolling);
        all.extend(named.iter().flat_map(|named| prompt.spellings(named)).map(|it| key(&it)));
        if question.has("y yes")
            || (prompt.last.contains('?') && question.has("want would use ready shall"))
        {
            let is_unwanted =
                question.has("quit exit instruction") && !question.has("play continue");
            all.extend(yes_or_no(if is_unwanted { "no" } else { "yes" }));
        }
        let is_open =
            prompt.last.trim_end().ends_with(['?', ':', '>']) || question.asks_for_something();
        if is_open
            && self.rolls == 0
            && !is_about_rolling
            && !question.has("press continue key return")
        {
            let mut guesses = [Reply::Name, Reply::Players];
            guesses.rotate_left(usize::from(question.is_how_many()));
            // A question that we do not understand, but that mentions snakes or ladders, may be
            // asking how many there are.
            let counts = self.counts(&question).into_iter().take(1);
            let is_new = |it: &Reply| *it == Reply::Name || !self.talk.asked.players;
            all.extend(
                counts
                    .chain(guesses.into_iter().filter(is_new))
                    .chain(keys(&["", "1", "y"]))
                    .map(|it| Reply::Guess(it.into())),
            );
        } else {
            let offered = menu.iter().find(|it| it.words.has("roll")).map(|it| it.key.clone());
            let known = offered
                .or(self.roll_key.clone())
                .filter(|_| !question.has("press continue key return"));
            all.extend(known.map(Reply::Roll).into_iter().chain(KEYS.map(key)));
        }
        all
    }

    /// Ranks the menu's choices, the best first: roll or use an item, then quit (only after some
    /// rolls), then start a game. Choices that show help are left out.
    fn ranked_menu(&self, menu: &[MenuChoice]) -> Vec<Reply> {
        let seats =
            menu.iter().filter(|it| it.words.starts_with("player") && !it.words.has("vs versus"));
        if seats.clone().count() > 1 {
            return vec![Reply::Seat(seats.map(|it| it.key.clone()).collect())];
        }
        let rank = |MenuChoice { words, .. }: &MenuChoice| match () {
            () if words.has("how instruction rule help") => None,
            () if words.has("roll throw continue next use feed") && !words.has("not don't") => {
                Some(0)
            }
            () if words.has(LEAVE) => Some(1).filter(|_| self.rolls > 0),
            () if self.game.players().len() > 1
                && (words.has("friend multi multiplayer human two")
                    || words.count("player") > 1) =>
            {
                Some(2)
            }
            () if words.has("play start new begin") => Some(3),
            () => Some(4),
        };
        let mut ranked =
            Vec::from_iter(menu.iter().filter_map(|it| Some((rank(it)?, it.key.clone()))));
        ranked.sort_by_key(|(rank, _)| *rank);
        ranked
            .into_iter()
            .map(|(rank, key)| {
                if rank == 0 && menu.iter().any(|it| it.words.has("roll throw continue next")) {
                    Reply::Roll(key)
                } else {
                    Reply::Key(key)
                }
            })
            .collect()
    }

    /// Returns the numbers of snakes or ladders to try as replies. The list is empty unless the
    /// question names exactly one of snakes and ladders.
    fn counts(&self, question: &Question) -> Vec<Reply> {
        let Some(kind) = jump_in(question) else { return Vec::new() };
        let Some(request) = self.request else {
            let ends = kind.pick(&self.snake_ends, &self.ladder_ends);
            return vec![Reply::Count(kind, ends.len() / 2)];
        };
        let recipe = request.difficulty.unwrap_or_default().recipe();
        let wish = kind.pick(
            request.snakes.unwrap_or(recipe.snakes),
            request.ladders.unwrap_or(recipe.ladders),
        );
        [wish, 5, 3].map(|count| Reply::Count(kind, count.into())).into()
    }

    /// Returns the possible replies to a set-up question, such as one about the players or the board.
    fn set_up(&self, question: &Question, prompt: &Prompt) -> Vec<Reply> {
        let (mut all, request) = (Vec::new(), self.request.unwrap_or_default());
        let link = jump_in(question);
        let ends_left = |kind: SnakeOrLadder| kind.pick(&self.snake_ends, &self.ladder_ends).len();
        let is_how_many = question.is_how_many();
        let number = |number: u8| Reply::Key(number.to_string());
        if is_how_many
            && question.has("player people playing you")
            && link.is_none()
            && !question.has("name")
        {
            all.push(Reply::Players);
        }
        if link.is_some() && (is_how_many || question.length() == 1) {
            all.extend(self.counts(question));
        } else if let Some(kind) =
            link.filter(|&kind| ends_left(kind) > 0 && !question.has("press"))
        {
            let is_one_end = question.has("head start mouth from foot bottom")
                != question.has("tail end top destination");
            all.extend(
                if is_one_end { [1, 2] } else { [2, 1] }.map(|count| Reply::Ends(kind, count)),
            );
        }
        if question.has("difficulty level difficult hard challenging tough") && link.is_none() {
            let (level, key) = level_key(request.difficulty.unwrap_or_default(), &prompt.lines);
            let (word, capital) = (level.word(), level.word()[..1].to_uppercase());
            let typed =
                [word.into(), word[..1].into(), format!("{capital}{}", &word[1..]), capital];
            // A question such as `Level (1-3)?` wants a number. Others may take one, if all else fails.
            let wants_a_number = key.is_none() && question.has_word("1") && question.has_word("3");
            let mut levels =
                Vec::from_iter(key.into_iter().chain(typed).map(|it| Reply::Level(level, it)));
            let place = Difficulty::all().take_while(|&it| it != level).count();
            levels.insert(if wants_a_number { 0 } else { levels.len() }, number(place as u8 + 1));
            all.extend(levels);
        }
        let (sides, last) =
            (question.count("row column width height"), self.game.board().last().number());
        let size = |number: u8| Reply::Size(number.to_string());
        if question.has("dice die") && question.has("size side face") {
            all.push(size(self.game.rules().die().faces()));
        } else if is_how_many && question.has("dice die") {
            all.push(size(self.game.rules().every_throw()[0].faces().len() as u8));
        } else if sides > 0
            || question.has("size dimension")
            || (is_how_many && question.has("square cell tile"))
        {
            // Choose the number of rows so that a board of `last` cells is as close to a square as
            // possible.
            let rows = (1..=last.isqrt()).rfind(|rows| last % rows == 0).unwrap_or(1);
            let mut sizes = [
                size(last),
                size(if question.has("row height") { rows } else { last / rows }),
                Reply::Size(format!("{rows} {}", last / rows)),
            ];
            sizes.rotate_left(sides.max(question.has("side dimension").into()).min(2));
            all.extend(sizes);
        }
        let menu = choices(&prompt.lines);
        let key_for = |word| menu.iter().find(|it| it.words.has(word)).map_or(word, |it| &it.key);
        let colours = self.game.players().iter().map(|it| key_for(it.colour().word()).into());
        let details = [
            ("colour color", colours.collect()),
            ("character symbol token marker letter", "XZWK".chars().map(String::from).collect()),
            ("id age", "1234".chars().map(String::from).collect()),
        ];
        let is_asked = |(words, _): &(&str, Vec<String>)| {
            question.has(words) && !question.has("name press start continue")
        };
        all.extend(
            details.into_iter().filter(is_asked).map(|(what, keys)| Reply::ForEach(what, keys)),
        );
        all.extend(question.has("name nickname username").then_some(Reply::Name));
        all
    }
}

fn jump_in(question: &Question) -> Option<SnakeOrLadder> {
    match (question.has("snake"), question.has("ladder")) {
        (true, false) => Some(SnakeOrLadder::Snake),
        (false, true) => Some(SnakeOrLadder::Ladder),
        _ => None,
    }
}
