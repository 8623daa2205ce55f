use console::measure_text_width;
use serde_json::json;

use crate::helpers::*;

/// A seed's board is a promise: these must never change.
#[test]
fn a_seed_gives_the_same_board_for_good() {
    let pinned = include_str!("../pinned-boards.txt");
    for (flags, board) in pinned.lines().map(|line| line.split_once(" => ").unwrap()) {
        assert_eq!(
            ladders(&format!("board --format json {flags}"), "").exits(0).trim_end(),
            board,
            "{flags}"
        );
    }
}

#[test]
fn snakes_and_ladders_do_not_depend_on_the_players_or_the_preset() {
    let usual = ladders("board --seed 3 --format json", "").json(0);
    let other = ladders("board --seed 3 --format json --rules classic --players 4", "").json(0);
    assert_eq!((&usual["snakes"], &usual["ladders"]), (&other["snakes"], &other["ladders"]));
    assert_eq!(other["biscuits"], json!([]));
}

#[test]
fn a_drawn_seed_is_printed_and_repeats_the_result() {
    for line in ["board", "--auto"] {
        let first = ladders(line, "");
        let seed = first.err.lines().next().unwrap().split_whitespace().last().unwrap();
        assert_eq!(ladders(&format!("{line} --seed {seed}"), "").exits(0), first.exits(0));
    }
    assert_eq!(ladders("board -", "snakes: {}").err, "");
}

#[test]
fn an_exported_board_reads_back() {
    let drawn = ladders("board --seed 9", "").out;
    for format in ["yaml", "json"] {
        let exported = ladders(&format!("board --seed 9 --format {format}"), "").out;
        assert_eq!(ladders("board -", exported).exits(0), drawn);
    }
}

#[test]
fn counts_that_belie_the_difficulty_get_a_warning() {
    has(&ladders("board --seed 1 --difficulty easy --snakes 11", "").err, &["more snakes"]);
    has(&ladders("board --seed 1 --difficulty hard --ladders 11", "").err, &["more ladders"]);
    assert_eq!(ladders("board --seed 1 --difficulty easy --snakes 10", "").err, "");
    ladders("board --snakes 21", "").refuses(&["0 to 20"]);
}

#[test]
fn the_rows_wind_and_show_everything() {
    let scenario = "squares: 13\nrules: {start: 0}\nsnakes: {12: 3}\nladders: {2: 11}\nbiscuits: [5]\nsticks: [6]
players: [{name: Jane, square: 4}, {name: Ben, square: 4}, Amy]";
    let expected = "                                                 13 *   12v3   11
 1      2^11   3      4[JB]  5 @    6 /    7      8      9     10
v snake down to   ^ ladder up to   @ biscuit   / big stick   * finish
 [J] Jane 4   [B] Ben 4   [A] Amy 0
";
    assert_eq!(ladders("board -", scenario).exits(0), expected);
}

#[test]
fn the_board_fits_the_screen_with_any_names() {
    let names = ["山".repeat(32), "e\u{301}".repeat(16), "W".repeat(32), "w".into()].join(",");
    for rules in ["assignment", "basic"] {
        let mut command = Folder::new().command(&format!(
            "board --seed 1 --snakes 20 --ladders 20 --rules {rules} --color always"
        ));
        let ran = finish(
            command.current_dir(".").env("LC_ALL", "en_GB.UTF-8").args(["--players", &names]),
            "",
        );
        assert_eq!(ran.exits(0).lines().count(), 13);
        assert!(ran.out.lines().all(|line| measure_text_width(line) <= 80), "{}", ran.out);
        assert_eq!(ran.out.matches('▼').count(), 21);
    }
}

#[test]
fn the_svg_has_every_figure_and_keeps_the_title_as_text() {
    let ran =
        ladders("board - --format svg", "name: \"<b>&\\e\"\nseed: 1\nsnakes: 20\nladders: 20");
    let svg = ran.exits(0);
    for (class, count) in [("snake", 20), ("ladder", 20), ("biscuit", 2), ("big-stick", 2)] {
        assert_eq!(
            svg.matches(&format!("class=\"{class}\"")).count(),
            count + 1,
            "with the legend's {class}"
        );
    }
    assert!((1..=100).all(|number| svg.contains(&format!(">{number}</text>"))));
    has(svg, &["<title>&lt;b&gt;&amp;\\u{1b}</title>"]);
    assert!(!svg.contains("NaN"));
}

#[test]
fn notes_beside_a_spreadsheets_pairs_are_passed_over() {
    let clean = ladders("board - --format yaml", "16,6\n4,14\n").out;
    for sheet in [
        "from,to,notes\n16,6,\"long, green: 10 down\"\n4,14,\n",
        "kind;to;from\nsnake;6;16\nladder;14;4\n",
        "16\t6\t\tthe first snake\n4\t14\t\tЛестница\n",
    ] {
        assert_eq!(ladders("board - --format yaml", sheet).exits(0), clean, "{sheet}");
    }
    for unclear in ["16,6\n4,14,10\n", "16,6\nl4,4,14\n"] {
        ladders("board - --format yaml", unclear).refuses(&["line 2", "not a pair"]);
    }
}
