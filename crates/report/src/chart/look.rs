//! Each strategy's colour and marker.
//!
//! A built-in strategy looks the same in every report. Any other, such as a variant or an outside
//! solver, gets a colour and a marker that nothing else in its report has, as long as they last.
//! The markers also serve readers who cannot rely on colour.

use maud::{Markup, html};
use plotters::style::RGBColor;
use std::collections::{BTreeMap, BTreeSet};
use std::f64::consts::TAU;

/// Okabe and Ito's colour-blind-safe palette, less its yellow, which is faint on white, and with
/// indigo.
const BUILT_IN: [(&str, Look); 8] = [
    ("simd", Look::new(0xD55E00, CIRCLE)),
    ("propagate", Look::new(0x0072B2, SQUARE)),
    ("dlx", Look::new(0x009E73, UP)),
    ("backtrack", Look::new(0xE69F00, DOWN)),
    ("sat", Look::new(0xCC79A7, DIAMOND)),
    ("sql", Look::new(0x56B4E9, PLUS)),
    ("anneal", Look::new(0x332288, STAR)),
    ("auto", Look::new(0x222222, CROSS)),
];

/// More colours, which stand apart from those: Paul Tol's indigo, wine and olive, a grey and a
/// brown.
const OTHERS: [u32; 5] = [0x332288, 0x882255, 0x999933, 0x888888, 0x7F4F14];

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Look {
    pub(super) colour: RGBColor,
    pub(super) marker: Marker,
}

impl Look {
    const fn new(rgb: u32, marker: Marker) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self { colour: RGBColor(red, green, blue), marker }
    }

    /// The marker alone, to go beside a name on the page.
    pub(crate) fn icon(self) -> Markup {
        let corners = self.marker.outline().into_iter().map(|(x, y)| format!("{x:.2},{y:.2} "));
        html! {
            svg.icon viewBox="-1.5 -1.5 3 3" aria-hidden="true" {
                polygon points=(corners.collect::<String>()) fill=(css(self.colour)) {}
            }
        }
    }
}

pub(super) fn css(RGBColor(red, green, blue): RGBColor) -> String {
    format!("#{red:02X}{green:02X}{blue:02X}")
}

/// How a strategy is shown in one panel.
pub(super) struct Key {
    pub(super) name: String,
    /// A few words after the name, such as "sample".
    pub(super) caveat: String,
    pub(super) look: Look,
    /// A sample's marks are hollow.
    pub(super) is_sample: bool,
}

const CIRCLE: Marker = Marker(&[1.0], 16, 0.0);
const SQUARE: Marker = Marker(&[1.25], 4, 0.125);
const DIAMOND: Marker = Marker(&[1.25], 4, 0.0);
const PENTAGON: Marker = Marker(&[1.15], 5, 0.0);
const UP: Marker = Marker(&[1.35], 3, 0.0);
const RIGHT: Marker = Marker(&[1.35], 3, 0.25);
const DOWN: Marker = Marker(&[1.35], 3, 0.5);
const LEFT: Marker = Marker(&[1.35], 3, 0.75);
const STAR: Marker = Marker(&[1.45, 0.65], 5, 0.0);
const PLUS: Marker = Marker(&[0.6, 1.3, 1.3], 4, 0.125);
const CROSS: Marker = Marker(&[0.6, 1.3, 1.3], 4, 0.0);
const MARKERS: [Marker; 11] =
    [CIRCLE, SQUARE, UP, DIAMOND, STAR, DOWN, CROSS, LEFT, PLUS, RIGHT, PENTAGON];

/// How far the corners lie from the centre, how often that pattern repeats round the shape, and
/// by what part of a circle the shape is turned.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Marker(&'static [f64], usize, f64);

impl Marker {
    /// The corners, about the origin, of a shape that looks as large as a circle of radius 1.
    pub(super) fn outline(self) -> Vec<(f64, f64)> {
        let Self(pattern, repeats, turn) = self;
        let corners = pattern.len() * repeats;
        let corner = |(number, radius): (usize, &f64)| {
            let angle = TAU * (turn + number as f64 / corners as f64);
            (radius * angle.sin(), -radius * angle.cos())
        };
        pattern.iter().cycle().take(corners).enumerate().map(corner).collect()
    }
}

/// The looks of one run's strategies.
#[derive(Debug, Clone)]
pub(crate) struct Looks(BTreeMap<String, Look>);

impl Looks {
    pub(crate) fn new<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        let names = BTreeSet::from_iter(names);
        let own = BUILT_IN.iter().filter(|(name, _)| names.contains(name));
        let mut looks = BTreeMap::from_iter(own.map(|&(name, look)| (name.to_owned(), look)));
        let built_in = BUILT_IN.map(|(_, look)| look.colour);
        let colours = [&built_in[..], &OTHERS.map(|rgb| Look::new(rgb, STAR).colour)].concat();
        for name in names {
            if looks.contains_key(name) {
                continue;
            }
            let users = |is_like: &dyn Fn(&Look) -> bool| {
                looks.values().filter(|look| is_like(look)).count()
            };
            let colour =
                colours.iter().copied().min_by_key(|&colour| users(&|look| look.colour == colour));
            let colour = colour.unwrap_or_default();
            let marker = MARKERS.into_iter().min_by_key(|&marker| {
                (
                    users(&|look| *look == Look { colour, marker }),
                    users(&|look| look.marker == marker),
                )
            });
            looks.insert(name.to_owned(), Look { colour, marker: marker.unwrap_or(STAR) });
        }
        Self(looks)
    }

    pub(crate) fn of(&self, name: &str) -> Look {
        self.0.get(name).copied().unwrap_or(Look::new(OTHERS[0], STAR))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_built_in_strategy_keeps_its_look_and_the_others_share_neither_colour_nor_marker() {
        let names = ["simd", "ab", "ba", "dlx:x=1", "dlx:x=2", "dlx", "qqwing", "dlx@old"];
        let looks = Looks::new(names);
        assert_eq!(looks.of("dlx"), Looks::new(["dlx"]).of("dlx"));
        for (at, one) in names.iter().enumerate() {
            for other in &names[..at] {
                let [a, b] = [one, other].map(|name| looks.of(name));
                assert!(a.colour != b.colour && a.marker != b.marker, "{one} and {other}");
            }
        }
    }

    #[test]
    fn thirty_strategies_all_look_different() {
        let variants = (0..8).map(|level| format!("simd:level={level}"));
        let outsiders = (0..15).map(|number| format!("solver{number}"));
        let built_in = BUILT_IN.iter().map(|(name, _)| name.to_string());
        let names: Vec<String> = variants.chain(outsiders).chain(built_in).collect();
        let looks = Looks::new(names.iter().map(String::as_str));
        for (at, name) in names.iter().enumerate() {
            for other in &names[..at] {
                assert_ne!(looks.of(name), looks.of(other), "{name} and {other}");
            }
        }
    }
}
