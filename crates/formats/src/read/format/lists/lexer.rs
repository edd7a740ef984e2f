//! The tokens that JSON, Python, Prolog, MiniZinc and C have in common for nested lists.

use crate::read::text::{decode, tidy_line};
use memchr::{memchr, memchr3, memmem};

pub(crate) enum Lexeme {
    /// White space, a comment or a comma.
    Nothing,
    Open(u8),
    /// Holds the bracket that it closes.
    Close(u8),
    Colon,
    Bar,
    Text(String),
    /// A quote that its line does not close.
    OpenQuote,
    /// A number, or a word such as `null` or `_`.
    Atom(String),
}

/// The first lexeme of `text`, which is not empty, and its length. `None` if it may go on past the
/// end.
pub(crate) fn next(text: &[u8], ended: bool) -> Option<(Lexeme, usize)> {
    let until = |end: Option<usize>| end.or(ended.then_some(text.len()));
    Some(match *text {
        [bracket @ (b'[' | b'{' | b'('), ..] => (Lexeme::Open(bracket), 1),
        [b']', ..] => (Lexeme::Close(b'['), 1),
        [b'}', ..] => (Lexeme::Close(b'{'), 1),
        [b')', ..] => (Lexeme::Close(b'('), 1),
        [b'|', ..] => (Lexeme::Bar, 1),
        [b':', ..] => (Lexeme::Colon, 1),
        [b'#' | b'%', ..] | [b'/', b'/', ..] => (Lexeme::Nothing, until(memchr(b'\n', text))?),
        [b'/', b'*', ..] => (Lexeme::Nothing, until(memmem::find(text, b"*/").map(|at| at + 2))?),
        [quote @ (b'"' | b'\''), ..] => return quoted(text, quote, ended),
        [byte, ..] if is_space(byte) => {
            // It stops at a line's end, so that the parser sees how each line starts.
            let spaces = text.iter().take_while(|&&byte| is_space(byte) && byte != b'\n').count();
            (Lexeme::Nothing, spaces.max(1))
        }
        _ => {
            let is_end = |&byte: &u8| is_space(byte) || b"[]{}():|\"".contains(&byte);
            let end = until(text.iter().position(is_end))?;
            match tidy_line(&text[..end]).trim() {
                "" => (Lexeme::Nothing, end),
                atom => (Lexeme::Atom(atom.to_owned()), end),
            }
        }
    })
}

fn is_space(byte: u8) -> bool {
    byte.is_ascii_whitespace() || matches!(byte, b',' | b';' | b'=' | 0x1A)
}

fn quoted(text: &[u8], quote: u8, ended: bool) -> Option<(Lexeme, usize)> {
    let mut at = 1;
    while let Some(offset) = text.get(at..).and_then(|rest| memchr3(quote, b'\\', b'\n', rest)) {
        at += offset + 1;
        match text[at - 1] {
            b'\\' => at += usize::from(text.get(at) != Some(&b'\n')),
            b'\n' => return Some((Lexeme::OpenQuote, 1)),
            _ => return Some((Lexeme::Text(unescape(&decode(&text[1..at - 1]))), at)),
        }
    }
    ended.then_some((Lexeme::OpenQuote, 1))
}

/// Undoes JSON's escapes and Python's `\'`. Text with any other stays as it is.
pub(super) fn unescape(text: &str) -> String {
    if !text.contains('\\') {
        return text.to_owned();
    } else if let Ok(plain) = serde_json::from_str(&format!("\"{text}\"")) {
        return plain;
    }
    let pieces = text.split(r"\\").map(|piece| piece.replace(r#"\""#, "\"").replace(r"\'", "'"));
    let json = Vec::from_iter(pieces).join(r"\\").replace('"', r#"\""#).replace('\t', r"\t");
    serde_json::from_str(&format!("\"{json}\"")).unwrap_or_else(|_| text.to_owned())
}
