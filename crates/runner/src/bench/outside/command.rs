//! The placeholders of a shell command.
//!
//! Each becomes a reference to a positional parameter, so what it stands for is never read as code.

use super::habits::Via;

/// The placeholders, with the parameters that hold their values.
const PLACEHOLDERS: [(&str, &str, Via); 2] =
    [("{puzzle}", "${1}", Via::Argument), ("{file}", "${2}", Via::File)];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Template {
    /// The command with parameters in place of placeholders.
    pub(super) script: String,
    /// What the placeholders ask for.
    pub(super) via: Via,
    /// Whether all are in quotes, where they may be part of a program, as in `f"{puzzle}"`.
    may_be_literal: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Quoting {
    Single,
    Double,
    /// Outside quotes, or in `$(…)`, where quoting starts afresh.
    Unquoted,
}

impl Template {
    pub(super) fn new(command: &str) -> Self {
        let mut template = Self { script: String::new(), via: Via::Stdin, may_be_literal: true };
        let (mut rest, mut nesting) = (command, Vec::new());
        while let Some(symbol) = rest.chars().next() {
            let quoting = nesting.last().copied().unwrap_or(Quoting::Unquoted);
            let after_dollar = template.script.ends_with('$');
            // `${file}` is the shell's own variable.
            let found = PLACEHOLDERS.iter().find(|(name, ..)| rest.starts_with(name));
            if let Some(&(name, parameter, via)) = found.filter(|_| !after_dollar) {
                template.add(parameter, via, quoting);
                rest = &rest[name.len()..];
                continue;
            }
            let mut length = symbol.len_utf8();
            match (quoting, symbol) {
                (Quoting::Single, '\'') | (Quoting::Double, '"') | (Quoting::Unquoted, ')') => {
                    nesting.pop();
                }
                (Quoting::Single, _) => {}
                (_, '\\') => length += rest[1..].chars().next().map_or(0, char::len_utf8),
                (Quoting::Unquoted, '\'') => nesting.push(Quoting::Single),
                (Quoting::Unquoted, '"') => nesting.push(Quoting::Double),
                (Quoting::Unquoted, '(') => nesting.push(Quoting::Unquoted),
                (Quoting::Double, '(') if after_dollar => nesting.push(Quoting::Unquoted),
                _ => {}
            }
            template.script.push_str(&rest[..length]);
            rest = &rest[length..];
        }
        template
    }

    /// How puzzles reach the program, if placeholders in quotes are not meant for nonet.
    pub(super) fn via_if_literal(&self) -> Via {
        if self.may_be_literal { Via::Stdin } else { self.via }
    }

    fn add(&mut self, parameter: &str, via: Via, quoting: Quoting) {
        self.script += &match quoting {
            Quoting::Single => format!("'\"{parameter}\"'"),
            Quoting::Double => parameter.to_owned(),
            Quoting::Unquoted => format!("\"{parameter}\""),
        };
        self.may_be_literal &= quoting != Quoting::Unquoted;
        if self.via != Via::Argument {
            self.via = via;
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use std::process::Command;

    #[test]
    fn a_value_arrives_whole_and_unread_however_its_placeholder_is_quoted() {
        const VALUE: &str = "a  * '\" $(exit) `exit`;";
        for (command, expected) in [
            ("printf '<%s>' {puzzle}", "<V>"),
            ("printf '<%s>' 'a {puzzle} b' \"a {file} b\"", "<a V b><a V b>"),
            ("printf '<%s>' --in={file} \"it's\" {puzzle}", "<--in=V><it's><V>"),
            (r#"printf '<%s>' \"{puzzle}\' "\"{puzzle}" '\'{file}"#, r#"<"V'><"V><\V>"#),
            ("printf '<%s>' \"$(printf '(%s)' {puzzle}) {file}\"", "<(V) V>"),
            ("file=mine; printf '<%s>' ${file} {other}", "<mine><{other}>"),
        ] {
            let script = Template::new(command).script;
            let output = Command::new("sh").args(["-c", &script, "sh", VALUE, VALUE]).output();
            let printed = String::from_utf8(output.unwrap().stdout).unwrap();
            assert_eq!(printed, expected.replace('V', VALUE), "{script}");
        }
    }
}
