//! Text in a CSV field: first [guard](guarded) it, then [write](write_field) it.
//!
//! ```
//! use nonet_escape::csv::{guarded, unguarded, write_field};
//!
//! let mut row = Vec::new();
//! write_field(&mut row, &guarded("=1;=\"2\""));
//! assert_eq!(row, br#""'=1;=""2""""#);
//! assert_eq!(unguarded("'=1"), "=1");
//! assert_eq!((guarded("-1.5").as_ref(), unguarded("'tis")), ("-1.5", "'tis"));
//! ```

use std::borrow::Cow;

/// Puts an apostrophe before text that a spreadsheet would run as a formula. Numbers are left alone.
pub fn guarded(text: &str) -> Cow<'_, str> {
    if is_formula(text) { format!("'{text}").into() } else { text.into() }
}

/// Undoes [`guarded`].
pub fn unguarded(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| is_formula(rest)).unwrap_or(text)
}

/// Appends one field, in quotes if any common dialect would split it.
pub fn write_field(out: &mut Vec<u8>, text: &str) {
    // Spreadsheets in many countries split at a semicolon, which would let a formula start.
    let splits = |byte: u8| b",;\"\t\n\r".contains(&byte);
    // Most fields are grids. A fold vectorises, and so rules those out faster than a search.
    let is_grid = text.bytes().fold(true, |all, byte| all & (b'.'..=b'9').contains(&byte));
    if !is_grid && text.bytes().any(splits) {
        out.push(b'"');
        out.extend_from_slice(text.replace('"', "\"\"").as_bytes());
        out.push(b'"');
    } else {
        out.extend_from_slice(text.as_bytes());
    }
}

fn is_formula(text: &str) -> bool {
    let is_number = || text.parse::<f64>().is_ok_and(f64::is_finite) && !text.starts_with('+');
    text.starts_with(['\t', '\r'])
        || text.trim_start().starts_with(['=', '+', '-', '@']) && !is_number()
}
