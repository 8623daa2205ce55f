use super::*;
use crate::sample::Chance;
use crate::support::text::is_control;

const CLEAN: &str = "\
rules: {preset: classic, knock_back: true, items: true, ends: all-but-one}
players: [Jane, {name: Mary Ann, colour: blue, sticks: 1}]
squares: 99
snakes: {16: 6, 98: 78}
ladders: {4: 14}
sticks: [5, 9]
rolls: [3, 5, 2]
";

fn read(bytes: impl AsRef<[u8]>) -> Result<Scenario> {
    Setup::read(bytes.as_ref())?.build()
}

/// The message with which a file is refused.
fn refusal(bytes: impl AsRef<[u8]>) -> String {
    let bytes = bytes.as_ref();
    read(bytes).expect_err(&String::from_utf8_lossy(bytes)).to_string()
}

fn assert_refused(text: &str, expected: &str) {
    let message = refusal(text);
    assert!(message.contains(expected), "{text:.400}\n{message}");
}

/// The clean scenario with the line for one key written another way.
fn with(key: &str, text: &str) -> String {
    let lines = CLEAN.lines().map(|line| if line.starts_with(key) { text } else { line });
    lines.collect::<Vec<_>>().join("\n")
}

fn names(players: &str) -> Vec<String> {
    let scenario = read(format!("snakes: {{}}\nplayers: {players}")).unwrap();
    scenario.game.players().iter().map(|player| player.name().to_owned()).collect()
}

#[test]
fn a_file_may_be_saved_by_any_tool() {
    let windows = format!("\u{feff}{}", CLEAN.replace('\n', "\r\n"));
    let utf16 =
        |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
    let files: [Vec<u8>; 8] = [
        windows.clone().into(),
        utf16(&windows, u16::to_le_bytes),
        utf16(&windows, u16::to_be_bytes),
        CLEAN.replace('\n', "\r").into(),
        CLEAN.replace(' ', "\u{a0}").into(),
        CLEAN.replace(": ", ":\t").replace('\n', " \t# it's [fine\n\t\n").into(),
        format!("%YAML 1.2\n---\n{CLEAN}...\n").into(),
        format!("  {}", CLEAN.replace('\n', "\n  ")).into(),
    ];
    for file in files {
        assert_eq!(read(&file), read(CLEAN), "{}", String::from_utf8_lossy(&file));
    }
    let unmarked: Vec<u8> = utf16(CLEAN, u16::to_le_bytes);
    assert!(
        super::text(&unmarked).unwrap_err().to_string().contains("UTF-16 with no byte-order mark")
    );
}

#[test]
fn each_key_may_be_typed_in_other_ways() {
    let clean = read(CLEAN).unwrap();
    for (key, text) in [
        (
            "rules",
            "Rules:\n  Knock Back: Yes\n  ITEMS: on\n  ends: All_But_One\n  preset: “Classic”\n  die:",
        ),
        (
            "players",
            "players:\n- Jane\n- Name: Mary Ann\n  Color: BLUE\n  big-sticks: '1'\n  square:",
        ),
        ("players", "players: [‘Jane’, {name:“Mary Ann”,colour:blue,big_sticks:1}]"),
        ("players", "players:\n  – Jane\n  • {name: Mary Ann, colour: blue, sticks: 1}"),
        ("squares", "size: \"099\"\nbiscuits:\nseed: ~"),
        ("squares", "squares:99"),
        ("snakes", "chutes: {16:6, 98:78}"),
        ("snakes", "snakes:\n  - 16: 6\n  - 98: 78"),
        ("snakes", "snakes:\n  - 16 -> 6\n  - 98 to 78"),
        ("snakes", "snakes:\n  16 -> 6\n  98 → 78"),
        ("snakes", "snakes:\n  16:6\n  98:78"),
        ("snakes", "snakes: 16->6, 98-78"),
        ("snakes", "snakes: [{head: 16, tail: 6}, {To: 78, From: 98}]"),
        ("snakes", "snakes: [[98, 78], ['16', 6]]"),
        ("ladders", "ladders: {from: 4, to: 14}"),
        ("ladders", "ladders: [{foot: 4, top: 14}]"),
        ("sticks", "Big Sticks: 5 9"),
        ("rolls", "dice: 3 5 2"),
        ("rolls", "rolls: 3,5,2"),
        ("rolls", "rolls: [3 5, 2]"),
        ("rolls", "rolls: |\n  3 5\n  2"),
        ("rolls", "rolls: &r [3, 5, 2]"),
    ] {
        assert_eq!(read(with(key, text)).as_ref(), Ok(&clean), "{text}");
    }
}

