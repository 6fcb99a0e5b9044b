//! Class-level mutants: compiled, run and killed, with the verdicts of `rebuild`.

use crate::maven::{dependency, junit4, plugins, pom};
use crate::project::{Project, sample_size};

fn members(set: &str) -> Vec<String> {
    let listed: serde_json::Value =
        serde_json::from_str(&Project::new(&[]).call(&["operators", "--format", "json"]).stdout).unwrap();
    let operators = listed["operators"].as_array().unwrap().iter();
    let operators = operators.filter(|operator| operator["sets"].as_array().unwrap().contains(&set.into()));
    operators.map(|operator| operator["id"].as_str().unwrap().into()).collect()
}

#[test]
fn each_class_operator_has_a_mutant_that_is_killed_and_rebuild_agrees() {
    let project = Project::copy_of("tests/programs/classes");
    let report = project.run(&["--operators", "class"]);
    report.assert_no_warning();
    assert_eq!(report.summary["stillborn"], 0);
    let killed = |operator: &String| {
        let found =
            report.mutants.iter().find(|mutant| mutant.status == "killed" && mutant.operators.contains(operator));
        found.unwrap_or_else(|| panic!("no mutant of {operator} is killed")).id.as_str()
    };
    let ids: Vec<&str> = members("class").iter().map(killed).collect();
    assert_eq!(ids.len(), 12 + 28);
    let live =
        report.mutants.iter().filter(|mutant| mutant.outcome() == "live").step_by(12).map(|mutant| mutant.id.as_str());
    let ids: Vec<&str> = ids.into_iter().chain(live).collect();
    let ids: Vec<&str> = ids.iter().copied().step_by(ids.len().div_ceil(sample_size(18))).collect();
    let rebuilt = project.run(&["--strategy", "rebuild", "--only", &ids.join(",")]);
    for mutant in &rebuilt.mutants {
        assert_eq!(
            report.mutants.iter().find(|other| other.id == mutant.id).unwrap().outcome(),
            mutant.outcome(),
            "{mutant:?}"
        );
    }
}

#[test]
fn the_sets_hold_what_their_sources_list() {
    let class = members("class");
    let class_level = |set: &str| members(set).iter().filter(|id| class.contains(id)).count();
    assert_eq!((class_level("paper"), class_level("mujava"), members("mujava").len()), (12, 28, 40));
    assert_eq!(members("all").len(), class.len() + members("method").len());
}

#[test]
fn omr_is_the_papers_and_mujavas_names_take_a_prefix() {
    let project = Project::copy_of("tests/programs/classes");
    let operators = |name: &str| project.list(&["--operators", name]).mutants[0].operators.join(",");
    assert_eq!(
        ["OMR", "MuJava:omr", "mujava:IHD", "mujava:AOR.swap"].map(operators),
        ["OMR", "mujava:OMR", "IHD", "AOR"]
    );
    project.fails(&["list", "--operators", "mujava:CRT"], 2, &["unknown operator `mujava:CRT`"]);
}

#[test]
fn dependants_are_compiled_again_in_every_module() {
    let a = "package a;\npublic class A {\n public static final int LIMIT = 1 + 1;\n\
             public static String f(int n) { return \"int\"; }\n public static String f(long n) { return \"long\"; }\n}\n";
    let b = "package b;\npublic class B {\n public static final int TWICE = a.A.LIMIT << 1;\n\
             public static String g() { return a.A.f(1); }\n}\n";
    let test = "public class BTest { @org.junit.Test public void t() {\n\
                org.junit.Assert.assertEquals(\"4int\", b.B.TWICE + b.B.g());\n} }\n";
    let project = Project::new(&[
        (
            "pom.xml",
            &pom("all", "", "<packaging>pom</packaging><modules><module>a</module><module>b</module></modules>"),
        ),
        ("a/pom.xml", &pom("a", "", &plugins("", ""))),
        ("a/src/main/java/a/A.java", a),
        ("b/pom.xml", &pom("b", &(junit4() + &dependency("t:a:1", "compile")), &plugins("", ""))),
        ("b/src/main/java/b/B.java", b),
        ("b/src/test/java/BTest.java", test),
    ]);
    let report = project.run_both(&["--operators", "VMR,AOR.inverse"]);
    report.assert_no_warning();
    assert_eq!(report.outcomes(), ["killed", "killed", "live"]);
    assert!(!report.stderr.contains("Building 3"), "{}", report.stderr);
}

