//! Laws that hold for any expression and any file. The seed is fixed, so a failure repeats.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::project::{BINARY, Project};

/// Operators from loosest to tightest, as each language's own manual orders them.
const C_LEVELS: [&str; 9] = ["||", "&&", "|", "^", "&", "== !=", "<< >>", "+ -", "* / %"];
const PYTHON_LEVELS: [&str; 8] = ["or", "and", "|", "^", "&", "<< >>", "+ -", "* / %"];

#[derive(Clone, Debug)]
enum Expression {
    Name(u8),
    Infix(Box<Expression>, usize, Box<Expression>),
}

fn expressions() -> impl Strategy<Value = Expression> {
    (0..26_u8).prop_map(Expression::Name).prop_recursive(4, 12, 2, |inner| {
        (inner.clone(), 0..60_usize, inner)
            .prop_map(|(left, sign, right)| Expression::Infix(left.into(), sign, right.into()))
    })
}

impl Expression {
    /// With no parentheses but those that the grouping needs.
    fn written(&self, levels: &[&str], needed: usize) -> String {
        match self {
            Expression::Name(letter) => format!("v{letter}"),
            Expression::Infix(left, sign, right) => {
                let signs: Vec<(usize, &str)> = levels
                    .iter()
                    .enumerate()
                    .flat_map(|(level, row)| row.split(' ').map(move |sign| (level, sign)))
                    .collect();
                let (level, sign) = signs[sign % signs.len()];
                let text = format!("{} {sign} {}", left.written(levels, level), right.written(levels, level + 1));
                if level < needed { format!("({text})") } else { text }
            }
        }
    }
}

/// The grouping that a reader with these `levels` sees, with every operator written as `?`.
fn grouping(tokens: &mut std::iter::Peekable<std::str::SplitWhitespace<'_>>, levels: &[&str], lowest: usize) -> String {
    let mut left = match tokens.next().unwrap() {
        "(" => (grouping(tokens, levels, 0), tokens.next()).0,
        name => name.to_string(),
    };
    let level_of = |token: &&str| levels.iter().position(|row| row.split(' ').any(|sign| sign == *token));
    while let Some(level) = tokens.peek().and_then(level_of).filter(|level| *level >= lowest) {
        tokens.next();
        left = format!("({left} ? {})", grouping(tokens, levels, level + 1));
    }
    left
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn function(number: usize, expression: &Expression) -> String {
    format!(
        "int f{number}(int v0, int v1) {{\n  if (v0 < v1) g({0});\n  return {0};\n}}\n",
        expression.written(&C_LEVELS, 0)
    )
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn swapping_an_operator_keeps_the_grouping(expressions in prop::collection::vec(expressions(), 20)) {
        for (name, levels) in [("a.c", &C_LEVELS[..]), ("A.java", &C_LEVELS), ("a.py", &PYTHON_LEVELS)] {
            let text: String = expressions.iter().map(|expression| format!("r = {};\n", expression.written(levels, 0))).collect();
            let read = |text: &str, line: usize| {
                let spaced = text.lines().nth(line - 1).unwrap()[4..].replace('(', " ( ").replace(')', " ) ").replace(';', "");
                grouping(&mut spaced.split_whitespace().peekable(), levels, 0)
            };
            let report = Project::new(&[(name, &text)]).list(&["--operators", "AOR.swap,LOR,SOR.inverse,COR.swap"]);
            prop_assert!(!report.mutants.is_empty());
            for mutant in report.mutants {
                let mutated = String::from_utf8(mutant.applied_to(text.as_bytes())).unwrap();
                prop_assert_eq!(read(&mutated, mutant.line), read(&text, mutant.line), "{:?}", mutant);
            }
        }
    }

    #[test]
    fn ids_are_distinct_and_survive_edits_elsewhere(kept in expressions(), others in prop::collection::vec(expressions(), 3)) {
        let ids = |text: String| Project::new(&[("a.c", &text)]).list(&["--operators", "all"]).mutants.into_iter().map(|mutant| mutant.id).collect::<Vec<_>>();
        let alone = ids(function(0, &kept));
        let among = ids([function(1, &others[0]), "/* new */\n".into(), function(0, &kept), function(2, &others[1]), function(3, &kept)].concat());
        prop_assert_eq!(among.iter().collect::<BTreeSet<_>>().len(), among.len());
        prop_assert!(alone.iter().all(|id| among.contains(id)));
    }

    #[test]
    fn a_mutants_patch_gives_the_file_that_its_edits_give(expression in expressions(), pick in any::<prop::sample::Index>(), crlf in any::<bool>()) {
        let text = function(0, &expression).trim_end().replace('\n', if crlf { "\r\n" } else { "\n" });
        let project = Project::new(&[("a.c", &text)]);
        let report = project.list(&["--operators", "all"]);
        let mutant = pick.get(&report.mutants);
        project.shell(&format!("'{BINARY}' show {} --format diff | patch --binary -p1", mutant.id));
        prop_assert_eq!(project.read("a.c"), mutant.applied_to(text.as_bytes()));
    }

    #[test]
    fn any_soup_of_tokens_is_listed_without_a_panic(soups in prop::collection::vec(
        "(int |def |fn |class |if |else|return |a|b|1|\"|'|é|#if|#else|#endif|#define |/\\*|\\*/|\\\\|[-+*<>=!&^?:;,.(){}\\[\\] \n]){0,120}", 40,
    )) {
        let project = Project::new(&[]);
        for (number, soup) in soups.iter().enumerate() {
            project.write(&format!("f{number}.{}", ["c", "java", "py", "rs"][number % 4]), soup);
        }
        let output = project.call(&["list", "--operators", "all"]);
        prop_assert_eq!(output.status, 0, "{}", output.stderr);
    }
}