#[test]
fn names_stay_as_typed() {
    assert_eq!(names("[007, 1e3, No, null]"), ["007", "1e3", "No", "null"]);
    assert_eq!(
        names("[{name: ~}, {name: 0x10}, {name: 1.50}, {name: }]"),
        ["~", "0x10", "1.50", "Yellow"]
    );
    assert_eq!(
        names("[O’Neil, \"“Q”\", “A, b: c”, \"\\ud83d\\udc0d\"]"),
        ["O’Neil", "“Q”", "A, b: c", "🐍"]
    );
    assert_eq!(names("Jane, Mary Ann"), ["Jane", "Mary Ann"]);
    assert_eq!(names("\n  Jane\n  Mary Ann"), ["Jane", "Mary Ann"]);
    assert_eq!(names("'3'"), ["Red", "Green", "Blue"]);
}

#[test]
fn a_player_whose_name_is_a_free_colour_takes_it() {
    use crate::game::Colour::{Blue, Green, Red, Yellow};
    for (players, expected) in [
        ("[Green, Red]", vec![Green, Red]),
        ("[Jane, RED, {}, yellow]", vec![Green, Red, Blue, Yellow]),
        ("[Blue, {name: Ben, colour: blue}]", vec![Red, Blue]),
        ("[{name: Red, colour: yellow}, Ben]", vec![Yellow, Red]),
    ] {
        let scenario = read(format!("snakes: {{}}\nplayers: {players}")).unwrap();
        let colours: Vec<_> = scenario.game().players().iter().map(|it| it.colour()).collect();
        assert_eq!(colours, expected, "{players}");
    }
    assert_eq!(names("[Green, {}]"), ["Green", "Red"]);
}

