//! The user's own commands: what kills, what is stillborn, and the limits.

use crate::project::{Project, STRATEGIES};

const ECHO: &str =
    "#include <stdio.h>\nint main(void) {\n  int n = getchar() - '0';\n  printf(\"%d\", n);\n  return 3;\n}\n";

#[test]
fn output_is_compared_with_an_original_that_need_not_succeed() {
    let config = "build = 'cc -o p a.c'\ncompare = 'output'\noperators = 'AOR.inverse,RVR'\n\
                  [[test]]\nname = 'seven'\ncommand = 'pwd; ./p'\nstdin = '7'\n";
    let report = Project::new(&[("a.c", ECHO), ("mutagram.toml", config)]).run_both(&[]);
    report.assert_no_warning();
    assert_eq!(report.outcomes(), ["killed"; 3]);
    assert_eq!(report.mutants[0].killed_by, ["seven"]);
}

#[test]
fn files_that_a_test_writes_are_compared() {
    let config =
        "build = 'cc -o p a.c'\noperators = 'AOR.inverse'\n[[test]]\ncommand = './p > out; true'\nstdin = '7'\n";
    let project = Project::new(&[("a.c", ECHO), ("mutagram.toml", config)]);
    assert_eq!(project.run_both(&[]).outcomes(), ["live"]);
    project.write("mutagram.toml", format!("{config}files = ['out']\n"));
    assert_eq!(project.run_both(&[]).outcomes(), ["killed"]);
}

#[test]
fn output_that_varies_by_itself_kills_nothing() {
    let arguments =
        ["--build", "cc -o p a.c", "--test", "date +%N; ./p", "--compare", "output", "--operators", "AOR.inverse,RVR"];
    let report = Project::new(&[("a.c", ECHO)]).run_both(&arguments);
    assert_eq!(report.outcomes(), ["live", "killed", "killed"]);
    assert!(report.stderr.contains("varies from run to run"));
}

#[test]
fn a_mutant_is_stillborn_even_where_the_test_command_builds() {
    let code = "#define START (text + 0)\nint main(int n, char **v) {\n  char *text = v[0];\n  return (int)(START - START) + (n - 1);\n}\n";
    let report =
        Project::new(&[("a.c", code)]).run_both(&["--test", "cc -o p a.c && ./p", "--operators", "AOR.inverse"]);
    assert_eq!(report.outcomes(), ["stillborn", "live", "killed"]);
    assert_eq!(report.stderr.matches("no build step is known").count(), 1);
}

#[test]
fn python_that_does_not_compile_is_stillborn_and_a_failed_import_kills() {
    let rule = "name = 'Break'\n[[rule]]\nshape = 'assignment_statement'\nreplace.site = ['break', 'missing()']\n";
    let project = Project::new(&[
        ("a.py", "A = 1\n"),
        ("unused.py", "B = 1\n"),
        ("test_a.py", "import a\ndef test(): assert a.A\n"),
        ("own/BRK.toml", rule),
    ]);
    let report = project.run(&["--operator-dir", "own", "--operators", "BRK"]);
    assert_eq!(report.outcomes(), ["stillborn", "killed", "stillborn", "live"]);
}

#[test]
fn a_make_whose_default_runs_the_tests_makes_kills_not_stillborns() {
    let makefile = "all: test\n.PHONY: test\ntest:\n\t$(CC) -o p a.c && ./p\n";
    let project = Project::new(&[("a.c", "int main(int n, char **v) { return n - 1; }\n"), ("Makefile", makefile)]);
    assert_eq!(project.run_both(&["--operators", "AOR.inverse"]).outcomes(), ["killed"]);
}

#[test]
fn a_hang_is_a_timeout_and_ends_the_whole_tree() {
    let code = "#include <unistd.h>\nint main(int n, char **v) {\n  if (n != 1) pause();\n  return 0;\n}\n";
    let project = Project::new(&[("a.c", code)]);
    let pids = project.beside("pids");
    // The helper leaves the process group, ignores SIGTERM and holds standard output.
    let test = format!("setsid sh -c 'trap \"\" TERM; echo $$ >> {}; exec sleep 60' & sleep 0.1; ./p", pids.display());
    for strategy in STRATEGIES {
        let report = project.run(&[
            "--build",
            "cc -o p a.c",
            "--test",
            &test,
            "--operators",
            "ROR.negate",
            "--strategy",
            strategy,
        ]);
        assert_eq!(
            (report.mutants[0].status.as_str(), report.mutants[0].reason.as_deref()),
            ("timeout", Some("time limit"))
        );
    }
    let pids = std::fs::read_to_string(pids).unwrap();
    assert!(pids.lines().count() >= 4);
    pids.lines().for_each(|pid| assert!(!std::path::Path::new("/proc").join(pid).exists(), "{pid} is still there"));
}

#[test]
fn endless_output_and_allocation_are_kills_with_a_reason() {
    let code = "import sys\nkept = []\nwhile len(sys.argv) == 2:\n    print('x' * 100000)\nwhile len(sys.argv) == 3:\n    kept.append(b'x' * 10000000)\n";
    let report = Project::new(&[("a.py", code)]).run(&[
        "--test",
        "python3 a.py",
        "--operators",
        "ROR.negate",
        "--timeout",
        "60",
    ]);
    let verdicts: Vec<_> =
        report.mutants.iter().map(|mutant| (mutant.status.as_str(), mutant.reason.as_deref().unwrap())).collect();
    assert_eq!(verdicts, [("killed", "output limit"), ("killed", "memory limit")]);
}

#[test]
fn a_broken_environment_is_an_error_and_never_a_kill() {
    let project = Project::new(&[("a.c", "int main(int n, char **v) { return n - 1; }\n")]);
    let built = project.beside("built");
    let build = format!("test ! -e {0} && touch {0} && cc -o p a.c", built.display());
    let output = project.call(&["run", "--build", &build, "--test", "./p", "--operators", "AOR.inverse"]);
    assert_eq!(output.status, 4, "{}", output.stderr);
    assert!(
        output.stdout.contains("error (the build fails without the mutant too)") && output.stdout.contains("No score")
    );
}

#[test]
fn a_detected_build_makes_the_program_that_the_users_test_runs() {
    let manifest = "[package]\nname = 'p'\nversion = '0.1.0'\nedition = '2021'\n";
    let project =
        Project::new(&[("Cargo.toml", manifest), ("src/main.rs", "fn main() { std::process::exit(2 - 2) }\n")]);
    assert_eq!(project.run(&["--test", "target/debug/p", "--operators", "AOR.inverse"]).outcomes(), ["killed"]);
}
