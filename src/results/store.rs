//! The SQLite file that verdicts go to as they arrive.

use std::collections::HashMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use rusqlite::types::Type;
use rusqlite::{Connection, OpenFlags, Row, params};
use serde::de::DeserializeOwned;
use serde_json::json;

use super::{Evidence, Run, Status, Verdict, Via};
use crate::error::{AtPath, Error, Result};
use crate::mutant::Mutant;
use crate::text::{Edit, Source, Span};

const FILE: &str = "results.sqlite";
const FORMAT: i64 = 1;
/// Earlier runs stay so that checking one mutant again does not lose the others.
const RUNS_KEPT: i64 = 5;

pub struct Store {
    connection: Connection,
    path: PathBuf,
    /// Held by the one run that may write.
    _lock: Option<File>,
    /// The run that is being written, and the numbers of its tests.
    run: i64,
    tests: HashMap<String, usize>,
}

impl Store {
    /// Opens the store for a run, making it if need be.
    pub fn create(folder: &Path) -> Result<Self> {
        if !folder.exists() {
            fs::create_dir_all(folder).and_then(|()| fs::write(folder.join(".gitignore"), "*\n")).at(folder)?;
        }
        let lock = File::create(folder.join("lock")).at(folder)?;
        if let Err(fs::TryLockError::WouldBlock) = lock.try_lock() {
            let error = Error::input("another run is using this state folder").at(folder.display());
            return Err(error.remedy("wait for it to end, or give this one its own with --state"));
        }
        let store = Self::connect(folder, OpenFlags::default(), Some(lock))?;
        store.check(
            store
                .connection
                .execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON"),
        )?;
        if store.format()? == 0 {
            let schema = include_str!("schema.sql");
            store.check(
                store.connection.execute_batch(&format!("BEGIN; {schema} PRAGMA user_version = {FORMAT}; COMMIT")),
            )?;
        }
        Ok(store)
    }

    /// `None` if nothing has been stored.
    pub fn open(folder: &Path) -> Result<Option<Self>> {
        if !folder.join(FILE).exists() {
            return Ok(None);
        }
        let store = Self::connect(folder, OpenFlags::SQLITE_OPEN_READ_WRITE, None)?;
        Ok((store.format()? != 0).then_some(store))
    }

    fn connect(folder: &Path, flags: OpenFlags, lock: Option<File>) -> Result<Self> {
        let path = folder.join(FILE);
        let store = Self {
            connection: Connection::open_with_flags(&path, flags).at(&path)?,
            path,
            _lock: lock,
            run: 0,
            tests: HashMap::new(),
        };
        match store.format()? {
            0..=FORMAT => Ok(store),
            newer => Err(Error::input(format!("the store has format {newer}, and this mutagram reads up to {FORMAT}"))
                .at(store.path.display())
                .remedy("upgrade mutagram, or use another folder with --state")),
        }
    }

    fn format(&self) -> Result<i64> {
        self.check(self.connection.pragma_query_value(None, "user_version", |row| row.get(0)))
    }

    fn check<T>(&self, result: rusqlite::Result<T>) -> Result<T> {
        result.map_err(|error| {
            Error::environment(format!("the results store cannot be used: {error}"))
                .at(self.path.display())
                .remedy("make room on its disk; if it is damaged, remove it or use another folder with --state")
        })
    }

    /// Adds a run whose mutants are all pending.
    pub fn begin(&mut self, run: &Run) -> Result<()> {
        let insert = || -> rusqlite::Result<i64> {
            let transaction = self.connection.unchecked_transaction()?;
            transaction.execute("INSERT INTO run (flags) VALUES (?)", [json!(run.flags).to_string()])?;
            let id = transaction.last_insert_rowid();
            transaction.execute("DELETE FROM run WHERE id <= ?", [id - RUNS_KEPT])?;
            for (number, name) in (0_i64..).zip(&run.tests) {
                transaction.prepare_cached("INSERT INTO test VALUES (?, ?, ?)")?.execute(params![id, number, name])?;
            }
            for in_file in run.mutants.chunk_by(|a, b| a.source.path == b.source.path) {
                let source = &in_file[0].source;
                transaction.execute("INSERT INTO source VALUES (?, ?, ?)", params![id, source.path, source.bytes])?;
            }
            for (number, mutant) in (0_i64..).zip(&run.mutants) {
                let (path, site) = (&mutant.source.path, mutant.site);
                let edits: Vec<_> = mutant
                    .edits
                    .iter()
                    .map(|edit| (path, edit.span.start, edit.span.end, BASE64_STANDARD.encode(&edit.text)))
                    .collect();
                let (operators, edits) = (json!(mutant.operators).to_string(), json!(edits).to_string());
                let insert = "INSERT INTO mutant (run, number, id, operators, path, site_start, site_end, edits) \
                              VALUES (?, ?, ?, ?, ?, ?, ?, ?)";
                let values = params![id, number, mutant.id, operators, path, site.start as i64, site.end as i64, edits];
                transaction.prepare_cached(insert)?.execute(values)?;
            }
            transaction.commit().map(|()| id)
        };
        self.run = self.check(insert())?;
        self.tests = run.tests.iter().cloned().zip(0..).collect();
        Ok(())
    }

