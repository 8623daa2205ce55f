//! Small classes to mark, and reading the results.

use std::io::{Cursor, Write};

use serde_json::Value;
use zip::write::SimpleFileOptions;

use super::*;

/// The one move of the game in [`with_game`].
pub(crate) const MOVE: &str = "Zoë rolled 1 from 99 to 100";

pub(crate) const RIGHT: &str = "echo Zoë rolled 1 from 99 to 100";

pub(crate) const WRONG: &str = "echo Zoë rolled 1 from 99 to 98";

/// A folder with one scenario, `a.yaml`, which is worth 2 points.
pub(crate) fn with_game() -> Folder {
    let folder = Folder::new();
    folder.write("a.yaml", "points: 2\nplayers: [{name: Zoë, square: 99}]\nsnakes: {}\nrolls: [1]");
    folder
}

pub(crate) fn zip(files: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(contents.as_ref()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// These keys of each submission in a JSON report, a line a submission.
#[track_caller]
pub(crate) fn rows(ran: &Ran, keys: &str) -> Vec<String> {
    assert!(ran.status < 2, "{}", ran.err);
    let report: Value = serde_json::from_str(&ran.out).unwrap();
    let text = |value: &Value| value.as_str().map_or(value.to_string(), String::from);
    let row =
        |marks: &Value| Vec::from_iter(keys.split(' ').map(|key| text(&marks[key]))).join("|");
    report["submissions"].as_array().unwrap().iter().map(row).collect()
}

/// Marks a class whose programs are shell scripts.
pub(crate) fn mark(folder: &Folder, flags: &str) -> Ran {
    folder
        .run(&format!("grade a.yaml --match moves --submissions {flags} -- {} game.sh", *SHELL), "")
}

pub(crate) const WIN: &str = "echo Jane rolled a 1 and moved from 99 to 100";

pub(crate) fn with_janes_game() -> Folder {
    let folder = Folder::new();
    folder.write("a.yaml", JANES_GAME);
    folder
}

/// Types in one cell of `marks.csv`.
pub(crate) fn type_in(folder: &Folder, name: &str, heading: &str, text: &str) {
    let mut table = cells(folder);
    let column = table[0].iter().position(|it| it == heading).unwrap();
    table.iter_mut().find(|row| row[0] == name).unwrap()[column] = text.into();
    save(folder, &table, b',');
}

pub(crate) const JANES_GAME: &str =
    "name: One step\npoints: 2\nplayers: [{name: Jane, square: 99}]\nsnakes: {16: 6}\nrolls: [1]\n";

pub(crate) const TABLE: &str = "out/marks.csv";

pub(crate) fn cells(folder: &Folder) -> Vec<Vec<String>> {
    let table = csv::ReaderBuilder::new().has_headers(false).from_path(folder.path(TABLE));
    table.unwrap().into_deserialize().map(Result::unwrap).collect()
}

pub(crate) fn save(folder: &Folder, table: &[Vec<String>], separator: u8) {
    let mut file =
        csv::WriterBuilder::new().flexible(true).delimiter(separator).from_writer(Vec::new());
    table.iter().for_each(|row| file.write_record(row).unwrap());
    folder.write(TABLE, file.into_inner().unwrap());
}
