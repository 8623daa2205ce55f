//! The keys that each mapping may have, and the other words that people use for them.

use crate::rulebook::{RULE_KEYS, SETTINGS};
use crate::support::text::words::{self, folded};

/// The keys of one kind of mapping.
pub(crate) struct Keys {
    names: &'static [&'static str],
    /// Each other word, and the key that it stands for.
    aliases: &'static [(&'static str, &'static str)],
}

pub(super) const SCENARIO: Keys = Keys {
    names: &[
        "name",
        "points",
        "visibility",
        "rules",
        "players",
        "squares",
        "difficulty",
        "snakes",
        "ladders",
        "biscuits",
        "sticks",
        "rolls",
        "next_rolls",
        "seed",
    ],
    aliases: &[
        ("chutes", "snakes"),
        ("big_sticks", "sticks"),
        ("dice", "rolls"),
        ("size", "squares"),
    ],
};

/// `assignment.yaml`.
pub(crate) const ASSIGNMENT: Keys = Keys {
    names: &[
        "title",
        "rules",
        "squares",
        "feed",
        "interactive",
        "full",
        "late_penalty",
        "marks",
        "by_hand",
        "command",
        "commands",
    ],
    aliases: &[("size", "squares")],
};

pub(super) const RULES: Keys = Keys { names: RULE_KEYS, aliases: &[] };

pub(super) const PLAYER: Keys = Keys {
    names: &["name", "colour", "square", "biscuits", "sticks"],
    aliases: &[("color", "colour"), ("big_sticks", "sticks")],
};

pub(super) const SNAKE: Keys = Keys {
    names: &["head", "tail"],
    aliases: &[("from", "head"), ("to", "tail"), ("start", "head"), ("end", "tail")],
};

pub(super) const LADDER: Keys = Keys {
    names: &["foot", "top"],
    aliases: &[
        ("from", "foot"),
        ("to", "top"),
        ("start", "foot"),
        ("end", "top"),
        ("bottom", "foot"),
    ],
};

impl Keys {
    /// The keys, as the manual spells them.
    pub(super) fn names(&self) -> &'static [&'static str] {
        self.names
    }

    /// The key that `typed` means, in any case and with any marks between its words.
    pub(super) fn find(&self, typed: &str) -> Option<&'static str> {
        if let Some(name) = self.names.iter().find(|name| **name == typed) {
            return Some(name);
        }
        let typed = folded(typed);
        let mut spellings =
            self.names.iter().map(|&name| (name, name)).chain(self.aliases.iter().copied());
        spellings.find(|(spelling, _)| folded(spelling) == typed).map(|(_, name)| name)
    }

    /// What to say about a key that this mapping does not have.
    pub(super) fn unknown(&self, typed: &str) -> String {
        let option =
            SETTINGS.iter().map(|setting| setting.key).find(|key| folded(key) == folded(typed));
        match (option, SCENARIO.find(typed)) {
            (Some(option), _) if self.names == SCENARIO.names => {
                format!(
                    "`{option}` is a rule option; move it under `rules`, as in rules: {{{option}: ...}}"
                )
            }
            _ if self.names == RULES.names && folded(typed) == "dice" => {
                "unknown key `dice`; use `dice_count` for the number of dice, or `die` for its faces".into()
            }
            _ if self.names == SCENARIO.names && typed.parse::<u8>().is_ok() => {
                format!("unknown key `{typed}`; indent it under `snakes` or `ladders`")
            }
            _ if self.names == SCENARIO.names && PLAYER.find(typed) == Some("square") => {
                "unknown key `square`; use `squares` for the size of the board, or give a player as {name: Jane, square: 5}".into()
            }
            (_, Some(key))
                if !self.names.contains(&"rules")
                    && words::nearest(typed, self.names.iter().copied()).is_none() =>
            {
                format!("`{key}` does not belong here; start it at the left margin")
            }
            _ => words::unknown(typed, "key", self.names),
        }
    }
}

/// Whether any mapping has this key.
pub(super) fn is_known(typed: &str) -> bool {
    [SCENARIO, ASSIGNMENT, RULES, PLAYER, SNAKE, LADDER]
        .iter()
        .any(|keys| keys.find(typed).is_some())
}
