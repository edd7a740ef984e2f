//! The counts that an audit prints.

use nonet::collections::Fault;
use std::collections::BTreeMap;
use std::io::{self, Write};

const BAR_WIDTH: u64 = 40;

#[derive(Debug, Default)]
pub(super) struct Report {
    /// Readable or not.
    pub(super) puzzles: u64,
    pub(super) kept: u64,
    faults: BTreeMap<Fault, u64>,
    givens: BTreeMap<usize, u64>,
}

impl Report {
    pub(super) fn count_fault(&mut self, fault: Fault) {
        *self.faults.entry(fault).or_default() += 1;
    }

    pub(super) fn count_givens(&mut self, givens: usize) {
        *self.givens.entry(givens).or_default() += 1;
    }

    pub(super) fn is_clean(&self) -> bool {
        self.faults.is_empty()
    }

    pub(super) fn write(&self, out: &mut impl Write, has_others: bool) -> io::Result<()> {
        let faults = Fault::possible(has_others)
            .map(|fault| (fault.name(), self.faults.get(&fault).copied().unwrap_or(0)));
        for (name, count) in
            [("puzzles", self.puzzles)].into_iter().chain(faults).chain([("clean", self.kept)])
        {
            writeln!(out, "{name:<20} {count:>9}")?;
        }
        let Some(&most) = self.givens.values().max() else { return Ok(()) };
        writeln!(out, "\ngivens   puzzles")?;
        for (givens, count) in &self.givens {
            let bar = "#".repeat((count * BAR_WIDTH).div_ceil(most) as usize);
            writeln!(out, "{givens:>6} {count:>9}  {bar}")?;
        }
        Ok(())
    }
}
