//! Writing the query for a layout.

use crate::house_bits::HouseBits;
use nonet_grid::{Alphabet, Layout, PuzzleView};
use nonet_strategy::{SolveError, Unsupported};

const TOO_LARGE: Unsupported = Unsupported::new("sql handles sides up to 35");

/// What a layout adds to the query if some of its houses have no bits.
const PAIRS: &str = "
  -- The cells that share a house which has no bits.
  pairs(one, other) AS MATERIALIZED (VALUES ";
const UNPAIRED: &str = "
      AND NOT EXISTS (SELECT 1 FROM pairs WHERE one = cell AND substr(grid, other, 1) = digit)";

/// The query needs one character a cell, and knows only of houses.
pub(crate) fn alphabet(layout: &Layout) -> Result<Alphabet, Unsupported> {
    Unsupported::check(layout, |_| false)?;
    Alphabet::standard(layout.side()).ok_or(TOO_LARGE)
}

/// The query for `puzzle` with its values written in, so that it runs as it is in the `sqlite3`
/// shell. It yields a row for each solution, in the symbols 1–9 and A–Z, so add a `LIMIT` if there
/// may be very many. The row of a shape leaves out the gaps, and counts its digits from 1.
///
/// # Errors
/// If the givens clash, the side is over 35, or the puzzle has constraints.
pub fn query(puzzle: PuzzleView<'_>) -> Result<String, SolveError> {
    let alphabet = alphabet(puzzle.layout()).map_err(SolveError::Unsupported)?;
    if !puzzle.is_consistent() {
        return Err(SolveError::Invalid);
    }
    let givens = givens_text(puzzle, &alphabet);
    let marks = marks_text(puzzle, &alphabet).map(|marks| format!("'{marks}'"));
    Ok(write(puzzle.layout(), &alphabet, &format!("'{givens}'"), marks.as_deref()))
}

/// A symbol for each cell, and none for a gap.
pub(crate) fn givens_text(puzzle: PuzzleView<'_>, alphabet: &Alphabet) -> String {
    puzzle.givens().iter().map(|&digit| alphabet.symbol(digit)).collect()
}

/// For each cell, every digit in order, with a dot for one that the pencil marks do not allow.
pub(crate) fn marks_text(puzzle: PuzzleView<'_>, alphabet: &Alphabet) -> Option<String> {
    let digits = 1..=puzzle.layout().side() as u8;
    let shown = puzzle.marks()?.iter().flat_map(|marks| {
        digits.clone().map(|digit| if marks.contains(digit) { alphabet.symbol(digit) } else { '.' })
    });
    Some(shown.collect())
}

/// The query for a layout. `givens` and `marks` are SQL expressions: parameters or strings.
pub(crate) fn write(
    layout: &Layout,
    alphabet: &Alphabet,
    givens: &str,
    marks: Option<&str>,
) -> String {
    let (side, cell_count) = (layout.side(), layout.cell_count());
    let digits =
        (0..side as u8).map(|shift| format!("({shift}, '{}')", alphabet.symbol(shift + 1)));
    let digits = join(digits, ", ");
    let marked = marks.map_or(String::new(), |marks| {
        format!("\n      AND substr({marks}, (cell - 1) * {side} + shift + 1, 1) = digit")
    });
    let bits = HouseBits::new(layout);
    let cells =
        (0..cell_count).map(|cell| format!("({}, {})", cell + 1, join(bits.of(cell), ", ")));
    let cells = join(cells, ",\n    ");
    let pairs = (0..cell_count).flat_map(|cell| {
        bits.other_peers(cell).into_iter().map(move |peer| format!("({}, {})", cell + 1, peer + 1))
    });
    let (pairs, unpaired) = match join(pairs, ", ") {
        none if none.is_empty() => (none, ""),
        pairs => (format!("{PAIRS}{pairs}),"), UNPAIRED),
    };
    // The pattern once for each word, with the word's number in the place of `#`.
    let each = |pattern: &str, separator: &str| {
        let words = 1..=bits.word_count();
        join(words.map(|word| pattern.replace('#', &word.to_string())), separator)
    };
    let list = |pattern: &str| each(pattern, ", ");
    format!(
        "\
WITH RECURSIVE
  -- Sudoku, {layout}. Each row of the result is a solution.
  puzzle(grid) AS (VALUES ({givens})),
  digits(shift, digit) AS MATERIALIZED (VALUES {digits}),
  -- There is a bit for each house and digit, spread over several integers. A cell's row has the
  -- bits of its houses for the first digit. Shifted, they are those of another digit.
  cells(cell, {houses}) AS MATERIALIZED (VALUES
    {cells}),{pairs}
  givens({given}) AS MATERIALIZED (
    SELECT {sums}
    FROM puzzle CROSS JOIN cells CROSS JOIN digits
    WHERE digit = substr(grid, cell, 1)
  ),
  -- Each digit that the givens allow in a blank. The piece is that digit, and then the givens up
  -- to the next blank, which is past the end for the last one.
  candidates(cell, digit, next, piece, {bits}) AS MATERIALIZED (
    SELECT cell, digit, cell + instr(substr(grid, cell + 1) || '.', '.'),
           digit || substr(grid, cell + 1, instr(substr(grid, cell + 1) || '.', '.') - 1),
           {shifted}
    FROM puzzle CROSS JOIN givens CROSS JOIN cells CROSS JOIN digits
    WHERE substr(grid, cell, 1) = '.'{marked}
      AND {allowed}{unpaired}
  ),
  -- The grid up to a blank, the place of that blank, and the bits that the guesses have used.
  search(grid, blank, {used}) AS (
    SELECT substr(grid, 1, instr(grid || '.', '.') - 1), instr(grid || '.', '.'), {zeros}
    FROM puzzle
    UNION ALL
    SELECT grid || piece, next, {joined}
    FROM search CROSS JOIN candidates
    WHERE cell = blank AND {free}{unpaired}
    -- Taking the fullest grid first makes the search depth first, and keeps the queue short.
    ORDER BY 2 DESC
  )
SELECT grid FROM search WHERE blank > {cell_count};
",
        houses = list("houses#"),
        given = list("given#"),
        sums = list("coalesce(sum(houses# << shift), 0)"),
        bits = list("bits#"),
        shifted = list("houses# << shift"),
        allowed = each("(given# >> shift) & houses# = 0", " AND "),
        used = list("used#"),
        zeros = list("0"),
        joined = list("used# | bits#"),
        free = each("used# & bits# = 0", " AND "),
    )
}

fn join(items: impl IntoIterator<Item = impl ToString>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}
