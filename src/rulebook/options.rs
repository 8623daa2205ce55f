//! The one table of rule options. Scenario files, flags, saved games, the catalogue of mistakes
//! and the property tests all read it.

use super::Rule;
use crate::game::{
    Colour, DiceCount, Die, Ends, Enter, Overshoot, RuleOption, Rules, Sixes, Square, Start,
};
use crate::support::text::words::{self, Parsed};
use crate::support::text::{Keyword, keywords};

/// One option, apart from its value.
pub(crate) struct Setting {
    /// Its key in a scenario. The flag has a dash for each underscore.
    pub(crate) key: &'static str,
    pub(crate) help: &'static str,
    /// Whether a written scenario names it even where it is as in the preset.
    pub(crate) is_always_written: bool,
    /// Its value in some rules.
    pub(crate) of: fn(Rules) -> RuleOption,
    pub(crate) values: fn() -> Vec<RuleOption>,
    pub(crate) read: fn(&str) -> Parsed<RuleOption>,
    /// What the help calls the value, and the words to offer for it.
    pub(crate) placeholder: &'static str,
    pub(crate) words: fn() -> Vec<&'static str>,
}

/// Makes the table, and a `match` that the compiler holds against [`RuleOption`].
macro_rules! settings {
    ($($variant:ident($type:ty): $key:literal, $placeholder:literal, $help:literal,
        always_written: $always:literal, $of:expr;)*) => {
        pub(crate) const SETTINGS: &[Setting] = &[$(Setting {
            key: $key,
            help: $help,
            is_always_written: $always,
            of: |rules| RuleOption::$variant($of(rules)),
            values: || <$type as Value>::values().into_iter().map(RuleOption::$variant).collect(),
            read: |text| <$type as Value>::read(text).map(RuleOption::$variant),
            placeholder: $placeholder,
            words: <$type as Value>::words,
        }),*];

        /// The keys under `rules` in a scenario.
        pub(crate) const RULE_KEYS: &[&str] = &["preset", $($key),*];

        impl RuleOption {
            /// The option's key and value, as a scenario file spells them.
            pub(crate) fn spelled(self) -> (&'static str, String) {
                match self { $(Self::$variant(value) => ($key, value.written())),* }
            }
        }
    };
}

settings! {
    Start(Start): "start", "SQUARE", "The start square", always_written: true, start_of;
    Sixes(Sixes): "sixes", "RULE", "What a 6 does", always_written: true, Rules::sixes;
    Overshoot(Overshoot): "overshoot", "RULE", "What happens past the last square",
        always_written: true, Rules::overshoot;
    KnockBack(bool): "knock_back", "BOOL", "Landing on players sends them back",
        always_written: true, Rules::knock_back;
    Items(bool): "items", "BOOL", "Biscuits and big sticks", always_written: true, Rules::items;
    Ends(Ends): "ends", "RULE", "When the game is over", always_written: true, Rules::ends;
    Die(Die): "die", "FACES", "Faces on the die, 2 to 20", always_written: true, Rules::die;
    Chains(bool): "chains", "BOOL", "Follow a snake or ladder that ends on another",
        always_written: false, Rules::chains;
    DiceCount(DiceCount): "dice_count", "N", "Dice in a throw; with 2, a double counts as a six",
        always_written: false, Rules::dice_count;
    Enter(Enter): "enter", "RULE", "What a piece needs to leave the start square",
        always_written: false, Rules::enter;
}

keywords!(Start { OffBoard => "0", FirstSquare => "1" });
keywords!(Sixes { Normal => "normal", Again => "again", Sum => "sum" });
keywords!(Overshoot { Stay => "stay", Bounce => "bounce", Win => "win" });
keywords!(Ends { First => "first", AllButOne => "all-but-one" });
keywords!(DiceCount { One => "1", Two => "2" });
keywords!(Enter { Any => "any", Six => "six" });
keywords!(Colour {
    Red => Colour::Red.name(),
    Green => Colour::Green.name(),
    Blue => Colour::Blue.name(),
    Yellow => Colour::Yellow.name(),
});

/// The presets. Rules with changed options go by the preset that they began as.
impl Keyword for Rules {
    const WORDS: &[(Self, &str)] = &[
        (Self::ASSIGNMENT, Self::ASSIGNMENT.preset()),
        (Self::CLASSIC, Self::CLASSIC.preset()),
        (Self::BASIC, Self::BASIC.preset()),
    ];

    fn word(self) -> &'static str {
        self.preset()
    }
}

impl Rules {
    /// Every option with its value.
    pub(crate) fn options(self) -> Vec<RuleOption> {
        SETTINGS.iter().map(|setting| (setting.of)(self)).collect()
    }

