//! C programs against the real library.

use std::process::Command;

use crate::library::compile_c;

#[test]
fn the_example_exports_edits_and_imports() {
    let folder = tempfile::tempdir().unwrap();
    let output = Command::new(compile_c("examples/terrain.c", folder.path())).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let said = String::from_utf8(output.stdout).unwrap();
    let mut components: Vec<_> =
        said.lines().filter_map(|it| it.split("component ").nth(1)).collect();
    components.dedup();
    assert_eq!(components, ["(1, 1)", "(2, 1)", "(1, 2)"]);
    assert!(said.ends_with("the hill is 1280 steps high, and the border 0\n"), "{said}");
}
