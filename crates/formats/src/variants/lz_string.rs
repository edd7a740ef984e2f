//! lz-string, Pieroxy's variant of LZW. It is unpacked from its Base64 and URI forms, and packed in
//! the first.
//!
//! The text can grow with the square of the link's length. The crates for this format cannot be
//! told to stop, so it is unpacked here.

use super::fault;
use crate::Unreadable;
use foldhash::{HashMap, HashMapExt};
use std::ops::Range;

/// The most characters that a link may unpack to. Past it, the puzzle is unreadable. The largest
/// puzzles have a tenth as many.
const LONGEST_TEXT: usize = 1 << 20;

/// Codes below this one announce a new character or the end, and the others name earlier text.
const FIRST_PHRASE: usize = 3;

pub(super) fn unpack(packed: &str) -> Result<String, Unreadable> {
    let damaged = || fault("the packed puzzle is damaged or cut short");
    let mut bits =
        packed.bytes().map_while(sextet).flat_map(|six| (0..6).rev().map(move |at| six >> at & 1));
    let mut number = |width: u32| {
        (0..width)
            .try_fold(0, |number, at| Some(number | usize::from(bits.next()?) << at))
            .ok_or_else(damaged)
    };
    let (mut text, mut phrases) = (Vec::<u16>::new(), Vec::<Range<usize>>::new());
    let mut previous: Option<Range<usize>> = None;
    loop {
        // The highest code is that of the phrase which this step will add.
        let highest = FIRST_PHRASE + phrases.len();
        let start = text.len();
        match number(highest.ilog2() + 1)? {
            code @ (0 | 1) => {
                text.push(number(8 << code)? as u16);
                phrases.push(start..start + 1);
            }
            2 => return Ok(String::from_utf16_lossy(&text)),
            code if code < highest => text.extend_from_within(phrases[code - FIRST_PHRASE].clone()),
            code => {
                let previous = previous.clone().filter(|_| code == highest).ok_or_else(damaged)?;
                text.extend_from_within(previous.clone());
                text.push(text[previous.start]);
            }
        }
        if text.len() > LONGEST_TEXT {
            return Err(fault(format!(
                "the packed puzzle unpacks to over {LONGEST_TEXT} characters"
            )));
        }
        // The last piece of text and the first character of this one make a new phrase.
        phrases.extend(previous.map(|previous| previous.start..start + 1));
        previous = Some(start..text.len());
    }
}

/// `None` if the text is too long to be unpacked again.
pub(super) fn pack(text: &str) -> Option<String> {
    const SYMBOLS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let units =
        Some(Vec::from_iter(text.encode_utf16())).filter(|all| all.len() <= LONGEST_TEXT)?;
    let mut bits = Vec::with_capacity(4 * units.len());
    let mut put =
        |number: usize, width: u32| bits.extend((0..width).map(|at| (number >> at & 1) as u8));
    // The code of each phrase, by that of the phrase which it extends and its last character. A
    // single character extends the code 0.
    let mut codes = HashMap::<u64, usize>::with_capacity(units.len() / 2);
    let key = |code: usize, unit: u16| (code as u64) << 16 | u64::from(unit);
    let (mut rest, mut previous) = (&units[..], None);
    loop {
        let width = (FIRST_PHRASE + codes.len()).ilog2() + 1;
        let Some(&first) = rest.first() else { break put(2, width) };
        let is_new = !codes.contains_key(&key(0, first));
        // In the order in which the other end learns them.
        for before in is_new.then_some(0).into_iter().chain(previous) {
            codes.insert(key(before, first), FIRST_PHRASE + codes.len());
        }
        let (mut code, mut length) = (codes[&key(0, first)], 1);
        if is_new {
            let is_wide = usize::from(first > 0xff);
            put(is_wide, width);
            put(first.into(), 8 << is_wide);
        } else {
            while let Some(&longer) = rest.get(length).and_then(|&unit| codes.get(&key(code, unit)))
            {
                (code, length) = (longer, length + 1);
            }
            put(code, width);
        }
        (rest, previous) = (&rest[length..], Some(code));
    }
    // The original always adds a bit or more.
    bits.resize((bits.len() + 1).next_multiple_of(6), 0);
    let symbol = |six: &[u8]| SYMBOLS[usize::from(six.iter().fold(0, |all, bit| all << 1 | bit))];
    let packed = String::from_iter(bits.chunks(6).map(symbol).map(char::from));
    let padding = packed.len().next_multiple_of(4) - packed.len();
    Some(packed + &"=".repeat(padding))
}

fn sextet(symbol: u8) -> Option<u8> {
    Some(match symbol {
        b'A'..=b'Z' => symbol - b'A',
        b'a'..=b'z' => symbol - b'a' + 26,
        b'0'..=b'9' => symbol - b'0' + 52,
        // A plus in a link may have been turned into a space.
        b'+' | b' ' => 62,
        b'/' | b'-' => 63,
        _ => return None,
    })
}
