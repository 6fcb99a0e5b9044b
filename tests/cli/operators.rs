//! Operator files: the built-in ones, and a user's own.

use crate::project::{Project, repository};

const SWAP: &str = "name = 'Min to max'\n[[rule]]\nlanguages = ['c']\n\
                    query = '(call_expression function: (identifier) @name) @site'\nswap.name = ['min', 'max']\n";

#[test]
fn every_built_in_operator_passes_its_examples() {
    // From the files, so that every query is compiled and checked.
    let output = Project::new(&[]).call(&["operators", "test", repository("operators").to_str().unwrap()]);
    assert_eq!(output.status, 0, "{}{}", output.stdout, output.stderr);
    assert_eq!(output.stdout.matches("examples passed").count(), 21 + 40);
}

#[test]
fn method_level_operators_have_four_languages_and_class_level_ones_a_negative_example() {
    let project = Project::new(&[]);
    let json = |arguments: &[&str]| {
        serde_json::from_str::<serde_json::Value>(&project.call(&[arguments, &["--format", "json"]].concat()).stdout)
            .unwrap()
    };
    for operator in json(&["operators"])["operators"].as_array().unwrap() {
        if operator["sets"].as_array().unwrap().contains(&"method".into()) {
            assert_eq!(operator["languages"], serde_json::json!(["c", "java", "python", "rust"]));
        } else {
            let explained = json(&["explain", operator["id"].as_str().unwrap()]);
            let is_negative = |example: &serde_json::Value| example["after"] == serde_json::json!([]);
            assert!(explained["examples"].as_array().unwrap().iter().any(is_negative), "{}", operator["id"]);
        }
    }
}

#[test]
fn a_users_operator_joins_the_default_set_or_replaces_a_built_in_one() {
    let project = Project::new(&[("a.c", "void f(int a) { int b = min(a, a + 1); }\n"), ("own/MINMAX.toml", SWAP)]);
    assert_eq!(project.list(&["--operator-dir", "own"]).texts("pending"), ["max", "-"]);
    project.write("own/aor.toml", SWAP);
    let report = project.list(&["--operator-dir", "own", "--operators", "AOR"]);
    assert_eq!((report.texts("pending"), &report.mutants[0].operators[0][..]), (vec!["max"], "AOR"));
}

#[test]
fn all_edits_every_value_in_one_mutant() {
    let rule = "name = 'Negate all'\n[[rule]]\nlanguages = ['c', 'java']\nquery = '(argument_list) @site'\n\
                all = ['argument in children(site)']\nunless = [\"has_type(argument, 'text')\", \"has_type(argument, 'pointer')\"]\n\
                replace.argument = '-$argument'\n\
                [[example]]\nbefore = 'f(a + b, \"s\", /* c */ -c);'\nafter = ['f(-(a + b), \"s\", - -c);']\n";
    let output = Project::new(&[("NEG.toml", rule)]).call(&["operators", "test", "NEG.toml"]);
    assert_eq!(output.stdout, "NEG: 2 of 2 examples passed\n");
}

#[test]
fn a_wrong_example_shows_what_is_missing_and_what_is_extra() {
    let project = Project::new(&[("M.toml", &format!("{SWAP}[[example]]\nbefore = 'min(a);'\nafter = ['mix(a);']\n"))]);
    project.fails(&["operators", "test", "M.toml"], 2, &["M.toml:6:1: 1 example failed"]);
    let printed = project.call(&["operators", "test", "M.toml"]).stdout;
    assert!(
        printed.contains("listed, but not made: mix(a);") && printed.contains("made, but not listed: max(a);"),
        "{printed}"
    );
}

#[test]
fn a_mistake_in_a_file_is_reported_with_its_line() {
    let query = |text: &str| format!("languages = ['c']\nquery = '{text}'\nreplace.site = '0'");
    let binary = |rest: &str| format!("shape = 'binary'\n{rest}");
    let cases = [
        (binary("swapp.op = ['+']"), ":4:", "did you mean `swap`?"),
        (binary("swap.op = ['+'"), ":4:", "unclosed array"),
        (binary("swap.opp = ['+', '-']"), ":4:", "did you mean `op`?"),
        (binary("replace.site = '$lef'"), ":4:", "did you mean `left`?"),
        (binary("replace.site = '${lang.tru}'"), ":4:", "did you mean `true`?"),
        (binary("replace.site = '0'\nwhen = ['is_red(site)']"), ":5:", "did you mean `is_read`?"),
        (binary("replace.site = '0'\nwhen = ['is_read(site, op)']"), ":5:", "takes 1 argument, not 2"),
        (binary("replace.site = '0'\nwhen = [\"has_type(site, 'numbr')\"]"), ":5:", "did you mean `number`?"),
        (binary("replace.site = '0'\neach = ['a in is_read(site)']"), ":5:", "gives no list"),
        (binary(""), ":2:", "a rule changes code"),
        ("shape = 'binry'\nreplace.site = '0'".into(), ":3:", "did you mean `binary`?"),
        (binary("languages = ['jav']\nreplace.site = '0'"), ":4:", "did you mean `java`?"),
        (query("(identifer) @site"), ":4:", "did you mean `identifier`?"),
        (query("(identifier) @name"), ":4:", "no `@site`"),
        (query("((identifier) @site (#is-odd? @site))"), ":4:", "predicate `#is-odd?`"),
        (query("((identifier) @site (#any-eq? @site \"a\"))"), ":4:", "predicate `#any-eq?`"),
        (query("(identifier) @site @a @b @c"), ":4:", "fourth capture"),
        (query("(argument_list (_)+ @all) @site"), ":4:", "several nodes"),
    ];
    for (rule, line, message) in cases {
        let project = Project::new(&[("own/BAD.toml", &format!("name = 'Bad'\n[[rule]]\n{rule}"))]);
        project.fails(&["list", "--operator-dir", "own"], 2, &[&format!("BAD.toml{line}"), message]);
    }
}

#[test]
fn the_manual_has_every_config_key() {
    let project = Project::new(&[]);
    let page = |name: &str| std::fs::read_to_string(repository(name)).unwrap();
    let config = project.call(&["init", "--print"]).stdout;
    for (key, _) in config.lines().filter_map(|line| line.trim_start_matches("# ").split_once(" = ")) {
        assert!(page("docs/commands.md").contains(&format!("| `{key}` |")), "{key}");
    }
}
