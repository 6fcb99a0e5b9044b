//! Whatever happens, the user's files stay as they are.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use crate::project::{BINARY, Project};

/// A run that has judged one survivor and is now waiting in a test.
fn stalled(project: &Project) -> Child {
    let test = "./p || sleep 5";
    let arguments = [
        "run",
        "--build",
        "cc -o p a.c",
        "--test",
        test,
        "--operators",
        "AOR.inverse",
        "--strategy",
        "rebuild",
        "-j1",
        "--timeout",
        "30",
    ];
    let mut child =
        project.program(BINARY).args(arguments).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map_while(Result::ok);
    assert!(lines.any(|line| line.starts_with("live ")));
    child
}

fn two_mutants() -> Project {
    Project::new(&[("a.c", "int main(int n, char **v) { return n * 1 - 1; }\n")])
}

#[test]
fn an_interrupted_run_changes_nothing_and_keeps_what_it_showed() {
    for (signal, status) in [(Signal::INT, Some(130)), (Signal::TERM, Some(130)), (Signal::KILL, None)] {
        let project = two_mutants();
        let before = project.contents();
        let mut child = stalled(&project);
        kill_process(Pid::from_child(&child), signal).unwrap();
        assert_eq!(child.wait().unwrap().code(), status);
        assert!(before == project.contents());
        let stored = project.program(BINARY).args(["report"]).output().unwrap();
        assert!(String::from_utf8_lossy(&stored.stdout).contains("1 of 2 are pending"));
        // The next run clears a killed one's copies, which `run` checks.
        assert_eq!(
            project.run(&["--build", "cc -o p a.c", "--test", "./p", "--operators", "AOR.inverse"]).outcomes(),
            ["live", "killed"]
        );
    }
}

#[test]
fn a_second_run_in_the_same_project_is_told_to_wait() {
    let project = two_mutants();
    let mut first = stalled(&project);
    let second = project.program(BINARY).args(["run", "--test", "true"]).output().unwrap();
    kill_process(Pid::from_child(&first), Signal::INT).unwrap();
    first.wait().unwrap();
    assert_eq!(second.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&second.stderr).contains("wait for it to end"));
}

#[test]
fn a_mutant_that_deletes_a_fixture_harms_neither_the_user_nor_later_mutants() {
    let code = "#include <stdio.h>\nint main(int n, char **v) {\n  if (n != 1) remove(\"data/fixture\");\n  if (n == 7) puts(\"\");\n  return 0;\n}\n";
    let project = Project::new(&[("a.c", code), ("data/fixture", "kept")]);
    let test = format!("cd {} && ./p && cat data/fixture", project.root.display());
    let report = project.run_both(&["--build", "cc -o p a.c", "--test", &test, "--operators", "ROR.negate", "-j1"]);
    assert_eq!(report.outcomes(), ["killed", "live"]);
}

#[test]
fn links_scripts_and_odd_names_work_in_the_copy() {
    let project = Project::new(&[
        ("sub dir/é a.c", "int main(int n, char **v) { return n - 1; }\n"),
        ("check.sh", "#!/bin/sh\necho x >> link && ./p\n"),
        ("log", ""),
    ]);
    std::os::unix::fs::symlink(project.root.join("log"), project.root.join("link")).unwrap();
    let report =
        project.run_both(&["--build", "cc -o p 'sub dir/é a.c'", "--test", "./check.sh", "--operators", "AOR.inverse"]);
    assert_eq!((report.outcomes(), report.switched()), (vec!["killed"], 1));
}

#[test]
fn a_build_may_ask_git_for_its_version() {
    let project = two_mutants();
    project.shell(
        "git init -q . && git add a.c && git -c user.name=a -c user.email=a@example.org commit -qm first && git tag v1",
    );
    let build = "git describe --tags --dirty && git hash-object -w a.c && cc -o p a.c";
    assert_eq!(
        project.run_both(&["--build", build, "--test", "./p", "--operators", "AOR.inverse"]).outcomes(),
        ["live", "killed"]
    );
}
