//! Plain text, written as another kind of file.

use std::io::{Cursor, Write};
use std::path::Path;

use zip::result::ZipResult;
use zip::write::SimpleFileOptions;

use crate::grader::class::Language;

/// A kind of file that can hold feedback. The kinds that are easiest to read come first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Format {
    Text,
    /// Plain text too, but a double click may run the file instead of showing it.
    Source,
    Pdf,
    Zip,
    Notebook,
}

impl Format {
    /// Returns `None` for a kind of file that cannot be written here.
    pub(super) fn of(file: &Path) -> Option<Self> {
        match &*file.extension()?.to_str()?.to_lowercase() {
            "txt" | "md" => Some(Self::Text),
            "sh" | "go" | "kt" | "cs" | "rb" | "php" | "swift" | "scala" | "ts" | "pyw" => {
                Some(Self::Source)
            }
            "pdf" => Some(Self::Pdf),
            "zip" => Some(Self::Zip),
            "ipynb" => Some(Self::Notebook),
            _ => Language::of(file).map(|_| Self::Source),
        }
    }

    pub(super) fn extension(self) -> &'static str {
        match self {
            Self::Text | Self::Source => "txt",
            Self::Pdf => "pdf",
            Self::Zip => "zip",
            Self::Notebook => "ipynb",
        }
    }

    /// Returns `None` if this format cannot show every character of the text.
    pub(super) fn write(self, text: &str) -> Option<Vec<u8>> {
        match self {
            Self::Text | Self::Source => Some(text.into()),
            Self::Pdf => pdf(text),
            Self::Zip => zipped([("feedback.txt".into(), text.into())]).ok(),
            Self::Notebook => serde_json::to_vec(&serde_json::json!({
                "nbformat": 4,
                "nbformat_minor": 4,
                "metadata": {},
                "cells": [{"cell_type": "raw", "metadata": {}, "source": text}],
            }))
            .ok(),
        }
    }
}

pub(super) fn zipped(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> ZipResult<Vec<u8>> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(name, SimpleFileOptions::default())?;
        archive.write_all(&bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}

/// A4 pages in Courier. Every PDF reader has that font, but only for Western European letters.
fn pdf(text: &str) -> Option<Vec<u8>> {
    const COLUMNS: usize = 92;
    const LINES_ON_A_PAGE: usize = 62;
    /// Objects 1 to 3 are the catalog, the list of pages and the font. Each page then takes two.
    const FIRST_PAGE: usize = 4;
    let text = text.replace('\t', "    ").replace('\r', "");
    let (bytes, _, has_other_letters) = encoding_rs::WINDOWS_1252.encode(&text);
    if has_other_letters {
        return None;
    }
    let lines = bytes.split(|&byte| byte == b'\n');
    let lines =
        Vec::from_iter(lines.flat_map(|it| it.chunks(COLUMNS).chain(it.is_empty().then_some(it))));
    let pages = Vec::from_iter((FIRST_PAGE..).step_by(2).zip(lines.chunks(LINES_ON_A_PAGE)));
    let kids = String::from_iter(pages.iter().map(|(number, _)| format!("{number} 0 R ")));
    let mut objects = vec![
        "<< /Type /Catalog /Pages 2 0 R >>".into(),
        format!("<< /Type /Pages /Kids [{kids}] /Count {} >>", pages.len()),
        "<< /Type /Font /Subtype /Type1 /BaseFont /Courier /Encoding /WinAnsiEncoding >>".into(),
    ];
    for (number, lines) in pages {
        let shown = String::from_iter(lines.iter().map(|it| format!("({}) Tj T*\n", escaped(it))));
        let stream = format!("BT /F1 9 Tf 12 TL 48 790 Td\n{shown}ET");
        objects.push(format!(
            "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Resources << /Font << /F1 3 0 R >> >> /Contents {} 0 R >>",
            number + 1
        ));
        objects.push(format!("<< /Length {} >>\nstream\n{stream}\nendstream", stream.len()));
    }
    Some(pdf_file(&objects).into())
}

/// A line as a PDF string. A byte that is not an ordinary ASCII character is written in octal.
fn escaped(line: &[u8]) -> String {
    let each = line.iter().map(|&byte| match byte {
        b' '..=b'~' if !b"()\\".contains(&byte) => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    });
    each.collect()
}

/// Numbers the objects from 1, and ends the file with the table of where each one starts.
fn pdf_file(objects: &[String]) -> String {
    let (mut file, mut table) = (String::from("%PDF-1.4\n"), String::new());
    for (number, object) in (1..).zip(objects) {
        table += &format!("{:010} 00000 n \n", file.len());
        file += &format!("{number} 0 obj\n{object}\nendobj\n");
    }
    let (size, start) = (objects.len() + 1, file.len());
    format!(
        "{file}xref\n0 {size}\n0000000000 65535 f \n{table}trailer\n<< /Size {size} /Root 1 0 R >>\nstartxref\n{start}\n%%EOF\n"
    )
}

#[test]
fn a_pdf_has_every_line_and_says_where_each_object_starts() {
    let file = String::from_utf8(pdf(&"Zoë (1)\n".repeat(70)).unwrap()).unwrap();
    assert_eq!(file.matches(r"(Zo\353 \0501\051) Tj").count(), 70);
    assert!(file.contains("/Kids [4 0 R 6 0 R ] /Count 2"));
    let table: usize = file.lines().nth_back(1).unwrap().parse().unwrap();
    assert!(file[table..].starts_with("xref\n0 8\n"));
    for (number, line) in (1..=7).zip(file[table..].lines().skip(3)) {
        let start: usize = line[..10].parse().unwrap();
        assert!(file[start..].starts_with(&format!("{number} 0 obj")));
    }
    assert!(pdf("王芳").is_none());
}
