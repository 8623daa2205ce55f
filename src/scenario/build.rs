//! The one checked step from a scenario as written to a game that can be played.

use std::str::FromStr;

use super::setup::{Links, Seat};
use super::{Given, Origin, Players, Result, Scenario, ScenarioError, Setup, values, yaml};
use crate::game::{
    Board, Colour, Dice, Game, Ladder, Player, Rules, Snake, Square, check_count, check_seat,
};
use crate::scenario::generator::{Difficulty, Recipe};
use crate::support::text::Keyword;

impl Setup {
    /// Checks the parts against each other, and makes the random board if none is listed.
    pub(crate) fn build(mut self) -> Result<Scenario> {
        let text = std::mem::take(&mut self.yaml);
        self.check().map_err(|fault| yaml::with_line(fault, &text))
    }

    fn check(self) -> Result<Scenario> {
        let rules = self.rules();
        let mut warnings = self.warnings.clone();
        if let Some(Given { value: Players::Listed(seats), .. }) = &self.players {
            warnings.extend(seats.iter().filter_map(|seat| seat.warning.clone()));
        }

        Origin::key("rules").blame(rules.check())?;
        let mut board = self.empty_board()?;
        let players = self.seat_players(&board)?;
        let uses_seed = self.rolls_yield_to_seed && self.seed.is_some();
        let rolls = self.rolls.as_ref().filter(|_| !uses_seed);
        let rolls = rolls.map(|rolls| self.checked_faces(rolls, 0)).transpose()?;
        let next_rolls =
            self.checked_faces(&self.next_rolls, rolls.as_ref().map_or(0, Vec::len))?;
        if self.lists_board() {
            self.place_listed(&mut board)?;
        }
        let has_items = board.has_items() || players.iter().any(Player::has_items);
        if has_items && !rules.items() {
            warnings.push(
                "these rules have no items, so the biscuits and big sticks are ignored".into(),
            );
        }
        if !self.lists_board() {
            board = self.random_board(&mut warnings)?;
        }

        Ok(Scenario {
            game: Origin::default().blame(Game::new(rules, board, players))?,
            name: self.name,
            points: self.points,
            visibility: self.visibility,
            rolls,
            next_rolls,
            seed: self.seed,
            warnings,
        })
    }

    fn empty_board(&self) -> Result<Board> {
        let usual = Origin::default().attach(Board::USUAL_SQUARES);
        let squares = self.squares.as_ref().unwrap_or(&usual);
        if squares.value != usual.value && !self.lists_board() {
            return Err(squares.origin.error(
                "a random board has 100 squares; remove this key, or list the board (`snakes: {}` is an empty one)",
            ));
        }
        squares.origin.blame(Board::new(squares.value))
    }

    fn place_listed(&self, board: &mut Board) -> Result<()> {
        if let Some(difficulty) = &self.difficulty {
            return Err(beside_listed_board(difficulty.origin, "a difficulty"));
        }
        for Given { value: (head, tail), origin } in listed(self.snakes.as_ref())? {
            origin.blame(Snake::new(*head, *tail).and_then(|snake| board.add_snake(snake)))?;
        }
        for Given { value: (foot, top), origin } in listed(self.ladders.as_ref())? {
            origin.blame(Ladder::new(*foot, *top).and_then(|ladder| board.add_ladder(ladder)))?;
        }
        for square in self.biscuits.iter().flatten() {
            square.origin.blame(board.add_biscuit(square.value))?;
        }
        for square in self.sticks.iter().flatten() {
            square.origin.blame(board.add_big_stick(square.value))?;
        }
        Ok(())
    }

    fn random_board(&self, warnings: &mut Vec<String>) -> Result<Board> {
        let difficulty = self.difficulty.as_ref().map(|given| given.value).unwrap_or_default();
        let mut recipe = difficulty.recipe();
        recipe.snakes = self.snakes.as_ref().and_then(Given::count).unwrap_or(recipe.snakes);
        recipe.ladders = self.ladders.as_ref().and_then(Given::count).unwrap_or(recipe.ladders);
        let Recipe { snakes, ladders, .. } = recipe;
        if difficulty == Difficulty::Easy && snakes > ladders {
            warnings.push(format!(
                "this easy board has more snakes ({snakes}) than ladders ({ladders})"
            ));
        }
        if difficulty == Difficulty::Hard && ladders > snakes {
            warnings.push(format!(
                "this hard board has more ladders ({ladders}) than snakes ({snakes})"
            ));
        }
        let seed = self.seed.ok_or_else(|| {
            Origin::default().error(
                "the board is random, so it needs a seed; add `seed: 1`, pass --seed 1, or list the board (`snakes: {}` is an empty one)",
            )
        })?;
        Ok(recipe.generate(seed))
    }

