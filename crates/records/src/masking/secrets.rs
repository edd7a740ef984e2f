//! Finding the secrets in a shell command by where they stand, or by how they look.
//!
//! | Secret | Examples |
//! |---|---|
//! | The value of a variable | `A=b`, `env A=b`, `--env=A=b` |
//! | A value that is named as a secret | `--api-key=b`, `--token b`, `Authorization: Bearer b`, `"password": "b"`, `?key=b` |
//! | A user and password | `https://a:b@host`, `--user a:b` |
//! | A value that looks like a password after `-p`, `-k` or `-t`, or like a token anywhere | `-p hunter2secret` |
//!
//! Only the text decides, never which files exist, so that every machine masks a command alike.

use super::shorten_home;
use std::cmp::Reverse;

/// Stands for a secret. A command that holds it cannot be run.
pub const MASK: &str = "[masked]";

/// A name that ends in one of these is that of a secret, as `PGPASSWORD` and `--apiKey` are.
const SECRET_ENDINGS: &str = "key keys token secret password passwd passphrase credential \
    credentials authorization bearer cookie signature";

/// These are also the ends of ordinary words, so they must be the whole last part of the name.
const SECRET_PARTS: &str = "auth jwt pass pat pin pw pwd sig";

/// These stand between `Authorization:` and the secret.
const SCHEMES: [&str; 4] = ["basic", "bearer", "digest", "token"];

/// Quotes inside more quotes than this are masked whole, which bounds the recursion.
const DEEPEST: usize = 8;

/// A secret this long is masked even inside a longer word, where it cannot stand by chance.
const DISTINCT_LENGTH: usize = 8;

/// No name that a person chose has so many letters and digits in a row.
const TOKEN_LENGTH: usize = 20;

#[derive(Clone, Default)]
pub(super) struct Secrets {
    /// The values that have been masked so far.
    values: Vec<String>,
    /// Whether the text is a note, in which what looks like a token is usually a large grid.
    is_quotation: bool,
}

impl Secrets {
    /// Masks the secrets in `command` and remembers them, and shortens its home folders. Text that
    /// was masked before stays as it is.
    pub(super) fn mask(&mut self, command: &str) -> String {
        if command.contains(MASK) {
            return command.to_owned();
        }
        let command = self.mask_urls(&shorten_home(command));
        self.mask_words(&command, 0)
    }

    /// Like [`mask`](Self::mask), and also masks the remembered values wherever they stand. The
    /// text may have been cut short in the middle of one.
    pub(super) fn mask_quotation(&self, text: &str) -> String {
        if text.is_empty() || text.contains(MASK) {
            return text.to_owned();
        }
        let mut all = Self { is_quotation: true, ..self.clone() };
        let text = all.mask(text);
        all.values.sort_by_key(|secret| Reverse(secret.len()));
        let (mut masked, mut rest) = (String::new(), text.as_str());
        while let Some(symbol) = rest.chars().next() {
            let found = all.values.iter().find_map(|secret| length_at_start(secret, &masked, rest));
            let length = found.unwrap_or(symbol.len_utf8());
            masked += found.map_or(&rest[..length], |_| MASK);
            rest = &rest[length..];
        }
        masked
    }

    /// A program may quote only the token of `Bearer token`, so each part is also remembered alone.
    /// A value of many words is more likely a script, whose short words would be found everywhere.
    fn remember(&mut self, value: &str) {
        let shortest = if value.split_whitespace().count() > 3 { DISTINCT_LENGTH } else { 1 };
        let parts = value.split(|c: char| c.is_whitespace() || ":\"',&;}".contains(c));
        self.values
            .extend(parts.chain([value]).filter(|part| part.len() >= shortest).map(str::to_owned));
    }

