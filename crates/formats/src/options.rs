use crate::Verdict;
use nonet_grid::{Alphabet, BoxShape, Layout, LayoutError, MAX_SIDE, PuzzleView, Rule, Shape};

nonet_grid::named_enum! {
    /// A family of files. Naming one turns detection off.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[non_exhaustive]
    pub enum InputFormat {
        /// A puzzle a line, one symbol a cell, perhaps among other fields.
        Line = "line",
        /// A puzzle a line, as separated numbers.
        Numbers = "numbers",
        /// A row a line: drawn grids, rows of numbers and grids of candidates.
        Grid = "grid",
        /// A table with a header and a puzzle a row.
        Csv = "csv",
        /// JSON, JSON Lines, and nested lists in other languages.
        Json = "json",
        /// XML, such as OpenSudoku's.
        Xml = "xml",
        /// satdoku's `n k` and then the values.
        Satdoku = "satdoku",
        /// A puzzle a line, with a place for every candidate of every cell: 729 for a 9×9.
        Pencilmarks = "pencilmarks",
    }
    parsed as "format", "formats";
}

/// What the caller knows about an input. Whatever is left unset is worked out from the content.
///
/// Each setter takes a value or an `Option` of one.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ReadOptions {
    pub(crate) format: Option<InputFormat>,
    pub(crate) symbols: Option<Alphabet>,
    pub(crate) column: Option<String>,
    pub(crate) member: Option<String>,
    pub(crate) partition: Option<String>,
    pub(crate) shape: Option<Shape>,
    pub(crate) boxes: Option<BoxShape>,
    pub(crate) regions: Option<String>,
    pub(crate) rules: Vec<Rule>,
    pub(crate) houses_only: bool,
    pub(crate) judge: Option<fn(PuzzleView<'_>, u64) -> Verdict>,
    pub(crate) ignore_unknown: bool,
}

impl ReadOptions {
    /// Leaves everything to detection.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the family (`--input-format`).
    pub fn format(mut self, format: impl Into<Option<InputFormat>>) -> Self {
        self.format = format.into();
        self
    }

    /// Sets the alphabet, and with it the side (`--symbols`).
    pub fn symbols(mut self, symbols: impl Into<Option<Alphabet>>) -> Self {
        self.symbols = symbols.into();
        self
    }

    /// Picks the column, field or JSON key that holds the puzzle, by name or by its number from 1
    /// (`--column`).
    pub fn column(mut self, column: impl Into<Option<String>>) -> Self {
        self.column = column.into();
        self
    }

    /// Picks the files of an archive, the sheets of a workbook or the arrays of an `.npz`: the one
    /// of this name, or else those with this text in their names (`--member`).
    pub fn member(mut self, member: impl Into<Option<String>>) -> Self {
        self.member = member.into();
        self
    }

    /// Gives the path of a file in a partitioned Parquet table. Each folder in it with a name such as
    /// `model=x` stands for a column that the file leaves out.
    pub fn partition(mut self, path: impl Into<Option<String>>) -> Self {
        self.partition = path.into();
        self
    }

    /// Sets the shape of every grid, such as Samurai, instead of detecting it (`--shape`).
    pub fn shape(mut self, shape: impl Into<Option<Shape>>) -> Self {
        self.shape = shape.into();
        self
    }

    /// Sets the boxes, in place of any that the input states (`--box`).
    pub fn boxes(mut self, shape: impl Into<Option<BoxShape>>) -> Self {
        self.boxes = shape.into();
        self
    }

    /// Sets regions in place of the boxes: one symbol a cell, or comma-separated labels
    /// (`--regions`).
    pub fn regions(mut self, regions: impl Into<Option<String>>) -> Self {
        self.regions = regions.into();
        self
    }

    /// Adds rules to any that the input states (`--rules`).
    pub fn rules(mut self, rules: impl IntoIterator<Item = Rule>) -> Self {
        self.rules.extend(rules);
        self
    }

    /// Sets whether puzzles may have [constraints](Layout::has_constraints): cages, lines, dots and
    /// rules such as anti-knight. They may by default. A program that knows only of houses can have
    /// them be unreadable, and so is never handed one.
    pub fn constraints(mut self, allowed: bool) -> Self {
        self.houses_only = !allowed;
        self
    }

    /// Sets the solver that decides on a record *in doubt*: one that holds something which may be a
    /// rule and was not applied, such as prose or a drawing. It is read only if `judge` finds
    /// exactly one solution, and that agrees with any stored one. With no judge it is unreadable.
    ///
    /// It may give up after as many dead ends as its second argument says. Unlike a time limit,
    /// that makes a file read the same on every machine. `nonet::read_options` has one. It runs on
    /// the thread that parses.
    pub fn judge(mut self, judge: fn(PuzzleView<'_>, u64) -> Verdict) -> Self {
        self.judge = Some(judge);
        self
    }

    /// Sets whether a record in doubt is read as it stands, unjudged (`--ignore-unknown`).
    pub fn ignore_unknown(mut self, ignore: bool) -> Self {
        self.ignore_unknown = ignore;
        self
    }

    /// The layout that these options give a puzzle that states none of its own. With no `side`,
    /// it is the one that the boxes or the regions imply, or else 9. A shape has its own.
    ///
    /// # Errors
    /// If the boxes, the regions and the rules do not fit the side or each other.
    pub fn layout(&self, side: Option<usize>) -> Result<Layout, LayoutError> {
        let regions = self.regions.as_deref().map(region_labels);
        // Where the labels make no square, the nearest one gives the most helpful error.
        let nearest_side = |count: usize| (count + count.isqrt()).isqrt().max(1);
        let side = side
            .or(self.boxes.map(|shape| shape.height().saturating_mul(shape.width())))
            .or(regions.as_ref().map(|labels| nearest_side(labels.len())))
            .unwrap_or(9);
        let has_default_boxes =
            self.boxes.is_none_or(|shape| shape == BoxShape::default_for(side.min(MAX_SIDE)));
        if has_default_boxes && regions.is_none() && self.rules.is_empty() && self.shape.is_none() {
            return Layout::with_side(side);
        }
        let bare = self.shape.clone().map_or(Layout::builder(side), Shape::builder);
        let mut builder = self.rules.iter().fold(bare, |to, &rule| to.rule(rule));
        if let Some(shape) = self.boxes {
            builder = builder.boxes(shape);
        }
        if let Some(labels) = regions {
            // Single bytes are much quicker to compare.
            builder = match labels.iter().all(|label| label.len() == 1) {
                true => builder.regions(labels.iter().map(|label| label.as_bytes()[0])),
                false => builder.regions(labels),
            };
        }
        builder.build()
    }
}

/// Each cell's region: one symbol a cell, or labels with commas between them.
pub(crate) fn region_labels(text: &str) -> Vec<&str> {
    if text.contains(',') {
        let is_gap = |c: char| c.is_whitespace() || matches!(c, ',' | '[' | ']' | '"');
        text.split(is_gap).filter(|label| !label.is_empty()).collect()
    } else {
        let mut labels = Vec::with_capacity(text.len());
        labels.extend(text.matches(|label: char| !label.is_whitespace()));
        labels
    }
}