#[test]
fn the_builds_language_level_and_the_tests_decide_what_compiles() {
    // Before Java 16 an inner class has no static field. No operator sees that the lambda's call needs `f(int)`.
    let code = "class A {\n class Inner { int n; }\n static int f(int n) { return n; }\n static int f(String s) { return 0; }\n}\n";
    let test = "public class ATest { @org.junit.Test public void t() {\n\
                java.util.stream.IntStream.of(1).map(n -> A.f(n)).sum();\n} }\n";
    let project = Project::new(&[
        ("pom.xml", &pom("a", &junit4(), "")),
        ("src/main/java/A.java", code),
        ("src/test/java/ATest.java", test),
    ]);
    let report = project.run_both(&["--operators", "JSI,VMR"]);
    report.assert_no_warning();
    assert_eq!(report.outcomes(), ["stillborn", "stillborn", "live"]);
}

/// Each run of `BTest` adds a line to a file outside the copies.
#[test]
fn only_tests_that_load_a_changed_class_run() {
    let counted = "import java.nio.file.*;\npublic class BTest { public String test() throws Exception {\n\
                   Files.write(Paths.get(System.getenv(\"RUNS\")), \"run\\n\".getBytes(), StandardOpenOption.CREATE, StandardOpenOption.APPEND);\n\
                   return \"\"; } }\n";
    let project = Project::new(&[
        ("A.java", "class A { int a, b; int c; int d; int e; int f; }\nclass Unused { int n; }\n"),
        ("ATest.java", "public class ATest { public String test() { return \"\" + new A().a; } }\n"),
        ("BTest.java", counted),
    ]);
    let runs = project.beside("runs");
    let project = project.with("RUNS", runs.display());
    let report = project.run(&["--operators", "AMC"]);
    let statuses: Vec<&str> = report.mutants.iter().map(|mutant| mutant.status.as_str()).collect();
    assert_eq!(statuses, [vec!["live"; 14], vec!["unreached"; 3]].concat());
    // Twice unmutated, once for the whole suite's probe, and once for its own.
    assert_eq!(std::fs::read_to_string(runs).unwrap().lines().count(), 4);
}

#[test]
fn a_test_kills_through_shared_state_a_system_property_or_a_subprocess() {
    let cases = [
        ("Log.text = word;", "return Log.text;", "new A().f();"),
        (
            "if (word == null) { System.setProperty(\"a\", \"b\"); }",
            "return System.getProperty(\"a\");",
            "new A().f();",
        ),
        (
            "System.exit(word == null ? 1 : 0);",
            "return \"\" + new ProcessBuilder(\"java\", \"-cp\", System.getProperty(\"java.class.path\"), \"A\").start().waitFor();",
            "",
        ),
    ];
    for (effect, check, first) in cases {
        let code = format!(
            "class A {{\n String word = \"w\";\n int unused = 1;\n void f() {{ {effect} }}\n\
             public static void main(String[] none) {{ new A().f(); }}\n}}\n"
        );
        let project = Project::new(&[
            ("A.java", &code),
            ("Log.java", "class Log { static String text; }\n"),
            ("ATest.java", &format!("public class ATest {{ public String test() {{ {first} return \"\"; }} }}\n")),
            ("BTest.java", &format!("public class BTest {{ public String test() throws Exception {{ {check} }} }}\n")),
        ]);
        let report = project.run_both(&["--operators", "JID"]);
        report.assert_no_warning();
        assert_eq!(
            (report.outcomes(), &report.mutants[0].killed_by[0][..]),
            (vec!["killed", "live"], "BTest#test"),
            "{effect}"
        );
    }
}

#[test]
fn classes_that_the_system_loader_holds_are_left_to_the_build() {
    let test = "public class ATest { public String test() throws Exception {\n\
                return \"\" + ClassLoader.getSystemClassLoader().loadClass(\"A\").getField(\"n\").get(null); } }\n";
    let project =
        Project::new(&[("A.java", "public class A { public static int n = 1, m = 2; }\n"), ("ATest.java", test)]);
    let report = project.run(&["--operators", "JID"]);
    assert_eq!(report.outcomes(), ["killed", "live"]);
    assert!(report.stderr.contains("warning: some mutants start the build"), "{}", report.stderr);
}

