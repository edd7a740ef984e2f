//! Solving the clauses with another program, which is run once for each solution.
//!
//! Calling it as `PROGRAM infile outfile` follows satdoku.

mod call;
mod reply;

use crate::clauses;
use crate::dimacs::CnfText;
use crate::formula::Formula;
use crate::terms::{Literal, Variable};
use call::{Failure, Files, Workspace};
use nonet_grid::{ConstraintKind, PuzzleView};
use nonet_strategy::{Counters, Deadline, End, Flow, Limits, Outcome, Search, Solver, Visitor};
use std::collections::HashSet;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

/// A formula whose only model is that its one variable is true.
const TRIVIAL: &str = "p cnf 1 1\n1 0\n";

/// Ample for any solver to start and answer [`TRIVIAL`].
const TIME_FOR_TRIVIAL: Duration = Duration::from_secs(2);

/// An outside program, and what has been learnt of how to call it.
pub(crate) struct ProgramSolver {
    /// The program, and any arguments that come before the files.
    command: String,
    files: Files,
}

impl Solver for ProgramSolver {
    fn search(
        &mut self,
        puzzle: PuzzleView<'_>,
        limits: &Limits,
        visit: Option<Visitor<'_>>,
    ) -> Outcome {
        Search::run(puzzle, limits, visit, |search| {
            let formula = Formula::new(puzzle, &mut |steps| search.work(steps))?;
            self.enumerate(puzzle, &formula, search)
        })
        .with_counters(Counters::UNKNOWN)
    }

    fn handles(&self, _kind: ConstraintKind) -> bool {
        true
    }
}

impl ProgramSolver {
    pub(crate) fn new(command: &str) -> Self {
        Self { command: command.to_owned(), files: Files::InputAndOutput }
    }

    /// Spaces separate arguments, unless the whole text is the path of a file.
    fn to_command(&self) -> Command {
        if Path::new(&self.command).is_file() {
            return Command::new(&self.command);
        }
        let mut words = self.command.split_whitespace();
        let mut command = Command::new(words.next().unwrap_or_default());
        command.args(words);
        command
    }

    /// Finds a solution, forbids it, and asks again, until there is none or the search has enough.
    fn enumerate(
        &mut self,
        puzzle: PuzzleView<'_>,
        formula: &Formula,
        search: &mut Search<'_, '_>,
    ) -> Flow {
        let mut cnf = CnfText::new(formula, &mut |steps| search.work(steps))?;
        let workspace = match Workspace::new(cnf.variable_count()) {
            Ok(workspace) => workspace,
            Err(error) => return self.end_with(error.into()),
        };
        let mut seen = HashSet::new();
        loop {
            let model = match self.ask(&workspace, &cnf, search) {
                Ok(Some(model)) => model,
                Ok(None) => return Flow::Continue(()),
                Err(failure) => return self.end_with(failure),
            };
            let chosen = chosen_variables(formula, &model);
            let cells = formula.grid(chosen.iter().copied());
            if let Err(fault) = puzzle.verify(&cells) {
                return self.fail(&format!("gave a model that is no solution: {fault}"));
            }
            if chosen.len() != cells.len() - puzzle.given_count() {
                return self.fail("gave a model with two digits in one cell");
            }
            if !seen.insert(cells.clone()) {
                return self.fail("gave a model that the clauses forbid");
            }
            search.solution(&cells)?;
            cnf.add(&clauses::blocking(&chosen));
        }
    }

    fn fail(&self, fault: &str) -> Flow {
        Flow::Break(End::Error(format!("{} {fault}", self.command)))
    }

    fn end_with(&self, failure: Failure) -> Flow {
        match failure {
            Failure::Stopped(end) => Flow::Break(end),
            Failure::Unanswered(fault) | Failure::Fault(fault) => self.fail(&fault),
        }
    }

    /// Returns a model, or `None` for "unsatisfiable".
    ///
    /// Some programs refuse a second file, as picosat does, and some fill it with a proof that
    /// nobody wants, as cadical does. If one of those answers without it, it is not given it again.
    fn ask(
        &mut self,
        workspace: &Workspace,
        cnf: &CnfText,
        search: &mut Search<'_, '_>,
    ) -> Result<Option<Vec<Literal>>, Failure> {
        let (command, text) = (self.to_command(), [&cnf.header(), cnf.lines()]);
        match workspace.call(command, self.files, &text, &mut || search.poll()) {
            Err(Failure::Unanswered(_))
                if self.files == Files::InputAndOutput && self.answers_with_one_file(search)? =>
            {
                self.files = Files::InputOnly;
                self.ask(workspace, cnf, search)
            }
            answer => answer,
        }
    }

    /// An error means that the search was stopped first, so the program may not be at fault.
    fn answers_with_one_file(&self, search: &mut Search<'_, '_>) -> Result<bool, Failure> {
        let (deadline, mut search_end) = (Deadline::after(Some(TIME_FOR_TRIVIAL)), None);
        let mut poll = || match deadline.has_passed() {
            true => Flow::Break(End::Timeout),
            false => search.poll().map_break(|end| search_end.insert(end).clone()),
        };
        // A workspace of its own, so that whatever a failed try started is killed at once.
        let answers = Workspace::new(1).is_ok_and(|workspace| {
            let command = self.to_command();
            let answer = workspace.call(command, Files::InputOnly, &[TRIVIAL], &mut poll);
            matches!(answer, Ok(Some(model)) if model == [1])
        });
        search_end.map_or(Ok(answers), |end| Err(Failure::Stopped(end)))
    }
}

/// The formula's variables that `model` makes true, without the helpers.
fn chosen_variables(formula: &Formula, model: &[Literal]) -> Vec<Variable> {
    let positive = model.iter().filter(|&&literal| literal > 0);
    let mut chosen: Vec<Variable> = positive.map(|&literal| literal as Variable - 1).collect();
    chosen.retain(|&variable| (variable as usize) < formula.variable_count());
    chosen.sort_unstable();
    chosen.dedup();
    chosen
}
