//! How other programs write a rule. Their readers need no code of their own for such a rule.

/// A program whose files hold constraints.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Program {
    /// Interactive Sudoku Solver.
    Iss,
    /// f-puzzles, and the scripts that extend it.
    FPuzzles,
}

/// How a program lists a rule's cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// It lists none, since the rule covers the grid.
    Flag,
    /// One by one, and they are the field `cells`.
    Line,
    /// One by one, and each is the field `cell` of a constraint of its own.
    EachCell,
    /// By the place of a clue beside the grid. Its row or column is the field `cells`.
    Outside,
}

/// One program's way to write a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spelling {
    /// The program.
    pub program: Program,
    /// Its name for the rule.
    pub name: &'static str,
    /// How it lists the cells.
    pub form: Form,
    /// The field that takes the number which comes with them, if one does.
    pub number: Option<&'static str>,
}

impl Spelling {
    pub(crate) const fn iss(name: &'static str, form: Form) -> Self {
        Self { program: Program::Iss, name, form, number: None }
    }

    pub(crate) const fn fpuzzles(name: &'static str, form: Form) -> Self {
        Self { program: Program::FPuzzles, name, form, number: None }
    }

    pub(crate) const fn with(self, number: &'static str) -> Self {
        Self { number: Some(number), ..self }
    }
}
