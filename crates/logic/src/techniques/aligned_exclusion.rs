//! Aligned pair and triplet exclusion.
//!
//! List every way to fill two or three cells, the base. Strike out those that repeat a digit between
//! peers, and those that take every candidate of a witness: a cell that sees the whole base. A
//! candidate of the base that is in no way left is false. Nothing here needs a full house.

use super::pattern::Pattern;
use crate::Candidate;
use crate::board::Board;
use crate::set::Set;
use crate::step::Effect;
use crate::words::{self, Words};
use nonet_grid::BitSet;

pub(super) struct AlignedExclusion {
    base: Vec<usize>,
    witnesses: Vec<usize>,
    losers: Vec<Candidate>,
}

/// Some of the [`Witnesses`], by their places in its lists.
type Chosen = BitSet<usize, 1>;

/// Some possible witnesses, and which cells see them. On a 9×9 grid it holds them all.
struct Witnesses<const W: usize> {
    cells: Vec<usize>,
    digits: Vec<Set<W>>,
    /// For each cell, those that it sees.
    seen: Vec<Chosen>,
}

impl<const W: usize> Witnesses<W> {
    const MAX: usize = u64::BITS as usize;

    /// Those of at most `size` candidates that `targets` see, and how many targets that serves:
    /// all, or else just the first. On a huge grid even that one may have some left out.
    fn around(board: &Board<'_, W>, targets: &[usize], size: usize) -> (Self, usize) {
        let count = board.layout().cell_count();
        let is_small = |cell: usize| (2..=size).contains(&board.candidates(cell).len());
        let mut cells: Vec<usize> = (0..count).filter(|&cell| is_small(cell)).collect();
        let mut served = targets.len();
        if cells.len() > Self::MAX {
            cells.retain(|&cell| board.sees(cell, targets[0]));
            cells.truncate(Self::MAX);
            served = 1;
        }
        let mut seen = vec![Chosen::EMPTY; count];
        for (place, &cell) in cells.iter().enumerate() {
            for seat in board.seats(cell) {
                let peers = board.blanks(seat.house) - seat.slot;
                board.cells_at(seat.house, peers).for_each(|peer| seen[peer].insert(place));
            }
        }
        let digits = cells.iter().map(|&cell| board.candidates(cell)).collect();
        (Self { cells, digits, seen }, served)
    }

    fn digits(&self, chosen: Chosen) -> impl Iterator<Item = Set<W>> + Clone {
        chosen.iter().map(|place| self.digits[place])
    }
}

/// `size` is the number of cells in the base.
pub(super) fn find<const W: usize>(
    board: &Board<'_, W>,
    size: usize,
    stop: &dyn Fn() -> bool,
) -> Option<AlignedExclusion> {
    let cells = 0..board.layout().cell_count();
    let blanks: Vec<usize> = cells.filter(|&cell| board.candidates(cell).has_several()).collect();
    let (mut found, mut targets) = (Vec::new(), &blanks[..]);
    while !targets.is_empty() && !stop() {
        let (witnesses, served) = Witnesses::around(board, targets, size);
        let mut search = Search { board, size, witnesses, others: Vec::new(), found: &mut found };
        targets[..served].iter().for_each(|&target| search.around(target, &blanks));
        targets = &targets[served..];
    }
    // Among several, the base that ends earliest goes first.
    found.into_iter().min_by(|a, b| a.base.iter().rev().cmp(b.base.iter().rev()))
}

struct Search<'a, const W: usize> {
    board: &'a Board<'a, W>,
    size: usize,
    witnesses: Witnesses<W>,
    /// The cells that may share a base with the target, each with the witnesses that both see.
    others: Vec<(usize, Chosen)>,
    found: &'a mut Vec<AlignedExclusion>,
}

