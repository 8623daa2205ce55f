//! For invented downloads of every layout, the rows are exactly those who handed in.

use std::collections::BTreeSet;
use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use zip::write::SimpleFileOptions;

use super::{Class, Unpacker};
use crate::sample::Chance;

const NAMES: [&str; 10] =
    ["amy", "Amy", "st_001", "st_002", "Müller", "Möller", "王芳", "李娜", "o'neil", "de_la_cruz"];
const FILES: [&[&str]; 7] = [
    &["game.py"],
    &["Main-1.java", "Board.java"],
    &["part-1.py", "part-2.py"],
    &["hw.rar"],
    &["game.ipynb"],
    &["hw.tar.gz"],
    &[],
];

/// The paths in one student's part of a download, and the id that it gives them.
fn handed_in(
    layout: usize,
    name: &str,
    number: usize,
    files: &[&str],
) -> (Vec<String>, Option<String>) {
    let each = |start: &str, or_else: String| match files {
        [] => vec![or_else],
        _ => files.iter().map(|file| format!("{start}{file}")).collect(),
    };
    let (id, moodle) = (Some(number.to_string()), format!("{name}_{number}_assignsubmission"));
    match layout {
        0 if files.len() == 1 => {
            (vec![format!("{name}.{}", files[0].split_once('.').unwrap().1)], None)
        }
        0 => (each(&format!("{name}/"), format!("{name}/")), None),
        1 => (each(&format!("{name}_{number}_900_"), format!("{name}_{number}_text.html")), id),
        2 => (each(&format!("{moodle}_file/"), format!("{moodle}_onlinetext/text.html")), id),
        3 => (each(&format!("{moodle}_file_"), format!("{moodle}_onlinetext_text.html")), id),
        4 => {
            let attempt = format!("HW_3_{name}_attempt_2025-03-01-10-00-00");
            let files = files.iter().map(|file| format!("{attempt}_{file}"));
            (files.chain([format!("{attempt}.txt")]).collect(), Some(name.into()))
        }
        _ => (each(&format!("submission_{number}/"), format!("submission_{number}/")), id),
    }
}

#[test]
fn the_rows_are_exactly_those_who_handed_in_and_no_file_is_lost() {
    for seed in 0..600 {
        let mut chance = Chance::new(seed);
        let (layout, wrapper) = (chance.below(6), chance.pick(&["", "hw 3/"]));
        let names: BTreeSet<&str> = (0..8).map(|_| chance.pick(&NAMES)).collect();
        let (mut archive, mut metadata) =
            (zip::ZipWriter::new(Cursor::new(Vec::new())), String::new());
        let mut add = |path: &str, text: &str| {
            let (path, options) = (format!("{wrapper}{path}"), SimpleFileOptions::default());
            if path.ends_with('/') {
                return archive.add_directory(path, options).unwrap();
            }
            archive.start_file(path, options).unwrap();
            archive.write_all(text.as_bytes()).unwrap();
        };
        let mut expected = Vec::new();
        for (number, name) in (11..).zip(names) {
            let files = chance.pick(&FILES);
            let (paths, id) = handed_in(layout, name, number, files);
            paths.iter().for_each(|path| add(path, &format!("Name: A Student ({name})\n")));
            let end = chance.pick(&["", "...\n"]);
            metadata += &format!(
                "submission_{number}:\n  :submitters:\n  - :name: {name}\n    :sid: {number}\n{end}"
            );
            expected.push((name.to_owned(), id, files.len()));
        }
        if layout == 5 {
            add("submission_metadata.yml", &metadata);
        }
        let folder = tempfile::tempdir().unwrap();
        let download = folder.path().join("class.zip");
        fs::write(&download, archive.finish().unwrap().into_inner()).unwrap();

        let class = Class::open(&download, &[], |_| false).unwrap();
        let found = class.submissions.iter().map(|one| {
            let copy = folder.path().join(&one.file_name);
            let _ = class.copy(one, &mut Unpacker::new(&copy, &[]));
            (one.name.clone(), one.id.clone(), copy.read_dir().map_or(0, Iterator::count))
        });
        assert_eq!(found.collect::<Vec<_>>(), expected, "seed {seed}");
    }
}

#[test]
fn names_in_a_code_page_are_told_apart_by_their_bytes() {
    // Möller and Müller in code page 437, Müller in UTF-8, and two Chinese names in GBK.
    let names: [&[u8]; 5] =
        [b"M\x94ller", b"M\x81ller", "Müller".as_bytes(), b"\xcd\xf5\xb7\xbc", b"\xc0\x5c\xc4\xc8"];
    let stand_in = |index: usize| index.to_string().repeat(names[index].len());
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..names.len() {
        archive.start_file(stand_in(index) + "/game.py", SimpleFileOptions::default()).unwrap();
    }
    let mut bytes = archive.finish().unwrap().into_inner();
    for (index, name) in names.iter().enumerate() {
        while let Some(at) =
            bytes.windows(name.len()).position(|it| it == stand_in(index).as_bytes())
        {
            bytes[at..at + name.len()].copy_from_slice(name);
        }
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    let class = Class::open(Path::new(file.path()), &[], |_| false).unwrap();
    let found: Vec<&str> = class.submissions.iter().map(|one| &one.name[..]).collect();
    assert_eq!((found.len(), &found[..3]), (5, &["Möller", "Müller", "Müller (2)"][..]));
}