    /// The options that a written scenario names.
    pub(crate) fn written_options(self) -> impl Iterator<Item = RuleOption> {
        let preset = Self::all().find(|preset| preset.word() == self.word()).unwrap_or(self);
        let is_written = move |s: &&Setting| s.is_always_written || (s.of)(self) != (s.of)(preset);
        SETTINGS.iter().filter(is_written).map(move |setting| (setting.of)(self))
    }
}

impl RuleOption {
    /// The flag that sets it, with its value.
    pub(crate) fn flag(self) -> String {
        let (key, value) = self.spelled();
        format!("--{} {value}", key.replace('_', "-"))
    }

    /// For a program that plays this in place of the option in `rules`: the rule that it gets
    /// wrong, and how it plays, in words that follow "as if".
    pub(crate) fn as_mistake(self, rules: Rules) -> (Rule, String) {
        let sixes = match rules.sixes() {
            Sixes::Again => Rule::ExtraTurn,
            Sixes::Sum => Rule::SummedSixes,
            Sixes::Normal => Rule::Turns,
        };
        let (rule, words) = match self {
            Self::Start(Start::OffBoard) => (Rule::Start, "the start square were 0"),
            Self::Start(Start::FirstSquare) => (Rule::Start, "the start square were 1"),
            Self::Sixes(Sixes::Normal) => (sixes, "a six were an ordinary roll"),
            Self::Sixes(Sixes::Again) => (sixes, "a six gave another turn"),
            Self::Sixes(Sixes::Sum) => (sixes, "a six were rolled again and added up"),
            Self::Overshoot(Overshoot::Stay) => {
                (Rule::Overshoot, "a roll past the last square did not move the piece")
            }
            Self::Overshoot(Overshoot::Bounce) => {
                (Rule::Overshoot, "a roll past the last square bounced back")
            }
            Self::Overshoot(Overshoot::Win) => {
                (Rule::Overshoot, "a roll past the last square finished")
            }
            Self::KnockBack(true) => (Rule::Turns, "landing on a player sent them back"),
            Self::KnockBack(false) => (Rule::KnockBack, "nobody were ever knocked back"),
            Self::Items(true) => (Rule::Walk, "there were biscuits and big sticks"),
            Self::Items(false) => (Rule::PickUp, "there were no biscuits or big sticks"),
            Self::Ends(Ends::First) => (Rule::Ending, "the game ended at the first finish"),
            Self::Ends(Ends::AllButOne) => (Rule::Ending, "play went on until one player is left"),
            Self::Chains(true) => {
                (Rule::Chain, "a snake or ladder that ends on another led on to it")
            }
            Self::Chains(false) => {
                (Rule::Chain, "a move took at most one snake or ladder, and never a chain")
            }
            Self::DiceCount(DiceCount::One) => (Rule::Walk, "a throw were one die"),
            Self::DiceCount(DiceCount::Two) => (Rule::Walk, "a throw were two dice"),
            Self::Enter(Enter::Any) => (Rule::Enter, "any throw let a piece start"),
            Self::Enter(Enter::Six) => (Rule::Start, "a piece needed a six to start"),
            Self::Die(die) => return (Rule::Walk, format!("the die had {} faces", die.faces())),
        };
        (rule, words.replace("a six", rules.six_in_words()))
    }
}

impl Colour {
    /// What a player of this colour is called if they give no name.
    pub(crate) fn as_name(self) -> String {
        let (initial, rest) = self.name().split_at(1);
        initial.to_uppercase() + rest
    }
}

fn start_of(rules: Rules) -> Start {
    if rules.start() == Square::OFF_BOARD { Start::OffBoard } else { Start::FirstSquare }
}

/// The value of an option.
trait Value: Sized {
    fn values() -> Vec<Self>;
    fn read(text: &str) -> Parsed<Self>;
    fn written(self) -> String;
    /// The values as words, unless there are too many to offer.
    fn words() -> Vec<&'static str>;
}

impl<T: Keyword> Value for T {
    /// A value may have several words, and comes once all the same.
    fn values() -> Vec<Self> {
        T::WORDS.iter().filter(|(value, word)| value.word() == *word).map(|pair| pair.0).collect()
    }

    fn read(text: &str) -> Parsed<Self> {
        words::keyword(text)
    }

    fn written(self) -> String {
        self.word().into()
    }

    fn words() -> Vec<&'static str> {
        Self::values().into_iter().map(Keyword::word).collect()
    }
}

impl Value for Die {
    fn values() -> Vec<Self> {
        Self::SIZES.flat_map(Self::new).collect()
    }

    fn read(text: &str) -> Parsed<Self> {
        Self::new(words::number(text, Self::SIZES)?).map_err(|error| error.to_string())
    }

    fn written(self) -> String {
        self.faces().to_string()
    }

    fn words() -> Vec<&'static str> {
        Vec::new()
    }
}
