//! The collections embedded in the library, so that a benchmark needs no files.
//!
//! ```
//! let famous = nonet::datasets::find("famous").expect("it is embedded");
//! assert_eq!(famous.puzzles().count(), famous.text().lines().count());
//! ```

use nonet_formats::short_killer;
use nonet_grid::{Batch, Layout, Puzzle, Rule, Shape};
use std::fmt;

/// A named collection of puzzles. It is the same in every release.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Dataset {
    name: &'static str,
    description: &'static str,
    origin: Origin,
    text: &'static str,
}

/// Where a [`Dataset`] comes from. Displays as the command or the credits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// Its puzzles are the output of this command, in the release that added it.
    Command(&'static str),
    /// Other people made it. There is a credit for each puzzle, in order.
    Credits(&'static [&'static str]),
}

const TESTED: &str = "every line of a dataset is a puzzle";

macro_rules! dataset {
    ($name:literal, $description:literal, $origin:expr) => {
        Dataset {
            name: $name,
            description: $description,
            origin: $origin,
            text: include_str!(concat!("../datasets/", $name, ".txt")),
        }
    };
}

static DATASETS: &[Dataset] = &[
    dataset!(
        "easy",
        "9x9 with 32 to 38 givens and a rating of 2.3 or less",
        Origin::Command("nonet generate --count 5000 --seed 1 --clues 32-38 --rating 0-2.3")
    ),
    dataset!(
        "minimal",
        "random minimal 9x9",
        Origin::Command("nonet generate --count 5000 --seed 2")
    ),
    dataset!(
        "hard",
        "minimal 9x9 that need much search",
        Origin::Command("nonet generate --count 500 --seed 3 --harden 60")
    ),
    dataset!(
        "multiple",
        "9x9 with several solutions",
        Origin::Command("nonet generate --count 2000 --seed 4 --solutions multiple")
    ),
    dataset!(
        "unsolvable",
        "9x9 with no solution and no clashing givens",
        Origin::Command("nonet generate --count 2000 --seed 5 --solutions none")
    ),
    dataset!(
        "4x4",
        "random minimal 4x4",
        Origin::Command("nonet generate --count 1000 --seed 6 --size 4")
    ),
    dataset!(
        "6x6",
        "random minimal 6x6",
        Origin::Command("nonet generate --count 1000 --seed 7 --size 6")
    ),
    dataset!(
        "16x16",
        "random minimal 16x16",
        Origin::Command("nonet generate --count 50 --seed 8 --size 16")
    ),
    dataset!(
        "49x49",
        "49x49 with 41 to 50% given and many solutions, for local search",
        Origin::Command("nonet generate --count 10 --seed 13 --size 49 --keep 41-50%")
    ),
    dataset!(
        "famous",
        "well-known 9x9 puzzles by Arto Inkala and others",
        Origin::Credits(&[
            "AI Escargot, by Arto Inkala (2006)",
            "\"The world's hardest Sudoku\", by Arto Inkala (2012)",
            "Easter Monster, by JPF of the Enjoy Sudoku forum",
            "Golden Nugget, by tarek of the Enjoy Sudoku forum",
            "Platinum Blonde, from the Enjoy Sudoku forum's list of the hardest puzzles",
            "The puzzle built against brute force in Wikipedia's \"Sudoku solving algorithms\"",
        ])
    ),
    dataset!(
        "variant-x",
        "random minimal 9x9 with diagonals",
        Origin::Command("nonet generate --count 1000 --seed 9 --rules x")
    ),
    dataset!(
        "variant-windoku",
        "random minimal 9x9 with windows",
        Origin::Command("nonet generate --count 1000 --seed 10 --rules windoku")
    ),
    dataset!(
        "variant-jigsaw",
        "random minimal 9x9 with irregular regions",
        Origin::Command(
            "nonet generate --count 1000 --seed 11 --regions \
             111222333111222333114222336144555366444555666447555669477888699777888999777888999"
        )
    ),
    dataset!(
        "killer",
        "random 9x9 killers with no givens",
        Origin::Command("nonet generate --count 500 --seed 12 --killer")
    ),
    dataset!(
        "samurai",
        "random minimal Samurai: five 9x9 that overlap",
        Origin::Command("nonet generate --count 200 --seed 14 --shape samurai")
    ),
];

/// Every dataset.
pub const fn all() -> &'static [Dataset] {
    DATASETS
}

/// The dataset called `name`.
pub fn find(name: &str) -> Option<&'static Dataset> {
    DATASETS.iter().find(|dataset| dataset.name == name)
}

impl Dataset {
    /// The name by which commands take it.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// What it holds, in a few words.
    pub const fn description(&self) -> &'static str {
        self.description
    }

    /// The command that makes it, or the people who did.
    pub const fn origin(&self) -> Origin {
        self.origin
    }

    /// One puzzle a line and nothing else. A killer is in the short format, a Samurai is the rectangle
    /// round its grids, and any other variant goes on to state its layout: `givens|regions|rule`.
    pub fn text(&self) -> &'static str {
        self.text
    }

    /// The puzzles, each parsed when it is reached.
    pub fn puzzles(&self) -> impl Iterator<Item = Puzzle> + use<> {
        let shaped = self.name.parse::<Shape>().and_then(|shape| shape.builder().build()).ok();
        let layout = shaped.or_else(|| layout_of(self.text.lines().next()?)).expect(TESTED);
        self.text.lines().map(move |line| match line.contains(['<', '^', '>']) {
            true => short_killer::read(line).expect(TESTED),
            false => {
                let givens = line.split_once('|').map_or(line, |(givens, _)| givens);
                Puzzle::parse_in(layout.clone(), givens).expect(TESTED)
            }
        })
    }

    /// The puzzles as one batch. `None` if they share no layout, as killers do not.
    pub fn batch(&self) -> Option<Batch> {
        let mut batch = Batch::new(self.puzzles().next()?.layout().clone());
        self.puzzles().try_for_each(|puzzle| batch.push(puzzle.view())).ok()?;
        Some(batch)
    }

    /// Whether its puzzles have rows, columns and boxes, and no other rule.
    pub fn is_plain(&self) -> bool {
        self.puzzles().next().is_some_and(|first| first.layout().is_plain())
    }
}

/// Reads the layout of a line here, so that the datasets need no `formats` feature.
fn layout_of(line: &str) -> Option<Layout> {
    let mut fields = line.split('|');
    let givens = fields.next()?;
    let cells = if givens.contains(',') { givens.split(',').count() } else { givens.len() };
    let mut builder = Layout::builder(cells.isqrt());
    if let Some(regions) = fields.next().filter(|regions| !regions.is_empty()) {
        builder = builder.regions(regions.chars());
    }
    match fields.next() {
        None => builder.build().ok(),
        Some("X") => builder.rule(Rule::X).build().ok(),
        Some("H") => builder.rule(Rule::Windoku).build().ok(),
        Some(_) => None,
    }
}

impl fmt::Debug for Dataset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Dataset").field("name", &self.name).finish_non_exhaustive()
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Command(command) => f.write_str(command),
            Self::Credits(credits) => f.write_str(&credits.join("; ")),
        }
    }
}
