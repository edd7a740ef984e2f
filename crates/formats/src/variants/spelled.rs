//! The rules that state their own [spellings](nonet_grid::Spelling), and so need no code in a reader.

use super::fault;
use crate::Unreadable;
use nonet_grid::{Constraint, ConstraintKind, Form, Position, Program, Rule, Spelling};
use serde_json::json;
use std::sync::LazyLock;

static ALL: LazyLock<Vec<Spelled>> = LazyLock::new(|| {
    let of = |&kind: &ConstraintKind| {
        kind.spellings().into_iter().map(move |spelling| Spelled { kind, spelling })
    };
    ConstraintKind::ALL.iter().flat_map(of).collect()
});

#[derive(Clone, Copy)]
pub(super) struct Spelled {
    kind: ConstraintKind,
    pub(super) spelling: Spelling,
}

/// The rules that `program` has under this `name`. One name may stand for several flags.
pub(super) fn named(program: Program, name: &str) -> impl Iterator<Item = Spelled> {
    ALL.iter()
        .copied()
        .filter(move |one| (one.spelling.program, one.spelling.name) == (program, name))
}

/// The whole-grid rules that `program` has under this `name`.
pub(super) fn flags(program: Program, name: &str) -> Vec<Rule> {
    named(program, name).filter_map(|one| Rule::from_name(one.kind.name())).collect()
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
