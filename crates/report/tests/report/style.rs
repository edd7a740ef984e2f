//! Intervals, one unit, and strategies in rows.

use crate::fake::{results, row, with, words};
use nonet_report::records::SummaryRow;
use nonet_report::{Report, TableStyle, TimeUnit};

fn styled(rows: impl IntoIterator<Item = SummaryRow>, change: fn(&mut TableStyle)) -> String {
    let mut style = TableStyle::default();
    change(&mut style);
    words(&Report::new(&results(rows)).with_style(style).terminal())
}

fn two_by_two() -> [SummaryRow; 4] {
    [row("a", "x", 20.0), row("a", "y", 3e3), row("b", "x", 2e3), row("b", "y", 3e7)]
}

#[test]
fn one_unit_serves_every_time() {
    let text = styled(two_by_two(), |style| style.unit = Some(TimeUnit::Microseconds));
    assert!(text.contains("a 100 0.0200 µs 3.00 µs b 100 2.00 µs 30,000 µs"), "{text}");
}

#[test]
fn strategies_can_stand_in_rows() {
    let text = styled(two_by_two(), |style| style.has_strategies_in_rows = true);
    assert!(text.contains("x 20.0 ns 2.00 µs 200 ns 1.00× y 3.00 µs 30.0 ms 300 µs"), "{text}");
}

#[test]
fn an_interval_is_students_for_the_passes_and_a_bound_has_none() {
    // The logarithms are 0.1 apart, so the half width is 4.303 × 0.1 / √3, which makes 28.2%.
    let passes = [-0.1, 0.0, 0.1].map(|step: f64| 1000.0 * step.exp());
    let noisy = with(row("a", "x", 1000.0), |row| (row.repeats, row.passes) = (3, passes.into()));
    let bound = with(row("a", "y", 2000.0), |row| (row.solved, row.timeouts) = (90, 10));
    let text = styled([noisy, bound], |style| style.has_intervals = true);
    assert!(text.contains("1.00 µs ±28.2%"), "{text}");
    assert!(text.contains("≥2.00 µs ±0.0% ≥2.00×"), "{text}");
}
