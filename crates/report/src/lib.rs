//! Tables, comparisons and plots from nonet benchmark results.
//!
//! Measuring and reporting are kept apart: this crate only reads the [records] that a run saved.
//!
//! - A [`Report`] ranks strategies, and writes tables, an HTML page, or a [`Chart`] as SVG. It sets
//!   a time only against others for the same puzzles, question and thread count. Time-outs and
//!   samples are marked, and a wrong answer forfeits every place.
//! - A [`RunSet`] reads result folders of any size for a report, and can join and filter them.
//! - A [`Comparison`] sets one build against another, and tells a change from noise. A [`Gate`]
//!   passes or fails it.
//!
//! Names come from the user, so every form of output escapes them.
//!
//! ```
//! use nonet_report::records::{Results, SummaryRow};
//! use nonet_report::{Comparison, Report, Verdict};
//!
//! // `Results::read("folder")` gives the results of a real run.
//! let run = |ns: f64| {
//!     let mut row = SummaryRow::default();
//!     (row.dataset, row.strategy, row.threads) = ("hard".into(), "dlx".into(), 1);
//!     (row.ns_per_puzzle, row.passes) = (Some(ns), vec![ns * 0.99, ns, ns * 1.01]);
//!     let mut results = Results::default();
//!     results.summary.push(row);
//!     results
//! };
//! assert!(Report::new(&run(50_000.0)).markdown().contains("50.0 µs"));
//!
//! let verdict = |ns| Comparison::new(&run(50_000.0), &run(ns)).changes()[0].verdict();
//! assert_eq!(verdict(51_000.0), Verdict::Noise);
//! assert_eq!(verdict(65_000.0), Verdict::Slower);
//! ```

mod caveats;
mod chart;
mod compare;
mod conclusion;
mod document;
mod error;
mod group;
mod histograms;
mod overview;
mod page;
mod ranking;
mod report;
mod run_set;
mod setup;
mod style;
mod tables;
mod text;
mod units;
mod warnings;

pub use chart::{Chart, Figure};
pub use compare::{Change, Comparison, Gate, GateResult, GateStatus, Verdict};
pub use error::ReportError;
pub use nonet_records as records;
pub use report::Report;
pub use run_set::{RunSet, Selection};
pub use style::{TableStyle, TimeUnit};
