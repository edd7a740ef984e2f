//! Gives cells their layout, from what the record states and what the caller demands.

use super::areas::Areas;
use super::cells::Cells;
use super::doubt;
use super::rules::{Stated, is_name_of};
use crate::variants::{self, stored};
use crate::{Losses, ReadOptions, Unreadable};
use nonet_grid::{BoxShape, Layout, Puzzle};
use std::mem;
use std::sync::{Arc, Mutex, PoisonError};

/// The layouts last used in an input. Its chunks share them, since a layout takes a hundred times
/// the memory of a puzzle.
#[derive(Clone, Default)]
pub(crate) struct Layouts(Arc<Mutex<Vec<(usize, Stated, Layout)>>>);

impl Layouts {
    pub(crate) fn get(
        &self,
        side: usize,
        mut stated: Stated,
        options: &ReadOptions,
    ) -> Result<Layout, Unreadable> {
        if !stated.constraints.is_empty() {
            // No two puzzles share these, but they may share the houses.
            let constraints = mem::take(&mut stated.constraints);
            return add_constraints(self.get(side, stated, options)?, &constraints, options);
        }
        let lock = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((.., layout)) = lock().iter().find(|(n, s, _)| (*n, s) == (side, &stated)) {
            return Ok(layout.clone());
        }
        // Each puzzle may have regions of its own, and other threads should not wait for them.
        let (layout, mut recent) = (build(side, &stated, options)?, lock());
        recent.truncate(3);
        recent.insert(0, (side, stated, layout.clone()));
        Ok(layout)
    }

    /// The puzzle under all that is `stated`, unless that leaves it in doubt. `stored` is the
    /// solution that came with it.
    pub(crate) fn puzzle(
        &self,
        cells: Cells,
        mut stated: Stated,
        stored: Option<&[u8]>,
        options: &ReadOptions,
    ) -> Result<Puzzle, Unreadable> {
        let (side, mentions) = (cells.side(), mem::take(&mut stated.mentions));
        let texts = mem::take(&mut stated.notations).into_iter().chain(cells.items);
        // Items on separate lines make one string, in which one may change the meaning of another.
        let (items, mut texts): (Vec<_>, Vec<_>) = texts.partition(|text| text.starts_with('.'));
        texts.extend((!items.is_empty()).then(|| items.join("\n")));
        let beside = texts.into_iter().map(|text| variants::read_beside(&text, side, options));
        let beside = beside.collect::<Result<Vec<_>, _>>()?;
        beside.iter().for_each(|other| stated.add(&stating(other.puzzle.layout())));
        let mut doubts = mem::take(&mut stated.doubts);
        doubts
            .extend(mem::take(&mut stated.cage_parts).into_iter().flatten().map(|(name, _)| name));
        doubts.extend(cells.doubt);
        let cages = stated.cages.take();
        let layout = match &cells.variant {
            Some(variant) if variant.is_shape_only => {
                let shape = variant.puzzle.layout().shape().cloned().map(Ok);
                self.get(side, Stated { shape, ..stated }, options)?
            }
            Some(variant) => extend(variant.puzzle.layout().clone(), &stated, options)?,
            None => self.get(side, stated, options)?,
        };
        let layout =
            cages.iter().try_fold(layout, |layout, cages| add_cages(&layout, cages, options))?;
        let mut puzzle = match cells.marks {
            Some(marks) => Puzzle::from_marks(layout, marks)?,
            None => Puzzle::new(layout, cells.givens)?,
        };
        for other in &beside {
            if puzzle.layout().shape().is_some() {
                let cause = "a constraint string cannot be added to a grid of this shape; write the puzzle as JSON, with the keys \"shape\" and \"constraints\"";
                return Err(Unreadable::constraints(cause));
            }
            let both = |cell| puzzle.view().candidates(cell) & other.puzzle.view().candidates(cell);
            let marks = (0..side * side).map(both).collect();
            puzzle = variants::limited(puzzle.layout().clone(), marks)?;
        }
        let variants = cells.variant.as_deref().into_iter().chain(&beside);
        doubts.extend(
            variants.clone().flat_map(|one| &one.unapplied).map(|name| format!("{name:?}")),
        );
        for (word, text) in mentions {
            let (rules, kinds) = (puzzle.layout().rules(), puzzle.layout().constraint_kinds());
            let mut names =
                rules.iter().map(|rule| rule.name()).chain(kinds.iter().map(|kind| kind.name()));
            if !names.any(|name| is_name_of(word, name)) && !doubts.contains(&text) {
                doubts.push(text);
            }
        }
        let stored = stored.or(variants.into_iter().find_map(|one| one.solution.as_deref()));
        doubt::resolve(&doubts, puzzle.view(), stored, options)?;
        Ok(puzzle)
    }
}

