//! The benchmark, on one thread and one dataset.

use crate::open::Input;
use anyhow::Result;
use nonet::report::{Chart, Report};
use nonet::runner::bench::{Benchmark, Dataset};
use nonet::runner::records::Options;
use nonet_jobs::bench::{self, Method};
use serde::Deserialize;
use serde_json::{Value, json};
use std::num::NonZeroUsize;
use std::time::Duration;

/// Some of the flags of `nonet bench`.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Bench {
    input: Input,
    strategies: Vec<String>,
    limit: u64,
    max_time_ms: u64,
}

impl Bench {
    pub(crate) fn run(
        self,
        file: &[u8],
        progress: impl Fn(Value) + Send + 'static,
    ) -> Result<Value> {
        let mut dataset = Dataset::new(self.input.name.as_str());
        let warnings =
            self.input.each_record(file, &mut |entry| bench::add_record(&mut dataset, entry))?;
        let method = Method {
            limit: Some(self.limit),
            threads: vec![NonZeroUsize::MIN],
            max_time: Some(Duration::from_millis(self.max_time_ms)),
            ..Method::default()
        };
        let benchmark = bench::benchmark(method.options(Options::default()))
            .dataset(dataset)
            .keep_rows(|row| row.is_suspect())
            .watch(move |now| {
                progress(json!({ "strategy": now.row.strategy.as_str(), "done": now.done, "steps": now.steps }));
            });
        let strategies = nonet::variants(self.strategies.iter().map(String::as_str))?;
        let mut results = strategies.into_iter().fold(benchmark, Benchmark::strategy).run()?;
        // A browser's clock ticks once in a tenth of a millisecond or more, so it cannot time one puzzle.
        for row in &mut results.summary {
            (row.mean_ns, row.p50_ns, row.p90_ns, row.p99_ns, row.max_ns) = Default::default();
        }
        let report = Report::new(&results);
        let chart = report.figures(Chart::Throughput).unwrap_or_default().pop();
        Ok(json!({
            "tables": report.html_tables(),
            "chart": chart.map(|chart| json!({ "svg": chart.svg, "caption": chart.caption })),
            "csv": String::from_utf8(results.summary_csv()?)?,
            "warnings": warnings,
        }))
    }
}
