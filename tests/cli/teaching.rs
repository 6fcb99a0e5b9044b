//! The lessons, `explain`, and the listings.

use rayon::prelude::*;

use crate::project::{Project, repository};

fn check_lesson(name: &str, strong: &str) {
    let project = Project::copy_of(&format!("samples/lessons/{name}"));
    let weak = project.run(&["--strategy", "rebuild"]);
    assert!(weak.outcomes().contains(&"live") && weak.summary["stillborn"] == 0, "{name}: {:?}", weak.outcomes());
    assert_eq!(project.run(&["--test", strong]).summary["score"], 1.0, "{name}");
}

#[test]
fn in_each_class_lesson_the_weak_test_leaves_a_survivor_and_the_strong_one_none() {
    // In parallel, since this test is the last to end and would leave a core idle.
    ["AMC", "AND", "AOC", "CRT", "EHC", "EHR", "HFA", "HFR", "ICE", "OMR", "SMC", "VMR"]
        .par_iter()
        .for_each(|name| check_lesson(name, "LessonTest#testStrong"));
}

#[test]
fn in_each_c_lesson_the_weak_test_leaves_a_survivor_and_the_strong_one_none() {
    for name in ["arithmetic", "assignment", "bitwise", "conditional", "increment", "logical", "relational"] {
        check_lesson(name, "./lesson strong");
    }
}

#[test]
fn the_students_operator_works_as_the_page_says() {
    let page = std::fs::read_to_string(repository("docs/learning.md")).unwrap();
    let operator = page.split("```toml\n").nth(1).unwrap().split("```").next().unwrap();
    let project = Project::copy_of("samples/lessons/OMR");
    project.write("operators/SUPER.toml", operator);
    assert_eq!(project.call(&["operators", "test", "operators"]).stdout, "SUPER: 2 of 2 examples passed\n");
    let arguments = ["--operator-dir", "operators", "--operators", "SUPER", "--test", "LessonTest#testStrong"];
    let report = project.run(&arguments);
    assert_eq!((report.outcomes(), report.switched()), (vec!["killed"], 1));

    for (right, wrong, parts) in [
        ("inherited_body(", "inherited_bdy(", ["SUPER.toml:12:", "did you mean `inherited_body`?"]),
        ("$name(", "$nme(", ["SUPER.toml:14:", "did you mean `name`?"]),
        ("unless =", "unles =", ["SUPER.toml:13:", "did you mean `unless`?"]),
        ("(parent, list)", "(parent)", ["SUPER.toml:12:", "write `arguments_for(member, node)`"]),
    ] {
        project.write("operators/SUPER.toml", operator.replace(right, wrong));
        project.fails(&["operators", "test", "operators"], 2, &parts);
    }
}

#[test]
fn explain_has_every_part_for_every_operator_in_each_of_its_languages() {
    let project = Project::new(&[]);
    let listed: serde_json::Value =
        serde_json::from_str(&project.call(&["operators", "--format", "json"]).stdout).unwrap();
    for operator in listed["operators"].as_array().unwrap() {
        let text = project.call(&["explain", &operator["id"].as_str().unwrap().to_lowercase()]).stdout;
        for part in [
            "What it changes",
            "The mistake it stands for",
            "A test that kills it",
            "When it is equivalent",
            "  before  ",
            "  after   ",
        ] {
            assert!(text.contains(part), "{part} in {text}");
        }
        let shown: Vec<String> = text
            .lines()
            .filter_map(|line| line.strip_prefix("In "))
            .flat_map(|line| line.split(", "))
            .map(str::to_lowercase)
            .collect();
        assert_eq!(shown.len(), operator["languages"].as_array().unwrap().len(), "{text}");
    }
    project.fails(&["explain", "OMX"], 2, &["unknown operator `OMX`"]);
    project.fails(&["explain", "paper"], 2, &["is a set"]);
}

#[test]
fn the_generated_pages_are_current() {
    let (project, page) = (Project::new(&[]), |name: &str| std::fs::read_to_string(repository(name)).unwrap());
    let catalogue = project.call(&["operators", "--format", "markdown"]).stdout;
    assert!(page("docs/catalogue.md") == catalogue, "mutagram operators --format markdown > docs/catalogue.md");
    assert!(
        page("docs/facts.md").ends_with(&project.call(&["operators", "facts"]).stdout),
        "paste `mutagram operators facts` into docs/facts.md"
    );
}

#[test]
fn the_delta_listing_has_each_mutant_under_its_line() {
    let project = Project::new(&[("a.c", "\u{feff}int f(int a) {\r\n  if (a > 0)\r\n    g();\r\n  return a;\r\n}")]);
    let listing = project.call(&["list", "--format", "delta", "--operators", "ROR.boundary,SBR"]).stdout;
    let listing = regex::Regex::new(" [0-9a-f]{8}").unwrap().replace_all(&listing, "");
    let expected = [
        "a.c",
        "   int f(int a) {",
        "     if (a > 0)",
        "Δ2   if (a >= 0)    [ROR]",
        "       g();",
        "Δ1   ;    [SBR, for lines 2 to 3]",
        "Δ3     ;    [SBR]",
        "     return a;",
        "   }",
    ];
    assert_eq!(listing.lines().filter(|line| !line.starts_with("Δ4")).collect::<Vec<_>>(), expected);
}

#[test]
fn emit_writes_each_mutant_and_nothing_over_the_users_files() {
    let project = Project::new(&[]);
    project.write("src/a.c", b"/* \xe9 */ int f(int a) { return a + 1; }\r\n");
    let out = project.beside("out");
    for _ in 0..2 {
        let report = project.list(&["--emit", out.to_str().unwrap()]);
        assert_eq!(report.mutants.len(), 3);
        for mutant in &report.mutants {
            assert_eq!(
                std::fs::read(out.join(&mutant.id).join("src/a.c")).unwrap(),
                mutant.applied_to(&project.read("src/a.c"))
            );
        }
    }
    project.fails(&["list", "--emit", "src"], 2, &["holds other files"]);
    project.shell(&format!("'{}' list --emit mutants", crate::project::BINARY));
    assert_eq!(project.list(&[]).files(), ["src/a.c"]);
}
