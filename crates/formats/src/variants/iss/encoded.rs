//! The sets, tables, patterns and automata that a constraint string packs in Base64, six bits a
//! symbol.

use crate::Unreadable;
use crate::variants::{fault, link};
use nonet_grid::Layout;
use nonet_grid::rules::StateMachine;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

const SYMBOLS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/// Every line keeps a copy of its pattern, and of its automaton's accepting states. The second is
/// the other program's limit too.
const LONGEST_PATTERN: usize = 10_000;
const MOST_STATES: u32 = 1 << 12;

fn sextets(text: &str) -> Result<Vec<usize>, Unreadable> {
    let values = text.bytes().map(|symbol| SYMBOLS.iter().position(|&known| known == symbol));
    values.collect::<Option<_>>().ok_or_else(|| fault("its packed text is not Base64"))
}

pub(super) fn low_bits_first(text: &str) -> Result<impl Iterator<Item = bool> + use<>, Unreadable> {
    Ok(sextets(text)?.into_iter().flat_map(|six| (0..6).map(move |bit| six >> bit & 1 == 1)))
}

/// The bits of whole bytes, each with its highest first.
struct Bits(std::vec::IntoIter<bool>);

impl Bits {
    fn new(text: &str) -> Result<Self, Unreadable> {
        let bits = sextets(text)?
            .into_iter()
            .flat_map(|six| (0..6).rev().map(move |bit| six >> bit & 1 == 1));
        Ok(Self(Vec::from_iter(bits.take(text.len() * 6 / 8 * 8)).into_iter()))
    }

    fn number(&mut self, bits: u32) -> Option<u32> {
        (0..bits).try_fold(0, |number, _| Some(number << 1 | u32::from(self.0.next()?)))
    }
}

/// The pairs of values that a table allows. It has a bit for each, by the first and then the
/// second. The `older` spelling has the last two symbols the other way round.
pub(super) fn pairs(text: &str, older: bool, layout: &Layout) -> Result<Vec<[u8; 2]>, Unreadable> {
    let swapped = |symbol: char| match symbol {
        '-' if older => '_',
        '_' if older => '-',
        other => other,
    };
    let values = (1..=layout.side() as u8).map(|digit| layout.value(digit) as u8);
    let all = values.clone().flat_map(|first| values.clone().map(move |second| [first, second]));
    let bits = low_bits_first(&String::from_iter(text.chars().map(swapped)))?;
    Ok(all.zip(bits).filter_map(|(pair, is_allowed)| is_allowed.then_some(pair)).collect())
}

/// A regular expression. Older links have it percent-encoded instead.
pub(super) fn pattern(text: &str) -> Result<String, Unreadable> {
    let text = text.trim_end_matches('=');
    let pattern = match text.contains('%') {
        _ if text.len() > LONGEST_PATTERN => {
            return Err(fault("the pattern has over 10,000 characters"));
        }
        true => link::decoded(text),
        false => {
            let mut bits = Bits::new(text)?;
            std::iter::from_fn(|| bits.number(8).and_then(char::from_u32)).collect()
        }
    };
    // There, a `?` after another repeat makes it optional. Here it would only make it lazy.
    let pattern = String::from_iter(pattern.split_whitespace());
    Ok(["*", "+", "}", "?"]
        .iter()
        .fold(pattern, |text, end| text.replace(&format!("{end}?"), &format!("{end}{{0,1}}"))))
}

/// An automaton with no lines yet.
pub(super) fn automaton(text: &str, layout: &Layout) -> Result<StateMachine, Unreadable> {
    let (lines, start, accept, name) = Default::default();
    let mut machine = StateMachine { lines, start, accept, moves: Arc::new([]), name };
    if !text.is_empty() && read_automaton(&mut Bits::new(text)?, layout, &mut machine).is_none() {
        return Err(fault("the automaton is damaged, or has over 4,096 start or accepting states"));
    }
    Ok(machine)
}

/// A header, and then each state's moves: as a count and a list, or as a mask of symbols and their
/// targets. The states that start come first, and then the others that accept. The symbol after the
/// last digit is a break.
fn read_automaton(bits: &mut Bits, layout: &Layout, machine: &mut StateMachine) -> Option<()> {
    let has_masks = bits.number(2).filter(|&format| format < 2)? == 1;
    let (state_bits, symbols) = (bits.number(4)? + 1, bits.number(4)? + 1);
    let (starts, others) = (bits.number(state_bits)?, bits.number(state_bits)?);
    machine.start = Vec::from_iter(0..Some(starts).filter(|_| starts + others <= MOST_STATES)?);
    for state in (0..starts).rev() {
        machine.accept.extend((bits.number(1)? == 1).then_some(state));
    }
    machine.accept.extend(starts..starts + others);
    let head_bits = if has_masks { symbols } else { bits.number(4)? };
    let (symbol_bits, mut moves) = (u32::BITS - (symbols - 1).leading_zeros(), Vec::new());
    for from in 0.. {
        let Some(head) = bits.number(head_bits).filter(|_| head_bits > 0) else { break };
        for index in (0..if has_masks { symbols } else { head })
            .filter(|index| !has_masks || head >> index & 1 == 1)
        {
            let symbol = if has_masks { index } else { bits.number(symbol_bits)? } as usize;
            let (value, to) = (layout.value(symbol as u8 + 1) as u8, bits.number(state_bits)?);
            moves.extend((symbol <= layout.side()).then_some((
                from,
                (symbol < layout.side()).then_some(value),
                to,
            )));
        }
    }
    machine.moves = moves.into();
    Some(())
}

