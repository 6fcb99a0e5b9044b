//! The samples give the results that their comments and the manual state.

use crate::project::{BINARY, Project};

#[test]
fn two_and_two_cannot_tell_a_sum_from_a_product() {
    let project = Project::copy_of("samples/add");
    let report = project.run_both(&[]);
    assert_eq!((report.texts("live"), report.texts("killed")), (vec!["*"], vec!["%", "-", "/"]));
    assert_eq!(project.run(&["--test", "./add 5 6"]).summary["score"], 1.0);
}

#[test]
fn in_max_only_the_equivalent_mutant_lives() {
    let report = Project::copy_of("samples/max").run_both(&[]);
    assert_eq!((report.texts("live"), report.mutants.len(), report.switched()), (vec![">"], 11, 11));
    assert_eq!(report.tests, ["./max 1 2", "./max 2 1"]);
}

#[test]
fn a_wrong_sign_does_not_reach_the_answer_of_is_even() {
    let report = Project::copy_of("samples/is-even-java").run(&[]);
    let plus = report.mutants.iter().find(|mutant| mutant.line == 8 && mutant.edits[0].text == "+").unwrap();
    assert_eq!((plus.status.as_str(), plus.via.as_deref()), ("live", Some("switch")));
}

#[test]
fn the_python_is_even_tests_kill_the_negation() {
    let report = Project::copy_of("samples/is-even-python").run(&["--operators", "ROR.negate"]);
    assert_eq!(report.texts("killed"), ["!="]);
    assert_eq!(report.mutants[0].killed_by, ["test_parity.py::test_is_even"]);
}

#[test]
fn the_ring_buffer_is_never_popped_while_empty() {
    let report = Project::copy_of("samples/c-ring-buffer").run(&[]);
    let unreached: Vec<usize> =
        report.mutants.iter().filter(|mutant| mutant.status == "unreached").map(|mutant| mutant.line).collect();
    assert_eq!((unreached, report.switched()), (vec![18], report.mutants.len()));
    assert_eq!(report.tests, ["order", "limits"]);
    assert!(report.stderr.starts_with("Detected CMake with CTest"));
}

#[test]
fn no_invoice_is_on_the_boundary_of_free_shipping() {
    let report = Project::copy_of("samples/java-invoice").run(&[]);
    report.assert_no_warning();
    assert_eq!((report.texts("live"), report.switched()), (vec![">"], report.mutants.len()));
    assert!(report.tests.contains(&"shop.InvoiceTest#totals".to_string()));
    assert!(report.mutants.iter().flat_map(|mutant| &mutant.killed_by).all(|test| report.tests.contains(test)));
}

#[test]
fn no_numeral_is_the_largest() {
    let report = Project::copy_of("samples/python-roman").run(&["--operators", "ROR.boundary"]);
    assert_eq!(report.outcomes(), ["killed", "live"]);
    assert_eq!(report.mutants[0].killed_by, ["tests/test_roman.py::test_value[III-3]"]);
}

#[test]
fn no_duration_has_six_digits_and_a_doctest_kills() {
    let report = Project::copy_of("samples/rust-duration").run(&["--operators", "ROR.boundary,AOR.inverse"]);
    assert_eq!(report.texts("live"), [">="]);
    assert!(report.mutants.iter().any(|mutant| mutant.killed_by == ["src/lib.rs - seconds (line 5)"]));
}

#[test]
fn the_binary_works_alone_in_another_folder() {
    let project = Project::copy_of("samples/max");
    let printed = project.shell(&format!("cp '{BINARY}' ../alone && ../alone run"));
    assert!(printed.contains("Score 90.9%"), "{printed}");
}
