//! `ugolki-bindgen MODULE FOLDER` writes `core.js` and `core_bg.wasm`, for browsers and Node alike.

use anyhow::Context;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> anyhow::Result<()> {
    let mut arguments = std::env::args_os().skip(1);
    let (module, folder) =
        arguments.next().zip(arguments.next()).context("it takes a module and a folder")?;
    Bindgen::new()
        .input_path(module)
        .out_name("core")
        .web(true)?
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)
}
