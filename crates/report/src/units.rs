//! Numbers as people read them: three significant figures and a unit.

/// Stands for a figure that is not known.
pub(crate) const UNKNOWN: &str = "-";

const TIME_UNITS: [&str; 4] = [" ns", " µs", " ms", " s"];
const RATE_UNITS: [&str; 4] = ["", "k", "M", "G"];

/// `1.23 µs`.
pub(crate) fn time(ns: f64) -> String {
    let (value, unit) = scale(ns, &TIME_UNITS);
    format!("{}{unit}", figure(value))
}

/// `1,230 µs`: a time in the unit of 1000 to the power `thousands` nanoseconds.
pub(crate) fn time_in(ns: f64, thousands: usize) -> String {
    format!("{}{}", figure(ns / 1000_f64.powi(thousands as i32)), TIME_UNITS[thousands])
}

/// `12.3 MB`.
pub(crate) fn bytes(bytes: f64) -> String {
    let (value, unit) = scale(bytes, &[" B", " kB", " MB", " GB"]);
    format!("{}{unit}", figure(value))
}

/// `1.23M`.
pub(crate) fn rate(per_second: f64) -> String {
    let (value, unit) = scale(per_second, &RATE_UNITS);
    format!("{}{unit}", figure(value))
}

/// `1.23×`.
pub(crate) fn factor(ratio: f64) -> String {
    format!("{}×", figure(ratio))
}

/// `12.3%` for 0.123.
pub(crate) fn percent(share: f64) -> String {
    let decimals = usize::from(share.abs() < 0.9995);
    format!("{:.decimals$}%", 100.0 * share)
}

/// `+12.3%` for a ratio of 1.123.
pub(crate) fn change(ratio: f64) -> String {
    format!("{}{}", if ratio < 1.0 { '-' } else { '+' }, percent((ratio - 1.0).abs()))
}

/// `1,234,567`.
pub(crate) fn count(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", count(number / 1000), number % 1000),
    }
}

/// `1 thread`, `2 threads`.
pub(crate) fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", count(number), if number == 1 { "" } else { "s" })
}

/// `0.0123`, `12.3`, `12,300`.
pub(crate) fn figure(value: f64) -> String {
    match round(value) {
        0.0 => "0".to_owned(),
        value @ 100.0.. => count(value.round() as u64),
        value => format!("{value:.*}", (2.0 - value.log10().floor()) as usize),
    }
}

/// `10 µs`: a round time, for an axis.
pub(crate) fn time_tick(ns: f64) -> String {
    let (value, unit) = scale(ns, &TIME_UNITS);
    format!("{value}{unit}")
}

/// `10k`: a round number, for an axis.
pub(crate) fn number_tick(number: f64) -> String {
    let (value, unit) = scale(number, &RATE_UNITS);
    format!("{value}{unit}")
}

/// `-0.25`, `2015`, `1.5M`: any number, for a linear axis.
pub(crate) fn plain_tick(number: f64) -> String {
    let tidy: f64 = format!("{number:.11e}").parse().unwrap_or(number);
    if tidy >= 1e4 && round(tidy) == tidy { number_tick(tidy) } else { (tidy + 0.0).to_string() }
}

/// `10×`: a round factor, for an axis.
pub(crate) fn factor_tick(ratio: f64) -> String {
    if ratio < 1000.0 { format!("{}×", round(ratio)) } else { factor(ratio) }
}

/// Rounds before choosing the unit, so that 999.7 ns is 1.00 µs.
fn scale(value: f64, units: &[&'static str; 4]) -> (f64, &'static str) {
    let value = round(value);
    let thousands = ((value.log10() / 3.0) as usize).min(units.len() - 1);
    (round(value / 1000_f64.powi(thousands as i32)), units[thousands])
}

fn round(value: f64) -> f64 {
    format!("{value:.2e}").parse().unwrap_or(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_have_three_figures_in_the_unit_that_fits() {
        let times = [0.0, 0.5, 12.34, 999.4, 999.7, 1e6, 45_678_900.0, 3.6e12].map(time);
        let expected =
            ["0 ns", "0.500 ns", "12.3 ns", "999 ns", "1.00 µs", "1.00 ms", "45.7 ms", "3,600 s"];
        assert_eq!(times, expected);
    }

    #[test]
    fn rates_counts_and_changes_read_naturally() {
        assert_eq!([0.0123, 99.96, 1234.0, 5.5e6].map(rate), ["0.0123", "100", "1.23k", "5.50M"]);
        assert_eq!([0, 999, 1000, 1_002_003].map(count), ["0", "999", "1,000", "1,002,003"]);
        assert_eq!([1.3, 0.95, 3.5].map(change), ["+30.0%", "-5.0%", "+250%"]);
        assert_eq!([0.1 * 3.0, -0.0, 2015.0, 1.5e6].map(plain_tick), ["0.3", "0", "2015", "1.5M"]);
        assert_eq!([100.0, 2e4, 1e9].map(time_tick), ["100 ns", "20 µs", "1 s"]);
    }
}
