//! Running the query in SQLite.

use crate::query;
use nonet_grid::{Alphabet, Layout, PuzzleView};
use nonet_strategy::{Counters, End, Flow, Limits, Outcome, Search, Solver, Visitor, Watch};
use rusqlite::{Connection, params_from_iter};

/// SQLite's instructions between looks at the limits: well under a millisecond.
const STEPS_BETWEEN_POLLS: i32 = 10_000;

/// A database with no tables, and the query for the last layout met.
#[derive(Default)]
pub(crate) struct SqlSolver {
    connection: Option<Connection>,
    last: Option<Written>,
}

struct Written {
    layout: Layout,
    has_marks: bool,
    text: String,
}

impl Solver for SqlSolver {
    fn search(
        &mut self,
        puzzle: PuzzleView<'_>,
        limits: &Limits,
        visit: Option<Visitor<'_>>,
    ) -> Outcome {
        let alphabet = match query::alphabet(puzzle.layout()) {
            Ok(alphabet) => alphabet,
            Err(reason) => return End::Unsupported(reason).into(),
        };
        let watch = limits.watch();
        let outcome = Search::run(puzzle, limits, visit, |search| {
            self.run(puzzle, &alphabet, watch.clone(), search).unwrap_or_else(|error| {
                let failed = || End::Error(format!("SQLite: {error}"));
                Flow::Break(watch.interruption().unwrap_or_else(failed))
            })
        });
        // The search happens inside SQLite, which does not tell of its guesses.
        outcome.with_counters(Counters::UNKNOWN)
    }
}

impl SqlSolver {
    fn run(
        &mut self,
        puzzle: PuzzleView<'_>,
        alphabet: &Alphabet,
        watch: Watch,
        search: &mut Search<'_, '_>,
    ) -> rusqlite::Result<Flow> {
        let connection = match &mut self.connection {
            Some(connection) => connection,
            unopened => unopened.insert(Connection::open_in_memory()?),
        };
        let must_stop = move || watch.interruption().is_some();
        connection.progress_handler(STEPS_BETWEEN_POLLS, Some(must_stop))?;

        let marks = query::marks_text(puzzle, alphabet);
        let (layout, has_marks) = (puzzle.layout(), marks.is_some());
        self.last.take_if(|last| (&last.layout, last.has_marks) != (layout, has_marks));
        let written = self.last.get_or_insert_with(|| Written {
            layout: layout.clone(),
            has_marks,
            text: query::write(layout, alphabet, "?1", has_marks.then_some("?2")),
        });

        let mut statement = connection.prepare_cached(&written.text)?;
        let parameters = [query::givens_text(puzzle, alphabet)].into_iter().chain(marks);
        let mut rows = statement.query(params_from_iter(parameters))?;
        while let Some(row) = rows.next()? {
            let grid: String = row.get(0)?;
            let cells: Vec<u8> = grid.chars().filter_map(|symbol| alphabet.digit(symbol)).collect();
            if let stop @ Flow::Break(_) = search.solution(&cells) {
                return Ok(stop);
            }
        }
        Ok(Flow::Continue(()))
    }
}
