//! Groups as clauses: the one encoding that batsat, outside solvers and DIMACS files all get.

use crate::formula::Formula;
use crate::terms::{Literal, Variable, literal};
use std::ops::ControlFlow;

/// A clause for each pair propagates fastest, but their number grows with the square.
const LARGEST_PAIRWISE_GROUP: usize = 16;

/// The clause that rules out the solution in which the `chosen` variables are true, and no other.
pub(crate) fn blocking(chosen: &[Variable]) -> Vec<Literal> {
    chosen.iter().map(|&variable| -literal(variable)).collect()
}

/// Shows each clause to `emit`, until it breaks. Returns the number of variables: those of the
/// formula, and after them the helpers that constraints and large groups need.
pub(crate) fn encode<B>(
    formula: &Formula,
    emit: impl FnMut(&[Literal]) -> ControlFlow<B>,
) -> ControlFlow<B, usize> {
    let last_variable = (formula.variable_count() + formula.constraints.helper_count) as Literal;
    let mut encoder = Encoder { emit, last_variable };
    let mut literals = Vec::new();
    // A solver drops a clause that the units before it satisfy, and small groups make units.
    let mut groups: Vec<_> = formula.groups().collect();
    groups.sort_by_key(|group| group.members.len());
    for group in groups {
        literals.clear();
        literals.extend(group.members.iter().copied().map(literal));
        if group.required {
            (encoder.emit)(&literals)?;
        }
        encoder.at_most_one(&literals)?;
    }
    formula.constraints.iter().try_for_each(&mut encoder.emit)?;
    ControlFlow::Continue(encoder.last_variable as usize)
}

struct Encoder<F> {
    emit: F,
    last_variable: Literal,
}

impl<B, F: FnMut(&[Literal]) -> ControlFlow<B>> Encoder<F> {
    fn at_most_one(&mut self, literals: &[Literal]) -> ControlFlow<B> {
        if literals.len() > LARGEST_PAIRWISE_GROUP {
            return self.product(literals);
        }
        for (index, &first) in literals.iter().enumerate() {
            for &second in &literals[index + 1..] {
                (self.emit)(&[-first, -second])?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Jingchao Chen's product encoding, in about three clauses a literal. The literals stand in a
    /// table, and each implies a helper for its row and one for its column. Two literals would
    /// imply two rows or two columns, so it is enough to forbid those.
    fn product(&mut self, literals: &[Literal]) -> ControlFlow<B> {
        let columns = self.helpers(literals.len().isqrt());
        let rows = self.helpers(literals.len().div_ceil(columns.len()));
        for (index, &literal) in literals.iter().enumerate() {
            (self.emit)(&[-literal, rows[index / columns.len()]])?;
            (self.emit)(&[-literal, columns[index % columns.len()]])?;
        }
        self.at_most_one(&rows)?;
        self.at_most_one(&columns)
    }

    fn helpers(&mut self, count: usize) -> Vec<Literal> {
        let first = self.last_variable + 1;
        self.last_variable += count as Literal;
        (first..=self.last_variable).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether the `chosen` variables of a group can be true together. Every clause has two
    /// literals and forces only helpers, so following the implications once decides it.
    fn allows(size: Literal, chosen: &[Literal]) -> bool {
        let mut clauses = Vec::new();
        let emit = |clause: &[Literal]| {
            clauses.push((-clause[0], clause[1]));
            ControlFlow::<()>::Continue(())
        };
        let _ = Encoder { emit, last_variable: size }.at_most_one(&Vec::from_iter(1..=size));
        let mut holding = chosen.to_vec();
        for (condition, consequence) in clauses {
            if holding.contains(&condition) {
                holding.push(consequence);
            }
        }
        holding.iter().all(|literal| !holding.contains(&-literal))
    }

    #[test]
    fn a_group_allows_each_member_and_no_two() {
        for size in [2, 16, 17, 24, 25, 26, 40] {
            for first in 1..=size {
                assert!(allows(size, &[first]), "{first} of {size}");
                for second in 1..first {
                    assert!(!allows(size, &[first, second]), "{first} and {second} of {size}");
                }
            }
        }
    }
}
