use crate::board::Board;
use crate::set::Set;
use crate::step::Effect;
use crate::words::Words;

/// Cells, each with the digits whose absence from it a pattern may rest on. `None` is everything.
pub(crate) type Grounds<const W: usize> = Option<Vec<(usize, Set<W>)>>;

/// Candidates so arranged that they prove something new about the board they were found on.
pub(crate) trait Pattern<const W: usize> {
    /// What it proves.
    fn effect(&self, board: &Board<'_, W>) -> Effect;

    /// The cells that form it.
    fn cells(&self, board: &Board<'_, W>) -> Vec<usize>;

    /// An earlier step that removed none of these was not needed for it, and a hint leaves that out.
    fn grounds(&self, _: &Board<'_, W>) -> Grounds<W> {
        None
    }

    /// Why that holds, a sentence a line.
    fn reason(&self, board: &Board<'_, W>, words: &Words) -> String;

    /// Where the reason is only an outline, the whole proof: in sentences, and as the forums write it.
    fn proof(&self, _: &Words) -> Option<(String, String)> {
        None
    }

    /// What its size adds to its technique's rating.
    fn extra_tenths(&self) -> usize {
        0
    }
}
