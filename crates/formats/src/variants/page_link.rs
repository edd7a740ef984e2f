//! The address of nonet's own web page, on any host. Its fragment is a form, whose field `nonet` is
//! the puzzle as nonet writes it.

use super::{Variant, fault, link};
use crate::{Column, ReadOptions, Reader, Unreadable};

const START: &str = "#nonet=";

pub(super) fn is_one(word: &str) -> bool {
    word.contains(START)
}

fn field(address: &str, name: &str) -> Option<String> {
    let mut fields = address.split_once('#')?.1.split('&').filter_map(|one| one.split_once('='));
    let (_, value) = fields.find(|&(own, value)| own == name && !value.is_empty())?;
    Some(link::decoded(&value.replace('+', " ")))
}

pub(super) fn read(address: &str) -> Result<Variant, Unreadable> {
    // An address within an address would let a short text nest without end.
    let text = field(address, "nonet").filter(|text| !text.contains("nonet="));
    let text = text.ok_or_else(|| fault("this link to nonet's page holds no puzzle"))?;
    let first = Reader::new(text.as_bytes(), &ReadOptions::new())
        .and_then(|reader| reader.records().next().transpose())
        .map_err(|error| fault(format!("in this link to nonet's page: {error}")))?;
    let first = first.ok_or_else(|| fault("this link to nonet's page holds no puzzle"))?;
    let column = |name| Some(Column::new(name, field(address, name)?));
    Ok(Variant {
        unapplied: Vec::from_iter(field(address, "ruleset").map(|_| "ruleset".to_owned())),
        columns: ["title", "author", "ruleset"].into_iter().filter_map(column).collect(),
        ..first.into_puzzle()?.into()
    })
}