#[test]
fn a_fault_names_its_line_and_how_to_fix_it() {
    for (text, expected) in [
        (
            "rules: clasic",
            "line 1: rules: `clasic` is not a choice here; use assignment, classic or basic",
        ),
        (
            "rules: {knockbak: no}",
            "line 1: rules: unknown key `knockbak`; did you mean `knock_back`?",
        ),
        ("rules:\n\tdie: 6", "line 2: this line is indented with a tab"),
        (
            "rules: {die: 21}",
            "line 1: die: `21` is not allowed here; use a whole number from 2 to 20",
        ),
        ("players: [Jane]", "line 2: players: these rules are for 2 to 4 players, not 1"),
        ("players:\n- Jane\n- JANE", "line 4: players: two players are called JANE"),
        ("players: [{colour: red}, {color: red}]", "two players are red"),
        ("players: [{name: Green, colour: red}, {}]", "two players are called Green"),
        ("players: {Jane, Ben}", "`Jane` is written as a key; list names in square brackets"),
        ("players:\n- Jane: red\n- Ben: blue", "line 3: players: `Jane` is written as a key"),
        ("rolls:\n- Jane: 3", "found a key and a value; list only the numbers"),
        ("square: 30", "use `squares` for the size of the board, or give a player"),
        ("players:\n- Jane\n  - Ben", "players: the name `Jane\\n- Ben` runs over two lines"),
        ("players: [A, \"[B]\"]", "line 2: players: a name cannot hold"),
        ("players: [A, \"B\\u202eC\"]", "a name cannot hold"),
        ("players: [A, \"B\\t\"]", "a name cannot hold"),
        ("players: [A, '']", "a name has 1 to 32 characters"),
        (
            "players:\n- A\n- name: B\n  square: 99",
            "line 5: square: B cannot begin on square 99; use a square from 1 to 98",
        ),
        ("players: [A, {biscuits: 100}]", "from 0 to 99"),
        ("players: Jane, Ben and Amy", "may not be meant as a name"),
        ("players: 5 people", "line 2: players: `5` is not allowed here"),
        ("players: [A, B", "line 2: a `[` is never closed"),
        ("squares: 1e2", "line 3: squares: `1e2` is not allowed here"),
        ("squares: 99\nSquares: 99", "line 4: the key `squares` is repeated, after line 3"),
        ("snakes:\n  16: 6\n  16: 7", "line 6: snakes: square 16 already holds a snake's head"),
        ("snakes: [16, 6]", "line 4: snakes: `16` is not a pair"),
        ("snakes: {16: }", "`16` is not a pair"),
        ("snakes: [{head: 16}]", "`tail` is missing"),
        ("snakes: {16: 0}", "square 0 is not on the board"),
        ("snakes: {99: 1}", "the last square, 99, must stay empty"),
        (
            "snakes: {14: 4}",
            "line 5: ladders: the snakes and ladders from square 4 lead back to it",
        ),
        ("snakes: 3", "line 4: snakes: a count is for a random board"),
        ("ladders: {14: 4}", "a ladder goes up"),
        (
            "sticks: 5",
            "line 6: sticks: a bare number could be a count or a square; list the squares, as in [5]",
        ),
        ("sticks: [4]", "square 4 already holds a ladder's foot"),
        (
            "rolls:\n- 3\n- 7",
            "line 9: rolls: roll 2 is 7, which is not a face of the die; use 1 to 6",
        ),
        ("rolls: 3.5", "`3.5` is not a face"),
        ("rolls: [1]\n---\nplayers: 2", "line 8: a second document"),
    ] {
        let (key, _) = text.split_once(':').unwrap();
        assert_refused(&with(key, text), expected);
    }
    // These take the place of another key's line.
    for (key, text, expected) in [
        ("rules", "overshoot: win", "line 1: `overshoot` is a rule option; move it under `rules`"),
        ("rules", "```yaml", "line 1: this is the fence around a block of Markdown"),
        ("squares", "// size", "line 3: a comment starts with `#`"),
        ("squares", "difficulty: easy", "line 3: difficulty: a difficulty is for a random board"),
        ("squares", "seed: -1", "from 0 to 18446744073709551615"),
        ("squares", "points: .nan", "line 3: points:"),
        ("squares", "name: A: b", "line 3: this is not valid YAML"),
        ("squares", "name: \x07", "line 3: there is a control character, \\u{7}"),
        ("players", "players: [{name: A, sticks: [4]}]", "start the key at the left margin"),
        ("players", "players: five", "`5` is not allowed here"),
        ("players", "players: Player #1, Player #2", "`#` starts a comment"),
        ("rules", "rules basic", "line 1: the key on this line has no colon"),
        ("rules", "rules: {dice: 2}", "use `dice_count` for the number of dice"),
        ("squares", "dice: [2]", "`rolls` means the same as `dice` on line 3"),
        ("squares", "8: 2", "line 3: unknown key `8`; indent it under `snakes`"),
        ("rolls", "dice: 6", "could be one roll or the size of the die"),
    ] {
        assert_refused(&with(key, text), expected);
    }
    assert!(refusal(b"players: 1\nname: Zo\xeb").starts_with("line 2: this is not UTF-8"));
    assert!(refusal(read(CLEAN).unwrap().transcript().unwrap()).contains("this is a transcript"));
    assert!(refusal("# nothing").contains("empty"));
    assert!(refusal("players: 1\nseed: 1\nsquares: 50").contains("a random board has 100"));
}

