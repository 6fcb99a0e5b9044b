//! Which C files must be built again when one changes. Hand-written Makefiles often leave this out.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::sync::LazyLock;

use regex::bytes::Regex;

/// For each source, the files that include it, by name and at any depth, and those with a `main`,
/// so that every program is linked again.
pub fn dependants<'f>(root: &Path, files: &[&'f str], sources: &[&'f str]) -> Vec<Vec<&'f str>> {
    static INCLUDE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"(?m-u)^\s*#\s*include\s*["<](?:[^">]*/)?([^">/]+)"#).expect("a regex"));
    static MAIN: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?-u)\bmain\s*\(").expect("a regex"));
    let mut includers: HashMap<Vec<u8>, Vec<&str>> = HashMap::new();
    let mut programs = Vec::new();
    for file in files {
        let text = std::fs::read(root.join(file)).unwrap_or_default();
        INCLUDE.captures_iter(&text).for_each(|found| includers.entry(found[1].to_vec()).or_default().push(file));
        if MAIN.is_match(&text) {
            programs.push(*file);
        }
    }
    let of = |source: &&'f str| {
        let (mut found, mut waiting) = (BTreeSet::new(), vec![*source]);
        while let Some(path) = waiting.pop() {
            let name = path.rsplit('/').next().unwrap_or(path).as_bytes();
            waiting.extend(includers.get(name).into_iter().flatten().filter(|includer| found.insert(**includer)));
        }
        found.extend(&programs);
        found.into_iter().collect()
    };
    sources.iter().map(of).collect()
}
