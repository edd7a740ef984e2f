//! The rules that the program has a name for. Most [spell themselves](crate::variants::spelled).

use super::super::{board::diagonal, encoded};
use super::general::MOST_WEIGHT;
use super::{Items, joined, require};
use crate::variants::spelled;
use nonet_grid::rules::*;
use nonet_grid::{DigitSet, Form, Layout, Position, Program};
use std::collections::HashSet;

impl Items<'_> {
    /// Adds `constraint` under the program's name for it. `None` if there is none, or if the
    /// program would refuse this one or take it to mean something else.
    pub(super) fn constraint(&mut self, constraint: &Constraint) -> Option<()> {
        let (layout, cells) = (self.layout, &constraint.cells()[..]);
        require(self.takes(constraint, cells))?;
        match constraint {
            Constraint::Cage(Cage { sum, .. }) => {
                self.add(format_args!("Cage~{}", sum.unwrap_or(0)), cells);
            }
            Constraint::Arrow(Arrow { circle, .. }) if circle.len() == 1 => {
                self.add("Arrow", cells)
            }
            Constraint::Arrow(Arrow { circle, .. }) => {
                let follows = |two: &[Position]| {
                    [(0, 1), (1, 0), (1, 1)]
                        .iter()
                        .any(|&by| layout.step(two[0], by) == Some(two[1]))
                };
                require(circle.len() <= 3 && circle.windows(2).all(follows))?;
                self.add(format_args!("PillArrow~{}", circle.len()), cells);
            }
            Constraint::LittleKiller(LittleKiller { sum, .. }) => {
                // A diagonal is named by its upper end if that is on the edge which it leads away
                // from.
                let (upper, lower) = (*cells.iter().min()?, *cells.iter().max()?);
                let is_falling = upper.column() < lower.column();
                let edge = if is_falling { upper.column() } else { upper.row() };
                let end = if edge == 0 { upper } else { lower };
                require(
                    diagonal(layout, end)?.last() == Some(if edge == 0 { &lower } else { &upper }),
                )?;
                self.take(format!("LittleKiller~{end}"))?;
                self.add(format_args!("LittleKiller~{sum}"), &[end]);
            }
            Constraint::Sandwich(Sandwich { sum, .. }) => {
                let line = self.line_name(cells)?;
                self.take(format!("Sandwich~{line}"))?;
                self.add(format_args!("Sandwich~{sum}~{line}"), &[]);
            }
            Constraint::WhiteDot(WhiteDot { difference: 1, .. }) => self.mark("WhiteDot", cells)?,
            Constraint::BlackDot(BlackDot { ratio: 2, .. }) => self.mark("BlackDot", cells)?,
            Constraint::Xv(Xv { sum, .. }) => {
                self.mark(if *sum == 5 { "V" } else { "X" }, cells)?
            }
            Constraint::GreaterThan(_) => self.mark("GreaterThan", cells)?,
            Constraint::Quadruple(Quadruple { digits, .. }) => {
                self.board.group(cells).filter(|_| !digits.is_empty())?;
                let corner = *cells.iter().min()?;
                self.take(format!("Quad~{corner}"))?;
                self.add("Quad", &[corner]);
                self.text += &format!("~{}", joined(digits, "~"));
            }
            Constraint::Candidates(Candidates { digits, .. }) => {
                let digits = digits.iter().filter_map(|&value| layout.digit_for(value.into()));
                let digits = DigitSet::from_iter(digits);
                self.candidates(cells.iter().map(|&cell| (cell, digits)));
            }
            Constraint::Clones(Clones { cells, copy }) if copy[1..] == cells[..cells.len() - 1] => {
                self.add(
                    format_args!("SameValues~{}", cells.len() + 1),
                    &[&copy[..1], cells].concat(),
                );
            }
            Constraint::Clones(Clones { cells, copy }) => {
                cells
                    .iter()
                    .zip(copy)
                    .for_each(|(&cell, &copy)| self.add("SameValues~2", &[copy, cell]));
            }
            Constraint::SameValues(SameValues { sets }) => {
                require(sets.len() > 1)?;
                self.add(format_args!("SameValues~{}", sets.len()), cells);
            }
            Constraint::EqualSums(EqualSums { sets }) => {
                require(sets.len() > 1)?;
                self.add("EqualSum", &sets[0]);
                for set in &sets[1..] {
                    self.add_cell(None);
                    set.iter().for_each(|&cell| self.add_cell(Some(cell)));
                }
            }
            Constraint::WeightedSum(WeightedSum { weights, sum, .. }) => {
                let weights = Vec::from_iter(weights.iter().map(|&weight| i64::from(weight)));
                require(weights.iter().all(|by| (1..=MOST_WEIGHT).contains(&by.unsigned_abs())))?;
                self.sum(cells, &weights, *sum);
            }
            Constraint::SumLine(SumLine { sum: sum @ ..=30, closed, .. }) => {
                self.add(format_args!("SumLine~{sum}"), cells);
                self.text += if *closed { "~LOOP" } else { "" };
            }
            Constraint::Contains(Contains { digits, exactly, .. }) => {
                require((1..=cells.len()).contains(&digits.len()))?;
                let name = if *exactly { "ContainExact" } else { "ContainAtLeast" };
                self.add(format_args!("{name}~{}", joined(digits, "_")), cells);
            }
            Constraint::LookAndSay(LookAndSay { clue, .. }) => {
                let digits = clue.iter().filter_map(|&[_, value]| layout.digit_for(value.into()));
                require(DigitSet::from_iter(digits).len() == clue.len() && !clue.is_empty())?;
                require(clue.as_flattened().iter().all(|&figure| figure <= 9))?;
                self.add(format_args!("LookAndSay~{}", joined(clue.as_flattened(), "")), cells);
            }
            Constraint::Connected(Connected { digits, size, .. }) => {
                let (group, count) = self.board.group(cells)?;
                require(count == cells.len() && !digits.is_empty())?;
                let size = size.map(|size| format!("~{size}")).unwrap_or_default();
                self.add(format!("ConnectedValues~{group}~{}{size}", joined(digits, "_")), &[]);
            }
            Constraint::Doppelganger(_) => {
                require(self.board.missing == cells)?;
                self.add("Doppelganger", &[]);
            }
            Constraint::Pairs(Pairs { allowed, every, name, .. }) => {
                let allowed = HashSet::<[u8; 2]>::from_iter(allowed.iter().copied());
                require(!every || allowed.iter().all(|&[a, b]| allowed.contains(&[b, a])))?;
                let allows = |a, b| allowed.contains(&[a, b].map(|one| layout.value(one) as u8));
                let (item, table) =
                    (if *every { "PairX" } else { "Pair" }, encoded::pack_pairs(layout, allows));
                self.add_line(&format!("{item}~{table}"), name, cells.iter().copied().map(Some));
            }
            Constraint::Regex(Regex { pattern, .. }) => {
                let pattern = String::from_iter(pattern.split_whitespace());
                require(is_shared_pattern(&pattern, layout))?;
                self.add(format_args!("Regex~{}", encoded::pack_pattern(&pattern)?), cells);
            }
            Constraint::StateMachine(machine) => {
                let mut stretches =
                    machine.lines.iter().flat_map(|line| line.split(Option::is_none));
                require(stretches.all(|stretch| !stretch.is_empty()))?;
                self.state_machine(machine)?;
            }
            Constraint::Choice(Choice { options }) => self.any(options, |items, option| {
                require(!option.is_empty())?;
                option.iter().try_for_each(|one| {
                    items.unnamed.insert(one.kind());
                    // It takes these only where they hold for certain.
                    require(!matches!(
                        one,
                        Constraint::Doppelganger(_)
                            | Constraint::FullRank(_)
                            | Constraint::RellikCage(_)
                    ))?;
                    items.constraint(one)
                })
            })?,
            Constraint::FullRank(clue) => {
                // One item says for all the clues whether lines may tie.
                let has_ties = *self.ties.get_or_insert(clue.ties);
                require(
                    clue.ties == has_ties
                        && !(has_ties && layout.rules().contains(&Rule::NoRankTies)),
                )?;
                self.take(format!("rank {}", clue.rank))?;
                self.spelled(&FullRank { ties: false, ..clue.clone() }.into(), cells)?;
                if has_ties {
                    self.add_once("FullRankTies~any");
                }
            }
            _ => self.spelled(constraint, cells)?,
        }
        Some(())
    }

    /// Whether the program takes a rule of this kind on these cells of this grid.
    fn takes(&self, constraint: &Constraint, cells: &[Position]) -> bool {
        use ConstraintKind as Kind;
        let (kind, layout) = (constraint.kind(), self.layout);
        let is_in_grid = || self.board.group(cells).is_some_and(|(name, _)| name.is_empty());
        let is_simple =
            || cells.len() > 1 && HashSet::<&Position>::from_iter(cells).len() == cells.len();
        match constraint {
            // There, a sum of 0 stands for none.
            Constraint::Cage(cage) => cage.sum != Some(0),
            Constraint::Whisper(_) | Constraint::Pairs(Pairs { every: false, .. }) => {
                cells.len() > 1 && cells.windows(2).all(|two| two[0] != two[1])
            }
            Constraint::Clones(Clones { cells, copy }) => {
                cells.iter().zip(copy).all(|(a, b)| a != b)
            }
            Constraint::Sandwich(Sandwich { sum, .. })
            | Constraint::Lunchbox(Lunchbox { sum, .. }) => {
                let inner = (2..layout.side()).map(|digit| layout.value(digit as u8));
                // With digits from 0, its solver misses solutions.
                is_simple() && i64::from(*sum) <= inner.sum() && layout.value(1) == 1
            }
            Constraint::Skyscraper(clue) => usize::from(clue.seen) <= cells.len(),
            _ => match kind {
                Kind::Choice | Kind::Candidates | Kind::StateMachine | Kind::Regex => true,
                Kind::RowIndex | Kind::ColumnIndex => self.board.is_sudoku,
                Kind::RegionSum => self.board.has_regions && is_in_grid() && is_simple(),
                Kind::Between => cells.len() > 2 && is_simple(),
                Kind::LittleKiller => self.board.is_sudoku && is_simple(),
                Kind::Entropic => has_usual_digits(layout) && is_simple(),
                _ => is_simple(),
            },
        }
    }

    fn spelled(&mut self, constraint: &Constraint, cells: &[Position]) -> Option<()> {
        let (spelling, number) = spelled::of(Program::Iss, constraint)?;
        let (name, number) = (spelling.name, number.map(|n| format!("~{n}")).unwrap_or_default());
        if spelling.form == Form::Outside {
            // The clue at a line's start comes first, and then the one at its end.
            let (line, gap) = (self.line_name(cells)?, if cells.is_sorted() { "" } else { "~" });
            require(number != "~0")?;
            self.take(format!("{name}~{line}{gap}"))?;
            self.add(format_args!("{name}~{line}{gap}{number}"), &[]);
        } else {
            self.add(format_args!("{name}{number}"), cells);
        }
        Some(())
    }

    /// A name such as `R3`, for the `cells` of a row or a column.
    fn line_name(&self, cells: &[Position]) -> Option<String> {
        self.board.is_sudoku.then(|| match cells[0].row() == cells[1].row() {
            true => format!("R{}", cells[0].row() + 1),
            false => format!("C{}", cells[0].column() + 1),
        })
    }

    fn mark(&mut self, name: &str, cells: &[Position]) -> Option<()> {
        self.board.group(cells)?;
        self.add(name, cells);
        Some(())
    }

    fn add_once(&mut self, item: &str) {
        if self.take(item.to_owned()).is_some() {
            self.add(item, &[]);
        }
    }

    /// Adds a rule of the whole grid under the program's name for it, as
    /// [`constraint`](Self::constraint) does.
    pub(super) fn flag(&mut self, kind: ConstraintKind) -> Option<()> {
        use ConstraintKind as Kind;
        let (layout, dots) = (self.layout, [Kind::WhiteDot, Kind::BlackDot]);
        // A mark exempts its pair only if the program knows it as that mark.
        let are_named = |marks: &[Kind]| marks.iter().all(|mark| !self.unnamed.contains(mark));
        let has_both = [Rule::NegativeWhite, Rule::NegativeBlack]
            .iter()
            .all(|rule| layout.rules().contains(rule));
        let has_dots = dots.iter().any(|dot| layout.constraint_kinds().contains(dot));
        require(match kind {
            Kind::NegativeWhite if !has_both && !has_dots => {
                return self.flag(Kind::NonConsecutive);
            }
            Kind::NoRankTies if self.board.is_sudoku => {
                self.add_once("FullRankTies~none");
                return Some(());
            }
            Kind::NegativeWhite | Kind::NegativeBlack => has_both && are_named(&dots),
            Kind::NegativeXv => are_named(&[Kind::Xv]),
            Kind::AntiKnight | Kind::AntiKing => self.board.is_sudoku,
            Kind::SameHouseDigits => self.board.has_regions,
            // Its solver fails on this one beside a sum.
            Kind::AntiTaxicab => layout.value(1) == 1 && layout.constraints().is_empty(),
            Kind::GlobalEntropy | Kind::GlobalModular => has_usual_digits(layout),
            _ => true,
        })?;
        self.add_once(spelled::spelling(Program::Iss, kind)?.name);
        Some(())
    }
}

