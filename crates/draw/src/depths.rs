//! How deep a search went, from its first step to its last.

use crate::figure::path_data;
use crate::geometry::point;
use maud::html;
use nonet_strategy::Steps;

const WIDTH: usize = 240;
const HEIGHT: usize = 40;

/// An `svg` element that stretches to any size, with the steps across and their depths downwards. Its
/// width stands for `most_steps` and its height for `most_depth`, so that several can share a scale.
pub fn depths(steps: &Steps, most_steps: usize, most_depth: usize) -> String {
    // Each column shows the deepest of its steps. With few steps, each gets several columns.
    let (mut deepest, mut end) = ([0; WIDTH], 0);
    let column = |step: usize| (step as u64 * WIDTH as u64 / most_steps.max(1) as u64) as usize;
    for (index, (depth, _)) in steps.iter().take(most_steps).enumerate() {
        end = column(index + 1).max(column(index) + 1);
        deepest[column(index)..end].iter_mut().for_each(|own| *own = depth.max(*own));
    }
    let mut corners = vec![point(0, 0)];
    for (x, depth) in (0..).zip(&deepest[..end]) {
        let y = 1 + (depth * (HEIGHT - 1) / most_depth.max(1)) as i32;
        corners.extend([point(x, y), point(x + 1, y)]);
    }
    corners.push(point(end as i32, 0));
    let svg = html! {
        svg.depths viewBox={"0 0 " (WIDTH) " " (HEIGHT)} preserveAspectRatio="none" aria-hidden="true" {
            path d=(path_data(&[corners], true)) fill="currentColor" {}
        }
    };
    svg.into_string()
}
