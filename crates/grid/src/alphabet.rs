use std::{fmt, str::FromStr};

const STANDARD: &[u8] = b"123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// Why text is not an alphabet.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message describes its variant and fields")]
pub enum AlphabetError {
    #[error("an alphabet needs at least one symbol")]
    Empty,
    #[error("{0:?} cannot be a symbol; use visible ASCII characters other than . and ,")]
    BadSymbol(char),
    #[error("the symbol {0:?} stands twice")]
    Repeated(char),
}

/// The ASCII symbols that stand for the digits 1, 2, 3 and so on, such as `0123456789ABCDEF`.
///
/// A letter is read in either case, unless the alphabet holds both.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Alphabet {
    symbols: Vec<u8>,
    digits: [u8; 128],
}

impl Alphabet {
    /// 1 to 9 and then A to Z, as far as `side` needs. `None` past 35, where numbers take over.
    pub fn standard(side: usize) -> Option<Self> {
        str::from_utf8(STANDARD.get(..side)?).ok()?.parse().ok()
    }

    /// The symbols, for digit 1 first.
    #[inline]
    pub fn symbols(&self) -> &[u8] {
        &self.symbols
    }

    /// The digit that `symbol` stands for.
    #[inline]
    pub fn digit(&self, symbol: char) -> Option<u8> {
        self.digits.get(symbol as usize).copied().filter(|&digit| digit != 0)
    }

    /// The symbol for `digit`: `.` for a blank, and `?` for a digit past the alphabet's end.
    #[inline]
    pub fn symbol(&self, digit: u8) -> char {
        match usize::from(digit).checked_sub(1) {
            None => '.',
            Some(index) => self.symbols.get(index).map_or('?', |&symbol| char::from(symbol)),
        }
    }
}

impl FromStr for Alphabet {
    type Err = AlphabetError;

    fn from_str(text: &str) -> Result<Self, AlphabetError> {
        let mut alphabet = Self { symbols: Vec::new(), digits: [0; 128] };
        for symbol in text.chars() {
            if !symbol.is_ascii_graphic() || matches!(symbol, '.' | ',') {
                return Err(AlphabetError::BadSymbol(symbol));
            }
            if alphabet.symbols.contains(&(symbol as u8)) {
                return Err(AlphabetError::Repeated(symbol));
            }
            alphabet.symbols.push(symbol as u8);
            for spelling in [symbol.to_ascii_lowercase(), symbol.to_ascii_uppercase()] {
                if spelling == symbol || !text.contains(spelling) {
                    alphabet.digits[spelling as usize] = alphabet.symbols.len() as u8;
                }
            }
        }
        if text.is_empty() { Err(AlphabetError::Empty) } else { Ok(alphabet) }
    }
}

impl fmt::Display for Alphabet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from_utf8_lossy(&self.symbols))
    }
}

impl fmt::Debug for Alphabet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Alphabet({self})")
    }
}
