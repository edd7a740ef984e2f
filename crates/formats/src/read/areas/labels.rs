//! Quick tests of whether some text is a map of regions. Neighbouring cells often share a region,
//! and never share a digit.

use crate::options::region_labels;
use crate::read::text::{Token, side_of};
use std::collections::HashMap;

/// Whether enough neighbours in `text` are alike for it to hold a map of the regions of a grid of
/// this `side`. It is quick enough to ask of every line.
#[inline]
pub(crate) fn has_runs(text: &[u8], side: usize) -> bool {
    let pairs = text.iter().zip(text.get(1..).unwrap_or_default());
    let alike = || pairs.map(|(&a, &b)| u32::from((a == b) & (a > b'0'))).sum::<u32>() as usize;
    text.len() >= side * side && alike() >= side
}

/// Whether `labels` make a square in which neighbours are often alike, which digits never are.
pub(crate) fn looks_like_map(labels: &[&str]) -> bool {
    let is_label = |label: &str| {
        !matches!(Token::of(label), Token::Blank | Token::MinusOne | Token::Number(0))
    };
    let alike = labels.windows(2).filter(|pair| pair[0] == pair[1] && is_label(pair[0])).count();
    side_of(labels.len()).is_some_and(|side| alike >= side)
}

/// Whether `word` divides a grid of so many `cells` into regions of equal size.
pub(crate) fn are_regions(word: &str, cells: usize) -> bool {
    let is_even =
        |labels: &[&str]| count_labels(labels).values().all(|count| count * count == cells);
    word.len() == cells
        && has_runs(word.as_bytes(), cells.isqrt().max(4))
        && is_even(&region_labels(word))
}

pub(crate) fn count_labels<'a>(labels: &[&'a str]) -> HashMap<&'a str, usize> {
    let mut counts = HashMap::new();
    labels.iter().for_each(|&label| *counts.entry(label).or_default() += 1);
    counts
}