#[test]
fn python_rust_and_c_get_the_operators_whose_idea_they_have() {
    let python = "class A:\n    def f(self): return 1\nclass B(A):\n    def f(self):\n        try: return pow(2, 3) // 0\n        except ZeroDivisionError: return 2\n";
    let project = Project::new(&[("a.py", python), ("test_a.py", "import a\ndef test(): assert a.B().f() == 2\n")]);
    let report = project.run(&["--operators", "class"]);
    let seen: Vec<String> =
        report.mutants.iter().map(|mutant| format!("{} {}", mutant.operators[0], mutant.outcome())).collect();
    assert_eq!(seen, ["IOD killed", "AOC live", "EHR killed", "EHC live", "EHC killed"]);

    let rust = "pub trait T { fn f(&self) -> u8 { 1 } }\nimpl T for u8 { fn f(&self) -> u8 { 2 } }\n#[test]\nfn t() { assert_eq!(0.f(), 2); }\n";
    let project = Project::new(&[("Cargo.toml", "[package]\nname = 'a'\nedition = '2021'\n"), ("src/lib.rs", rust)]);
    assert_eq!(project.run(&["--operators", "class"]).outcomes(), ["killed"]);

    let c = "int less(int a, int b) { static int calls; return a - b + calls++; }\nint main(void) { less(0, 0); return less(3, 2) != 2; }\n";
    let report =
        Project::new(&[("a.c", c)]).run_both(&["--operators", "class", "--build", "cc a.c", "--test", "./a.out"]);
    assert_eq!(report.outcomes()[..2], ["live", "killed"]);
    assert_eq!((report.mutants.len(), report.outcomes()[3]), (4, "killed"));
}

#[test]
fn cycles_duplicates_and_broken_files_end_without_a_panic() {
    let chain: String = (0..60)
        .map(|n| format!("class D{n}<T> extends D{}<P<T, T>> {{ T t; T f(T t) {{ return this.t = t; }} }}\n", n + 1))
        .collect();
    let project = Project::new(&[
        (
            "Cycle.java",
            "class A extends B { int n; int f() { return n; } }\nclass B extends A { int n; int f() { return super.f(); } }\n\
                        class S<T extends T> extends S<S<T>> implements I { S<T> g(T t) { return new S<T>().g(t); } }\n\
                        interface I extends I { }\nclass O extends O.N { class N extends O { var v = v; } }\n",
        ),
        ("one/Twin.java", "class Twin extends A { int f() { return 1; } }\nclass Twin { }\n"),
        ("two/Twin.java", "class Twin extends Twin { Twin t = new Twin(); }\n"),
        (
            "Broken.java",
            "class Broken extends { void f(int, ) { new ; } int g( }\nclass Fine extends A { int f() { return 3; } }\n",
        ),
        ("Chain.java", &(chain + "class P<K, V> { }\n")),
        (
            "cycle.py",
            "class A(B):\n    def f(self): super().f()\nclass B(A):\n    def f(self): self.f()\nclass B(B): pass\nclass C(\n",
        ),
        ("cycle.rs", "trait A: A { fn f() {} }\nimpl A for A { fn f() { 1; } }\nimpl for {\n"),
    ]);
    let report = project.list(&["--operators", "class"]);
    assert!(report.stderr.contains("Broken.java:1: the Java grammar cannot read this"), "{}", report.stderr);
    let has = |file: &str, line: usize| {
        report.mutants.iter().any(|m| m.file == file && m.line == line && m.operators.contains(&"OMR".into()))
    };
    for (file, line) in [("Cycle.java", 1), ("one/Twin.java", 1), ("cycle.py", 4), ("cycle.rs", 2)] {
        assert!(has(file, line), "{file}");
    }
}

#[test]
fn a_name_means_the_class_that_is_imported_or_in_the_same_module() {
    let project = Project::new(&[
        ("x/src/main/java/p/Base.java", "package p; public class Base { public void f() { } }"),
        ("y/src/main/java/p/Base.java", "package p; public class Base { public void g() { } }"),
        ("y/src/main/java/q/Base.java", "package q; public class Base { public void h() { } }"),
        (
            "y/src/main/java/p/Near.java",
            "package p; class Near extends Base {\npublic void f() { }\npublic void g() { }\n}",
        ),
        (
            "y/src/main/java/p/Far.java",
            "package p; import q.Base; class Far extends Base {\npublic void g() { }\npublic void h() { }\n}",
        ),
    ]);
    let report = project.list(&["--operators", "OMR"]);
    assert_eq!(report.mutants.iter().map(|mutant| mutant.line).collect::<Vec<_>>(), [3, 3]);
}

#[test]
fn the_index_keeps_method_level_mutants_compilable() {
    let code = "class B extends A {\n final int own;\n B(int n) { own = n; }\n\
                String f(int n) { Runnable r = () -> g(n); return label() + size; }\n}\n";
    let project = Project::new(&[
        ("A.java", "class A { int size; String label() { return null; } void g(int n) { } }"),
        ("B.java", code),
    ]);
    let texts = |operators: &str| project.list(&["B.java", "--operators", operators]).texts("pending").join(" ");
    // The inherited method gives a string; `own` is unset in the constructor; the lambda captures `n`.
    assert_eq!(texts("AOR"), "");
    assert_eq!(texts("SVR"), "size own size n own");
    assert_eq!(texts("AOI.step"), "++n --n n++ n--  ++size --size size++ size--".replace("  ", " "));
}
