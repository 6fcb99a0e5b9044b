//! Maven with each generation of JUnit. A rebuilt mutant costs seconds here, so there are few.

use crate::project::{Project, Report};

const INVERSE: [&str; 2] = ["--operators", "AOR.inverse"];

pub fn dependency(coordinates: &str, scope: &str) -> String {
    let [group, artifact, version] = coordinates.split(':').collect::<Vec<_>>()[..] else { panic!("three parts") };
    format!(
        "<dependency><groupId>{group}</groupId><artifactId>{artifact}</artifactId><version>{version}</version><scope>{scope}</scope></dependency>"
    )
}

pub fn pom(name: &str, dependencies: &str, rest: &str) -> String {
    format!(
        "<project><modelVersion>4.0.0</modelVersion><groupId>t</groupId><artifactId>{name}</artifactId><version>1</version>\
         <properties><maven.compiler.source>8</maven.compiler.source><maven.compiler.target>8</maven.compiler.target>\
         <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding></properties>\
         <dependencies>{dependencies}</dependencies>{rest}</project>"
    )
}

pub fn plugins(compiler: &str, surefire: &str) -> String {
    format!(
        "<build><plugins><plugin><artifactId>maven-compiler-plugin</artifactId><version>3.13.0</version><configuration>{compiler}</configuration></plugin>\
         <plugin><artifactId>maven-surefire-plugin</artifactId><version>3.5.2</version><configuration>{surefire}</configuration></plugin></plugins></build>"
    )
}

pub fn junit4() -> String {
    dependency("junit:junit:4.13.2", "test")
}

fn project(pom: &str, code: &str, test: &str) -> Project {
    Project::new(&[("pom.xml", pom), ("src/main/java/A.java", code), ("src/test/java/ATest.java", test)])
}

fn assert_warm(report: &Report, outcomes: &[&str]) {
    report.assert_no_warning();
    assert_eq!((&report.outcomes()[..], report.switched()), (outcomes, outcomes.len()));
}

#[test]
fn static_state_and_caches_do_not_hide_a_kill() {
    let code = "class A {\n static int six = 6;\n static final int LIMIT = six + 1;\n static Integer cache;\n\
                static int cached(int n) { if (cache == null) { cache = n * 2; } return cache; }\n\
                static int unchecked(int n) { return n - 1; }\n}\n";
    let test = "import org.junit.*;\n@FixMethodOrder(org.junit.runners.MethodSorters.NAME_ASCENDING)\npublic class ATest {\n\
                @Test public void first() { A.cached(4); A.unchecked(1); }\n\
                @Test public void second() { Assert.assertEquals(8, A.cached(0)); Assert.assertEquals(7, A.LIMIT); }\n}\n";
    let report = project(&pom("a", &junit4(), &plugins("", "")), code, test).run_both(&INVERSE);
    assert_warm(&report, &["killed", "killed", "live"]);
    assert_eq!(report.mutants[1].killed_by, ["ATest#second"]);
}

#[test]
fn junit_3_with_mavens_own_plugin_versions() {
    let test = "public class ATest extends junit.framework.TestCase {\n public void testSum() { assertEquals(5, A.sum(2, 3)); }\n}\n";
    let code =
        "class A {\n static int sum(int a, int b) { return a + b; }\n static int unused(int a) { return a * 2; }\n}\n";
    let report = project(&pom("a", &dependency("junit:junit:3.8.2", "test"), ""), code, test).run(&INVERSE);
    assert_warm(&report, &["killed", "live"]);
    assert_eq!((&report.mutants[0].killed_by[0][..], &report.mutants[1].status[..]), ("ATest#testSum", "unreached"));
}

#[test]
fn a_modules_only_tests_may_be_in_another_module() {
    let test = "public class BTest {\n @org.junit.Test public void sum() { org.junit.Assert.assertEquals(5, A.sum(2, 3)); }\n}\n";
    let project = Project::new(&[
        (
            "pom.xml",
            &pom("all", "", "<packaging>pom</packaging><modules><module>a</module><module>b</module></modules>"),
        ),
        ("a/pom.xml", &pom("a", "", &plugins("", ""))),
        ("a/src/main/java/A.java", "public class A { public static int sum(int a, int b) { return a + b; } }\n"),
        ("b/pom.xml", &pom("b", &(junit4() + &dependency("t:a:1", "compile")), &plugins("", ""))),
        ("b/src/test/java/BTest.java", test),
    ]);
    assert_warm(&project.run_both(&INVERSE), &["killed"]);
}