/// What would give a plain grid this `layout`.
fn stating(layout: &Layout) -> Stated {
    let is_special = |shape: &BoxShape| *shape != BoxShape::default_for(layout.side());
    let labels = (0..layout.cell_count()).map(|cell| format!("{:?}", layout.box_of(cell)));
    Stated {
        rules: layout.rules().to_vec(),
        constraints: Vec::from_iter(stored::write(layout)),
        regions: layout.box_shape().is_none().then(|| Vec::from_iter(labels).join(",")),
        ..Stated::with_boxes(layout.box_shape().filter(is_special))
    }
}

fn build(side: usize, stated: &Stated, options: &ReadOptions) -> Result<Layout, Unreadable> {
    let mut all = ReadOptions::new().rules(stated.rules.iter().chain(&options.rules).copied());
    all.shape = stated.shape.clone().transpose().map_err(Unreadable::constraints)?;
    (all.boxes, all.regions) = (options.boxes, options.regions.clone());
    if all.boxes.is_none() && all.regions.is_none() {
        let rest = |length: Option<usize>| side.checked_div(length?);
        let height = stated.box_height.or(rest(stated.box_width));
        let width = stated.box_width.or(rest(stated.box_height));
        all.boxes = height.zip(width).map(|(height, width)| BoxShape::new(height, width));
        all.regions.clone_from(&stated.regions);
        let is_irregular = stated.needs_regions || stated.is_andoku && matches!(side, 5 | 7);
        if is_irregular && all.regions.is_none() && !options.ignore_unknown {
            return Err(Unreadable::MissingRegions);
        }
    }
    add_constraints(all.layout(Some(side))?, &[], options)
}

/// Adds to a layout that came whole with its cells. Its boxes or regions cannot be replaced.
fn extend(
    mut layout: Layout,
    stated: &Stated,
    options: &ReadOptions,
) -> Result<Layout, Unreadable> {
    let refuse = |other: &str| {
        Err(Unreadable::constraints(format!("this format states its own boxes, {other}")))
    };
    let (height, width) = layout.box_shape().map(|shape| (shape.height(), shape.width())).unzip();
    let has_other_boxes =
        stated.box_height.or(height) != height || stated.box_width.or(width) != width;
    let is_irregular = Losses::of_layout(&layout).contains(Losses::REGIONS)
        || Losses::of_layout(&layout).contains(Losses::HOUSES);
    if options.boxes.is_some() || options.regions.is_some() {
        return refuse("so --box and --regions do not apply");
    } else if options.shape.as_ref().is_some_and(|shape| layout.shape() != Some(shape)) {
        let cause = "this format states its own grid, which --shape cannot change; write the puzzle as JSON, with the keys \"shape\" and \"constraints\"";
        return Err(Unreadable::constraints(cause));
    } else if has_other_boxes || stated.regions.is_some() || stated.needs_regions && !is_irregular {
        return refuse("but other boxes or regions are stated beside it");
    }
    for &rule in stated.rules.iter().chain(&options.rules) {
        layout = layout.to_builder().rule(rule).build()?;
    }
    add_constraints(layout, &stated.constraints, options)
}

fn add_cages(layout: &Layout, cages: &Areas, options: &ReadOptions) -> Result<Layout, Unreadable> {
    if cages.side != layout.side() || layout.shape().is_some() {
        let cause = format!(
            "the cages are for a {0}x{0}, but the grid is {1}",
            cages.side,
            layout.shape().map_or(layout.grid_size().to_string(), ToString::to_string)
        );
        return Err(Unreadable::constraints(cause));
    }
    let all = layout.constraints().iter().cloned().chain(cages.cages());
    add_constraints(layout.with_constraints(all.collect())?, &[], options)
}

/// Every layout passes through here, so none with constraints gets out unless they are allowed.
fn add_constraints(
    layout: Layout,
    lists: &[String],
    options: &ReadOptions,
) -> Result<Layout, Unreadable> {
    let layout = lists.iter().try_fold(layout, |layout, list| stored::read(layout, list))?;
    match layout.constraint_kinds().first().filter(|_| options.houses_only) {
        Some(kind) => Err(Unreadable::ConstraintsNotAllowed { name: kind.name() }),
        None => Ok(layout),
    }
}
