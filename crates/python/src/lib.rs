//! `nonet._native`, the compiled part of the Python package.
//!
//! `python/nonet` turns strings, lists and arrays into a [`collection`] or an [`array`], on which
//! this crate runs the shared jobs, and turns the results back. Grids travel as the rows of a
//! two-dimensional array. A puzzle that gets no result is a [`failure`], and only a mistake in the
//! call itself is an exception.

#![cfg(feature = "extension")]

mod array;
mod audit;
mod bench;
mod collection;
mod derive;
mod failure;
mod frame;
mod function;
mod generate;
mod grade;
mod grids;
mod interrupt;
mod layout;
mod quick;
mod read;
mod search;
mod settings;
mod shuffle;
mod spelling;
mod steps;
mod table;
mod value;
mod write;

#[pyo3::pymodule(gil_used = true)]
mod _native {
    #[pymodule_export]
    use crate::{
        array::{is_one_grid, unusual_digits},
        audit::{audit, split},
        bench::{Results, bench, bench_defaults, default_strategies, strategies},
        collection::Collection,
        derive::{canon, minimize},
        frame::frame_text,
        generate::generate,
        grade::grade,
        layout::Layout,
        quick::{count_line, solve_line},
        read::{datasets, read},
        search::{count, list_solutions, solve},
        settings::Settings,
        shuffle::shuffle,
        steps::{explain, trace},
        table::{candidates, check, estimate, rate, stats, why},
        write::{file_format, render, replace_file},
    };

    #[pymodule_export]
    const COUNT_LIMIT: u64 = nonet_jobs::count::Count::LIMIT;

    #[pymodule_export]
    const HARDENING_STEPS: u32 = nonet_jobs::generate::Generate::HARDENING_STEPS;

    #[pymodule_export]
    const BINS: usize = nonet::collections::BINS;

    #[pymodule_export]
    const TRACE_STEPS: usize = nonet_jobs::trace::Trace::STEPS;

    #[pymodule_export]
    const TRACE_STRATEGY: &str = nonet_jobs::trace::Trace::STRATEGY;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
