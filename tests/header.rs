//! The committed C header is the one that the source generates, and it compiles alone.

use std::{env, fs, process::Command};

const COMMITTED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/include/levelsmith.h");
const GENERATED: &str = concat!(env!("OUT_DIR"), "/levelsmith.h");

#[test]
fn the_committed_header_has_not_drifted() {
    let read = |path| fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    if env::var_os("LSM_BLESS").is_some() {
        fs::write(COMMITTED, read(GENERATED)).unwrap();
    }
    assert!(read(COMMITTED) == read(GENERATED), "run `LSM_BLESS=1 cargo test --test header`");
}

#[test]
#[cfg(unix)]
fn the_header_compiles_alone_as_c99_and_cpp20() {
    for (compiler, language, standard) in [("cc", "c", "-std=c99"), ("c++", "c++", "-std=c++20")] {
        let status = Command::new(compiler)
            .args([standard, "-Wall", "-Wextra", "-pedantic", "-Werror", "-fsyntax-only"])
            .args(["-x", language, GENERATED])
            .status();
        assert!(status.unwrap().success(), "{compiler}");
    }
}