    pub fn record(&self, number: usize, verdict: &Verdict, evidence: &Evidence) -> Result<()> {
        let numbers = |names: &Vec<String>| {
            json!(names.iter().filter_map(|name| self.tests.get(name)).collect::<Vec<_>>()).to_string()
        };
        let update = "UPDATE mutant SET status = ?, reason = ?, via = ?, killed_by = ?, reached_by = ?, log = ? \
                      WHERE run = ? AND number = ?";
        let (killed_by, reached_by) = (json!(verdict.killed_by).to_string(), evidence.reached_by.as_ref().map(numbers));
        let values = params![
            verdict.status.name(),
            verdict.reason,
            verdict.via.map(Via::name),
            killed_by,
            reached_by,
            evidence.log,
            self.run,
            number as i64
        ];
        self.check(self.connection.prepare_cached(update).and_then(|mut statement| statement.execute(values))).map(drop)
    }

    /// The stored runs, latest first.
    pub fn runs(&self) -> Result<Vec<i64>> {
        self.rows("SELECT id FROM run WHERE id > ? ORDER BY id DESC", 0, |row| row.get(0))
    }

    pub fn load(&self, run: i64) -> Result<Run> {
        let sources = self.rows("SELECT path, bytes FROM source WHERE run = ?", run, |row| {
            Ok(Source::new(row.get::<_, String>(0)?, row.get(1)?))
        })?;
        let sources: HashMap<String, Arc<Source>> =
            sources.into_iter().map(|source| (source.path.clone(), Arc::new(source))).collect();
        let select = "SELECT id, operators, path, site_start, site_end, edits, status, reason, via, killed_by \
                      FROM mutant WHERE run = ? ORDER BY number";
        let (mutants, verdicts) =
            self.rows(select, run, |row| Ok((read_mutant(row, &sources)?, read_verdict(row)?)))?.into_iter().unzip();
        let flags = self.rows("SELECT flags FROM run WHERE id = ?", run, |row| list::<Vec<String>>(row, 0))?.concat();
        Ok(Run { tests: self.tests(run)?, mutants, verdicts, flags })
    }

    pub fn evidence(&self, run: i64, number: usize) -> Result<Evidence> {
        let tests = self.tests(run)?;
        let select = "SELECT log, coalesce(reached_by, 'null') FROM mutant WHERE run = ? AND number = ?";
        self.check(self.connection.query_row(select, [run, number as i64], |row| {
            let names =
                |numbers: Vec<usize>| numbers.into_iter().filter_map(|number| tests.get(number).cloned()).collect();
            Ok(Evidence { log: row.get(0)?, reached_by: list::<Option<Vec<usize>>>(row, 1)?.map(names) })
        }))
    }

    fn tests(&self, run: i64) -> Result<Vec<String>> {
        self.rows("SELECT name FROM test WHERE run = ? ORDER BY number", run, |row| row.get(0))
    }

    fn rows<T>(
        &self,
        select: &str,
        parameter: i64,
        read: impl FnMut(&Row<'_>) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        self.check(
            self.connection.prepare(select).and_then(|mut statement| statement.query_map([parameter], read)?.collect()),
        )
    }
}

fn damaged(column: usize) -> rusqlite::Error {
    rusqlite::Error::FromSqlConversionFailure(column, Type::Text, "a value is damaged".into())
}

fn list<T: DeserializeOwned>(row: &Row<'_>, column: usize) -> rusqlite::Result<T> {
    serde_json::from_str(&row.get::<_, String>(column)?).map_err(|_| damaged(column))
}

fn read_mutant(row: &Row<'_>, sources: &HashMap<String, Arc<Source>>) -> rusqlite::Result<Mutant> {
    let source = sources.get(&row.get::<_, String>(2)?).ok_or_else(|| damaged(2))?.clone();
    let span = |start: usize, end: usize| (start <= end && end <= source.bytes.len()).then_some(Span::new(start, end));
    let edit = |(_, start, end, text): (String, usize, usize, String)| {
        Some(Edit::new(span(start, end)?, BASE64_STANDARD.decode(text).ok()?))
    };
    let edits = list::<Vec<_>>(row, 5)?.into_iter().map(edit).collect::<Option<_>>().ok_or_else(|| damaged(5))?;
    let site = span(row.get::<_, u32>(3)? as usize, row.get::<_, u32>(4)? as usize).ok_or_else(|| damaged(3))?;
    Ok(Mutant { id: row.get(0)?, operators: list(row, 1)?, site, edits, source })
}

fn read_verdict(row: &Row<'_>) -> rusqlite::Result<Verdict> {
    let status: Status = serde_json::from_value(json!(row.get::<_, String>(6)?)).map_err(|_| damaged(6))?;
    let via = serde_json::from_value(json!(row.get::<_, Option<String>>(8)?)).map_err(|_| damaged(8))?;
    Ok(Verdict { status, reason: row.get(7)?, via, killed_by: list(row, 9)? })
}