#[test]
fn the_plain_form_is_as_forgiving_and_as_clear() {
    let clean = read("1\n16 6\n0\n2\n007\nMary Ann\n0\n1\n5\n1 0 0\n9 1 0\n3\n3\n5\n2\n").unwrap();
    let messy = "\u{feff}\r\n 1\r\n16\u{a0}-> 6\r\n\r\n0\r\n2\r\n007 \r\nMary Ann\r\n0\r\n1\r\n5\r\n1\t0\t0\r\n9, 1, 0\r\n3\r\n3 5 2";
    assert_eq!(read(messy), Ok(clean));
    for (text, expected) in [
        ("2\n16 6\n0\n", "line 3: snakes: expected pair 2 of 2, but found `0`"),
        ("1\n16 6\n17 7\n", "line 3: ladders: expected the number of ladders"),
        ("0\n0\n2\nJane\n", "line 5: players: expected a player's name, but the input ends"),
        ("0\n0\n1\nJane\nBen\n", "line 5: biscuits: expected the number of biscuits"),
        ("0\n0\n1\nJ\n0\n0\n1 0 0\n1\n3\n4\n", "line 10: rolls: `4` comes after the last roll"),
        ("0\n0\n1\nJ\n0\n0\n1 0 0\n100001\n", "from 0 to 100000"),
    ] {
        assert_refused(text, expected);
    }
}

#[test]
fn input_past_a_limit_is_refused_by_name() {
    let rolls =
        |count: usize| format!("players: 1\nsnakes: {{}}\nrolls:\n{}", "- 1\n".repeat(count));
    assert_eq!(read(rolls(100_000)).unwrap().rolls.unwrap().len(), 100_000);
    let doubling: String =
        (1..40).map(|n| format!("a{n}: &a{n} [*a{0}, *a{0}]\n", n - 1)).collect();
    for (text, expected) in [
        (rolls(100_001), "100,000 rolls"),
        (format!("rolls: [{}]", "1,".repeat(500_000)), "100,000 rolls"),
        ("#".repeat((1 << 20) + 1), "1 MiB"),
        (format!("name: it's\nrolls: {}", "[".repeat(1_000_000)), "nested too deeply"),
        (format!("rolls: {}", "[\"]\",".repeat(100_000)), "nested too deeply"),
        (format!("rolls:\n{}", "- ".repeat(400_000)), "nested too deeply"),
        ("rolls: &a [*a]".into(), "nested too deeply"),
        (format!("a: &a [{}]\nrolls: [{}]", "1,".repeat(5000), "*a,".repeat(5000)), "aliases"),
        (format!("a: &a {}\nrolls: [{}]", "1 ".repeat(200_000), "*a,".repeat(5000)), "aliases"),
        ("%TAG !a! b\n".repeat(60_000), "directive"),
        (format!("a0: &a0 [1]\n{doubling}"), "aliases"),
        (format!("a: &a {}\nb: *a", "1".repeat(500_000)), "too long"),
    ] {
        assert_refused(&text, expected);
    }
}

fn sample(chance: &mut Chance, squares: u8) -> Scenario {
    let game = chance.game(squares);
    let rolls = (0..chance.below(50))
        .map(|_| 1 + chance.below(game.rules().die().faces().into()) as u8)
        .collect();
    let name = chance.pick(&[None, Some("null"), Some("a \"b\": \\ #\x1b\u{ffff}")]);
    Scenario {
        points: chance.pick(&[None, Some(0.1), Some(1e6)]),
        visibility: chance.pick(&[None, Some(Visibility::AfterDueDate)]),
        seed: chance.pick(&[None, Some(0), Some(u64::MAX)]),
        ..Scenario::new(name.map(String::from), game, Some(rolls))
    }
}