    fn seat_players(&self, board: &Board) -> Result<Vec<Player>> {
        let rules = self.rules();
        let Some(Given { value: players, origin }) = &self.players else {
            return Err(Origin::default()
                .error("there are no players; add `players: [Jane, Ben]`, or pass --players"));
        };
        players.seat(rules, board, *origin)
    }

    /// Checks a list of rolls that comes after `earlier` other rolls.
    fn checked_faces(&self, rolls: &[Given<u8>], earlier: usize) -> Result<Vec<u8>> {
        if let Some(extra) = rolls.get(Dice::MOST_ROLLS - earlier) {
            return Err(extra
                .origin
                .error("there are more than 100,000 rolls, which is the limit; list fewer"));
        }
        let die = self.rules().die();
        for (number, Given { value, origin }) in (1..).zip(rolls) {
            if !die.has_face(*value) {
                let faces = die.faces();
                return Err(origin.error(format!(
                    "roll {number} is {value}, which is not a face of the die; use 1 to {faces}"
                )));
            }
        }
        Ok(rolls.iter().map(|roll| roll.value).collect())
    }
}

impl Players {
    /// Checks the number of players and their names, before there is a board.
    pub(crate) fn check(&self, rules: Rules) -> Result<()> {
        let board = Origin::default().blame(Board::new(Board::USUAL_SQUARES))?;
        self.seat(rules, &board, Origin::default()).map(drop)
    }

    fn seat(&self, rules: Rules, board: &Board, origin: Origin) -> Result<Vec<Player>> {
        let seats = match self {
            Self::Count(count) => &vec![Seat { origin, ..Seat::default() }; *count],
            Self::Listed(seats) => seats,
        };
        origin.blame(check_count(rules, seats.len()))?;
        seat(rules, board, seats)
    }
}

/// The colour of each seat. Chosen colours come first. Then a player whose name is a free colour
/// takes it, and the other players take the free colours in order.
fn colours(seats: &[Seat]) -> Vec<Colour> {
    let mut colours: Vec<Option<Colour>> = seats.iter().map(|seat| seat.colour).collect();
    for (index, seat) in seats.iter().enumerate() {
        let named = seat.name.as_deref().and_then(values::colour_named);
        if colours[index].is_none() && !colours.contains(&named) {
            colours[index] = named;
        }
    }
    let mut free = Colour::all().filter(|&colour| !colours.contains(&Some(colour)));
    let or_free = |colour: &Option<Colour>| colour.or_else(|| free.next());
    colours.iter().map(or_free).map(|it| it.expect("there is a colour for each seat")).collect()
}

/// Makes a player of each seat. A player without a name is called by their colour.
fn seat(rules: Rules, board: &Board, seats: &[Seat]) -> Result<Vec<Player>> {
    let mut players = Vec::new();
    for (seat, colour) in seats.iter().zip(colours(seats)) {
        let name = seat.name.clone().unwrap_or_else(|| values::default_name(colour));
        // The player is checked on the start square first, so that each fault has its own line.
        let mut player = seat.origin.blame(Player::new(&name, colour, rules.start()))?;
        seat.origin.blame(check_seat(rules, board, &players, &player))?;
        if let Some(square) = &seat.square {
            player.move_to(square.value);
            square.origin.blame(check_seat(rules, board, &players, &player))?;
        }
        players.push(player.holding(seat.biscuits.into(), seat.sticks.into()));
    }
    Ok(players)
}

/// The pairs under one key of a listed board.
fn listed(links: Option<&Given<Links>>) -> Result<&[Given<(Square, Square)>]> {
    match links {
        Some(Given { value: Links::Listed(pairs), .. }) => Ok(pairs),
        Some(Given { value: Links::Count(1..), origin }) => {
            Err(beside_listed_board(*origin, "a count"))
        }
        _ => Ok(&[]),
    }
}

fn beside_listed_board(origin: Origin, what: &str) -> ScenarioError {
    origin.error(format!(
        "{what} is for a random board, but this scenario lists snakes, ladders or items; remove it, or list nothing"
    ))
}

impl FromStr for Scenario {
    type Err = ScenarioError;

    fn from_str(text: &str) -> Result<Self> {
        Setup::read(text.as_bytes())?.build()
    }
}
