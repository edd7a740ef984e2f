//! `bind MODULE FOLDER` writes a WebAssembly module there in two parts, with the JavaScript that calls it.
//!
//! It does the job of the `wasm-bindgen` command, so that nobody has to install the matching version.

mod split;

use std::{env, error::Error, fs, path::Path};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [module, folder] = arguments.as_slice() else {
        return Err("usage: bind MODULE FOLDER".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("nonet").web(true)?.typescript(true);
    bindgen.omit_default_module_path(true).generate(folder)?;

    let folder = Path::new(folder);
    let (first, rest) = split::split(&fs::read(folder.join("nonet_bg.wasm"))?)?;
    fs::write(folder.join("first.wasm"), first)?;
    // It is no module, but static hosts compress a file with this ending and not an unknown one.
    Ok(fs::write(folder.join("rest.wasm"), rest)?)
}
