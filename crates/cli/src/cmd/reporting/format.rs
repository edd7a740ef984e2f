//! The format that an output's name asks for.

use crate::output::Output;
use anyhow::{Result, anyhow, ensure};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    Text,
    Markdown,
    Csv,
    Latex,
    Html,
    Svg,
}

/// The first ending of each format is the one to suggest.
const ENDINGS: [(Format, &[&str]); 6] = [
    (Format::Text, &["txt"]),
    (Format::Markdown, &["md", "markdown"]),
    (Format::Csv, &["csv"]),
    (Format::Latex, &["tex"]),
    (Format::Html, &["html", "htm"]),
    (Format::Svg, &["svg"]),
];

impl Format {
    pub(super) const ALL: &[Self] =
        &[Self::Text, Self::Markdown, Self::Csv, Self::Latex, Self::Html, Self::Svg];

    /// The format that a `flag` chose, or else the one that the output is named for. A name that
    /// promises a format other than the `writable` ones is refused.
    pub(super) fn of(
        output: Output,
        flag: Option<Self>,
        writable: &[Self],
    ) -> Result<(Self, Output)> {
        let known = ENDINGS.iter().filter(|(format, _)| writable.contains(format));
        let known = known.map(|(_, endings)| endings[0]).collect::<Vec<_>>().join(", .");
        let refusal = anyhow!("cannot write {}: this command writes only .{known}", output.name());
        let ending = output.extension().unwrap_or_default();
        let Some(&(named, _)) = ENDINGS.iter().find(|(_, endings)| endings.contains(&ending))
        else {
            return Ok((flag.unwrap_or(Self::Text), output.for_text().or(Err(refusal))?));
        };
        ensure!(writable.contains(&named), refusal);
        Ok((flag.unwrap_or(named), output))
    }
}
