//! Writes the C header under `OUT_DIR`. A test compares it with the committed copy.

use std::{env, error::Error, path::PathBuf};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=src/ffi");
    println!("cargo::rerun-if-changed=cbindgen.toml");
    let header = PathBuf::from(env::var("OUT_DIR")?).join("levelsmith.h");
    cbindgen::Builder::new()
        .with_config(cbindgen::Config::from_file("cbindgen.toml")?)
        .with_src("src/ffi/mod.rs")
        .generate()?
        .write_to_file(header);
    Ok(())
}
