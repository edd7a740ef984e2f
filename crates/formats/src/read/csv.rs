//! The syntax of CSV. The `csv` crate would let one stray quote swallow every later row, and
//! cannot say where a row ends without parsing it; here a row is only ever at fault alone.

use memchr::{memchr, memchr_iter, memchr2, memrchr};
use std::borrow::Cow;
use std::mem;

/// Where the quoted field whose content starts `text` ends, past its closing quote.
fn closing_quote(text: &[u8]) -> Option<usize> {
    let mut at = 0;
    loop {
        at += memchr(b'"', &text[at..])? + 1;
        if text.get(at) != Some(&b'"') {
            return Some(at);
        }
        at += 1;
    }
}

/// Whether `text` has only spaces before the next delimiter or line end.
fn ends_field(text: &[u8], delimiter: u8) -> bool {
    let next = text.iter().find(|&&byte| byte != b' ' || byte == delimiter);
    next.is_none_or(|&byte| byte == delimiter || matches!(byte, b'\r' | b'\n'))
}

/// The end of the row that starts at 0, or `None` if a quoted field is open and the text has not
/// `ended`. A quote that is not properly closed is just a character.
pub(crate) fn row_end(text: &[u8], delimiter: u8, ended: bool) -> Option<usize> {
    let mut at = 0;
    while let Some(offset) = memchr2(b'"', b'\n', &text[at..]) {
        let before = text[..at + offset].iter().rfind(|&&byte| byte != b' ' || byte == delimiter);
        at += offset + 1;
        if text[at - 1] == b'\n' {
            return Some(at);
        }
        if before.is_some_and(|&byte| byte != delimiter) {
            continue;
        }
        match closing_quote(&text[at..]) {
            Some(length) if ends_field(&text[at + length..], delimiter) => at += length,
            None if !ended => return None,
            _ => {}
        }
    }
    Some(text.len())
}

/// How much of `lines` is whole rows.
pub(crate) fn whole_rows(lines: &[u8], delimiter: u8) -> usize {
    let mut at = 0;
    while let Some(offset) = memchr(b'"', &lines[at..]) {
        at += memrchr(b'\n', &lines[at..at + offset]).map_or(0, |end| end + 1);
        match row_end(&lines[at..], delimiter, false) {
            Some(length) => at += length,
            None => return at,
        }
    }
    lines.len()
}

/// The fields of a row, without their quotes.
pub(crate) fn fields(row: &str, delimiter: u8) -> Vec<Cow<'_, str>> {
    let mut rest = row.trim_start_matches('\u{FEFF}').trim_end_matches(['\n', '\r', '\x1A']);
    let mut fields = Vec::with_capacity(8);
    if memchr(b'"', rest.as_bytes()).is_none() {
        let mut start = 0;
        for end in memchr_iter(delimiter, rest.as_bytes()).chain([rest.len()]) {
            fields.push(rest[mem::replace(&mut start, end + 1)..end].into());
        }
        return fields;
    }
    loop {
        let quoted = rest.trim_start_matches(' ').strip_prefix('"').and_then(|inside| {
            let (field, after) = inside.split_at(closing_quote(inside.as_bytes())?);
            ends_field(after.as_bytes(), delimiter).then(|| (&field[..field.len() - 1], after))
        });
        let after = quoted.map_or(rest, |(_, after)| after);
        let end = memchr(delimiter, after.as_bytes());
        fields.push(match quoted {
            Some((field, _)) if field.contains(['"', '\r']) => {
                field.replace("\"\"", "\"").replace('\r', "").into()
            }
            Some((field, _)) => field.into(),
            None => after[..end.unwrap_or(after.len())].into(),
        });
        match end {
            Some(end) => rest = &after[end + 1..],
            None => return fields,
        }
    }
}
