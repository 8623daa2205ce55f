//! How a marks folder names a topic. These names must never change, whatever a report calls the topic.

use serde::{Deserialize, Serialize};

use crate::rulebook::Topic;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct StoredTopic(#[serde(with = "Names")] pub(super) Topic);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Topic")]
enum Names {
    Turns,
    Entering,
    Sixes,
    Overshoot,
    SnakesAndLadders,
    PickUps,
    Biscuits,
    BigSticks,
    KnockBacks,
    Finishing,
    Together,
    Results,
    Wording,
    Board,
    Dice,
    LiveGame,
    Design,
}