impl<const W: usize> Search<'_, W> {
    /// Tries the bases from which `target` may lose a candidate.
    fn around(&mut self, target: usize, blanks: &[usize]) {
        let own = self.witnesses.seen[target];
        self.others.clear();
        for &cell in blanks {
            let common = own & self.witnesses.seen[cell];
            // With one witness the pattern is no more than a naked subset or a wing.
            if common.has_several() && cell != target {
                let usable = self.witnesses.digits(common).fold(Set::EMPTY, |all, one| all | one);
                if self.may_exclude(target, self.board.candidates(cell), usable) {
                    self.others.push((cell, common));
                }
            }
        }
        for index in 0..self.others.len() {
            let (second, common) = self.others[index];
            if self.size == 2 {
                self.try_base(&[target, second], common);
                continue;
            }
            for later in index + 1..self.others.len() {
                let (third, more) = self.others[later];
                if (common & more).has_several() {
                    self.try_base(&[target, second, third], common & more);
                }
            }
        }
    }

    /// A quick test that most bases fail. A digit of the `rest` that no witness has is a safe
    /// choice. A pair with one such excludes nothing, and a triplet with two no more than a pair.
    fn may_exclude(&self, target: usize, rest: Set<W>, witnessed: Set<W>) -> bool {
        let safe = rest - witnessed;
        let too_many = if self.size == 2 { !safe.is_empty() } else { safe.has_several() };
        !too_many & witnessed.meets(self.board.candidates(target))
    }

    fn try_base(&mut self, base: &[usize], common: Chosen) {
        let board = self.board;
        let (own, witnesses) = (board.candidates(base[0]), self.witnesses.digits(common));
        let rest = board.candidates(base[1]) | board.candidates(base[base.len() - 1]);
        let witnessed = witnesses.clone().fold(Set::EMPTY, |all, digits| {
            let beyond = digits - rest;
            let can_empty = !beyond.has_several() & (beyond - own).is_empty();
            std::hint::select_unpredictable(can_empty, all | digits, all)
        });
        let is_false =
            |&one: &Candidate| !can_fill(board, base, witnesses.clone(), &mut [one; 3], 1);
        if !self.may_exclude(base[0], rest, witnessed)
            || !(own & witnessed).iter().any(|digit| is_false(&Candidate { cell: base[0], digit }))
        {
            return;
        }
        let mut sorted = base.to_vec();
        sorted.sort_unstable();
        let mut losers = board.candidates_among(base.iter().copied(), board.all());
        losers.retain(is_false);
        let witnesses = common.iter().map(|place| self.witnesses.cells[place]).collect();
        self.found.push(AlignedExclusion { base: sorted, witnesses, losers });
    }
}

fn next_blank(base: &[usize], filled: &[Candidate]) -> Option<usize> {
    base.iter().copied().find(|&cell| filled.iter().all(|one| one.cell != cell))
}

/// Those of `digits` that no `filled` peer of `cell` has taken.
fn untaken<const W: usize>(
    board: &Board<'_, W>,
    cell: usize,
    digits: Set<W>,
    filled: &[Candidate],
) -> Set<W> {
    let taken =
        filled.iter().filter(|one| digits.contains(one.digit) && board.sees(one.cell, cell));
    digits - Set::from_iter(taken.map(|one| one.digit))
}

/// Whether some way to fill the base starts with the first `count` of `filled`.
fn can_fill<const W: usize>(
    board: &Board<'_, W>,
    base: &[usize],
    witnesses: impl Iterator<Item = Set<W>> + Clone,
    filled: &mut [Candidate; 3],
    count: usize,
) -> bool {
    let Some(cell) = next_blank(base, &filled[..count]) else { return true };
    let used = Set::from_iter(filled[..count].iter().map(|one| one.digit));
    // A witness that is down to one candidate needs it.
    let options = witnesses.clone().fold(board.candidates(cell), |options, digits| {
        let left = digits - used;
        std::hint::select_unpredictable(left.has_several(), options, options - left)
    });
    if count + 1 == base.len() && !(options - used).is_empty() {
        return true;
    }
    untaken(board, cell, options, &filled[..count]).iter().any(|digit| {
        filled[count] = Candidate { cell, digit };
        can_fill(board, base, witnesses.clone(), filled, count + 1)
    })
}

impl AlignedExclusion {
    /// Each way to go on from `filled` without a repeat, and the witness that it empties.
    fn strikes<const W: usize>(
        &self,
        board: &Board<'_, W>,
        words: &Words,
        filled: &[Candidate],
    ) -> Vec<String> {
        let used = Set::from_iter(filled.iter().map(|one| one.digit));
        if let Some(&cell) =
            self.witnesses.iter().find(|&&one| (board.candidates(one) - used).is_empty())
        {
            let way = words::list(filled[1..].iter().map(|&one| words.candidate(one)));
            return vec![format!("{way} would empty {}", words.cell(cell))];
        }
        let Some(cell) = next_blank(&self.base, filled) else { return Vec::new() };
        let options = untaken(board, cell, board.candidates(cell), filled).iter();
        let strikes =
            |digit| self.strikes(board, words, &[filled, &[Candidate { cell, digit }]].concat());
        options.flat_map(strikes).collect()
    }
}

impl<const W: usize> Pattern<W> for AlignedExclusion {
    fn effect(&self, _: &Board<'_, W>) -> Effect {
        Effect::Remove(self.losers.clone())
    }

    fn cells(&self, _: &Board<'_, W>) -> Vec<usize> {
        self.base.clone()
    }

    fn reason(&self, board: &Board<'_, W>, words: &Words) -> String {
        let with_marks = |&cell: &usize| {
            format!("{} ({})", words.cell(cell), words.any_digit(board.candidates(cell).iter()))
        };
        let [base, witnesses] =
            [&self.base, &self.witnesses].map(|cells| words::list(cells.iter().map(with_marks)));
        let case = |&loser: &Candidate| {
            let mut strikes = self.strikes(board, words, &[loser]);
            strikes.push("any other way repeats a digit between peers".to_owned());
            format!(
                "\nWith {}, the rest cannot be filled: {}.",
                words.candidate(loser),
                strikes.join("; ")
            )
        };
        format!("{base} each see {witnesses}.{}", self.losers.iter().map(case).collect::<String>())
    }
}
