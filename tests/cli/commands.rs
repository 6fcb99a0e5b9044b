//! What each command prints.

use serde_json::{Value, json};

use crate::project::{BINARY, Project, repository};

#[test]
fn json_has_the_documented_shape() {
    let project = Project::copy_of("samples/add");
    let printed: Value =
        serde_json::from_str(&project.call(&["run", "--format", "json", "--operators", "AOR.inverse"]).stdout).unwrap();
    // The id is fixed too: marks and CI baselines hold it.
    let expected = json!({
        "format": 1,
        "tests": ["./add 2 2"],
        "mutants": [{
            "id": "6e6276ebece0a415", "operators": ["AOR"], "file": "add.c", "line": 5, "column": 12,
            "edits": [{ "file": "add.c", "start": 84, "end": 85, "text": "-" }],
            "status": "killed", "reason": null, "via": "switch", "reused": false, "killed_by": ["./add 2 2"]
        }],
        "summary": {
            "killed": 1, "timeout": 0, "live": 0, "unreached": 0, "stillborn": 0, "equivalent": 0, "skipped": 0, "error": 0,
            "pending": 0, "score": 1.0
        }
    });
    assert_eq!(printed, expected);
}

#[test]
fn the_report_is_rebuilt_from_the_store_alone() {
    let project = Project::copy_of("samples/max");
    let run = project.call(&["run"]);
    assert!(run.stderr.contains("live      max.c:4:9  i >= j → i > j\n"), "{}", run.stderr);
    assert!(run.stdout.contains("  - if (i >= j) {\n  + if (i > j) {\n") && !run.stdout.contains('\x1b'));
    project.write("max.c", "");
    assert_eq!(project.call(&["report"]).stdout, run.stdout);
}

#[test]
fn a_store_of_format_1_opens_whole() {
    let project = Project::new(&[(".mutagram/lock", "")]);
    let dump = std::fs::read_to_string(repository("tests/stores/format-1.sql")).unwrap();
    rusqlite::Connection::open(project.root.join(".mutagram/results.sqlite")).unwrap().execute_batch(&dump).unwrap();
    let report = project.json("report", &[]);
    assert_eq!(
        (report.texts("live"), report.texts("killed"), &report.tests[0][..]),
        (vec!["*"], vec!["%", "-", "/"], "./add 2 2")
    );
    assert!(project.call(&["show", &report.mutants[0].id]).stdout.contains("Reached by\n  ./add 2 2"));
}

#[test]
fn show_gives_a_command_and_a_patch_that_work() {
    let project = Project::copy_of("samples/add");
    let report = project.run(&["--test", "./add '5' 6"]);
    let [first, second] = [0, 1].map(|index| &report.mutants[index]);
    let shown = project.call(&["show", &first.id[..6]]).stdout;
    assert!(shown.contains("Killed by\n  ./add '5' 6") && shown.contains("standard output differs"), "{shown}");
    let again = shown.lines().find_map(|line| line.strip_prefix("  mutagram run")).unwrap();
    assert!(project.shell(&format!("'{BINARY}' run{again}")).contains("1 of 1 mutant detected"));
    // Testing one mutant again has not lost the others.
    assert!(project.call(&["show", &second.id]).stdout.contains("killed"));

    let original = project.read("add.c");
    project.shell(&format!("'{BINARY}' show {} --format diff | patch -p1", first.id));
    assert_eq!(project.read("add.c"), first.applied_to(&original));
}

#[test]
fn show_finds_a_mutant_that_has_not_been_run() {
    let project = Project::copy_of("samples/add");
    let listed = project.list(&["--operators", "FBR"]);
    assert!(project.call(&["show", &listed.mutants[0].id]).stdout.contains("pending"));
}

#[test]
fn init_writes_a_config_that_changes_nothing_and_never_overwrites() {
    let project = Project::copy_of("samples/c-ring-buffer");
    let before = project.list(&[]);
    assert_eq!(project.call(&["init"]).status, 0);
    let config = String::from_utf8(project.read("mutagram.toml")).unwrap();
    assert!(
        config.contains("\nsystem = \"cmake\"\n") && config.contains("\n# build = \"cmake --build build\"\n"),
        "{config}"
    );
    assert_eq!(project.list(&[]).ids(), before.ids());
    project.fails(&["init"], 2, &["exists already"]);

    let uncommented: Vec<&str> =
        config.lines().map(|line| line.trim_start_matches("# ")).filter(|line| line.contains(" = ")).collect();
    project.write("mutagram.toml", uncommented.join("\n"));
    std::fs::create_dir(project.root.join("operators")).unwrap();
    assert_eq!(project.list(&[]).ids(), before.ids());
}

#[test]
fn a_terminal_gets_a_bar_and_colours_unless_no_color_is_set() {
    let project = Project::copy_of("samples/max");
    let terminal = "import pty, sys; pty.spawn(sys.argv[1:])";
    let on_terminal = |variables: &str| {
        project.shell(&format!("env -u NO_COLOR TERM=xterm {variables} python3 -c '{terminal}' '{BINARY}' run --strategy rebuild </dev/null"))
    };
    let (coloured, plain) = (on_terminal(""), on_terminal("NO_COLOR=1"));
    assert!(coloured.contains("\x1b[31m") && coloured.contains("/11 ") && coloured.contains(" left"), "{coloured}");
    assert!(!plain.contains("\x1b[31m") && plain.contains("Score 90.9%"), "{plain}");
}