    fn mask_urls(&mut self, text: &str) -> String {
        let mut pieces = text.split("://");
        let mut masked = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let address = piece.split(char::is_whitespace).next().unwrap_or_default();
            // A password may hold a slash, but without a colon an `@` after one is in the path.
            let host = address.split('/').next().unwrap_or_default();
            match if host.contains(':') { address } else { host }.rfind('@') {
                Some(end) => {
                    self.remember(&piece[..end]);
                    masked += &format!("://{MASK}{}", &piece[end..]);
                }
                None => masked += &format!("://{piece}"),
            }
        }
        masked
    }

    fn mask_words(&mut self, mut text: &str, depth: usize) -> String {
        let (mut masked, mut previous) = (String::new(), String::new());
        while let Some(start) = text.find(|symbol| !is_separator(symbol)) {
            let (gap, rest) = text.split_at(start);
            if !gap.trim().is_empty() {
                previous.clear();
            }
            let (typed, word) = first_word(rest);
            (masked, text) = (masked + gap, &rest[typed.len()..]);
            // A backslash at the end of a line only continues the command.
            if word.trim().is_empty() || (is_scheme(&word) && announces_secret(&previous, &word)) {
                masked += typed;
                continue;
            }
            let by_look = || unnamed_start(&previous, &word).filter(|_| !self.is_quotation);
            let new = match secret_start(&previous, &word)
                .or_else(by_look)
                .or((depth > DEEPEST).then_some(0))
            {
                Some(start) => {
                    self.remember(&word[start..]);
                    format!("{}{MASK}", &word[..start])
                }
                // What is in quotes may be a command of its own.
                None if typed != word => self.mask_words(&word, depth + 1),
                None => word.clone(),
            };
            masked += &match (new == word, new.contains(is_separator)) {
                (true, _) => typed.to_owned(),
                (false, true) if new.contains('\'') => format!("\"{new}\""),
                (false, true) => format!("'{new}'"),
                (false, false) => new,
            };
            previous = word;
        }
        masked + text
    }
}

/// Where the secret in `word` starts. It runs to the word's end.
fn secret_start(previous: &str, word: &str) -> Option<usize> {
    if announces_secret(previous, word) {
        return Some(0);
    }
    let head = word.split(char::is_whitespace).next().unwrap_or_default();
    // In `sh -c 'A=b ./solver'` the value ends at the space, but in `env 'A=b c'` it does not.
    if head != word && ["-c", "-ec", "-lc"].contains(&previous) {
        return None;
    }
    let starts_secret = |&(at, sign): &(usize, &str)| {
        let before = word[..at].trim_end_matches(['"', '\'']);
        let lead =
            before.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || "_-.".contains(c));
        let (name, value) = (&before[lead.len()..], &word[at + 1..]);
        let is_variable = sign == "="
            && (lead.is_empty() || lead.ends_with(['=', ',']))
            && name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
            && !name.contains(['-', '.']);
        // A number under 100 hides nothing, and it tells `THREADS=1` from `THREADS=4`.
        let is_small = value.len() <= 2 && value.bytes().all(|byte| byte.is_ascii_digit());
        !value.is_empty() && (names_secret(name, value) || (is_variable && !is_small))
    };
    head.match_indices(['=', ':']).find(starts_secret).map(|(at, _)| at + 1)
}

/// Where a value in `word` starts that has no telling name, but looks like a secret.
fn unnamed_start(previous: &str, word: &str) -> Option<usize> {
    let start = word.find('=').filter(|_| word.starts_with("--")).map_or(0, |at| at + 1);
    let value = &word[start..];
    let mixes = |text: &str| {
        text.contains(|c: char| c.is_ascii_digit()) && text.contains(char::is_alphabetic)
    };
    let is_token = |part: &str| part.len() >= TOKEN_LENGTH && mixes(part);
    let is_password = ["-p", "-k", "-t"].iter().any(|flag| flag.eq_ignore_ascii_case(previous))
        && value.len() >= DISTINCT_LENGTH
        && mixes(value);
    // Flags, paths, addresses, placeholders, variables and scripts tell solvers apart.
    let is_ordinary = value.starts_with(['-', '$'])
        || value.contains(|c: char| c.is_whitespace() || "/.:{".contains(c));
    let has_token = value.split(|c: char| !c.is_ascii_alphanumeric()).any(is_token);
    (!is_ordinary && (is_password || has_token)).then_some(start)
}

