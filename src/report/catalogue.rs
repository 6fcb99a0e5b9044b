//! The catalogue for a reader: as a table, one operator at a time, and as the manual's pages.

use console::style;

use super::printable;
use super::terminal::{header, table};
use crate::operator::{Catalogue, Example, FACTS, Operator};
use crate::syntax::Language;

/// An example shows no more mutants than this.
const MOST_MUTANTS: usize = 4;

/// A row for each operator, with a column for each language; then the sets.
pub fn overview(catalogue: &Catalogue) -> String {
    let row = |operator: &Operator| {
        let marks =
            Language::all().iter().map(|language| if operator.languages().contains(&language) { "yes" } else { "-" });
        let cells = [operator.id.clone(), printable(&operator.name)].into_iter().chain(marks.map(str::to_string));
        cells.chain([operator.rule_ids().join(" ")]).collect()
    };
    let languages = Language::all().iter().map(|language| language.name.as_str());
    let titles: Vec<&str> = ["operator", "name"].into_iter().chain(languages).chain(["rules"]).collect();
    let operators: Vec<_> = [header(&titles)].into_iter().chain(catalogue.operators.iter().map(row)).collect();
    let sets = catalogue.sets.iter().map(|(name, set)| vec![name.clone(), set.about.clone()]);
    let sets: Vec<_> = [header(&["set", ""])].into_iter().chain(sets).collect();
    format!("{}\n{}\n`mutagram explain OPERATOR` teaches one.\n", table(&operators, titles.len()), table(&sets, 2))
}

/// The parts of the lesson that the operator's file has, each under its title.
fn sections(operator: &Operator) -> Vec<(&'static str, &str)> {
    let lesson = &operator.lesson;
    let all = [
        ("What it changes", &lesson.change),
        ("The mistake it stands for", &lesson.mistake),
        ("If it survives", &operator.about),
        ("A test that kills it", &lesson.test),
        ("When it is equivalent", &lesson.equivalent),
    ];
    all.into_iter().map(|(title, text)| (title, text.trim())).filter(|(_, text)| !text.is_empty()).collect()
}

/// For each language, its first example that has mutants. Languages that share one are named together.
fn shown(operator: &Operator) -> Vec<(Vec<&'static Language>, &Example)> {
    let mut shown: Vec<(Vec<&'static Language>, &Example)> = Vec::new();
    for language in operator.languages() {
        let is_for_it = |example: &&Example| {
            !example.after.is_empty()
                && (example.languages.is_empty()
                    || example.languages.iter().any(|id| id.eq_ignore_ascii_case(&language.id)))
        };
        let Some(example) = operator.examples.iter().map(|(_, example)| example).find(is_for_it) else { continue };
        match shown.iter_mut().find(|(_, other)| std::ptr::eq(*other, example)) {
            Some((languages, _)) => languages.push(language),
            None => shown.push((vec![language], example)),
        }
    }
    shown
}

fn names(languages: &[&Language]) -> String {
    languages.iter().map(|language| language.name.as_str()).collect::<Vec<_>>().join(", ")
}

/// The example's texts, each behind its label.
fn listing(example: &Example) -> Vec<String> {
    let after = example.after.iter().take(MOST_MUTANTS).map(|text| ("after", text));
    let texts = example.given.iter().map(|text| ("given", text)).chain([("before", &example.before)]).chain(after);
    let labelled = |(label, text): (&str, &String)| {
        let lines = text.trim_matches('\n').lines().enumerate();
        lines
            .map(|(number, line)| format!("{:8}{line}", if number == 0 { label } else { "" }).trim_end().to_string())
            .collect::<Vec<_>>()
    };
    let more = example
        .after
        .len()
        .checked_sub(MOST_MUTANTS)
        .filter(|more| *more > 0)
        .map(|more| format!("{:8}and {more} more", ""));
    texts.flat_map(labelled).chain(more).collect()
}

pub fn explanation(catalogue: &Catalogue, operator: &Operator) -> String {
    let mut text = format!("{}\n", style(format!("{}: {}", operator.id, printable(&operator.name))).bold());
    let mut section = |title: &str, lines: Vec<String>| {
        text += &format!("\n{}\n", style(title).bold());
        lines.iter().for_each(|line| text += &format!("  {}\n", printable(line)));
    };
    for (title, prose) in sections(operator) {
        section(title, textwrap::wrap(&prose.replace('\n', " "), 98).into_iter().map(String::from).collect());
    }
    for (languages, example) in shown(operator) {
        section(&format!("In {}", names(&languages)), listing(example));
    }
    let (rules, sets) = (operator.rule_ids().join(", "), catalogue.sets_with(operator).join(", "));
    text + &format!("\nLanguages: {}. Rules: {rules}. Sets: {sets}.\n", names(&operator.languages()))
}

/// The manual's catalogue page.
pub fn page(catalogue: &Catalogue) -> String {
    let mut text = String::from(
        "# The catalogue\n\nThis page is the output of `mutagram operators --format markdown`, which reads the operator files.\n\
         `mutagram explain OPERATOR` prints one entry.\n\n",
    );
    let languages: Vec<&str> = Language::all().iter().map(|language| language.name.as_str()).collect();
    text += &format!("| Operator | Name | {} |\n|{}\n", languages.join(" | "), "---|".repeat(languages.len() + 2));
    for operator in &catalogue.operators {
        let marks: Vec<&str> = Language::all()
            .iter()
            .map(|language| if operator.languages().contains(&language) { "yes" } else { "" })
            .collect();
        let anchor = operator.id.to_lowercase().replace(':', "");
        text += &format!("| [{}](#{anchor}) | {} | {} |\n", operator.id, plain(&operator.name), marks.join(" | "));
    }
    text += "\n| Set | Meaning | Members |\n|---|---|---|\n";
    for (name, set) in &catalogue.sets {
        let members: Vec<&str> =
            set.members.iter().map(String::as_str).filter(|member| !["*", "own"].contains(member)).collect();
        text += &format!("| `{name}` | {} | {} |\n", set.about, members.join(", "));
    }
    for operator in &catalogue.operators {
        let rules: Vec<String> = operator.rule_ids().iter().map(|id| format!("`{id}`")).collect();
        text += &format!("\n## {}\n\n{}. Rules: {}.\n\n", operator.id, plain(&operator.name), rules.join(", "));
        sections(operator)
            .iter()
            .for_each(|(title, prose)| text += &format!("- **{title}.** {}\n", prose.replace('\n', " ")));
        for (languages, example) in shown(operator) {
            let lines: String = listing(example).iter().map(|line| format!("    {line}\n")).collect();
            text += &format!("\nIn {}:\n\n{lines}", names(&languages));
        }
    }
    text
}

/// A name that stays text, and stays in its cell.
fn plain(name: &str) -> String {
    name.replace('|', "\\|").replace('<', "&lt;").replace('\n', " ")
}

/// The facts that rules may use, as Markdown tables.
pub fn facts() -> String {
    let topics = FACTS.iter().map(|(topic, facts)| {
        let rows = facts.iter().map(|fact| {
            format!("| `{}` | {} | {} |\n", fact.signature(), fact.gives().unwrap_or_default(), fact.about)
        });
        format!("## {topic}\n\n| Fact | Lists | Meaning |\n|---|---|---|\n{}", rows.collect::<String>())
    });
    topics.collect::<Vec<_>>().join("\n")
}