#[test]
fn the_warm_jvm_recovers_from_exits_and_endless_loops_and_has_the_builds_settings() {
    let code = "class A {\n static int f(int n) {\n  if (n == 0) { System.exit(0); }\n  long sum = 0;\n\
                for (long i = 0; i != n; i++) { sum += 2; }\n  return (int) sum;\n }\n}\n";
    let test = "import org.junit.jupiter.api.*;\nclass ATest {\n static int n;\n\
                @BeforeAll static void start() { n = Integer.getInteger(\"a\") + Integer.getInteger(\"b\"); }\n\
                @Nested class Inner { @Test void twice() { Assertions.assertEquals(6, A.f(n)); } }\n\
                @Test @Tag(\"slow\") void excluded() { Assertions.fail(); }\n}\n";
    let surefire = "<argLine>-Da=1</argLine><systemPropertyVariables><b>2</b></systemPropertyVariables><excludedGroups>slow</excludedGroups>";
    let pom = pom("a", &dependency("org.junit.jupiter:junit-jupiter:5.14.2", "test"), &plugins("", surefire));
    let report = project(&pom, code, test).run(&["--operators", "ROR.negate,AOR.step,ASR.inverse", "-j1"]);
    assert_warm(&report, &["killed"; 4]);
    assert_eq!(report.mutants[2].reason.as_deref(), Some("step budget"));
    assert_eq!(report.tests, ["ATest$Inner#twice"]);
}

#[test]
fn stillborn_mutants_constants_and_warnings() {
    let code = "class A {\n static final int LIMIT = 6 + 1;\n static int f(int n) {\n\
                try { g(); } catch (java.io.IOException e) { return 0; }\n  return n * 0;\n }\n\
                static void g() throws java.io.IOException { }\n}\n";
    let test = "public class ATest { @org.junit.Test public void t() { org.junit.Assert.assertEquals(7, A.LIMIT + A.f(1)); } }\n";
    let strict = "<compilerArgs><arg>-Xlint:divzero</arg><arg>-Xlint:-options</arg><arg>-Werror</arg></compilerArgs>";
    let project = project(&pom("a", &junit4(), &plugins(strict, "")), code, test);
    let report = project.run_both(&["--operators", "AOR.inverse,SDL.call", "--test", "mvn -q test"]);
    report.assert_no_warning();
    assert_eq!((report.outcomes(), report.switched()), (vec!["killed", "stillborn", "killed"], 1));
    assert_eq!(report.mutants[2].killed_by, ["mvn -q test"]);
}

#[test]
fn a_failing_empty_or_unbuildable_suite_gives_no_score() {
    let test = "public class ATest { @org.junit.Test public void t() { org.junit.Assert.fail(\"broken\"); } }\n";
    let project = project(&pom("a", &junit4(), &plugins("", "")), "class A { int n = 1 + 1; }", test);
    project.fails(&["run"], 3, &["the test `ATest#t` fails", "broken"]);
    project.write("src/test/java/ATest.java", "class ATest { }");
    project.fails(&["run"], 3, &["runs no test"]);
    project.write("src/main/java/A.java", "class A { int n = 1 + missing; }");
    project.fails(&["run"], 3, &["does not build", "src/main/java/A.java:[1,23]"]);
}

#[test]
fn static_state_from_an_earlier_test_hides_a_mutant_under_both_strategies() {
    let code = "class A {\n static boolean ready;\n static void start() { ready = true; }\n}\n";
    let test = "import org.junit.*;\n@FixMethodOrder(org.junit.runners.MethodSorters.NAME_ASCENDING)\n\
                public class ATest {\n @Test public void first() { A.ready = true; }\n\
                @Test public void second() { A.start(); Assert.assertTrue(A.ready); }\n}\n";
    assert_warm(
        &project(&pom("a", &junit4(), &plugins("", "")), code, test).run_both(&["--operators", "SDL"]),
        &["live"],
    );
}
