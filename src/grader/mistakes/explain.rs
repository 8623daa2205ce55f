//! Finding the fewest mistakes that reproduce a program's output.

use super::Mistake;

/// An explanation combines at most this many mistakes, because enough mistakes could explain any
/// output. Parts of the game that the student has not written do not count, because unfinished work
/// lacks many parts.
const MOST_MISTAKES: usize = 3;
/// Each round of the search extends only this many sets of mistakes: the sets that
/// match the most output.
const MOST_LEADS: usize = 10;
/// If more mistakes than this fit equally well, none of them is named.
const MOST_ALTERNATIVES: usize = 3;

/// Mistakes that together reproduce all of an output.
#[derive(Clone, Debug)]
pub(crate) struct MistakesFound {
    pub(crate) suspects: Vec<Suspect>,
}

/// One mistake of an explanation.
#[derive(Clone, Debug)]
pub(crate) struct Suspect {
    pub(crate) mistake: Mistake,
    /// Other mistakes that would explain the output equally well, in place of `mistake`.
    pub(crate) alternatives: Vec<Mistake>,
    /// True if the output identifies the mistake clearly enough to tell the student.
    pub(crate) is_clear: bool,
}

/// Searches `catalogue` for the fewest mistakes that reproduce an output. `mismatch` plays a game
/// with the given mistakes, and returns the first place where the output differs, or `None` if it
/// matches. A mistake is added only if it makes more of the output match.
pub(crate) fn explain<Place: Ord + Copy>(
    catalogue: &[Mistake],
    mismatch: impl Fn(&[&Mistake]) -> Option<Place>,
) -> Option<MistakesFound> {
    let mistakes = |set: &[usize]| set.iter().map(|&index| &catalogue[index]).collect::<Vec<_>>();
    let mut leads = vec![(Vec::new(), mismatch(&[])?)];
    while !leads.is_empty() {
        let (mut further, mut whole) = (Vec::new(), Vec::new());
        for (set, reached) in &leads {
            let has_room =
                mistakes(set).iter().filter(|it| !it.is_unwritten_part()).count() < MOST_MISTAKES;
            let fits = |&new: &usize| {
                (has_room || catalogue[new].is_unwritten_part())
                    && mistakes(set).iter().all(|old| !old.clashes_with(&catalogue[new]))
            };
            for new in (0..catalogue.len()).filter(fits) {
                let mut set = [&set[..], &[new]].concat();
                set.sort();
                match mismatch(&mistakes(&set)) {
                    None => whole.push(set),
                    Some(place) if place > *reached => further.push((set, place)),
                    Some(_) => {}
                }
            }
        }
        if !whole.is_empty() {
            whole.sort();
            whole.dedup();
            return Some(sum_up(catalogue, &whole));
        }
        further.sort_by(|a, b| b.1.cmp(&a.1).then(a.0.cmp(&b.0)));
        further.dedup();
        further.truncate(MOST_LEADS);
        leads = further;
    }
    None
}

/// Builds the result from the first of `sets`, each of which explains the output. For each mistake
/// in that set, the alternatives are the mistakes that other sets have in its place.
fn sum_up(catalogue: &[Mistake], sets: &[Vec<usize>]) -> MistakesFound {
    let first = &sets[0];
    let suspect = |&index: &usize| {
        let keeps_the_rest =
            |set: &&Vec<usize>| first.iter().all(|i| *i == index || set.contains(i));
        let others = sets.iter().filter(keeps_the_rest).flatten().filter(|i| !first.contains(i));
        let others: Vec<usize> = others.copied().collect();
        let is_in_every_set =
            sets.iter().all(|set| set.iter().any(|i| *i == index || others.contains(i)));
        let alternatives: Vec<Mistake> = others.iter().map(|&i| catalogue[i].clone()).collect();
        Suspect {
            mistake: catalogue[index].clone(),
            is_clear: is_in_every_set && alternatives.len() < MOST_ALTERNATIVES,
            alternatives,
        }
    };
    MistakesFound { suspects: first.iter().map(suspect).collect() }
}

impl Suspect {
    /// The mistake, and then its alternatives.
    pub(crate) fn mistakes(&self) -> impl Iterator<Item = &Mistake> {
        [&self.mistake].into_iter().chain(&self.alternatives)
    }
}

impl MistakesFound {
    pub(crate) fn mistakes(&self) -> Vec<&Mistake> {
        self.suspects.iter().map(|suspect| &suspect.mistake).collect()
    }
}
