//! Finds where a program's logic is, to tell classes that do the work from thin classes.
//!
//! Each branch and each loop is one piece of logic. So is each function that works something out,
//! such as `Dice.roll`. A constructor, a getter and a setter are not, and nor is the starter's code.

use std::collections::BTreeSet;
use std::ops::Range;

use super::classes::{DeclaredClass, ParsedCode};
use super::functions::Function;

const BRANCHES_AND_LOOPS: [&str; 6] = ["if", "elif", "case", "match", "for", "while"];
/// Tokens that call a function, look up a value, compare or calculate.
const OPERATORS: [&str; 9] = ["(", "[", "<", ">", "+", "-", "*", "/", "%"];
/// The names of constructors, in the languages where a constructor is not named after its class.
const CONSTRUCTORS: [&str; 3] = ["__init__", "constructor", "new"];
/// The share of the logic that is "nearly all". In a well-structured program, the largest function
/// has less than half.
const NEARLY_ALL: f64 = 0.8;
/// The same, for the code outside the classes and the largest method added together. It is higher,
/// because a good program also has some logic in both places.
const NEARLY_ALL_TOGETHER: f64 = 0.95;

/// Whether nearly all the student's logic is outside these `classes`, or inside one function.
pub(super) fn are_thin(
    classes: &[&DeclaredClass],
    code: &ParsedCode,
    starter: &ParsedCode,
) -> bool {
    let logic = pieces_of_logic(code, starter);
    let inside = Vec::from_iter(
        logic.iter().copied().filter(|&at| classes.iter().any(|class| class.contains(at))),
    );
    let outside = logic.len() - inside.len();
    let most_in_a_function = |pieces: &[usize]| {
        code.functions.iter().map(|it| count_in(&it.body, pieces)).max().unwrap_or(0)
    };
    let is_at_least = |share: f64, part: usize| part as f64 >= share * logic.len() as f64;
    is_at_least(NEARLY_ALL, outside)
        || is_at_least(NEARLY_ALL, most_in_a_function(&logic))
        || is_at_least(NEARLY_ALL_TOGETHER, outside + most_in_a_function(&inside))
}

/// The index in `ParsedCode::words` of each piece of logic, in order.
fn pieces_of_logic(code: &ParsedCode, starter: &ParsedCode) -> Vec<usize> {
    let given: BTreeSet<Vec<&str>> = starter.lines().collect();
    let is_own = Vec::from_iter(
        code.lines().flat_map(|line| std::iter::repeat_n(!given.contains(&line), line.len())),
    );
    let is_branch = |&at: &usize| is_own[at] && BRANCHES_AND_LOOPS.contains(&code.text(at));
    // The `->` of C++ only reads a field.
    let is_arrow = |at: usize| code.text(at) == "-" && code.text(at + 1) == ">";
    let is_operator = |&at: &usize| {
        is_own[at] && OPERATORS.contains(&code.text(at)) && !is_arrow(at) && !is_arrow(at - 1)
    };
    let is_constructor = |function: &Function| {
        CONSTRUCTORS.contains(&function.name)
            || code.classes.iter().any(|class| class.names.contains(&function.name))
    };
    let functions = code.functions.iter().filter(|it| !is_constructor(it));
    let first_operators = functions.filter_map(|it| it.body.clone().find(is_operator));
    let pieces = (0..code.words.len()).filter(is_branch).chain(first_operators);
    BTreeSet::from_iter(pieces).into_iter().collect()
}

fn count_in(range: &Range<usize>, sorted: &[usize]) -> usize {
    let before = |end: usize| sorted.partition_point(|&at| at < end);
    before(range.end).saturating_sub(before(range.start))
}