/// Whether `previous` is a flag or a header whose value, `word`, is a secret.
fn announces_secret(previous: &str, word: &str) -> bool {
    let is_flag = previous.starts_with('-') && !previous.contains('=') && !word.starts_with("--");
    let header = previous.strip_suffix(':');
    (is_flag && names_secret(previous, word)) || header.is_some_and(has_secret_ending)
}

fn names_secret(name: &str, value: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let last_part = name.rsplit(['-', '_', '.']).next().unwrap_or_default();
    has_secret_ending(&name)
        || SECRET_PARTS.split(' ').any(|part| part == last_part)
        || (matches!(last_part, "u" | "user") && value.contains(':'))
}

fn has_secret_ending(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    SECRET_ENDINGS.split(' ').any(|ending| name.ends_with(ending))
}

fn is_scheme(word: &str) -> bool {
    SCHEMES.iter().any(|scheme| word.eq_ignore_ascii_case(scheme))
}

fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || ";|&<>()".contains(symbol)
}

/// The first word of `text` as it was typed, and without its outermost quotes. `$(…)` and
/// backticks count as quotes. Unlike a shell, it takes a quote that is never closed.
fn first_word(text: &str) -> (&str, String) {
    let (mut word, mut closers, mut symbols) = (String::new(), Vec::new(), text.char_indices());
    while let Some((at, symbol)) = symbols.next() {
        let (closer, depth) = (closers.last().copied(), closers.len());
        match (closer, symbol) {
            _ if closer == Some(symbol) => _ = closers.pop(),
            (Some('\''), _) => {}
            (_, '\\') => {
                word.extend(symbols.next().map(|(_, escaped)| escaped));
                continue;
            }
            (_, '(') if text[..at].ends_with('$') || closer == Some(')') => closers.push(')'),
            (Some('"'), '\'') => {}
            (_, '\'' | '"' | '`') => closers.push(symbol),
            (None, _) if is_separator(symbol) => return (&text[..at], word),
            _ => {}
        }
        match (depth, closers.len()) {
            (0, 1) if symbol == '(' => word.push(' '),
            (0, 1) | (1, 0) => {}
            _ => word.push(symbol),
        }
    }
    (text, word)
}

/// How much of the start of `text` is `secret`, if it stands there after `before`.
fn length_at_start(secret: &str, before: &str, text: &str) -> Option<usize> {
    let end = text.strip_suffix('"').unwrap_or(text);
    let is_cut = end.len() > 2 && secret.starts_with(end);
    let length = text.starts_with(secret).then_some(secret.len()).or(is_cut.then_some(end.len()))?;
    let is_in_word = before.ends_with(char::is_alphanumeric)
        || text[length..].starts_with(char::is_alphanumeric);
    (length >= DISTINCT_LENGTH || !is_in_word).then_some(length)
}

#[cfg(test)]
mod tests {
    use super::*;
    use nonet_grid::Random;

    fn mask(command: &str) -> String {
        Secrets::default().mask(command)
    }