#[test]
fn whatever_is_written_reads_back_the_same() {
    for seed in 0..500 {
        let mut chance = Chance::new(seed);
        let squares = chance.pick(&[10, 100, 100, 250]);
        let scenario = sample(&mut chance, squares);
        let (game, rolls) = (&scenario.game, scenario.rolls().unwrap());
        let saved = write::saved_game(&scenario, rolls);
        assert_eq!(read(saved).as_ref(), Ok(&scenario), "seed {seed}");

        if squares == 100 {
            let flags = Overrides { preset: Some(game.rules()), ..Overrides::default() };
            let setup = Setup::read(plain::write(game, rolls).as_bytes()).unwrap();
            let plain = setup.with(&flags).unwrap().build().unwrap();
            assert_eq!(plain.game.board(), game.board(), "seed {seed}");
            assert_eq!(plain.transcript(), scenario.transcript(), "seed {seed}");
        }
    }
}

#[test]
fn a_damaged_file_is_refused_in_printable_words_or_can_be_saved() {
    let (mut refused, mut accepted) = (0, 0);
    for seed in 0..6000 {
        let mut chance = Chance::new(seed);
        let scenario = sample(&mut chance, 100);
        let forms =
            [CLEAN, &write::saved_game(&scenario, &[1, 2]), &plain::write(&scenario.game, &[1, 2])];
        let text = chance.pick(&forms);
        match read(chance.damage(text.as_bytes())) {
            Ok(read_back) => {
                let saved = write::yaml(&read_back.game, None);
                assert_eq!(read(saved).unwrap().game, read_back.game, "seed {seed}");
                accepted += 1;
            }
            Err(error) => {
                assert!(!error.to_string().contains(is_control), "seed {seed}: {error}");
                refused += 1;
            }
        }
    }
    assert!(refused > 3000 && accepted > 100, "{refused} refused, {accepted} accepted");
}

#[test]
fn likely_slips_are_not_silent() {
    assert!(
        read("snakes: {}\nplayers:\n- Jane, Ben").unwrap().warnings[0]
            .contains("one player's name")
    );
    let one_dash_too_many = read("snakes: {}\nplayers:\n- name: Jane\n- square: 95").unwrap();
    assert!(one_dash_too_many.warnings[0].contains("for the player before"));
    assert_eq!(read("players: 1\nseed: 1\nbiscuits: ''"), read("players: 1\nseed: 1"));
}

#[test]
fn the_players_who_were_plainly_meant_are_seated() {
    let two = ["Jane", "Ben"].as_slice();
    for (players, expected, warns) in [
        ("[小明，小红]", ["小明", "小红"].as_slice(), false),
        ("【小明、小红】", &["小明", "小红"], false),
        ("[Jane; Ben]", two, false),
        ("[Jane, and Ben]", two, false),
        ("Jane, and Ben", two, false),
        ("\n  • Jane\n  • Ben", two, false),
        ("\n- name:Jane\n- Ben", two, false),
        ("[‘Jane’, “Ben”]", two, false),
        ("[“Jane”，“Ben”]", two, false),
        ("\"Jane, Ben\"", two, false),
        ("\n- Jane\n- Ben\n-", two, true),
        ("\n- Jane\n-\n- Ben", &["Jane", "Green", "Ben"], true),
        ("\n-\n-", &["Red", "Green"], false),
        ("2 people", &["Red", "Green"], false),
        ("Two Players", &["Red", "Green"], false),
        ("２人", &["Red", "Green"], false),
        ("[Jane and Ben]", &["Jane and Ben"], true),
        ("[Jane/Ben]", &["Jane/Ben"], true),
        ("\n- 小明，小红", &["小明，小红"], true),
        ("[2]", &["2"], true),
        ("3 Musketeers", &["3 Musketeers"], true),
        ("'2 people'", &["2 people"], false),
        (
            "[\"小明，小红\", &a 'Jane and Ben', '‘A’']",
            &["小明，小红", "Jane and Ben", "‘A’"],
            false,
        ),
        ("[“Smith, Jo”, Ben]", &["Smith, Jo", "Ben"], false),
        ("[’t Hart, Chris’]", &["’t Hart", "Chris’"], false),
        ("[’t Hart, Chris’]\nseed:1", &["’t Hart", "Chris’"], false),
        ("[‘t Hart, Chris’]", &["‘t Hart", "Chris’"], true),
        ("[\"Mary\\x20Ann\"]\nname: Mary\n  Ann", &["Mary Ann"], false),
    ] {
        assert_eq!(names(players), expected, "{players}");
        let warnings = read(format!("snakes: {{}}\nplayers: {players}")).unwrap().warnings;
        assert_eq!(!warnings.is_empty(), warns, "{players}: {warnings:?}");
    }
}

