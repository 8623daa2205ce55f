//! Gradescope: folders `submission_N`, and a file that says whose each is.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_yaml::Value;

pub(in crate::grader::class) const METADATA: &str = "submission_metadata.yml";

#[derive(Deserialize)]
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

/// For each folder, the name and ID of everyone who handed it in.
type Submitters = BTreeMap<String, Vec<(String, Option<String>)>>;

pub(in crate::grader::class) fn submitters(
    metadata: &[u8],
) -> Result<Submitters, serde_yaml::Error> {
    let person = |Submitter { name, id }| match id {
        Value::String(id) if !id.is_empty() => (name, Some(id)),
        Value::Number(id) => (name, Some(id.to_string())),
        _ => (name, None),
    };
    let entries: BTreeMap<String, Entry> = serde_yaml::from_slice(metadata)?;
    Ok(entries
        .into_iter()
        .map(|(folder, entry)| (folder, entry.submitters.into_iter().map(person).collect()))
        .collect())
}
