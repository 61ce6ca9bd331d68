//! No sequence of calls crashes the host. .ci/checks/interface.sh runs more, under ASan.

use crate::{HEADER, functions, run_c};

const PROGRAM: &str = "tests/ffi/random/calls.c";

#[test]
fn random_calls_make_every_function_both_work_and_refuse() {
    let tally = run_c(PROGRAM, &["1", "1", "1500", "export"]);
    for name in functions(HEADER).into_iter().filter(|&name| name != "lsm_abi_version") {
        let counts = tally.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(' '));
        let is_covered = counts.is_some_and(|counts| counts.split(' ').all(|count| count != "0"));
        assert!(is_covered, "{name} worked and failed {counts:?} times; extend {PROGRAM}");
    }
}

#[test]
fn random_calls_from_several_threads_on_the_same_objects_never_fault() {
    assert!(run_c(PROGRAM, &["2", "4", "200", "export"]).contains("lsm_level_cook"));
}
