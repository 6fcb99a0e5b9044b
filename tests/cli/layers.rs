//! The rules of docs/architecture.md.

use regex::Regex;

use crate::project::repository;

fn sources(module: &str) -> Vec<(String, String)> {
    let entries = walkdir::WalkDir::new(repository("src").join(module)).into_iter().flatten();
    let files = entries.filter(|entry| entry.path().extension().is_some_and(|extension| extension == "rs"));
    files.map(|entry| (entry.path().display().to_string(), std::fs::read_to_string(entry.path()).unwrap())).collect()
}

/// From the page's table, in its order.
fn layers() -> Vec<String> {
    let page = std::fs::read_to_string(repository("docs/architecture.md")).unwrap();
    Regex::new(r"(?m)^\| `(\w+)/` \|").unwrap().captures_iter(&page).map(|row| row[1].to_string()).collect()
}

#[test]
fn a_module_imports_only_from_those_before_it() {
    let (layers, import) = (layers(), Regex::new(r"crate::(\{[^}]*\}|\w+)").unwrap());
    let folders = std::fs::read_dir(repository("src")).unwrap().flatten().filter(|entry| entry.path().is_dir());
    assert_eq!(folders.count(), layers.len());
    for (place, layer) in layers.iter().enumerate() {
        for (path, text) in sources(layer) {
            let mut used = import
                .captures_iter(&text)
                .flat_map(|found| found.get(1).unwrap().as_str().split(['{', '}', ',', ' ']));
            assert_eq!(used.find(|module| layers[place + 1..].iter().any(|later| later == module)), None, "{path}");
        }
    }
}

#[test]
fn each_power_belongs_to_one_module() {
    let powers = [
        (r"tree_sitter", &["syntax"][..]),
        (r"std::process::Command", &["process"]),
        (r"println!|io::std(out|err)\(|process::exit", &["cli"]),
        (r#""(c|java|python|rust)""#, &["syntax", "symbols", "toolchain"]),
    ];
    for (pattern, owners) in powers {
        let pattern = Regex::new(pattern).unwrap();
        for layer in layers().iter().filter(|layer| !owners.contains(&layer.as_str())) {
            sources(layer).iter().for_each(|(path, text)| assert!(!pattern.is_match(text), "{path} has {pattern}"));
        }
    }
}
