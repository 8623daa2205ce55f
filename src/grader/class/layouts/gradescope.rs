//! Gradescope: folders `submission_N`, and a metadata file that lists the students for each folder.

use std::collections::BTreeMap;
use std::io;

use serde::Deserialize;
use serde_yaml::Value;

use crate::grader::class::download::{Download, Item};
use crate::grader::class::submission::{Part, Submission};
use crate::support::files::Limit;
use crate::support::text::encoding::plain_text;

#[derive(Default, Deserialize)]
struct Entry {
    #[serde(rename = ":submitters", default)]
    submitters: Vec<Submitter>,
}

#[derive(Deserialize)]
struct Submitter {
    #[serde(rename = ":name")]
    name: String,
    #[serde(rename = ":sid", default)]
    id: Value,
}

pub(super) fn is_metadata(item: &Item) -> bool {
    item.name == "submission_metadata.yml"
}

/// Everyone in a group gets a submission of their own.
pub(super) fn submissions(
    download: &Download,
    metadata: &Item,
    items: &[Item],
) -> io::Result<Vec<Submission>> {
    let bytes = download
        .read(&metadata.path, Limit::CLASS_LIST)
        .map_err(|error| io::Error::other(format!("{}: {error}", metadata.name)))?;
    // Gradescope wrote each entry as a separate YAML document, and some entries still have the
    // document markers `---` and `...`. Remove those lines before parsing.
    let is_mark = |line: &str| ["...", "---"].contains(&line.trim_end());
    let text = plain_text(&bytes);
    let lines: Vec<&str> = text.lines().map(|line| if is_mark(line) { "" } else { line }).collect();
    let mut entries: BTreeMap<String, Entry> = serde_yaml::from_str(&lines.join("\n"))
        .map_err(|error| io::Error::other(format!("{}: {error}", metadata.name)))?;
    for item in items.iter().filter(|item| item.is_folder) {
        entries.entry(item.name.clone()).or_default();
    }

    let mut submissions = Vec::new();
    for (folder, Entry { submitters }) in entries {
        let item = items.iter().find(|item| item.name == folder);
        let parts =
            Vec::from_iter(item.map(|item| Part { source: item.path.clone(), ..Part::default() }));
        submissions
            .extend(submitters.is_empty().then(|| Submission::new(&folder, None, parts.clone())));
        for Submitter { name, id } in submitters {
            let id = match id {
                Value::String(id) => Some(id).filter(|id| !id.is_empty()),
                Value::Number(id) => Some(id.to_string()),
                _ => None,
            };
            submissions.push(Submission::new(&name, id, parts.clone()));
        }
    }
    Ok(submissions)
}
