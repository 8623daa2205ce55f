//! The one table of rule options. Scenario files, flags, saved games, the catalogue of mistakes
//! and the property tests all read it.

use crate::game::{
    DiceCount, Die, Ends, Enter, Overshoot, RuleOption, Rules, Sixes, Square, Start,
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
    #[cfg(any(test, feature = "grader"))]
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
            #[cfg(any(test, feature = "grader"))]
            values: || <$type as Value>::values().into_iter().map(RuleOption::$variant).collect(),
            read: |text| <$type as Value>::read(text).map(RuleOption::$variant),
            placeholder: $placeholder,
            words: <$type as Value>::words,
        }),*];

        /// The keys under `rules` in a scenario.
        pub(crate) const RULE_KEYS: &[&str] = &["preset", $($key),*];

        /// An option's key and value, as a scenario file spells them.
        pub(crate) fn spelled(option: RuleOption) -> (&'static str, String) {
            match option { $(RuleOption::$variant(value) => ($key, value.written())),* }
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

/// Every option of these rules, with its value.
#[cfg(any(test, feature = "grader"))]
pub(crate) fn options_of(rules: Rules) -> Vec<RuleOption> {
    SETTINGS.iter().map(|setting| (setting.of)(rules)).collect()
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
