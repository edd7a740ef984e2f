//! A quick test of whether a primitive can still hold. It is exact once each cell has one option.

use super::narrow::Places;
use crate::set::Set;
use nonet_grid::{Automaton, DigitSet, Primitive};

/// False only if the cells' `options`, of which each has some, cannot obey `primitive`. It adds
/// roughly the number of cells that it looks at to `work`.
pub(super) fn may_hold<const W: usize>(
    primitive: &Primitive,
    differing: &[Places],
    options: &[Set<W>],
    work: &mut usize,
) -> bool {
    let union = |cells: &[usize]| cells.iter().fold(Set::EMPTY, |all, &cell| all | options[cell]);
    *work += 2;
    match primitive {
        Primitive::OneOf { cell, digits } => options[*cell].meets(digits.resized()),
        Primitive::Pair { cells: [a, b], relation } => {
            let fits = |first| options[*b].iter().any(|second| relation.allows(first, second));
            *work += options[*b].len();
            options[*a].iter().any(fits)
        }
        Primitive::Distinct { cells } => {
            *work += cells.len();
            union(cells).len() >= cells.len()
        }
        Primitive::Combination { cells, sets } => {
            *work += cells.len() + sets.len();
            let all = union(cells);
            let mut sets = sets.iter().map(|set| set.resized()).filter(|set| set.is_within(all));
            sets.any(|set| cells.iter().all(|&cell| options[cell].meets(set)))
        }
        Primitive::Sum { terms, total } => {
            *work += 2 * terms.len();
            let [least, most] = bounds(terms, differing, options);
            (least..=most).contains(total)
        }
        Primitive::Counts { cells, quotas } => {
            *work += cells.len() * quotas.len();
            let count = |test: &dyn Fn(Set<W>) -> bool| {
                cells.iter().filter(|&&cell| test(options[cell])).count()
            };
            let (mut needed, mut wanted) = (0, Set::EMPTY);
            quotas.iter().all(|quota| {
                let digits = quota.digits.resized();
                if quota.least > 0 {
                    (needed, wanted) = (needed + quota.least, wanted | digits);
                }
                count(&|own| own.meets(digits)) >= quota.least
                    && count(&|own| own.is_within(digits)) <= quota.most
            }) && count(&|own| own.meets(wanted)) >= needed
        }
        Primitive::Sequence { cells, automaton } => may_accept(automaton, cells, options, work),
        Primitive::Connected { cells, neighbours, digits, most } => {
            *work += 5 * cells.len();
            may_connect(cells, neighbours, *digits, *most, options)
        }
        Primitive::Choice { options: cases } => {
            cases.iter().any(|case| case.iter().all(|one| may_hold(one, differing, options, work)))
        }
    }
}

/// The least and the most that the `terms` can add up to.
fn bounds<const W: usize>(
    terms: &[(usize, i64)],
    differing: &[Places],
    options: &[Set<W>],
) -> [i64; 2] {
    let (mut bounds, mut rest) = ([0, 0], terms);
    while let [(_, weight), ..] = *rest {
        // Cells of one weight that all differ cannot all be lowest, or highest, at once. Each takes
        // the first digit, from its own extreme inwards, that no other has taken.
        let (mut run, mut size) = (Places::EMPTY, 0);
        let (mut taken, mut sums) = ([Set::<W>::EMPTY; 2], [0, 0]);
        for &(cell, own_weight) in rest {
            let differs = differing.get(cell).is_some_and(|peers| run.is_within(*peers));
            if size > 0 && !(differs && own_weight == weight) {
                break;
            }
            let (mut low, mut high) = extremes(options[cell]);
            while taken[0].contains(low) && usize::from(low) < (64 * W).min(255) {
                low += 1;
            }
            while taken[1].contains(high) && high > 1 {
                high -= 1;
            }
            taken = [taken[0].with(low), taken[1].with(high)];
            sums = [sums[0] + i64::from(low), sums[1] + i64::from(high)];
            if !differing.is_empty() {
                run.insert(cell as u8);
            }
            size += 1;
        }
        let [a, b] = sums.map(|sum| weight * sum);
        let (least, most) = if weight > 0 { (a, b) } else { (b, a) };
        (bounds, rest) = ([bounds[0] + least, bounds[1] + most], &rest[size..]);
    }
    bounds
}

fn extremes<const W: usize>(digits: Set<W>) -> (u8, u8) {
    let highest = match W {
        1 => (u64::BITS - digits.low_bits().leading_zeros()) as u8,
        _ => digits.iter().last().unwrap_or(0),
    };
    (digits.first().unwrap_or(0), highest)
}

fn may_accept<const W: usize>(
    automaton: &Automaton,
    cells: &[usize],
    options: &[Set<W>],
    work: &mut usize,
) -> bool {
    let (mut states, mut next) = (vec![0], Vec::new());
    for (layer, &cell) in automaton.layers().iter().zip(cells) {
        for moves in states.drain(..).filter_map(|state| layer.get(state)) {
            *work += moves.len();
            let open = moves.iter().filter(|one| options[cell].meets(one.digits.resized()));
            next.extend(open.map(|one| one.to));
        }
        next.sort_unstable();
        next.dedup();
        std::mem::swap(&mut states, &mut next);
    }
    !states.is_empty()
}

/// Whether the cells that must hold one of the `digits` are few enough, and can be joined by those that may.
fn may_connect<const W: usize>(
    cells: &[usize],
    neighbours: &[Vec<usize>],
    digits: DigitSet,
    most: usize,
    options: &[Set<W>],
) -> bool {
    let digits = digits.resized();
    let mut is_open = Vec::from_iter(cells.iter().map(|&cell| options[cell].meets(digits)));
    let sure = Vec::from_iter((0..cells.len()).filter(|&at| options[cells[at]].is_within(digits)));
    if sure.len() > most || !is_open.contains(&true) {
        return false;
    }
    let mut reached = Vec::from_iter(sure.first().copied());
    while let Some(place) = reached.pop() {
        if std::mem::take(&mut is_open[place]) {
            reached.extend(&neighbours[place]);
        }
    }
    sure.iter().all(|&place| !is_open[place])
}
