//! Solving the clauses with batsat, a descendant of MiniSat written in Rust.

use crate::clauses;
use crate::formula::Formula;
use crate::terms::{Literal, Variable};
use batsat::{Callbacks, Lit, SolverInterface, SolverOpts, Var, lbool};
use nonet_strategy::{End, Flow, Search, Watch};

/// Lets batsat see the time limit and the cancel flag.
struct Interrupt(Watch);

impl Callbacks for Interrupt {
    fn stop(&self) -> bool {
        self.0.interruption().is_some()
    }
}

struct Batsat {
    solver: batsat::Solver<Interrupt>,
    clause: Vec<Lit>,
}

/// Finds a solution, forbids it, and asks again, until there is none or the search has enough.
pub(crate) fn enumerate(formula: &Formula, watch: &Watch, search: &mut Search<'_, '_>) -> Flow {
    let solver = batsat::Solver::new(SolverOpts::default(), Interrupt(watch.clone()));
    let mut batsat = Batsat { solver, clause: Vec::new() };
    let flow = batsat.enumerate(formula, watch, search);
    search.guessed(batsat.solver.num_decisions());
    search.backtracked(batsat.solver.num_conflicts());
    flow
}

impl Batsat {
    fn enumerate(&mut self, formula: &Formula, watch: &Watch, search: &mut Search<'_, '_>) -> Flow {
        let variables = 0..formula.variable_count() as Variable;
        for _ in variables.clone() {
            self.solver.new_var(lbool::UNDEF, true);
            search.work(16)?;
        }
        let constraints = &formula.constraints;
        for _ in 0..constraints.helper_count * usize::from(constraints.has_open_helpers) {
            self.solver.new_var(lbool::UNDEF, true);
            search.work(16)?;
        }
        clauses::encode(formula, |clause| {
            self.add(clause);
            search.work(16 * clause.len())
        })?;
        loop {
            let answer = self.solver.solve_limited(&[]);
            if answer == lbool::FALSE {
                return Flow::Continue(());
            }
            if answer == lbool::UNDEF {
                let gave_up = || End::Error("batsat gave no answer".into());
                return Flow::Break(watch.interruption().unwrap_or_else(gave_up));
            }
            let model = self.solver.get_model();
            let chosen: Vec<Variable> =
                variables.clone().filter(|&index| model[index as usize] == lbool::TRUE).collect();
            search.solution(&formula.grid(chosen.iter().copied()))?;
            search.poll()?;
            self.add(&clauses::blocking(&chosen));
        }
    }

    fn add(&mut self, clause: &[Literal]) {
        self.clause.clear();
        for &literal in clause {
            // These helpers follow from the other variables, so batsat need not decide them.
            while self.solver.num_vars() < literal.unsigned_abs() {
                self.solver.new_var(lbool::UNDEF, false);
            }
            let variable = Var::unsafe_from_idx(literal.unsigned_abs() - 1);
            self.clause.push(Lit::new(variable, literal > 0));
        }
        self.solver.add_clause_reuse(&mut self.clause);
    }
}
