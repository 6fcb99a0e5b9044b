//! Situations in which mutation tools give wrong verdicts. Maven's are in `maven.rs`.

use crate::project::{Project, STRATEGIES};

const INVERSE: [&str; 2] = ["--operators", "AOR.inverse"];
const CARGO: &str = "[package]\nname = 'subject'\nversion = '0.1.0'\nedition = '2021'\n[lib]\ndoctest = false\n";
const SUM: &str = "int sum(int a, int b) { return a + b; }\nint unused(int a) { return a * 2; }\n";
const SUM_TEST: &str = "int sum(int, int);\nint main(void) { return sum(2, 3) != 5; }\n";
const CMAKE: &str = "cmake_minimum_required(VERSION 3.17)\nproject(p C)\nenable_testing()\nadd_library(sum SHARED sum.c)\n\
                     add_executable(t test_sum.c)\ntarget_link_libraries(t sum)\nadd_test(NAME t COMMAND t)\n";

#[test]
fn a_value_computed_at_load_time_is_mutated_in_c() {
    let code = "int limit;\n__attribute__((constructor)) static void start(void) { int n = 6; limit = n + 1; }\n";
    let project =
        Project::new(&[("a.c", code), ("test_a.c", "extern int limit;\nint main(void) { return limit != 7; }\n")]);
    let report = project
        .run_both(&[&INVERSE[..], &["--build", "cc -o t a.c test_a.c", "--test", "true", "--test", "./t"]].concat());
    assert_eq!((report.outcomes(), report.switched()), (vec!["killed"], 1));
}

#[test]
fn constants_defaults_and_caches_are_mutated_in_python() {
    let code = "import functools\nLIMIT = 6 + 1\n@functools.cache\ndef f(n=2 * 3):\n    return n + 1\n";
    let tests = "import a\ndef test_warm():\n    a.f()\ndef test_values():\n    assert (a.LIMIT, a.f()) == (7, 7)\n";
    let project = Project::new(&[("a.py", code), ("test_a.py", tests)]);
    // The user's own run leaves bytecode that is as long as each mutant's.
    project.shell("python3 -m pytest -q");
    assert_eq!(project.run(&INVERSE).outcomes(), ["killed"; 3]);
}

#[test]
fn a_cache_on_disk_does_not_pass_from_one_mutant_to_the_next() {
    let code = "#include <stdio.h>\nint main(int n, char **v) { printf(\"%d\", n + 4); return 0; }\n";
    let tests = ["--test", "test -f cache || ./program > cache", "--test", "grep -qx 5 cache"];
    let report = Project::new(&[("a.c", code)])
        .run_both(&[&["--build", "cc -o program a.c", "--operators", "AOR.swap", "-j1"], &tests[..]].concat());
    assert_eq!((report.outcomes(), report.switched()), (vec!["killed"; 4], 4));
}

#[test]
fn the_users_built_files_hide_no_mutant() {
    // The header and the library are missing from the prerequisites.
    let makefile = "t: test_sum.c\n\t$(CC) -o t test_sum.c sum.c\n.PHONY: check\ncheck: t\n\t./t\n";
    let project = Project::new(&[("sum.c", SUM), ("test_sum.c", SUM_TEST), ("Makefile", makefile)]);
    project.shell("make");
    assert_eq!(project.run_both(&INVERSE).outcomes(), ["killed", "live"]);
}

#[test]
fn a_cmake_cache_that_names_the_users_folder_is_redirected() {
    let project = Project::new(&[("sum.c", SUM), ("test_sum.c", SUM_TEST), ("CMakeLists.txt", CMAKE)]);
    project.shell("cmake -S . -B build && cmake --build build");
    assert_eq!(project.run_both(&INVERSE).outcomes(), ["killed", "live"]);
    let own = ["--build", "cmake --build build", "--test", "cd build && ctest"];
    assert_eq!(project.run_both(&[&INVERSE[..], &own].concat()).outcomes(), ["killed", "live"]);
}

#[test]
fn rust_statics_lints_conditions_and_a_shared_target_folder() {
    let code = "#![deny(warnings)]\nuse std::sync::LazyLock;\n\
                pub static LIMIT: LazyLock<u8> = LazyLock::new(|| 6 + 1);\n\
                pub fn same(a: u8) -> u8 { a }\n\
                #[cfg(windows)]\npub fn other(a: u8) -> u8 { a + 1 }\n#[cfg(windows)]\nmod windows;\n\
                #[test]\nfn limit() { assert_eq!((*LIMIT, same(1)), (7, 1)); }\n";
    let project =
        Project::new(&[("Cargo.toml", CARGO), ("src/lib.rs", code), ("src/windows.rs", "pub const N: u8 = 1 + 1;\n")]);
    let target = project.beside("shared-target");
    let report = project.with("CARGO_TARGET_DIR", target.display()).run(&[
        "--operators",
        "AOR.inverse,RVR",
        "--state",
        "../state",
    ]);
    assert_eq!(report.outcomes(), ["killed", "killed", "live", "skipped", "skipped", "skipped", "skipped"]);
    assert_eq!(report.mutants[3].reason.as_deref(), Some("not built: under #[cfg(windows)]"));
}

