//! The rules that state their own [spellings](nonet_grid::Spelling), and so need no code in a
//! reader or a writer.

use super::fault;
use crate::Unreadable;
use nonet_grid::{Constraint, ConstraintKind, Form, Position, Program, Rule, Spelling};
use serde_json::json;
use std::sync::LazyLock;

static ALL: LazyLock<Vec<Spelled>> = LazyLock::new(|| {
    let of = |&kind: &ConstraintKind| {
        kind.spellings().iter().map(move |&spelling| Spelled { kind, spelling })
    };
    ConstraintKind::ALL.iter().flat_map(of).collect()
});

#[derive(Clone, Copy)]
pub(super) struct Spelled {
    pub(super) kind: ConstraintKind,
    pub(super) spelling: Spelling,
}

/// The rules that `program` has under this `name`. One name may stand for several flags.
pub(super) fn named(program: Program, name: &str) -> impl Iterator<Item = Spelled> {
    ALL.iter()
        .copied()
        .filter(move |one| (one.spelling.program, one.spelling.name) == (program, name))
}

/// All the names that `program` has for these rules.
pub(super) fn names(program: Program) -> impl Iterator<Item = &'static str> {
    ALL.iter().filter(move |one| one.spelling.program == program).map(|one| one.spelling.name)
}

/// The whole-grid rules that `program` has under this `name`.
pub(super) fn flags(program: Program, name: &str) -> Vec<Rule> {
    named(program, name).filter_map(|one| Rule::from_name(one.kind.name())).collect()
}

fn find(program: Program, kind: ConstraintKind) -> Option<Spelled> {
    ALL.iter().copied().find(|one| (one.spelling.program, one.kind) == (program, kind))
}

/// How `program` writes a rule of this `kind`.
pub(super) fn spelling(program: Program, kind: ConstraintKind) -> Option<Spelling> {
    find(program, kind).map(|one| one.spelling)
}

/// How `program` writes `constraint`, and the number that goes with its cells. `None` unless that
/// would read back as the same constraint, which may have a field that the spelling has no room
/// for.
pub(super) fn of(program: Program, constraint: &Constraint) -> Option<(Spelling, Option<i64>)> {
    let rule = find(program, constraint.kind())?;
    let number = rule.spelling.number.and_then(|key| json!(constraint)[key].as_i64());
    let read_back = rule.on(&constraint.cells(), number).ok()?;
    (read_back == std::slice::from_ref(constraint)).then_some((rule.spelling, number))
}

impl Spelled {
    /// The constraints on these `cells`: one, or one for each. A `number` that is left out has the
    /// rule's usual value, if there is one.
    pub(super) fn on(
        self,
        cells: &[Position],
        number: Option<i64>,
    ) -> Result<Vec<Constraint>, Unreadable> {
        let make = |key: &str, cells: serde_json::Value| {
            let mut fields = json!({ "type": self.kind.name(), key: cells });
            if let Some((key, number)) = self.spelling.number.zip(number) {
                fields[key] = number.into();
            }
            serde_json::from_value(fields).map_err(|error| fault(error.to_string()))
        };
        match self.spelling.form {
            Form::EachCell => cells.iter().map(|cell| make("cell", json!(cell))).collect(),
            _ => Ok(vec![make("cells", json!(cells))?]),
        }
    }
}
