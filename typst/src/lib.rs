//! The functions that `lib.typ` calls.

#![cfg(target_arch = "wasm32")]

use wasm_minimal_protocol::{initiate_protocol, wasm_func};

initiate_protocol!();

#[wasm_func]
fn draw(request: &[u8]) -> Vec<u8> {
    kilim::__plugin::draw(request)
}

#[wasm_func]
fn cell(places: &[u8], name: &[u8]) -> Result<Vec<u8>, String> {
    kilim::__plugin::cell(places, name)
}