    /// Each has the secret `XX`, and the program `prog`.
    const COMMANDS: &[(&str, &str)] = &[
        ("A=XX b=XX prog", "A=# b=# prog"),
        ("A='XX XX' B=\"XX\\\" XX\" C=XX\\ XX prog", "A=# B=# C=# prog"),
        ("A=$(echo $(echo XX) XX) B=`echo XX` prog", "A=# B=# prog"),
        ("A=\"$(echo \"XX XX\")\" prog", "A=# prog"),
        ("cd d&&export A=XX;env -i 'B=XX XX' prog|cat", "cd d&&export A=#;env -i B=# prog|cat"),
        ("docker run --env=A=XX -e B=XX prog", "docker run --env=A=# -e B=# prog"),
        ("prog --api-key=XX --token XX --fast", "prog --api-key=# --token # --fast"),
        ("prog -apiKey 'XX XX' --db-pass \\\n XX", "prog -apiKey # --db-pass \\\n #"),
        ("java -Dapi.secret=XX prog", "java -Dapi.secret=# prog"),
        ("sh -c \"A=\\\"XX XX\\\" prog --password XX\"", "sh -c 'A=# prog --password #'"),
        ("ssh host 'prog --key XX'", "ssh host 'prog --key #'"),
        ("prog https://me:XX/XX@XX@host/a ftp://XX@host", "prog https://#@host/a ftp://#@host"),
        ("prog 'http://host/?n=9&access_token=XX'", "prog http://host/?n=9&access_token=#"),
        ("prog -u me:XX --user=me:XX", "prog -u # --user=#"),
        ("prog -H 'Authorization: Bearer XX' -H X-Key:XX", "prog -H Authorization:# -H X-Key:#"),
        ("prog Authorization: Basic XX", "prog Authorization: Basic #"),
        (r#"prog '{"n": 9, "api_key": "XX"}'"#, r#"prog '{"n": 9, "api_key": #'"#),
        ("prog --token 'XX XX", "prog --token #"),
        ("sh -c \"exec prog\" -p hunter2XX -K 'XX!2XXXX'", "sh -c \"exec prog\" -p # -K #"),
        ("prog sk-XX34567890abcdefghij --id=XX34567890abcdefghij", "prog # --id=#"),
    ];

    #[test]
    fn each_kind_of_secret_is_masked() {
        for (command, expected) in COMMANDS {
            let unquoted = |text: &str| text.replace('\'', "");
            assert_eq!(unquoted(&mask(command)), unquoted(&expected.replace('#', MASK)));
        }
    }

    #[test]
    fn what_tells_solvers_apart_stays_as_it_was_typed() {
        for command in [
            "OMP_NUM_THREADS=4 python3 -u 'my solver.py' --mode=fast -p {puzzle} 2>&1",
            "cargo run -p my-solver -- -p 12345678 -t 500ms -p hard17.txt -k $KEY_2024 -s level3fast",
            "build/0123456789abcdef01234567/solver_avx512_2024_fast -p 8080:8080",
            "prog --max-tokens 100 --token-file \"a b\" --no-auth --bypass all | tail -n 1",
            "nonet solve -s propagate:rules=naked https://host/a@b?n=9 $(nproc) it\\'s",
        ] {
            assert_eq!(mask(command), command);
        }
    }

    #[test]
    fn a_quotation_loses_the_commands_secrets_even_if_it_was_cut() {
        let mut secrets = Secrets::default();
        secrets.mask("A=an prog -H 'Authorization: Bearer sk-1234567890'");
        for (note, expected) in [
            ("an answer to %20sk-1234567890.", "# answer to %20#."),
            ("it wrote \"bad sk-12\"", "it wrote \"bad #\""),
            ("in a throughput pass: it failed", "in a throughput pass: it failed"),
            ("it wrote 123456789ABCDEFG56789ABC", "it wrote 123456789ABCDEFG56789ABC"),
            ("usage: prog --token other", "usage: prog --token #"),
        ] {
            assert_eq!(secrets.mask_quotation(note), expected.replace('#', MASK));
        }
    }

    /// A saved run is masked again when it is read, and must then still match a new one.
    #[test]
    fn any_text_can_be_masked_and_a_second_time_changes_nothing() {
        let pieces: Vec<&str> =
            "',\",`,\\,$(,(,), ,=,:,é,A,--key,://,@,/home/,-c".split(',').collect();
        let mut random = Random::new(1);
        for _ in 0..5000 {
            let text: String = (0..12).map(|_| pieces[random.below(pieces.len())]).collect();
            assert_eq!(mask(&mask(&text)), mask(&text), "{text}");
        }
        assert!(mask(&"$(".repeat(5000)).contains(MASK));
    }
}
