//! Filling in the templates of the handout and the starter code.
//!
//! A template's text is copied as it stands. The filter `wrap` breaks a paragraph into lines.

use minijinja::syntax::SyntaxConfig;
use minijinja::{Environment, Error, UndefinedBehavior, Value};

use crate::support::text::wrap;

/// Fills in the template called `name`. `all` has the name and the text of each template that it may
/// include. Nothing is escaped, and a misspelt variable is an error.
pub(super) fn fill(
    all: &[(&'static str, &str)],
    name: &str,
    values: Value,
) -> Result<String, Error> {
    let mut templates = Environment::empty();
    templates
        .set_syntax(SyntaxConfig::builder().trim_blocks(true).keep_trailing_newline(true).build()?);
    templates.set_undefined_behavior(UndefinedBehavior::Strict);
    templates.add_filter("wrap", |text: &str, lead: Option<&str>| wrap(lead.unwrap_or(""), text));
    for &(name, text) in all {
        // A Git checkout on Windows may have `\r\n` line endings, so remove each `\r`.
        templates.add_template_owned(name, text.replace('\r', ""))?;
    }
    templates.get_template(name)?.render(values)
}
