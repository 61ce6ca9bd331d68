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
        build.current_dir(ROOT).args(["build", "--quiet", "--example", "levelsmith"]);
        if !cfg!(debug_assertions) {
            build.arg("--release");
        }
        assert!(build.status().unwrap().success(), "the shared library did not build");
        let profile = Path::new(env!("CARGO_BIN_EXE_lsm")).parent().unwrap();
        profile.join(format!("examples/{DLL_PREFIX}levelsmith{DLL_SUFFIX}"))
    })
}

/// Compiles `source`, a path from the project's root, into `folder`, linked to the library.
pub fn compile_c(source: &str, folder: &Path) -> PathBuf {
    let program = folder.join(Path::new(source).file_stem().unwrap());
    let status = Command::new("cc")
        .current_dir(ROOT)
        .args(["-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror", "-Iinclude", source, "-o"])
        .arg(&program)
        // By its whole path, since a search could find an older build.
        .arg(shared_library())
        .args(["-lm", "-pthread"])
        .status();
    assert!(status.unwrap().success(), "{source} did not compile");
    program
}
