//! Asks as the page does. The tests in `web/tests` drive the page itself.

mod defaults;
mod documents;
mod playing;
mod setting;

use crate::request::{self, Cache};
use serde_json::{Value, json};

const SMALL: &str = "12.43..22.4141.3";
const CLASSIC: &str =
    "..64....2..7.35..1..58.....27...3..4.........4..2...96.....27..7..58.6..3....18..";

fn try_ask(request: Value, file: &str) -> Result<Value, String> {
    request::answer(&request.to_string(), file.as_bytes(), drop, &mut Cache::default())
        .map_err(|error| format!("{error:#}"))
}

fn ask(request: Value) -> Value {
    try_ask(request, "").unwrap()
}

fn read(text: &str) -> Value {
    try_ask(json!({ "job": "read", "input": { "name": "pasted" }, "index": 0 }), text).unwrap()
}

fn blank(grid: &str) -> Value {
    ask(json!({ "job": "blank", "grid": grid }))
}

fn cells(names: &str) -> Vec<&str> {
    names.split_whitespace().collect()
}

/// What a screen reader says of a cell of a drawn `board`.
fn label<'a>(board: &'a Value, cell: &str) -> &'a str {
    let after = board.as_str().unwrap().split_once(&format!("aria-label=\"{cell}, ")).unwrap().1;
    after.split('"').next().unwrap()
}
