//! Opening the marks folders of earlier versions. Each is turned into today's record as it is read.

mod results;
mod version_1;
mod versions_2_and_3;

pub(super) use results::read as read_result;
pub(super) use version_1::{adopt, is_ours};
pub(super) use versions_2_and_3::upgrade;
