//! Projects with no build file, whose tests are methods that return a string.

use crate::project::Project;

const INVERSE: [&str; 2] = ["--operators", "AOR.inverse"];
const CODE: &str = "package m;\npublic class A {\n public static int sum(int a, int b) { return a + b; }\n\
                    public static int at(int n) { return new int[2][n - 1]; }\n public static int unchecked(int n) { return n * 1; }\n}\n";

#[test]
fn a_different_string_or_an_exception_kills() {
    let checks = "package t;\nimport m.A;\npublic class Checks {\n public String test1() { return \"\" + A.sum(2, 3); }\n\
                  public String test2() { A.at(1); A.unchecked(1); System.out.print(System.nanoTime()); return null; }\n\
                  String testHidden() { throw new Error(); }\n}\n";
    let code = CODE.replace("new int[2][n - 1]", "(new int[2])[n - 1]");
    let project =
        Project::new(&[("src/m/A.java", &code), ("testset/Checks.java", checks), ("result/m.A/AOR_1/A.java", &code)]);
    project.write("src/m/Latin.java", b"package m;\r\nclass Latin { String s = \"\xe9\"; }\r\n");
    let report = project.run_both(&INVERSE);
    report.assert_no_warning();
    assert_eq!((report.outcomes(), report.switched()), (vec!["killed", "killed", "live"], 3));
    assert_eq!(report.tests, ["t.Checks#test1", "t.Checks#test2"]);
    let shown = project.call(&["show", &report.mutants[0].id]).stdout;
    assert!(shown.contains("it returns \"-1\"; the original returned \"5\""), "{shown}");
}

#[test]
fn an_original_that_throws_varies_or_exits_gives_no_score() {
    let project = Project::new(&[("A.java", "class A { int n = 1 + 1; }")]);
    for (body, why) in [
        ("throw new IllegalStateException(\"broken\");", "IllegalStateException: broken"),
        ("return new Object().toString();", "varies from run to run"),
        ("System.exit(0); return null;", "the test `ATest#test` fails"),
    ] {
        project.write("ATest.java", format!("public class ATest {{ public String test() {{ {body} }} }}"));
        project.fails(&["run"], 3, &["the test `ATest#test` fails", why]);
    }
}

#[test]
fn a_class_of_the_program_is_no_test_for_having_such_a_method() {
    let code = "public class Link {\n public String testConnection() { return \"\"; }\n public int port() { return 1 + 1; }\n}\n";
    let project = Project::new(&[
        ("Link.java", code),
        ("LinkTest.java", "public class LinkTest { public String test() { return \"\" + (1 + 1); } }"),
    ]);
    assert_eq!(project.list(&INVERSE).files(), ["Link.java"]);
}
