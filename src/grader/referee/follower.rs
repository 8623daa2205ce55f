//! Replaying a program's moves until they end or a move is illegal.
//!
//! The output does not always show everything: a 6 on two dice may or may not be a double. So the
//! referee keeps every state that the game could be in, and drops the states that later moves do
//! not fit.

use crate::grader::reading::ObservedMove;

/// How to follow one kind of output: by its rolls, or by its squares alone.
pub(crate) trait Clues {
    /// One possible state of the game after the output that has been read so far.
    type State;
    /// What went wrong at a move that no state allows.
    type Stop;
    /// No more states than this are kept, so that each move takes a bounded time.
    const MOST_STATES: usize;

    fn is_same(&self, a: &Self::State, b: &Self::State) -> bool;

    /// Returns the states that `state` can reach by one move that the program may not have printed.
    /// `next` is the next printed move, if there is one.
    fn unprinted(&self, state: &Self::State, next: Option<&ObservedMove>) -> Vec<Self::State>;

    /// Whether the rolls are known in advance. If so, an unprinted move is certain, and
    /// not just possible.
    fn knows_the_rolls(&self) -> bool;

    /// Returns the states that the move at `index` can lead to. An `Ok` result has at least one state.
    fn after(
        &mut self,
        states: &[Self::State],
        index: usize,
    ) -> Result<Vec<Self::State>, Self::Stop>;
}

/// The states that the game can be in after all the moves.
pub(crate) fn follow<C: Clues>(
    clues: &mut C,
    start: C::State,
    moves: &[ObservedMove],
) -> Result<Vec<C::State>, C::Stop> {
    let mut states = vec![start];
    for (index, seen) in moves.iter().enumerate() {
        add_unprinted(clues, &mut states, Some(seen));
        for state in clues.after(&std::mem::take(&mut states), index)? {
            keep(clues, &mut states, state);
        }
    }
    add_unprinted(clues, &mut states, None);
    Ok(states)
}

fn add_unprinted<C: Clues>(clues: &C, states: &mut Vec<C::State>, next: Option<&ObservedMove>) {
    let mut index = 0;
    while let Some(state) = states.get(index) {
        let mut unprinted = clues.unprinted(state, next);
        if clues.knows_the_rolls()
            && let Some(certain) = unprinted.pop()
        {
            states[index] = certain;
        } else {
            unprinted.into_iter().for_each(|state| keep(clues, states, state));
            index += 1;
        }
    }
}

fn keep<C: Clues>(clues: &C, states: &mut Vec<C::State>, new: C::State) {
    if states.len() < C::MOST_STATES && !states.iter().any(|state| clues.is_same(state, &new)) {
        states.push(new);
    }
}
