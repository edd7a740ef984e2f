//! What JavaScript calls, and what it provides.

use crate::request::{self, Cache};
use serde_json::Value;
use std::cell::RefCell;
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

#[wasm_bindgen(raw_module = "../src/engine/host")]
extern "C" {
    fn progress(json: &str);
    fn panicked(message: &str);
}

thread_local! {
    static CACHE: RefCell<Cache> = RefCell::default();
}

/// A panic reaches JavaScript as an exception with no message, so the message is sent ahead.
#[wasm_bindgen(start)]
pub fn start() {
    std::panic::set_hook(Box::new(|panic| panicked(&panic.to_string())));
}

/// The answer to a `request`, both in JSON. `file` holds the bytes to read, if it names any.
///
/// # Errors
/// With a message for the user, if the request cannot be met.
#[wasm_bindgen]
pub fn answer(request: &str, file: &[u8]) -> Result<String, JsError> {
    let report = |update: Value| progress(&update.to_string());
    let answer = CACHE.with_borrow_mut(|cache| request::answer(request, file, report, cache));
    answer.map(|answer| answer.to_string()).map_err(|error| JsError::new(&format!("{error:#}")))
}
