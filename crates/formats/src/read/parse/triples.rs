//! Only the givens: `1,4,7`, facts such as `given(1,4,7).`, or DIMACS clauses such as `147 0`.
//!
//! An empty line or a title ends a block of them, which is a puzzle or a part of one.
//!
//! [`triples::starts_puzzle`] tells which. A header such as `value,row,col` gives the numbers
//! another order. A damaged triple makes its puzzle unreadable, and so does a number of clauses
//! other than the `p cnf` header states. Other text among a puzzle's givens may be a lost one, and so is a doubt.

use super::sink::{Reading, Sink};
use crate::error::excerpt;
use crate::read::dialect::Triples;
use crate::read::limits;
use crate::read::rules::Stated;
use crate::read::sniff::triples;
use crate::read::syntax::text::{dimacs_header, first_word, numbers, without_comment};
use crate::{ReadError, Unreadable};
use nonet_grid::MAX_SIDE;
use std::mem;

#[derive(Debug)]
pub(super) struct Parser {
    dialect: Triples,
    /// The line of the puzzle's DIMACS header, and the number of clauses that it states.
    header: Option<(u64, usize)>,
    puzzle: Givens,
    block: Givens,
    /// The first line of text since the last block.
    title: Option<String>,
}

#[derive(Debug, Default)]
struct Givens {
    line: Option<u64>,
    triples: Vec<[usize; 3]>,
    stated: Stated,
    fault: Option<(u64, Unreadable)>,
}

impl Parser {
    pub(super) fn new(dialect: Triples) -> Self {
        let (puzzle, block) = Default::default();
        Self { dialect, header: None, puzzle, block, title: None }
    }

    pub(super) fn read(&mut self, line: &str, sink: &mut Sink) -> Result<(), ReadError> {
        let line = without_comment(line);
        if let Some((variables, clauses)) = dimacs_header(line) {
            self.finish(sink);
            (self.dialect, self.header) =
                (Triples::Dimacs { variables }, Some((sink.line, clauses)));
            return Ok(());
        }
        let Some(triples) = self.triples(line) else {
            self.end_block(sink);
            self.title = self.title.take().or(triples::is_title(line).then(|| excerpt(line)));
            sink.skip(line);
            return Ok(());
        };
        let first = *self.block.line.get_or_insert(sink.line);
        match triples {
            Ok(triples) => self.block.triples.extend(triples),
            Err(cause) => _ = self.block.fault.get_or_insert((sink.line, cause)),
        }
        if self.puzzle.triples.len() + self.block.triples.len() > 2 * MAX_SIDE * MAX_SIDE {
            return Err(ReadError::RecordTooLarge { line: first, limit: limits::LINE });
        }
        Ok(())
    }

    /// The givens on a line, or `None` if it is not meant to have any.
    fn triples(&mut self, line: &str) -> Option<Result<Vec<[usize; 3]>, Unreadable>> {
        let (word, numbers) = (first_word(line), numbers(line));
        let fault = |cause| Unreadable::syntax(format!("found {:?}, {cause}", excerpt(line)));
        Some(match &self.dialect {
            Triples::Dimacs { .. } if numbers.is_empty() || word == "c" => return None,
            Triples::Dimacs { variables } => {
                let given = |clause: &[usize]| {
                    let is_unit = matches!(clause, [_] | [_, 0]) && !line.contains('-');
                    triples::of_variable(clause[0], *variables).filter(|_| is_unit)
                };
                let cause = "which is no given; of DIMACS, only clauses of one variable are read";
                numbers.chunks(2).map(given).collect::<Option<_>>().ok_or_else(|| fault(cause))
            }
            Triples::Numbers { name, order }
                if word.eq_ignore_ascii_case(name) && triples::count(line) > 0 =>
            {
                Ok(numbers.chunks(3).map(|triple| order.map(|index| triple[index])).collect())
            }
            _ if triples::is_other_fact(line) => {
                self.block.stated.add(&Stated::doubting(word));
                Ok(Vec::new())
            }
            Triples::Numbers { name, .. } => {
                triples::is_damaged(line, name, self.block.line.is_some()).then_some(())?;
                Err(fault("expected a row, a column and a digit"))
            }
        })
    }

    fn end_block(&mut self, sink: &mut Sink) {
        let Givens { line: Some(line), triples, stated, fault } = mem::take(&mut self.block) else {
            return;
        };
        let title = self.title.take().filter(|_| self.puzzle.line.is_some());
        if triples::starts_puzzle(&triples, &self.puzzle.triples) {
            self.end_puzzle(sink);
        } else if let Some(title) = title {
            self.puzzle.stated.add(&Stated::doubting(&title));
        }
        self.puzzle.stated.add(&stated);
        self.puzzle.line.get_or_insert(line);
        self.puzzle.fault = self.puzzle.fault.take().or(fault);
        self.puzzle.triples.extend(triples);
    }

    fn end_puzzle(&mut self, sink: &mut Sink) {
        let Givens { line, triples, stated, fault } = mem::take(&mut self.puzzle);
        let (header, found) = (self.header.take(), triples.len());
        let miscount = header.filter(|&(_, stated)| stated != found).map(|(line, stated)| {
            (
                line,
                Unreadable::syntax(format!("found {found} clauses, but the header says {stated}")),
            )
        });
        if let Some((line, cause)) = fault.or(miscount) {
            sink.push_fault(line, cause);
        } else if let Some(line) = line {
            let cells =
                triples::read(&triples, triples::stated_side(&self.dialect), sink.context());
            sink.push_or_pair(Reading { stated, ..Reading::new(line, cells) }, Default::default());
        }
    }

    pub(super) fn finish(&mut self, sink: &mut Sink) {
        self.end_block(sink);
        self.end_puzzle(sink);
    }
}
