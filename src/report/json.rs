//! The JSON that `list`, `run`, `report`, `show`, `operators` and `explain` print.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;
use serde::ser::{SerializeMap, Serializer};

use crate::analyze::Summary;
use crate::mutant::Mutant;
use crate::operator::{Catalogue, Operator};
use crate::results::{Evidence, Run, Status, Verdict, Via};

const FORMAT: u32 = 1;

#[derive(Serialize)]
struct JsonMutant<'a> {
    id: &'a str,
    operators: &'a [String],
    file: &'a str,
    line: usize,
    column: usize,
    edits: Vec<JsonEdit<'a>>,
    status: Status,
    reason: Option<&'a str>,
    via: Option<Via>,
    reused: bool,
    killed_by: &'a [String],
}

#[derive(Serialize)]
struct JsonEdit<'a> {
    file: &'a str,
    start: usize,
    end: usize,
    text: std::borrow::Cow<'a, str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bytes: Option<String>,
}

impl<'a> JsonMutant<'a> {
    fn new(mutant: &'a Mutant, verdict: &'a Verdict) -> Self {
        let source = &mutant.source;
        let edits = mutant.edits.iter().map(|edit| JsonEdit {
            file: &source.path,
            start: edit.span.start,
            end: edit.span.end,
            text: String::from_utf8_lossy(&edit.text),
            bytes: str::from_utf8(&edit.text).is_err().then(|| BASE64_STANDARD.encode(&edit.text)),
        });
        Self {
            id: &mutant.id,
            operators: &mutant.operators,
            file: &source.path,
            line: source.line(mutant.site.start),
            column: source.column(mutant.site.start),
            edits: edits.collect(),
            status: verdict.status,
            reason: verdict.reason.as_deref(),
            via: verdict.via,
            reused: false,
            killed_by: &verdict.killed_by,
        }
    }
}

impl Serialize for Summary {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        Status::ALL.into_iter().try_for_each(|status| map.serialize_entry(status.name(), &self.count(status)))?;
        map.serialize_entry("score", &self.score())?;
        map.end()
    }
}

fn document(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).expect("only text keys") + "\n"
}

pub fn run(run: &Run, output: &mut dyn std::io::Write) -> std::io::Result<()> {
    /// Serialised one at a time.
    struct Mutants<'a>(&'a Run);
    impl Serialize for Mutants<'_> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.collect_seq(self.0.judged().map(|(mutant, verdict)| JsonMutant::new(mutant, verdict)))
        }
    }
    #[derive(Serialize)]
    struct JsonRun<'a> {
        format: u32,
        tests: &'a [String],
        mutants: Mutants<'a>,
        summary: Summary,
    }
    let whole =
        JsonRun { format: FORMAT, tests: &run.tests, mutants: Mutants(run), summary: Summary::of(&run.verdicts) };
    serde_json::to_writer_pretty(&mut *output, &whole)?;
    writeln!(output)
}

pub fn mutant(mutant: &Mutant, verdict: &Verdict, evidence: &Evidence, reproduce: &str) -> String {
    #[derive(Serialize)]
    struct Shown<'a> {
        format: u32,
        #[serde(flatten)]
        mutant: JsonMutant<'a>,
        reached_by: &'a Option<Vec<String>>,
        diff: &'a str,
        log: &'a str,
        reproduce: &'a str,
    }
    let diff = &String::from_utf8_lossy(&super::patch(mutant)).into_owned();
    document(&Shown {
        format: FORMAT,
        mutant: JsonMutant::new(mutant, verdict),
        reached_by: &evidence.reached_by,
        diff,
        log: &evidence.log,
        reproduce,
    })
}

fn described(catalogue: &Catalogue, operator: &Operator) -> serde_json::Value {
    let languages: Vec<&str> = operator.languages().into_iter().map(|language| language.id.as_str()).collect();
    serde_json::json!({
        "id": operator.id,
        "name": operator.name,
        "about": operator.about,
        "languages": languages,
        "rules": operator.rule_ids(),
        "sets": catalogue.sets_with(operator),
    })
}

pub fn catalogue(catalogue: &Catalogue) -> String {
    let operators: Vec<_> = catalogue.operators.iter().map(|operator| described(catalogue, operator)).collect();
    document(&serde_json::json!({ "operators": operators }))
}

pub fn explanation(catalogue: &Catalogue, operator: &Operator) -> String {
    let mut whole = described(catalogue, operator);
    whole["explain"] = serde_json::json!(operator.lesson);
    whole["examples"] = operator.examples.iter().map(|(_, example)| serde_json::json!(example)).collect();
    document(&whole)
}
