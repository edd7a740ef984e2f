//! Belief propagation: an estimate of how likely each candidate is to be in a solution.
//!
//! Items and candidates pass messages. A candidate's *odds* are the product of the messages from its
//! items. Its *claim* on one item is those odds divided by that item's message. The item's message back,
//! the *room* that the others leave the candidate, is 1 over the sum of their claims. Both kinds of
//! message are worked out again and again, a fixed number of times.

use crate::cover::{Cover, WORTH};
use crate::schedule::rough_ln;
use nonet_strategy::{End, Search};
use std::ops::ControlFlow;

const SWEEPS: usize = 30;

/// The standard deviation of the worths, as a share of the plain worth.
const SPREAD: f32 = 0.1;

/// Keeps a candidate that has no rival on an item from getting infinite odds.
const LEAST_CLAIM: f32 = 1e-4;

/// A worth for [each candidate](Cover::all), which grows with the logarithm of its odds.
pub(crate) fn worths(cover: &Cover, search: &mut Search<'_, '_>) -> ControlFlow<End, Vec<u8>> {
    let log_odds: Vec<f32> = odds(cover, search)?.into_iter().map(rough_ln).collect();
    let count = log_odds.len() as f32;
    let mean = log_odds.iter().sum::<f32>() / count;
    let variance = log_odds.iter().map(|log| (log - mean) * (log - mean)).sum::<f32>() / count;
    // Beliefs that hardly differ say little, and are not magnified to the full spread.
    let scale = SPREAD / variance.sqrt().max(0.7);
    let worth = |log: f32| f32::from(WORTH) * (1.0 + scale * (log - mean)).clamp(0.25, 1.75);
    ControlFlow::Continue(log_odds.into_iter().map(|log| worth(log) as u8).collect())
}

fn odds(cover: &Cover, search: &mut Search<'_, '_>) -> ControlFlow<End, Vec<f32>> {
    // Each link joins a candidate and one of its items. They are in the order of the candidates.
    let mut links = Vec::new();
    for (number, &candidate) in cover.all().iter().enumerate() {
        search.work(4)?;
        cover.for_each_item(candidate, |item| {
            links.push(Link { candidate: number as u32, item: item as u32, room: 1.0 });
        });
    }
    let mut odds = vec![1.0; cover.all().len()];
    for _ in 0..SWEEPS {
        // An item that may stay uncovered has that choice as one more claim.
        let mut claims: Vec<f32> = cover.is_required.iter().map(|&is| f32::from(!is)).collect();
        for (own, odds) in links.chunk_by(|a, b| a.candidate == b.candidate).zip(&mut odds) {
            search.work(8)?;
            *odds = softened(own.iter().map(|link| link.room).product());
            own.iter().for_each(|link| claims[link.item as usize] += *odds / link.room);
        }
        for link in &mut links {
            search.work(1)?;
            let others = claims[link.item as usize] - odds[link.candidate as usize] / link.room;
            // Going only half way, by the geometric mean, keeps the values from swinging.
            link.room = (link.room / others.max(LEAST_CLAIM)).sqrt();
        }
    }
    ControlFlow::Continue(odds)
}

struct Link {
    candidate: u32,
    item: u32,
    /// The item's message to the candidate.
    room: f32,
}

/// The power 11/16. Plain odds run to zero and infinity on a tight puzzle, and mostly wrongly.
fn softened(odds: f32) -> f32 {
    let half = odds.clamp(1e-20, 1e20).sqrt();
    let eighth = half.sqrt().sqrt();
    half * eighth * eighth.sqrt()
}
