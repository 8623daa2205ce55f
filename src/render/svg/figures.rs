//! Draws snakes, ladders and items as SVG (a text format for images). The parameter `thickness`
//! scales the width of a snake or a ladder: 1.0 gives the usual width, and 0.5 gives half that
//! width.

use crate::render::geometry::{Track, girth};
use crate::render::point::Point;

/// The colour of text and outlines.
pub(super) const INK: &str = "#22262b";
/// The colours of the snakes. Each snake takes the next colour in this list, so that it is easier
/// to follow one snake where it crosses another.
const SKINS: [&str; 6] = ["#3fa34d", "#e4572e", "#8e5fd0", "#1b98c9", "#e0529c", "#d9a400"];
const WOOD: &str = "#c68a45";
const DARK_WOOD: &str = "#5e3a17";

/// Draws a ladder as two long side bars (rails), with evenly spaced steps (rungs) between them.
pub(super) fn ladder(foot: Point, top: Point, thickness: f64) -> String {
    let along = top - foot;
    let side = along.sideways() * (11.0 * thickness);
    let rungs = (along.length() / 19.0).round();
    let mut path: String = (0..rungs as usize)
        .map(|rung| foot + along * ((rung as f64 + 0.5) / rungs))
        .map(|middle| format!("M{}L{}", middle - side, middle + side))
        .collect();
    path += &format!("M{}L{}M{}L{}", foot - side, top - side, foot + side, top + side);
    let stroke = |colour: &str, width: f64| {
        format!(
            r#"<path d="{path}" fill="none" stroke="{colour}" stroke-width="{:.1}"/>"#,
            width * thickness
        )
    };
    format!(r#"<g class="ladder">{}{}</g>"#, stroke(DARK_WOOD, 5.6), stroke(WOOD, 3.2))
}

/// Draws a snake. Its body bends left and right, and gets thinner towards the tail. Its head points
/// away from the body.
pub(super) fn snake(head: Point, tail: Point, thickness: f64, index: usize) -> String {
    let track = Track::winding(head, tail, index);
    let spine = |t: f64| track.at(t);
    let heading = |t: f64| spine(t + 0.001) - spine(t);

    let steps = track.bends() * 4;
    let shares = || (0..=steps).map(|step| step as f64 / steps as f64);
    let flank = |t: f64, side: f64| {
        spine(t) + heading(t).sideways() * (side * thickness * (0.6 + 7.4 * girth(t)))
    };
    let left: Vec<Point> = shares().map(|t| flank(t, 1.0)).collect();
    let right: Vec<Point> = shares().rev().map(|t| flank(t, -1.0)).collect();
    let back: Vec<Point> = shares().take(steps - 1).map(spine).collect();

    let skin = SKINS[index % SKINS.len()];
    let outline = format!(r#"fill="{skin}" stroke="{INK}" stroke-width="1.5""#);
    let eye = |y: f64| {
        format!(
            r#"<circle cx="-3" cy="{y}" r="3.6" fill="white"/><circle cx="-4" cy="{y}" r="1.8"/>"#
        )
    };
    [
        format!(r#"<g class="snake"><path d="M{}L{}Z" {outline}/>"#, curve(&left), curve(&right)),
        format!(
            r#"<path d="M{}" fill="none" stroke="white" stroke-opacity=".7" stroke-width="{:.1}" stroke-dasharray="1 11"/>"#,
            curve(&back),
            4.0 * thickness
        ),
        format!(r#"<g transform="translate({head}) rotate({:.0}) scale({:.2})">"#, heading(0.0).degrees(), thickness.sqrt()),
        r##"<path d="M-14,0h-6l-4,-3m4,3l-4,3" fill="none" stroke="#c1121f" stroke-width="1.8"/>"##.into(),
        format!(r#"<ellipse rx="15" ry="11.5" {outline}/>{}{}</g></g>"#, eye(-5.0), eye(5.0)),
    ]
    .concat()
}

pub(super) fn biscuit(at: Point) -> String {
    let chips = [(-6, -6), (5, -7), (0, 1), (-7, 5), (8, 3), (2, 9)];
    let chips = chips
        .map(|(x, y)| format!(r#"<circle cx="{x}" cy="{y}" r="2.1" fill="{DARK_WOOD}"/>"#))
        .concat();
    format!(
        r##"<g class="biscuit" transform="translate({at})"><circle r="16" fill="#edc078" stroke="{DARK_WOOD}" stroke-width="1.5"/>{chips}</g>"##
    )
}

pub(super) fn big_stick(at: Point) -> String {
    let branch = |colour: &str, width: u8| {
        format!(
            r#"<path d="M-19,14L19,-15M0,0L14,5" fill="none" stroke="{colour}" stroke-width="{width}"/>"#
        )
    };
    // Put a white circle behind the stick. Otherwise the stick is hard to see when a ladder passes
    // behind it.
    let backing = r#"<circle r="25" fill="white"/>"#;
    let leaf =
        format!(r##"<path d="M6,-7q-9,-4 -4,-14q9,4 4,14z" fill="#3fa34d" stroke="{INK}"/>"##);
    format!(
        r#"<g class="big-stick" transform="translate({at})">{backing}{leaf}{}{}</g>"#,
        branch(DARK_WOOD, 8),
        branch(WOOD, 5)
    )
}

/// Returns the SVG path text for a smooth curve through `points`. The caller must put an SVG
/// command before this text: `M` to start a new line, or `L` to continue the current line.
fn curve(points: &[Point]) -> String {
    let at = |index: usize| points[index.min(points.len() - 1)];
    // `pull` gives the direction of the curve at the point `index`. We use the direction from the
    // previous point to the next point, which gives a curve with no sharp corners.
    let pull = |index: usize| (at(index + 1) - at(index.saturating_sub(1))) * (1.0 / 6.0);
    let spans = (1..points.len())
        .map(|end| format!("C{} {} {}", at(end - 1) + pull(end - 1), at(end) - pull(end), at(end)));
    at(0).to_string() + &spans.collect::<String>()
}