#[test]
fn code_that_is_not_built_is_skipped_and_outside_the_score() {
    let code = "int sum(int a, int b) {\n#ifdef _WIN32\n  return a * b;\n#elif 1\n  return a + b + __LINE__;\n#else\n  return a / b;\n#endif\n}\n";
    let project = Project::new(&[
        ("sum.c", code),
        ("win.c", SUM),
        ("test_sum.c", "int sum(int, int);\nint main(void) { return sum(2, 3) != 10; }\n"),
    ]);
    let commands = [&INVERSE[..], &["--build", "cc -o t sum.c test_sum.c", "--test", "./t"]].concat();
    let report = project.run_both(&commands);
    report.assert_no_warning();
    assert_eq!(report.outcomes(), ["skipped", "killed", "killed", "skipped", "skipped", "skipped"]);
    assert_eq!(
        (report.mutants[0].reason.as_deref(), &report.summary["score"]),
        (Some("not built: under #ifdef _WIN32"), &1.0.into())
    );
    assert_eq!(project.run_both(&[&commands[..], &["--sample", "3"]].concat()).outcomes(), ["killed"; 2]);
}

#[test]
fn warnings_and_linters_decide_nothing() {
    let makefile =
        "t: sum.c test_sum.c\n\tcpplint sum.c\n\t$(CC) -Wall -Wextra -Werror -o t $^\n.PHONY: test\ntest: t\n\t./t\n";
    let project = Project::new(&[
        ("sum.c", "int sum(int a, int b) { return a + b; }\n"),
        ("test_sum.c", SUM_TEST),
        ("Makefile", makefile),
    ]);
    project.write("../bin/cpplint", "#!/bin/sh\ngrep -q 'return a + b; }$' \"$1\"\n");
    let path = format!("{}:{}", project.beside("bin").display(), std::env::var("PATH").unwrap());
    let report = project.with("PATH", path).run_both(&["--operators", "AOD"]);
    assert_eq!((report.outcomes(), report.switched()), (vec!["killed"; 2], 2));
}

#[test]
fn an_original_that_fails_hangs_or_has_no_test_gives_no_score() {
    let project = Project::new(&[("sum.c", SUM), ("test_sum.c", SUM_TEST)]);
    for strategy in STRATEGIES {
        let run = ["run", "--strategy", strategy, "--build", "cc -o t sum.c test_sum.c"];
        project.fails(&[&run[..], &["--test", "echo broken; false"]].concat(), 3, &["unmutated", "| broken"]);
        project.fails(&[&run[..], &["--test", "sleep 60", "--timeout", "0.3"]].concat(), 3, &["time limit"]);
    }
    project.write("CMakeLists.txt", CMAKE.replace("add_test(NAME t COMMAND t)", ""));
    project.fails(&["run"], 3, &["runs no test"]);
    Project::new(&[("a.py", "A = 1 + 1\n"), ("test_a.py", "import a\n")]).fails(&["run"], 3, &["no test"]);
    Project::new(&[("Cargo.toml", CARGO), ("src/lib.rs", "pub const A: u8 = 1 + 1;\n")]).fails(
        &["run"],
        3,
        &["runs no test"],
    );
}

#[test]
fn tests_that_run_another_copy_give_no_score() {
    let project = Project::new(&[("sum.c", SUM), ("test_sum.c", SUM_TEST)]);
    project.shell("cc -o t sum.c test_sum.c");
    project.fails(&["run", "--test", "./t"], 3, &["another copy"]);
}

#[test]
fn a_test_that_clears_its_environment_still_sees_the_mutant() {
    let project = Project::new(&[("sum.c", SUM), ("test_sum.c", SUM_TEST)]);
    let report = project.run(
        &[&INVERSE[..], &["--build", "cc -o t sum.c test_sum.c", "--test", "t=$PWD/t; cd / && env -i $t"]].concat(),
    );
    assert_eq!((report.outcomes(), report.switched()), (vec!["killed", "live"], 2));
}

#[test]
fn ctest_properties_are_honoured() {
    let code = "#include <stdio.h>\n#include <stdlib.h>\nint main(void) { printf(\"got %d\\n\", atoi(getenv(\"N\")) + 2); return 0; }\n";
    let lists = "cmake_minimum_required(VERSION 3.17)\nproject(p C)\nenable_testing()\nadd_executable(p p.c)\n\
                 add_test(NAME \"a+b\" COMMAND p)\nset_tests_properties(\"a+b\" PROPERTIES ENVIRONMENT N=2 PASS_REGULAR_EXPRESSION \"got 4\")\n\
                 add_test(NAME plain COMMAND p)\nset_tests_properties(plain PROPERTIES ENVIRONMENT N=1)\n\
                 add_test(NAME off COMMAND false)\nset_tests_properties(off PROPERTIES DISABLED ON)\n";
    let report = Project::new(&[("p.c", code), ("CMakeLists.txt", lists)]).run_both(&["--operators", "AOR.swap"]);
    assert_eq!((report.texts("live"), &report.tests[..]), (vec!["*"], &["a+b".to_string(), "plain".into()][..]));
}

#[test]
fn a_class_that_javac_would_leave_stale_is_compiled_again() {
    let project = Project::new(&[
        ("A.java", "class A { static int f(int n) { return n + 1; } }"),
        ("B.java", "class B { static int f(int n) { return A.f(n); } }"),
        ("BTest.java", "class BTest { public static void main(String[] a) { System.exit(B.f(1) - 2); } }"),
    ]);
    let report = project.run_both(&[&INVERSE[..], &["--build", "javac BTest.java", "--test", "java BTest"]].concat());
    assert_eq!((report.outcomes(), report.switched()), (vec!["killed"], 1));
}

#[test]
fn a_silent_build_does_not_turn_a_warning_into_a_stillborn_mutant() {
    let project = Project::new(&[("sum.c", SUM), ("test_sum.c", SUM_TEST)]);
    let build = "cc -Wall -Wextra -Werror -o t sum.c test_sum.c 2>/dev/null";
    let report = project.run_both(&["--operators", "AOD", "--build", build, "--test", "./t"]);
    assert_eq!(report.outcomes(), ["killed", "killed", "live", "live"]);
}
