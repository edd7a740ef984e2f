use crate::Strategy;
use std::fmt::Display;

/// How a strategy describes itself, and how it is built from text such as `propagate:rules=naked`.
#[derive(Clone, Copy, Debug)]
pub struct Descriptor {
    /// The name that selects it.
    pub name: &'static str,
    /// How it works, in a line.
    pub summary: &'static str,
    /// Which puzzles it takes, in a line.
    pub supports: &'static str,
    /// The options that it accepts.
    pub options: &'static [OptionInfo],
    /// Makes the strategy from options whose keys are known to be among those.
    pub from_options: fn(&Options<'_>) -> Result<Box<dyn Strategy>, OptionError>,
}

impl Descriptor {
    /// Builds the strategy from what follows its name and colon: nothing, or `key=value` pairs
    /// separated by colons. A value may hold colons, unless `word=` follows one.
    ///
    /// # Errors
    /// If an option is unknown, repeated or has a bad value.
    pub fn build(&self, options: &str) -> Result<Box<dyn Strategy>, OptionError> {
        let mut pairs: Vec<(&str, &str)> = Vec::new();
        for option in split_options(options) {
            let known = |&(key, _): &(&str, &str)| self.options.iter().any(|info| info.key == key);
            let Some((key, value)) = option.split_once('=').filter(known) else {
                return Err(self.unknown(option));
            };
            if pairs.iter().any(|&(earlier, _)| earlier == key) {
                return Err(OptionError::Repeated { key: key.to_owned() });
            }
            pairs.push((key, value));
        }
        (self.from_options)(&Options(pairs))
    }

    /// Spells out options in which `key=*` stands for every value of `key`: one text for each
    /// combination, with the last option changing fastest.
    ///
    /// # Errors
    /// If such an option is unknown, or has no list of values.
    pub fn expand(&self, options: &str) -> Result<Vec<String>, OptionError> {
        let mut texts = vec![String::new()];
        for option in split_options(options) {
            let spelled = match option.split_once('=') {
                Some((key, "*")) => self.each_value(key)?,
                _ => vec![option.to_owned()],
            };
            let extend = |text| spelled.iter().map(move |option| format!("{text}:{option}"));
            texts = texts.iter().flat_map(extend).collect();
        }
        Ok(texts.iter().map(|text| format!("{}{text}", self.name)).collect())
    }

    fn each_value(&self, key: &str) -> Result<Vec<String>, OptionError> {
        match self.options.iter().find(|info| info.key == key) {
            Some(info) if info.values.contains('|') => {
                Ok(info.values.split('|').map(|value| format!("{key}={value}")).collect())
            }
            Some(_) => Err(OptionError::bad_value(key, "*", "it has no list of values")),
            None => Err(self.unknown(&format!("{key}=*"))),
        }
    }

    /// A strategy's [name](Strategy::name). `values` and `defaults` follow the order of the
    /// options, and only the values that differ from their defaults are spelled out.
    pub fn name_with<const N: usize>(&self, values: [String; N], defaults: [String; N]) -> String {
        let options = self.options.iter().zip(values.iter().zip(&defaults));
        let changed = options.filter(|(_, (value, default))| value != default);
        changed.fold(self.name.to_owned(), |name, (info, (value, _))| {
            format!("{name}:{}={value}", info.key)
        })
    }

    fn unknown(&self, option: &str) -> OptionError {
        let spelled = self.options.iter().map(|info| format!("{}={}", info.key, info.values));
        let known = spelled.reduce(|list, next| format!("{list}, {next}"));
        OptionError::Unknown {
            strategy: self.name,
            option: option.to_owned(),
            known: known.unwrap_or_else(|| "no options".to_owned()),
        }
    }
}

fn split_options(text: &str) -> Vec<&str> {
    let starts_option = |rest: &str| {
        rest.split_once('=').is_some_and(|(key, _)| key.chars().all(|c| c.is_ascii_alphabetic()))
    };
    let (mut options, mut start) = (Vec::new(), 0);
    for (colon, _) in text.match_indices(':') {
        if starts_option(&text[colon + 1..]) {
            options.push(&text[start..colon]);
            start = colon + 1;
        }
    }
    options.push(&text[start..]);
    options.retain(|option| !option.is_empty());
    options
}

/// One option of a strategy, as shown to users.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OptionInfo {
    /// What stands before the `=`.
    pub key: &'static str,
    /// What may follow it: a list such as `naked|hidden|locked`, or a placeholder such as `PROGRAM`.
    pub values: &'static str,
    /// What it does, and its default.
    pub help: &'static str,
}

impl OptionInfo {
    /// The option that [`Options::seed`] reads.
    pub const SEED: Self = Self {
        key: "seed",
        values: "N",
        help: "Fixes the random choices, which start afresh with each puzzle. The default is 0",
    };
}

/// The options that a user gave. Every key is one that the descriptor lists.
#[derive(Clone, Debug)]
pub struct Options<'a>(Vec<(&'a str, &'a str)>);

impl<'a> Options<'a> {
    /// The text given for `key`.
    pub fn get(&self, key: &str) -> Option<&'a str> {
        self.0.iter().find(|&&(given, _)| given == key).map(|&(_, value)| value)
    }

    /// The one of `choices` that displays as the text given for `key`.
    ///
    /// # Errors
    /// If none does.
    pub fn choice<T: Copy + Display>(
        &self,
        key: &str,
        choices: &[T],
    ) -> Result<Option<T>, OptionError> {
        let Some(value) = self.get(key) else { return Ok(None) };
        let names: Vec<String> = choices.iter().map(T::to_string).collect();
        match names.iter().position(|name| name == value) {
            Some(index) => Ok(Some(choices[index])),
            None => {
                Err(OptionError::bad_value(key, value, format!("use one of {}", names.join(", "))))
            }
        }
    }

    /// The value of [`OptionInfo::SEED`].
    ///
    /// # Errors
    /// If it is not a whole number.
    pub fn seed(&self) -> Result<u64, OptionError> {
        let text = self.get("seed").unwrap_or("0");
        text.parse().map_err(|_| OptionError::bad_value("seed", text, "use a whole number"))
    }
}

/// Why options do not make a strategy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message describes its variant and fields")]
pub enum OptionError {
    #[error("{option:?} is not an option of {strategy}, which takes {known}")]
    Unknown { strategy: &'static str, option: String, known: String },
    #[error("the option {key} is given twice")]
    Repeated { key: String },
    #[error("{key} cannot be {value:?}: {advice}")]
    BadValue { key: String, value: String, advice: String },
}

impl OptionError {
    /// `value` will not do for `key`, and `advice` says what would.
    pub fn bad_value(key: &str, value: &str, advice: impl Into<String>) -> Self {
        Self::BadValue { key: key.to_owned(), value: value.to_owned(), advice: advice.into() }
    }
}
