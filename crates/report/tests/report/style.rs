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

#[test]
fn a_wide_interval_is_a_factor_which_the_key_explains() {
    let wild = with(row("a", "x", 1000.0), |row| row.passes = vec![500.0, 1000.0, 2000.0]);
    let text = styled([wild], |style| style.has_intervals = true);
    assert!(text.contains("1.00 µs within 5.") && text.contains("within 2× means"), "{text}");
}

#[test]
fn a_time_from_a_handful_of_puzzles_is_named_in_a_warning() {
    let sample =
        |name, size| with(row("a", name, 9.0), |row| (row.attempted, row.solved) = (size, size));
    let text = styled([sample("x", 2), sample("y", 20), row("b", "x", 9.0)], |_| {});
    assert!(text.ends_with("may be far off: x on a. Raise --max-time."), "{text}");
    assert!(!text.contains("nonet report"), "{text}");
}