fn has_usual_digits(layout: &Layout) -> bool {
    layout.side() == 9 && layout.value(1) == 1
}

/// Whether the program reads `pattern` as we do. It refuses digits that the grid lacks, and has no
/// lazy repeats, flags or classes within classes.
fn is_shared_pattern(pattern: &str, layout: &Layout) -> bool {
    const OURS: [&str; 13] =
        ["(?", "*?", "+?", "}?", "??", "{,", "[]", "[^]", "[-", "^-", "-]", "--", "[["];
    let is_digit = |c: char| c.to_digit(36).is_some_and(|n| layout.digit_for(n.into()).is_some());
    let within = pattern.chars().try_fold(' ', |within, c| match (within, c) {
        (' ', '[' | '{') => Some(c),
        ('[', ']') | ('{', '}') => Some(' '),
        (' ', '.' | '|' | '(' | ')' | '*' | '+' | '?')
        | ('[', '^' | '-')
        | ('{', '0'..='9' | ',') => Some(within),
        _ => is_digit(c).then_some(within),
    });
    let has_letter_range = pattern.contains('-') && pattern.contains(char::is_alphabetic);
    within.is_some()
        && !pattern.is_empty()
        && !has_letter_range
        && !OURS.iter().any(|ours| pattern.contains(ours))
}
