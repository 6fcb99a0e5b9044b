//! Each mistake gets one message, with its place and a remedy, and the right exit status.

use crate::project::Project;

const MAIN: &str = "int main(int n, char **v) { return n - 1; }\n";

#[test]
fn a_broken_config_is_reported_with_its_line() {
    let cases = [
        ("jobs = 2\ntests = 'x'\n", "mutagram.toml:2:1: unknown key `tests`"),
        ("jobs = 0\n", "mutagram.toml:1:8"),
        ("timeout = -1\n", "a time limit is above 0"),
        ("compare = 'stdout'\n", "`status` or `output`"),
        ("exclude = ['[']\n", "mutagram.toml:1:"),
        ("[[test]]\nname = 'a'\n", "missing field `command`"),
        ("build = 'make\n", "mutagram.toml:1:"),
        ("\noperators = ['RORR']\n", "mutagram.toml:2:"),
        ("\nsystem = 'cmak'\n", "mutagram.toml:2:"),
    ];
    for (config, message) in cases {
        Project::new(&[("a.c", MAIN), ("mutagram.toml", config)]).fails(&["run"], 2, &[message]);
    }
    let project = Project::new(&[("a.c", MAIN)]);
    project.write("mutagram.toml", b"# caf\xe9\n");
    project.fails(&["list"], 2, &["mutagram.toml:1:6", "save the file as UTF-8"]);
    project.write("mutagram.toml", "\u{feff}operators = 'aor.INVERSE'\r\ntimeout = 2\r\n");
    assert_eq!(project.list(&[]).mutants.len(), 1);
}

#[test]
fn a_bad_call_names_what_is_wrong() {
    let project = Project::new(&[("a.c", MAIN)]);
    project.fails(&["list", "--operators", "ROR,AOX"], 2, &["--operators: unknown operator `AOX`", "did you mean"]);
    project.fails(&["list", "--operators", "ROR.swp"], 2, &["did you mean `ROR.swap`?"]);
    project.fails(&["list", "missing.c"], 2, &["missing.c: no such file"]);
    project.fails(&["list", ".."], 2, &["outside the project"]);
    project.fails(&["list", "-C", "missing"], 2, &["missing: no such folder"]);
    project.fails(&["list", "--operator-dir", "missing"], 2, &["missing"]);
    project.fails(&["run"], 2, &["no tests are known", "--test"]);
    project.fails(&["show", "xyz"], 2, &["no mutant has the id `xyz`"]);
    project.fails(&["report"], 2, &["no results are stored"]);
    assert_eq!(project.call(&["run", "--timeout", "nan"]).status, 2);
}

#[test]
fn a_project_that_cannot_be_built_says_why() {
    let project = Project::new(&[("a.c", MAIN), ("Makefile", "p: a.c\n\tmissing-cc -o p a.c\ncheck: p\n\t./p\n")]);
    project.fails(&["run"], 3, &["does not build", "install `missing-cc`"]);
    project.fails(&["run", "--build", "missing-cc a.c"], 3, &["install `missing-cc`"]);
    project.write("a.c", format!("#if 1\n{MAIN}#endif\nint broken = undeclared;\n"));
    project.fails(&["run", "--build", "cc -o p a.c"], 3, &["does not build", "| a.c:4:14: error"]);
}

#[test]
fn a_store_from_the_future_or_a_damaged_one_is_left_alone() {
    let project = Project::copy_of("samples/add");
    project.run(&[]);
    let path = project.root.join(".mutagram/results.sqlite");
    rusqlite::Connection::open(&path).unwrap().pragma_update(None, "user_version", 2).unwrap();
    project.fails(&["run"], 2, &["format 2", "upgrade mutagram"]);
    std::fs::write(&path, "this is not a database, whatever its name says").unwrap();
    project.fails(&["report"], 2, &["results.sqlite", "remove it"]);
}
