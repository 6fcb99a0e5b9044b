//! Which files are the program, and which are its tests, generated code or build output.

use std::io::Read;
use std::path::Path;
use std::sync::LazyLock;

use globset::{Glob, GlobSet};
use regex::bytes::Regex;
use serde::{Deserialize, Deserializer, de::Error as _};

use crate::error::{AtPath, Result};

const TEST_FOLDERS: [&str; 7] = ["test", "tests", "testsuite", "unittest", "unittests", "unit_tests", "testdata"];
const VENDOR_FOLDERS: [&str; 5] = ["vendor", "_vendor", "third_party", "third-party", "thirdparty"];
/// These count only at the top of a project or a crate: deeper down they are ordinary package names.
const ASIDE_FOLDERS: [&str; 14] = [
    "example",
    "examples",
    "samples",
    "doc",
    "docs",
    "bench",
    "benches",
    "benchmark",
    "benchmarks",
    "fuzz",
    "fuzzing",
    "build",
    "dist",
    "deps",
];

/// How a language's files are told apart.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FileRules {
    pub extensions: Vec<String>,
    /// Folders below which no name marks a test.
    #[serde(default)]
    source_roots: Vec<String>,
    /// Names of test files.
    #[serde(deserialize_with = "globs")]
    test: GlobSet,
    /// Text near the top of a test file.
    #[serde(default, deserialize_with = "pattern")]
    test_text: Option<Regex>,
    /// Names of build scripts.
    #[serde(default, deserialize_with = "globs")]
    aside: GlobSet,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Source,
    Test,
    Generated,
    /// Examples, benchmarks, build scripts and others' code: mutated only where a path names them.
    Aside,
}

#[derive(Clone, Debug)]
pub struct ProjectFile {
    /// Relative to the root.
    pub path: String,
    /// An index into the rules that the files were listed with.
    pub language: usize,
    pub role: Role,
}

/// Whether a folder was made by a build tool that remakes it from nothing.
pub fn is_build_output(folder: &Path) -> bool {
    let is_beside = |name: &str| folder.with_file_name(name).exists();
    match folder.file_name().and_then(|name| name.to_str()) {
        Some("__pycache__" | ".tox" | ".nox") => true,
        Some("target") if is_beside("pom.xml") || is_beside("Cargo.toml") => true,
        _ => folder.join("CACHEDIR.TAG").exists() && !is_foreign(folder),
    }
}

/// Whether a folder holds installed packages.
pub fn is_foreign(folder: &Path) -> bool {
    folder.ends_with("node_modules") || folder.join("pyvenv.cfg").exists() || folder.join("conda-meta").exists()
}

/// The files in any of the languages, by path, and those whose names are not UTF-8.
/// Hidden and git-ignored files, links and build output are left out.
pub fn list_files(root: &Path, languages: &[&FileRules]) -> Result<(Vec<ProjectFile>, Vec<String>)> {
    let mut walk = ignore::WalkBuilder::new(root);
    walk.parents(false).git_global(false).require_git(false).filter_entry(|entry| {
        let folder = entry.path();
        let is_cmake_output = || folder.ends_with("CMakeFiles") || folder.join("CMakeCache.txt").exists();
        !entry.file_type().is_some_and(|kind| kind.is_dir())
            || !(is_build_output(folder) || is_foreign(folder) || is_cmake_output())
    });
    let (mut files, mut unnamed) = (Vec::new(), Vec::new());
    for entry in walk.build() {
        let entry = entry.at(root)?;
        let extension = entry.path().extension().unwrap_or_default();
        let has_it = |rules: &&FileRules| rules.extensions.iter().any(|known| extension.eq_ignore_ascii_case(known));
        let Some(language) = languages.iter().position(has_it) else { continue };
        let relative = entry.path().strip_prefix(root).unwrap_or(entry.path());
        match relative.to_str() {
            _ if !entry.file_type().is_some_and(|kind| kind.is_file()) => {}
            Some(path) => {
                files.push(ProjectFile { path: path.into(), language, role: languages[language].role(root, path)? })
            }
            None => unnamed.push(relative.display().to_string()),
        }
    }
    files.sort_by(|a, b| a.path.cmp(&b.path));
    Ok((files, unnamed))
}

impl FileRules {
    fn role(&self, root: &Path, path: &str) -> Result<Role> {
        let mut head = Vec::new();
        let file = root.join(path);
        std::fs::File::open(&file).and_then(|opened| opened.take(8192).read_to_end(&mut head)).at(&file)?;

        let slashed = format!("/{path}");
        let source_root = self.source_roots.iter().find_map(|folder| slashed.find(&format!("/{folder}/")));
        let name = Path::new(path.rsplit('/').next().unwrap_or(path));
        let name = name.with_extension(name.extension().unwrap_or_default().to_ascii_lowercase());
        let folders =
            Path::new(source_root.map_or(path, |at| &path[..at])).ancestors().skip(usize::from(source_root.is_none()));
        let is_named = |folder: &Path, names: &[&str]| {
            folder.file_name().is_some_and(|own| names.iter().any(|name| own.eq_ignore_ascii_case(name)))
        };
        let is_at_top = |entry: &Path| {
            entry.parent() == Some(Path::new("")) || root.join(entry).with_file_name("Cargo.toml").exists()
        };
        let looks_like_test =
            || self.test.is_match(&name) || self.test_text.as_ref().is_some_and(|text| text.is_match(&head));
        let is_aside =
            |folder: &Path| is_named(folder, &VENDOR_FOLDERS) || is_named(folder, &ASIDE_FOLDERS) && is_at_top(folder);

        Ok(
            if folders.clone().any(|folder| is_named(folder, &TEST_FOLDERS))
                || source_root.is_none() && looks_like_test()
            {
                Role::Test
            } else if is_generated(&head) {
                Role::Generated
            } else if folders.clone().any(is_aside) || self.aside.is_match(&name) && is_at_top(Path::new(path)) {
                Role::Aside
            } else {
                Role::Source
            },
        )
    }
}

/// Whether a comment in the first six lines starts by saying so.
fn is_generated(head: &[u8]) -> bool {
    static NOTICE: LazyLock<Regex> = LazyLock::new(|| {
        let comment = r"\A(\xEF\xBB\xBF)?(.*\n){0,5}?[ \t]*(//|/\*|\*|#)[^\w\n]*";
        let subject = r"(warning\W+)?((this )?(file|code|source|class|module|header) (\w+ ){0,3}|a \w+ \w+, )?";
        let says = r"generated\b|do not (edit|modify)|auto(matically)?[- ]?generated|made by GNU Bison";
        Regex::new(&format!("(?im-u){comment}{subject}({says})")).expect("a regex")
    });
    NOTICE.is_match(head)
}

fn globs<'de, D: Deserializer<'de>>(deserializer: D) -> Result<GlobSet, D::Error> {
    let globs: Result<Vec<Glob>, _> =
        Vec::<String>::deserialize(deserializer)?.iter().map(|text| Glob::new(text)).collect();
    globs.and_then(GlobSet::new).map_err(D::Error::custom)
}

fn pattern<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Regex>, D::Error> {
    Regex::new(&String::deserialize(deserializer)?).map(Some).map_err(D::Error::custom)
}
