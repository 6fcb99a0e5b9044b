//! Reports for a person at a terminal.

use std::collections::BTreeMap;

use console::{Alignment, measure_text_width, pad_str, style};

use super::{diff, printable};
use crate::analyze::Summary;
use crate::mutant::Mutant;
use crate::results::{Evidence, Run, Status, Verdict};
use crate::text::count;

/// Columns two spaces apart; the first `left` are aligned to the left.
pub(super) fn table(rows: &[Vec<String>], left: usize) -> String {
    let width = |column: usize| rows.iter().map(|row| measure_text_width(&row[column])).max().unwrap_or(0);
    let widths: Vec<usize> = (0..rows.first().map_or(0, Vec::len)).map(width).collect();
    let line = |row: &Vec<String>| {
        let side = |column: usize| if column < left { Alignment::Left } else { Alignment::Right };
        let cells: Vec<_> =
            row.iter().enumerate().map(|(column, cell)| pad_str(cell, widths[column], side(column), None)).collect();
        format!("{}\n", cells.join("  ").trim_end())
    };
    rows.iter().map(line).collect()
}

pub(super) fn header(titles: &[&str]) -> Vec<String> {
    titles.iter().map(|title| style(title).bold().to_string()).collect()
}

fn percent(score: Option<f64>) -> String {
    // Rounded down, so that 100% means no survivor.
    score.map_or("-".into(), |score| format!("{:.1}%", (score * 1000.0 + 1e-9).floor() / 10.0))
}

fn heading(mutant: &Mutant, verdict: &Verdict) -> String {
    let reason = verdict.reason.as_ref().map(|reason| format!(" ({})", printable(reason))).unwrap_or_default();
    let (place, status) = (style(printable(&mutant.place())).bold(), style(verdict.status.name()).yellow());
    format!("{place}  {status}{reason}  {}  {}\n", mutant.operators.join(","), style(&mutant.id).dim())
}

/// A mutant on one line.
pub fn listed(mutant: &Mutant) -> String {
    format!(
        "{}  {}  {}  {}\n",
        style(&mutant.id).dim(),
        printable(&mutant.place()),
        mutant.operators.join(","),
        diff::change(mutant)
    )
}

/// The survivors and errors, a table by file, and the score.
pub fn run(run: &Run) -> String {
    let mut text = String::new();
    for (mutant, verdict) in
        run.judged().filter(|(_, verdict)| verdict.status.survived() || verdict.status == Status::Error)
    {
        text += &format!("{}{}\n", heading(mutant, verdict), diff::lines(mutant, true));
    }
    let mut by_file: BTreeMap<&str, Summary> = BTreeMap::new();
    run.judged().for_each(|(mutant, verdict)| by_file.entry(&mutant.source.path).or_default().add(verdict.status));
    let total = Summary::of(&run.verdicts);
    let is_shown = |status: &Status| matches!(status, Status::Killed | Status::Live) || total.count(*status) > 0;
    let columns: Vec<Status> = Status::ALL.into_iter().filter(is_shown).collect();
    let titles: Vec<&str> =
        ["file"].into_iter().chain(columns.iter().map(|status| status.name())).chain(["score"]).collect();
    let row = |(name, summary): (&str, &Summary)| {
        let counts = columns.iter().map(|status| summary.count(*status).to_string());
        [printable(name)].into_iter().chain(counts).chain([percent(summary.score())]).collect()
    };
    let files =
        by_file.iter().map(|(name, summary)| (*name, summary)).chain((by_file.len() > 1).then_some(("total", &total)));
    if !by_file.is_empty() {
        text += &table(&[header(&titles)].into_iter().chain(files.map(row)).collect::<Vec<_>>(), 1);
        text += "\n";
    }
    text + &score(&total)
}

fn score(total: &Summary) -> String {
    let (detected, tested) = (total.detected(), total.detected() + total.survived());
    let mut text = match total.score() {
        None => "No score: no mutant was tested.\n".to_string(),
        score => format!(
            "{} {detected} of {} detected, {} survived.\n",
            style(format!("Score {}:", percent(score))).bold(),
            count(tested, "mutant"),
            total.survived()
        ),
    };
    if total.count(Status::Pending) > 0 {
        text +=
            &format!("The run is not complete: {} of {} are pending.\n", total.count(Status::Pending), total.total());
    }
    text
}

pub fn mutant(mutant: &Mutant, verdict: &Verdict, evidence: &Evidence, reproduce: &str) -> String {
    const MOST_TESTS: usize = 10;
    let mut text = format!("{}{}\n", heading(mutant, verdict), diff::lines(mutant, false));
    let mut section = |title: &str, lines: Vec<&str>| {
        if !lines.is_empty() {
            text += &format!(
                "{}\n{}",
                style(title).bold(),
                lines.iter().map(|line| format!("  {}\n", printable(line))).collect::<String>()
            );
        }
    };
    section("Run by", verdict.via.iter().map(|via| via.name()).collect());
    section("Killed by", verdict.killed_by.iter().map(String::as_str).collect());
    if let Some(tests) = &evidence.reached_by {
        let more = (tests.len() > MOST_TESTS).then(|| format!("… and {} more", tests.len() - MOST_TESTS));
        section("Reached by", tests.iter().take(MOST_TESTS).chain(&more).map(String::as_str).collect());
    }
    section("Log", evidence.log.trim().lines().collect());
    section("To test it again", vec![reproduce]);
    section("To apply it to your sources", vec![&format!("mutagram show {} --format diff | patch -p1", mutant.id)]);
    text
}
