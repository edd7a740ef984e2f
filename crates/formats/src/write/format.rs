nonet_grid::named_enum! {
    /// An output format.
    ///
    /// Each reads back as the same puzzles, but for the [`Losses`](crate::Losses) that the
    /// [`Writer`](crate::Writer) reports. A status word reads back as an unreadable record.
    ///
    /// | Format | Box shape | Regions, rules, constraints | Pencil marks | Other columns |
    /// |---|---|---|---|---|
    /// | `Auto` | Yes | Yes | Sides up to 35 | Beside those |
    /// | `Line`, `Numbers` | No | No | No | No |
    /// | `Satdoku` | If square | No | No | No |
    /// | `Grid` | If 2×2 or more | No | Sides 4 to 9 | No |
    /// | `Csv`, `Tsv`, `Json` | Yes | Yes | Sides up to 35 | Yes |
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub enum Format {
        /// A line a puzzle: as `Line` if that holds the whole puzzle, and otherwise as `Json`.
        #[default]
        Auto = "auto",
        /// One symbol a cell, with `.` for a blank. Without an alphabet, a side over 9 is `Numbers`.
        /// A killer is in the short format, where that can hold it.
        Line = "line",
        /// One line of comma-separated values, with 0 for a blank.
        Numbers = "numbers",
        /// A boxed drawing.
        Grid = "grid",
        /// A header, then a row a record. Text that a spreadsheet would run gets an apostrophe before
        /// it.
        Csv = "csv",
        /// The same, with tabs between the fields.
        Tsv = "tsv",
        /// JSON Lines: an object a record.
        Json = "json",
        /// satdoku's `n k`, then a line of values.
        Satdoku = "satdoku",
    }
    parsed as "format", "formats";
}

impl Format {
    /// Whether every record has columns. The other formats hold puzzles and words alone.
    pub const fn is_table(self) -> bool {
        self.has_header() || matches!(self, Self::Json)
    }

    /// Whether its columns are fixed before the first record.
    pub const fn has_header(self) -> bool {
        matches!(self, Self::Csv | Self::Tsv)
    }
}