#[test]
fn merge_keys_fill_in_what_a_mapping_lacks() {
    let merged = "<<: [{seed: 1}, {seed: 2, points: 3}]\nsnakes: {<<: {16: 6, 20: 2}, 20: 3}
players: [&a {name: A, color: red, sticks: 2}, {<<: *a, name: B, colour: blue}]";
    let clean = "seed: 1\npoints: 3\nsnakes: {16: 6, 20: 3}
players: [{name: A, colour: red, sticks: 2}, {name: B, colour: blue, sticks: 2}]";
    assert_eq!(read(merged).unwrap(), read(clean).unwrap());
}

#[test]
fn the_line_of_a_fault_does_not_depend_on_how_it_is_written() {
    for (text, expected) in [
        ("players:\n- Zoë\n\n- \"Zo\\u00eb\"", "line 5: players: two players"),
        ("players:\n- A\n\n- 'it''s [x]'", "line 5: players: a name cannot"),
        ("players: 1\n\n\"s\\x65ed\": >\n  x", "line 4: seed:"),
        ("players:1\nrolls:\n– 1\n– “7”", "line 5: rolls: roll 2 is 7"),
        ("players: 1\nname: 'A\nseed: 1", "line 3: a quote is never closed"),
        ("players: 1\nname: !A", "line 3: this is not valid YAML"),
        ("rolls: [&a 1,\n  &a 2, &b 3, *a]", "line 3: `&a` is set twice"),
    ] {
        let message = refusal(format!("snakes: {{}}\n{text}"));
        assert!(message.starts_with(expected), "{text}\n{message}");
    }
}

#[test]
fn a_name_full_of_symbols_survives_any_writer() {
    let parts: Vec<&str> =
        "a~B~7~é~🐍~ ~ ~ and ~,~，~;~:~: ~ #~'~\"~\\~“~”~‘~’~{~}~&a~*a~!~|~>~-~– ~?~%~@~`~<<~//~name:"
            .split('~')
            .collect();
    let mut unquoted = 0;
    for seed in 0..1500 {
        let mut chance = Chance::new(seed);
        let name: String = (0..=chance.below(5)).map(|_| chance.pick(&parts)).collect();
        let name = name.trim();
        if name.is_empty() {
            continue;
        }
        let list = serde_json::json!({"players": [name], "snakes": {}});
        let mapping = serde_json::json!({"players": [{"name": name}], "snakes": {}});
        let single = format!("'{}'", name.replace('\'', "''"));
        let mut files = vec![
            list.to_string(),
            format!("{mapping:#}"),
            format!("snakes: {{}}\nplayers: [{single}]"),
            format!("snakes:{{}}\nplayers:\n• {single}"),
            format!("snakes: {{}}\nplayers:\n- |\n  {name}\n"),
            format!("snakes: {{}}\nplayers:\n- name: >-\n    {name}\n"),
        ];
        // This writer leaves out quotes where it can, and then these two have another meaning.
        if names::in_curly_quotes(name).is_none() && !name.starts_with("name:") {
            files.extend([&list, &mapping].map(|value| serde_yaml::to_string(value).unwrap()));
            unquoted += usize::from(files[6].contains(&format!("- {name}\n")));
        }
        for file in files {
            let scenario = read(&file).unwrap_or_else(|fault| panic!("{file}\n{fault}"));
            let seated: Vec<&str> = scenario.game.players().iter().map(|p| p.name()).collect();
            assert_eq!(seated, [name], "{file}");
        }
    }
    assert!(unquoted > 300, "{unquoted}");
}

