//! An SVG picture, or an HTML booklet.

use super::{DocumentOptions, Item};
use crate::progress::Progress;
use crate::{interrupt, terminal};
use anyhow::Result;
use nonet::draw::{Picture, booklet, sheet};
use nonet::formats::{Column, RecordView, Value};
use nonet::frontend;
use nonet::strategy::StatusWord;

#[derive(Debug, Default)]
pub(in crate::stream) struct Pictures {
    list: Vec<Picture>,
    cells: usize,
}

impl Pictures {
    pub(super) fn add(&mut self, item: Item<'_>) {
        self.cells += frontend::drawn_cells(item.puzzle);
        let mut picture = item.puzzle.map_or_else(Picture::unreadable, Picture::new);
        picture = item.solution.into_iter().fold(picture, Picture::with_solution);
        picture = item.status.into_iter().fold(picture, Picture::with_status);
        picture =
            item.record.and_then(title).as_deref().into_iter().fold(picture, Picture::with_title);
        self.list.push(picture.with_alphabet(item.alphabet));
    }

    pub(super) fn size(&self) -> usize {
        2 * self.cells + size_of_val(self.list.as_slice())
    }

    pub(super) fn extend(&mut self, more: &Self) -> Result<()> {
        self.cells += more.cells;
        self.list.extend_from_slice(&more.list);
        Ok(frontend::check_drawn_cells(self.cells)?)
    }

    pub(super) fn sheet(&self) -> String {
        sheet(&self.list)
    }

    /// Its text, and whether any puzzle lacks exactly one solution.
    pub(super) fn booklet(
        mut self,
        options: DocumentOptions,
        progress: &Progress,
    ) -> Result<(String, bool)> {
        let mut marked = Vec::new();
        if !options.is_solved {
            progress.set_position(0);
            progress.set_total(self.list.len() as u64);
            progress.set_label("solving for the booklet");
            let (timeout, cancel) = (options.timeout.given(), interrupt::flag());
            let on_solved = || progress.advance(1);
            marked = frontend::solve_for_booklet(
                &mut self.list,
                timeout,
                options.threads,
                &cancel,
                on_solved,
            );
        }
        interrupt::check()?;
        for &(index, status) in &marked {
            let advice =
                if status == StatusWord::Timeout { "; allow more with --timeout" } else { "" };
            terminal::message(format_args!(
                "puzzle {} of the booklet is marked: {status}{advice}",
                index + 1
            ));
        }
        Ok((booklet(&self.list), !marked.is_empty()))
    }
}

fn title(record: RecordView<'_>) -> Option<String> {
    let mut columns = record.columns();
    columns.retain(|column| *column.value() != Value::Empty);
    frontend::text_of(frontend::title_column(&columns, Column::name)?.value())
}
