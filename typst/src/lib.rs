//! The functions that `lib.typ` calls.

#![cfg(target_arch = "wasm32")]

use wasm_minimal_protocol::{initiate_protocol, wasm_func};

initiate_protocol!();

fn unpacked_face(bold: bool) -> Vec<u8> {
    let packed: &[u8] = if bold {
        include_bytes!(concat!(env!("OUT_DIR"), "/bold"))
    } else {
        include_bytes!(concat!(env!("OUT_DIR"), "/regular"))
    };
    miniz_oxide::inflate::decompress_to_vec(packed).expect("`build.rs` packed it")
}

#[wasm_func]
fn draw(request: &[u8]) -> Vec<u8> {
    kilim::__plugin::PACKED_TYPEFACE.get_or_init(|| unpacked_face);
    kilim::__plugin::draw(request)
}

#[wasm_func]
fn cell(places: &[u8], name: &[u8]) -> Result<Vec<u8>, String> {
    kilim::__plugin::cell(places, name)
}
