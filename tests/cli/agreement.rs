//! The tuned path gives the verdicts of `rebuild`, on code chosen to make that hard.

use crate::project::{Project, sample_size};

const C_TEST: [&str; 4] = ["--test", "./program", "--compare", "output"];

#[test]
fn every_operator_agrees_in_c() {
    // Those left out make programs whose behaviour C leaves undefined, such as `n++ * n`.
    let operators = "AOD,AOI.negate,AOR,ASR,COD,COI,COR,CRP,FBR,LCR,LOD,LOI,LOR,ROR,RVR,SBR,SOR,TOR,TRAP";
    let report = Project::copy_of("tests/programs/c").run_both(
        &[&C_TEST[..], &["--operators", operators, "--timeout", "1", "--sample", &sample_size(120).to_string()]]
            .concat(),
    );
    report.assert_no_warning();
    assert!(report.mutants.len() >= 120 && report.switched() * 10 > report.mutants.len() * 7, "{}", report.switched());
    assert!(report.mutants.iter().any(|mutant| mutant.file == "awkward.h" && mutant.outcome() == "killed"));
}

#[test]
fn the_step_budget_ends_an_endless_loop_in_c() {
    let code = "unsigned long f(unsigned long n) { unsigned long i = 0; while (i != n) i += 2; return i; }\n";
    let test = "unsigned long f(unsigned long);\nint main(void) { return f(6) != 6; }\n";
    let project = Project::new(&[("a.c", code), ("test_a.c", test)]);
    let report = project.run(&["--operators", "ASR.inverse", "--build", "cc -o t a.c test_a.c", "--test", "./t"]);
    assert_eq!(report.mutants.iter().map(|mutant| mutant.reason.as_deref()).collect::<Vec<_>>(), [Some("step budget")]);
}

#[test]
fn every_operator_agrees_in_java() {
    let javac = "javac -Xlint:all -Werror -d classes Awkward.java AwkwardTest.java";
    let java = "java -cp classes AwkwardTest";
    let project = Project::copy_of("tests/programs/java");
    let sample = sample_size(24).to_string();
    let report = project.run_both(&[
        "--build",
        javac,
        "--test",
        java,
        "--compare",
        "output",
        "--operators",
        "all",
        "--sample",
        &sample,
    ]);
    report.assert_no_warning();
    // A changed declaration has no switch, so only the other mutants count.
    let method = project.list(&["--operators", "method"]);
    let switchable = report.ids().iter().filter(|id| method.ids().contains(id)).count();
    assert!(report.switched() * 10 > switchable * 6, "{} of {switchable}", report.switched());
}

#[test]
fn a_users_own_operator_runs_by_switch() {
    let project = Project::copy_of("tests/programs/c");
    project.write(
        "own/TWICE.toml",
        "name = 'Twice'\n[[rule]]\nshape = 'assignment_statement'\nreplace.site = '$site $site'\n",
    );
    let report = project.run_both(&[&C_TEST[..], &["--operator-dir", "own", "--operators", "twice"]].concat());
    let via = |line: usize| report.mutants.iter().find(|mutant| mutant.line == line).unwrap().via.as_deref();
    assert_eq!(via(28), Some("switch"));
    // Under an `if` without braces the second copy runs always, which an arm cannot imitate.
    assert_eq!(via(58), Some("rebuild"));
}

#[test]
fn an_arm_that_does_not_compile_costs_no_other_its_switch() {
    let code = "#include <stdio.h>\n#define DECLARE(name) int name = 2\n#define START (text + 0)\n\
                int f(const char *text, const char *end) {\n  long n = (long)(START - START);\n  return (int)n + (*text < *end);\n}\n\
                int g(int a) {\n  DECLARE(b);\n  return a * b;\n}\n\
                int h(int a) { return a + 1; }\n\
                int main(void) { printf(\"%d %d %d\", f(\"a\", \"b\"), g(3), h(4)); }\n";
    let project = Project::new(&[("a.c", code)]);
    let report = project
        .run_both(&[&C_TEST[..], &["--build", "cc -o program a.c", "--operators", "AOR.inverse,SDL.call"]].concat());
    let lines = |test: &dyn Fn(&crate::project::Mutant) -> bool| {
        report.mutants.iter().filter(|mutant| test(mutant)).map(|mutant| mutant.line).collect::<Vec<_>>()
    };
    assert_eq!(lines(&|mutant| mutant.status == "stillborn"), [5, 9]);
    assert_eq!(lines(&|mutant| mutant.via.as_deref() == Some("switch") && mutant.line != 10), [6, 12, 13]);
}

#[test]
fn code_that_runs_during_the_build_is_rebuilt() {
    let project = Project::new(&[(
        "table.c",
        "#include <stdio.h>\nint main(int n, char **v) { printf(\"%d\", n + 4); return 0; }\n",
    )]);
    let report = project.run_both(&[
        "--build",
        "cc -o make-table table.c && ./make-table > table",
        "--test",
        "grep -qx 5 table",
        "--operators",
        "AOR.swap",
    ]);
    assert_eq!((report.outcomes(), report.switched()), (vec!["killed"; 4], 0));
}

#[test]
fn a_test_that_needs_an_earlier_one_kills_nothing_falsely() {
    let code = "#include <stdio.h>\nint main(int n, char **v) {\n  if (n > 1) printf(\"%d\", n * 2);\n  return 0;\n}\n";
    let tests = ["--test", "echo 4 > expected", "--test", "./program x | grep -qf expected"];
    let report = Project::new(&[("a.c", code)])
        .run_both(&[&["--build", "cc -o program a.c", "--operators", "AOR.swap"], &tests[..]].concat());
    assert_eq!((report.texts("live"), report.switched()), (vec!["+"], 4));
}

#[test]
fn verdicts_do_not_depend_on_the_number_of_workers() {
    let project = Project::copy_of("samples/c-ring-buffer");
    let [one, four] = ["1", "4"].map(|jobs| project.run(&["--jobs", jobs]));
    assert_eq!(one.outcomes(), four.outcomes());
}

#[test]
fn a_file_that_an_earlier_test_leaves_hides_a_mutant_under_both_strategies() {
    let code = "#include <stdio.h>\nint main(void) {\n  fopen(\"made\", \"w\");\n  return 0;\n}\n";
    let tests = ["--test", "touch made", "--test", "./program && test -f made"];
    let arguments = [&["--build", "cc -o program a.c", "--operators", "SDL.call"], &tests[..]].concat();
    let report = Project::new(&[("a.c", code)]).run_both(&arguments);
    assert_eq!((report.outcomes(), report.switched()), (vec!["live"], 1));
}

#[test]
fn a_build_that_refuses_switches_falls_back_to_rebuilding() {
    let project = Project::new(&[("a.c", "int main(int n, char **v) { return n * 1 - 1; }\n")]);
    // One refuses any switch without saying where; the other only switches that share a line.
    let refusals =
        ["! grep -q mutagram a.c", "{ ! grep -q 'main.*mutagram_on' a.c || ! echo 'a.c:1:1: error: long'; }"];
    for refusal in refusals {
        let build = format!("{refusal} && cc -o p a.c");
        let report = project.run(&["--build", &build, "--test", "./p", "--operators", "AOR.inverse"]);
        assert_eq!((report.outcomes(), report.switched()), (vec!["live", "killed"], 0));
    }
}
