//! The techniques, a file each. A file finds its pattern, says what follows from it, and says why.
//! The chains have their files beside their engine, in [`crate::chains`].
//!
//! An argument that starts "this digit must go somewhere in this house" holds only for a full
//! house. Techniques that argue so take their houses from the geometry's `full_houses`,
//! `full_boxes` or `full_lines`, which leave the short ones out.

mod aligned_exclusion;
mod clue;
mod clue_claiming;
mod clue_pointing;
mod clue_words;
mod direct;
mod extras;
mod fish;
mod grave;
mod hidden_single;
mod hidden_subset;
mod last_cell;
mod locked;
mod naked_single;
mod naked_subset;
mod pattern;
mod pigeonhole;
mod unique_loop;
mod wing;

pub(crate) use pattern::Pattern;

use crate::Technique;
use crate::board::Board;

/// Looks for a pattern of `technique`, unless that is a chain. A long search ends, with no meaning
/// to its result, once `stop` returns true.
pub(crate) fn find<const W: usize>(
    technique: Technique,
    board: &Board<'_, W>,
    stop: &dyn Fn() -> bool,
) -> Option<Box<dyn Pattern<W>>> {
    let geometry = board.geometry;
    Some(match technique {
        Technique::LastCell => Box::new(last_cell::find(board)?),
        Technique::HiddenSingleInBox => Box::new(hidden_single::find(board, &geometry.full_boxes)?),
        Technique::HiddenSingle => Box::new(hidden_single::find(board, &geometry.full_houses)?),
        Technique::DirectPointing => Box::new(direct::find_locked(board, &geometry.full_boxes)?),
        Technique::DirectClaiming => Box::new(direct::find_locked(board, &geometry.full_lines)?),
        Technique::DirectHiddenPair => Box::new(direct::find_hidden_subset(board, 2)?),
        Technique::NakedSingle => Box::new(naked_single::find(board)?),
        Technique::DirectHiddenTriple => Box::new(direct::find_hidden_subset(board, 3)?),
        Technique::Pointing => Box::new(locked::find(board, &geometry.full_boxes)?),
        Technique::Claiming => Box::new(locked::find(board, &geometry.full_lines)?),
        Technique::NakedPair => Box::new(naked_subset::find(board, 2)?),
        Technique::XWing => Box::new(fish::find(board, 2)?),
        Technique::HiddenPair => Box::new(hidden_subset::find(board, 2)?),
        Technique::NakedTriple => Box::new(naked_subset::find(board, 3)?),
        Technique::Swordfish => Box::new(fish::find(board, 3)?),
        Technique::HiddenTriple => Box::new(hidden_subset::find(board, 3)?),
        Technique::XyWing => Box::new(wing::find(board, 2)?),
        Technique::XyzWing => Box::new(wing::find(board, 3)?),
        Technique::NakedQuad => Box::new(naked_subset::find(board, 4)?),
        Technique::Jellyfish => Box::new(fish::find(board, 4)?),
        Technique::HiddenQuad => Box::new(hidden_subset::find(board, 4)?),
        Technique::UniqueRectangle => {
            Box::new(unique_loop::find(board, unique_loop::RECTANGLE, stop)?)
        }
        Technique::UniqueLoop => Box::new(unique_loop::find(board, unique_loop::LOOP, stop)?),
        Technique::Bug => Box::new(grave::find(board)?),
        Technique::AlignedPair => Box::new(aligned_exclusion::find(board, 2, stop)?),
        Technique::AlignedTriplet => Box::new(aligned_exclusion::find(board, 3, stop)?),
        Technique::CluePointing => Box::new(clue_pointing::find(board, false, stop)?),
        Technique::SumPointing => Box::new(clue_pointing::find(board, true, stop)?),
        Technique::ClueClaiming => Box::new(clue_claiming::find(board, stop)?),
        _ if technique.needs_clues() => Box::new(clue::find(board, technique, stop)?),
        _ => return None,
    })
}
