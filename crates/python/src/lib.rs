//! `nonet._native`, the compiled part of the Python package.
//!
//! `python/nonet` turns strings, lists and arrays into the two kinds of [`source`] known here, and
//! turns the results back. Grids travel as the rows of a two-dimensional array. A puzzle that gets no
//! result is a [`failure`], and only a mistake in the call itself is an exception.

#![cfg(feature = "extension")]

mod array;
mod audit;
mod bench;
mod collection;
mod derive;
mod failure;
mod function;
mod generate;
mod grade;
mod interrupt;
mod layout;
mod parallel;
mod rate;
mod read;
mod search;
mod settings;
mod source;
mod text;
mod trial;
mod value;
mod write;

#[pyo3::pymodule(gil_used = true)]
mod _native {
    #[pymodule_export]
    use crate::{
        audit::audit,
        bench::{Results, bench, strategies},
        collection::Collection,
        derive::{canon, shuffle},
        generate::generate,
        grade::grade,
        layout::Layout,
        rate::{levels, rate},
        read::{datasets, read},
        search::{count, count_line, solve, solve_line},
        settings::Settings,
        write::{file_format, render},
    };

    #[pymodule_export]
    const COUNT_LIMIT: u64 = nonet::frontend::COUNT_LIMIT;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
