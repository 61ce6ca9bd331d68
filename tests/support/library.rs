//! Builds the real shared library, and C programs that load it.

use std::{
    env::consts::{DLL_PREFIX, DLL_SUFFIX},
    path::{Path, PathBuf},
    process::Command,
    sync::OnceLock,
};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The path of the shared library, built once in the profile of the tests.
pub fn shared_library() -> &'static Path {
    static PATH: OnceLock<PathBuf> = OnceLock::new();
    PATH.get_or_init(|| {
        let mut build = Command::new(env!("CARGO"));
        build.current_dir(ROOT).args(["rustc", "--quiet", "--lib", "--crate-type", "cdylib"]);
        if !cfg!(debug_assertions) {
            build.arg("--release");
        }
        assert!(build.status().unwrap().success(), "the shared library did not build");
        let profile = Path::new(env!("CARGO_BIN_EXE_lsm")).parent().unwrap();
        profile.join(format!("{DLL_PREFIX}levelsmith{DLL_SUFFIX}"))
    })
}

/// Compiles `source`, a path from the project's root, into `folder`, linked to the library.
pub fn compile_c(source: &str, folder: &Path) -> PathBuf {
    let program = folder.join(Path::new(source).file_stem().unwrap());
    let libraries = shared_library().parent().unwrap().display();
    let status = Command::new("cc")
        .current_dir(ROOT)
        .args(["-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror", "-Iinclude", source, "-o"])
        .arg(&program)
        .args([format!("-L{libraries}"), format!("-Wl,-rpath,{libraries}")])
        .args(["-llevelsmith", "-lm", "-pthread"])
        .status();
    assert!(status.unwrap().success(), "{source} did not compile");
    program
}