/// The table that [`pairs`] reads. `allows` takes two digits.
pub(super) fn pack_pairs(layout: &Layout, allows: impl Fn(u8, u8) -> bool) -> String {
    let digits = || 1..=layout.side() as u8;
    let bits = Vec::from_iter(
        digits().flat_map(|a| digits().map(move |b| (a, b))).map(|(a, b)| allows(a, b)),
    );
    bits.chunks(6).map(|six| symbol(six.iter().rev())).collect()
}

/// The text that [`pattern`] reads, unless it is too long for that.
pub(super) fn pack_pattern(pattern: &str) -> Option<String> {
    let mut packed = Packed::default();
    pattern.bytes().for_each(|byte| packed.put(byte.into(), 8));
    Some(packed.text()).filter(|text| text.len() <= LONGEST_PATTERN)
}

/// The text that [`automaton`] reads. `None` if the header's fields are too narrow for `machine`.
pub(super) fn pack_automaton(machine: &StateMachine, layout: &Layout) -> Option<String> {
    /// The other program keeps a bit for each start in one signed integer.
    const MOST_STARTS: usize = 30;
    let mut numbers = HashMap::new();
    let mut number = |states: &mut dyn Iterator<Item = u32>| {
        for state in states {
            let next = numbers.len();
            numbers.entry(state).or_insert(next);
        }
        numbers.len()
    };
    let starts = number(&mut machine.start.iter().copied());
    let others = number(&mut machine.accept.iter().copied()) - starts;
    let mut states = Vec::from_iter(machine.moves.iter().flat_map(|&(from, _, to)| [from, to]));
    states.sort_unstable();
    let mut moves = vec![Vec::new(); number(&mut states.into_iter())];
    let has_breaks = machine.lines.iter().flatten().any(Option::is_none);
    // The other program refuses a break that no move reads.
    (!has_breaks || machine.moves.iter().any(|(_, value, _)| value.is_none())).then_some(())?;
    for &(from, value, to) in machine.moves.iter() {
        let symbol = match value {
            Some(value) => layout.digit_for(value.into()).map(|digit| usize::from(digit) - 1),
            None => has_breaks.then_some(layout.side()),
        };
        moves[numbers[&from]].extend(symbol.map(|symbol| (symbol, numbers[&to])));
    }
    moves.iter_mut().for_each(|own| own.sort_by_cached_key(|&(symbol, _)| symbol));

    let width = |highest: usize| (usize::BITS - highest.leading_zeros()).max(1) as usize;
    let symbols = layout.side() + usize::from(has_breaks);
    let state_bits = width(starts.max(others).max(moves.len().saturating_sub(1)));
    let count_bits = width(moves.iter().map(Vec::len).max()?);
    let fits = (1..=MOST_STARTS).contains(&starts) && starts + others <= MOST_STATES as usize;
    (fits && (2..=16).contains(&symbols) && state_bits <= 16 && count_bits < 16).then_some(())?;
    // A mask has room for one target a symbol.
    let has_masks = moves.iter().all(|own| own.windows(2).all(|two| two[0].0 != two[1].0));
    let (mut packed, accept) = (
        Packed::default(),
        HashSet::<usize>::from_iter(machine.accept.iter().map(|state| numbers[state])),
    );
    packed.put(has_masks.into(), 2);
    [state_bits - 1, symbols - 1].into_iter().for_each(|number| packed.put(number, 4));
    [starts, others].into_iter().for_each(|number| packed.put(number, state_bits));
    (0..starts).rev().for_each(|state| packed.put(accept.contains(&state).into(), 1));
    packed.put(count_bits, if has_masks { 0 } else { 4 });
    for own in moves {
        match has_masks {
            true => packed.put(own.iter().map(|&(symbol, _)| 1 << symbol).sum(), symbols),
            false => packed.put(own.len(), count_bits),
        }
        for (symbol, to) in own {
            packed.put(symbol, if has_masks { 0 } else { width(symbols - 1) });
            packed.put(to, state_bits);
        }
    }
    Some(packed.text())
}

/// What [`Bits`] reads.
#[derive(Default)]
struct Packed(Vec<bool>);

impl Packed {
    fn put(&mut self, number: usize, bits: usize) {
        self.0.extend((0..bits).rev().map(|bit| number >> bit & 1 == 1));
    }

    fn text(mut self) -> String {
        self.0.resize(self.0.len().next_multiple_of(8).next_multiple_of(6), false);
        self.0.chunks(6).map(|six| symbol(six.iter())).collect()
    }
}

/// The symbol for up to six `bits`, of which the highest is first.
fn symbol<'a>(bits: impl Iterator<Item = &'a bool>) -> char {
    SYMBOLS[bits.fold(0, |number, &bit| number << 1 | usize::from(bit))].into()
}
