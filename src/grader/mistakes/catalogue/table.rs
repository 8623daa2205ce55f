//! How the catalogue's tables are written.

/// Makes a list of mistakes. Each row has four parts:
///
/// 1. `missing` for a rule that is left out, `wrong` for one with a wrong detail, or `subtle` for a
///    wrong detail that looks like a plainer mistake in most games;
/// 2. the `Rule` that is broken;
/// 3. words that follow "as if", in which `{six}` stands for a six or a double;
/// 4. the `Step` that the program does in place of the right one.
macro_rules! mistakes {
    ($($kind:ident $rule:ident $as_if:literal: $step:ident($wrong:expr),)*) => {{
        use $crate::grader::mistakes::{mistake::Mistake, steps::Step};
        vec![$(Mistake::$kind($crate::rulebook::Rule::$rule, $as_if, Step::$step($wrong))),*]
    }};
}

pub(super) use mistakes;
