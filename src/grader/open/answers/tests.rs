use super::Answers;
use crate::Scenario;
use crate::grader::programs::Person;
use crate::scenario::BoardRequest;

/// Each pair is what is printed and the expected answer. `?` is no answer.
fn talk(rules: &str, has_own_board: bool, talk: &[(&str, &str)]) {
    let text = format!("{{rules: {rules}, players: [Jane, Ben], squares: 50, snakes: {{9: 2}}}}");
    let scenario: Scenario = text.parse().unwrap();
    let request = BoardRequest { snakes: Some(4), ladders: Some(3), ..BoardRequest::default() };
    let mut answers =
        Answers::new(scenario.game(), has_own_board.then_some(request), &[], Default::default());
    for (printed, expected) in talk {
        assert_eq!(answers.answer(printed).unwrap_or("?".into()), *expected, "{printed}");
    }
}

#[test]
fn a_game_is_set_up_in_any_order() {
    let questions = [
        ("Type P to play, or Q to leave\nYour choice -", "P"),
        ("Rows:", "5"),
        ("Columns:", "10"),
        ("Ladders:", "3"),
        ("Pick a level, easy or hard:", "easy"),
        ("How many snakes?", "4"),
        ("How many players?\n>", "2"),
        ("Enter player 1", "Jane"),
        ("Colour (r - red, g - green):", "r"),
        ("A symbol for your piece:", "X"),
        ("Name?", "Ben"),
        ("And your colour?", "green"),
    ];
    talk("basic", true, &questions);
}

#[test]
fn a_listed_board_is_typed_in() {
    let questions = [
        ("Board size:", "50"),
        ("The size of the die:", "6"),
        ("Number of snakes:", "1"),
        ("Snake head:", "9"),
        ("Snake tail:", "2"),
    ];
    talk("basic", false, &questions);
}

#[test]
fn the_key_that_rolls_is_found_and_remembered() {
    let questions = [
        ("Use d to roll, or x to exit.\nGo:", "d"),
        ("You got 4\nGo:", "d"),
        ("Press Enter to continue", ""),
        ("1) Roll\n2) Show the board\nOption:", "1"),
        ("Play again? (Y/N)", "N"),
        ("Enter plays again, or 0 to exit", "0"),
        ("1. New game\n2. Exit", "2"),
    ];
    talk("basic", false, &questions);
}

#[test]
fn turns_are_typed_in_straight_round() {
    talk("basic", false, &[("1. One player\n2. Two players\n3. Exit", "2")]);
    let menu = "1. Player one\n2. Player two\n3. Exit";
    talk("basic", false, &[(menu, "1"), (menu, "2"), (menu, "1")]);
}

#[test]
fn a_second_game_is_not_begun() {
    let (first, roll) = ("How many players?", ("Press Enter to roll", ""));
    talk("basic", false, &[(first, "2"), roll, ("1 to continue, 0 to exit", "1"), (first, "?")]);
}

#[test]
fn plain_english_is_answered_and_a_refusal_brings_the_next_reply() {
    let questions = [
        ("How many players are playing against each other?", "2"),
        ("Who sits on the left?", "Jane"),
        ("And who on the right?", "Ben"),
        ("Level?", "medium"),
        ("No.\nLevel?", "m"),
        ("How many snakes (usual for easy difficulty is 8)?", "4"),
        ("Ladders to scatter about the place:", "3"),
        ("Type 3 to use your BigStick, or press any other digit to keep it.", "3"),
        ("Enter 2 to use the stick, or any other digit to skip.", "2"),
    ];
    talk("basic", true, &questions);
}

#[test]
fn one_question_may_ask_for_every_name() {
    let names = ["Jane", "Ben", "Guest", "Visitor"];
    talk("basic", true, &names.map(|name| ("Next name?", name)));
}

#[test]
fn a_level_and_a_name_are_known_in_other_words() {
    talk("basic", true, &[("How hard should the game be?", "medium")]);
    talk("basic", true, &[("Difficulty (1-3):", "2")]);
    talk("basic", true, &[("Enter a name:", "Jane"), ("Enter another name:", "Ben")]);
}

#[test]
fn a_menu_is_left_after_a_game_that_played_by_itself() {
    let menu = "1. Play\n2. Quit\nChoose:";
    let after_the_game =
        "Jane rolled a 3\nand moved\n".repeat(20) + &"Jane wins\n".repeat(8) + menu;
    talk("basic", true, &[(menu, "1"), ("Name?", "Jane"), (&after_the_game, "2")]);
    let after_a_short_game = format!("Jane rolled a 3\nGame over.\n{menu}");
    talk("basic", true, &[(menu, "1"), ("Name?", "Jane"), (&after_a_short_game, "2")]);
}