#[test]
fn a_list_of_pairs_is_a_board() {
    let board = |text: &str| Setup::read(text.as_bytes())?.or_fewest_players().build();
    let clean = board("snakes: {16: 6, 98: 78}\nladders: {4: 14}").unwrap();
    for text in [
        "16 6\n4 14\n98 78",
        "# mine\n16\t6\n\n4\t14\n98\t78\n",
        "from,to\n16,6\n4,14\n98,78\n",
        "My board;\n;\n\"Start\";\"End\"\n\"16\";\"6\"\n4.0;14.0;\n98;78\n;\n",
        "to,from\n6,16\n14,4\n78,98\n",
        "#TODO 3\n#Board,2\n16,6\n#20,3\n4,14 #A,1\n98,78",
        "16->6\n4->14\n98->78",
    ] {
        assert_eq!(board(text).as_ref(), Ok(&clean), "{text}");
    }
    for (text, expected) in [
        ("from,to\n16,6\n4\n", "line 3: `4` is not a pair"),
        ("from,to\nl6,6\n4,14", "line 2: `l6,6` is not a pair"),
        ("from,to\n,6\n4,14", "line 2: `,6` is not a pair"),
        ("from,to\n#N/A,6\n4,14", "line 2: `#N/A,6` is not a pair"),
        ("4;14\n#NV;6", "line 2: `#NV;6` is not a pair"),
        ("4 14\n#REF! 6", "line 2: `#REF! 6` is not a pair"),
        ("16 6 4 14", "line 1: `16 6 4 14` is not a pair"),
        ("16 6\n\n16 20", "line 3: square 16 already holds"),
        ("16 6\n120 7", "line 2: square 120 is not on the board"),
    ] {
        let message = board(text).expect_err(text).to_string();
        assert!(message.starts_with(expected), "{text}\n{message}");
    }
}

#[test]
fn a_dash_without_its_space_is_no_part_of_a_name() {
    let clean = read("snakes: {}\nplayers: [Jane, Ben]").unwrap();
    for list in ["  -Jane\n  -Ben", "  -Jane\n  - Ben", "  –Jane\n  –Ben", " -Jane, Ben"] {
        assert_eq!(read(format!("snakes: {{}}\nplayers:\n{list}")).as_ref(), Ok(&clean), "{list}");
    }
}

#[test]
fn an_indented_key_is_never_part_of_the_text_above_it() {
    for text in [
        "name: Sixes\n rules:classic\nplayers: 2\nsnakes: {}",
        "players: Jane, Ben\n rules:classic\nsnakes: {}",
        "players: Jane, Ben\n  Rolls:3 1\nsnakes: {}",
    ] {
        assert_refused(text, "line 2");
        assert_refused(text, "line the key up");
    }
    let title = read("name: Sixes\n  at 10:30\nplayers: 2\nsnakes: {}").unwrap();
    assert_eq!(title.name(), Some("Sixes at 10:30"));
}

#[test]
fn pairs_may_be_none_and_need_their_braces() {
    let alone = |snakes: &str| read(format!("players: [Jane]\nseed: 1\nsnakes: {snakes}")).unwrap();
    assert_eq!(alone("None"), alone("{}"));
    assert_ne!(alone("None"), alone("0"));
    assert_refused(&with("ladders", "ladders: 4: 14"), "line 5: these pairs need braces");
}
