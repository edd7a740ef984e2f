use crate::Strategy;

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

/// The options that a user gave. Every key is one that the descriptor lists.
#[derive(Clone, Debug)]
pub struct Options<'a>(Vec<(&'a str, &'a str)>);

impl<'a> Options<'a> {
    /// The text given for `key`.
    pub fn get(&self, key: &str) -> Option<&'a str> {
        self.0.iter().find(|&&(given, _)| given == key).map(|&(_, value)| value)
    }

    /// The one of `choices` that was named for `key`.
    ///
    /// # Errors
    /// If the text given is none of their names.
    pub fn choice<T: Clone>(
        &self,
        key: &str,
        choices: &[(&str, T)],
    ) -> Result<Option<T>, OptionError> {
        let Some(value) = self.get(key) else { return Ok(None) };
        match choices.iter().find(|(name, _)| *name == value) {
            Some((_, choice)) => Ok(Some(choice.clone())),
            None => {
                let names: Vec<&str> = choices.iter().map(|&(name, _)| name).collect();
                Err(OptionError::bad_value(key, value, format!("use one of {}", names.join(", "))))
            }
        }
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
