//! An index of the terms in documents, by their hashes. It is a cache with a file of its own, so it
//! has no migrations, and what it keeps beside the terms is bytes that it does not read.

use std::collections::HashSet;
use std::path::Path;

use rusqlite::Connection;

use crate::db::Db;
use crate::error::Result;
use crate::store::Store;

/// The callers cut their own terms, so the tokenizer only splits at spaces.
const SCHEMA: &str = "
    CREATE TABLE IF NOT EXISTS documents (
        id      INTEGER PRIMARY KEY AUTOINCREMENT,
        hash    TEXT NOT NULL UNIQUE,
        profile BLOB NOT NULL
    ) STRICT;
    CREATE TABLE IF NOT EXISTS records (
        document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
        kind     INTEGER NOT NULL,
        record   BLOB NOT NULL,
        UNIQUE (document, kind)
    ) STRICT;
    CREATE VIRTUAL TABLE IF NOT EXISTS terms USING fts5(
        text, content = '', contentless_delete = 1, tokenize = ascii);
    CREATE VIRTUAL TABLE IF NOT EXISTS words USING fts5(
        text, content = '', contentless_delete = 1, tokenize = ascii, detail = none);
    PRAGMA user_version = 1;";

pub struct TermIndex(Store);

/// A document's number in one index. It is never given to another.
pub type DocumentNumber = u32;

pub struct NewDocument {
    pub hash: String,
    /// Read for every document at every question, so it is kept apart from the `records`.
    pub profile: Vec<u8>,
    /// Each with a number that says its kind.
    pub records: Vec<(u8, Vec<u8>)>,
    /// In the order of the text.
    pub terms: Vec<String>,
    /// As they are spelled, in any order.
    pub words: HashSet<String>,
}

impl TermIndex {
    pub fn open(path: &Path) -> Result<TermIndex> {
        TermIndex::prepare(Store::connect(Connection::open(path), path)?)
    }

    pub fn in_memory() -> Result<TermIndex> {
        TermIndex::prepare(Store::connect(Connection::open_in_memory(), Path::new(""))?)
    }

    fn prepare(store: Store) -> Result<TermIndex> {
        if store.read(|db| db.one("PRAGMA user_version", [], |row| row.get(0)))? != Some(1) {
            store.write(|db| db.run_script(SCHEMA))?;
        }
        Ok(TermIndex(store))
    }

    /// Each replaces what was kept under its hash.
    pub fn put(&self, documents: &[NewDocument]) -> Result<()> {
        self.0.write(|db| {
            for NewDocument { hash, profile, records, terms, words } in documents {
                delete(db, hash)?;
                let sql = "INSERT INTO documents (hash, profile) VALUES (?, ?) RETURNING id";
                let id: DocumentNumber = db.insert(sql, (hash, profile))?;
                for (kind, record) in records {
                    db.run("INSERT INTO records VALUES (?, ?, ?)", (id, kind, record))?;
                }
                let words = words.iter().map(String::as_str).collect::<Vec<_>>().join(" ");
                db.run("INSERT INTO terms (rowid, text) VALUES (?, ?)", (id, terms.join(" ")))?;
                db.run("INSERT INTO words (rowid, text) VALUES (?, ?)", (id, words))?;
            }
            Ok(())
        })
    }

    /// Every document's number, hash and profile.
    pub fn documents(&self) -> Result<Vec<(DocumentNumber, String, Vec<u8>)>> {
        self.0
            .read(|db| db.all("SELECT id, hash, profile FROM documents", [], |row| row.try_into()))
    }

    /// The record of one kind for each of `hashes` that is here.
    pub fn records(&self, kind: u8, hashes: &[&str]) -> Result<Vec<Option<Vec<u8>>>> {
        let sql = "SELECT record FROM documents JOIN records ON document = id
                   WHERE hash = ? AND kind = ?";
        self.0.read(|db| {
            hashes.iter().map(|hash| db.one(sql, (hash, kind), |row| row.get(0))).collect()
        })
    }

    /// Those that hold all of `terms` with at most so many others between them. With none between,
    /// they are in order.
    pub fn holding(&self, terms: &[String], between: u32) -> Result<Vec<DocumentNumber>> {
        let quoted: Vec<_> = terms.iter().map(|term| quoted(term)).collect();
        let pattern = match between {
            _ if terms.is_empty() => return Ok(Vec::new()),
            0 => quoted.join(" + "),
            _ => format!("NEAR({}, {between})", quoted.join(" ")),
        };
        self.matching("SELECT rowid FROM terms WHERE terms MATCH ?", &pattern)
    }

    /// Those that hold a word that begins with each of `beginnings`, which must be some.
    pub fn with_words(&self, beginnings: &HashSet<String>) -> Result<Vec<DocumentNumber>> {
        let each: Vec<_> = beginnings.iter().map(|word| quoted(word) + "*").collect();
        self.matching("SELECT rowid FROM words WHERE words MATCH ?", &each.join(" "))
    }

    fn matching(&self, sql: &str, pattern: &str) -> Result<Vec<DocumentNumber>> {
        self.0.read(|db| db.all(sql, [pattern], |row| row.get(0)))
    }

    /// Erases every other document. FTS5 only marks one as deleted, and keeps its terms until the
    /// index is written anew.
    pub fn keep_only(&self, held: &HashSet<String>) -> Result<()> {
        let hashes = |db: &Db| db.all("SELECT hash FROM documents", [], |row| row.get(0));
        let mut gone: Vec<String> = self.0.read(hashes)?;
        gone.retain(|hash| !held.contains(hash));
        if gone.is_empty() {
            return Ok(());
        }
        self.0.write(|db| {
            gone.iter().try_for_each(|hash| delete(db, hash))?;
            db.run("INSERT INTO terms (terms) VALUES ('optimize')", [])?;
            db.run("INSERT INTO words (words) VALUES ('optimize')", []).map(drop)
        })?;
        self.0.outside_transaction(|connection| connection.execute_batch("VACUUM"))
    }
}

fn delete(db: &Db, hash: &str) -> Result<()> {
    let sql = "DELETE FROM documents WHERE hash = ? RETURNING id";
    let Some(id) = db.one::<DocumentNumber>(sql, [hash], |row| row.get(0))? else { return Ok(()) };
    db.run("DELETE FROM terms WHERE rowid = ?", [id])?;
    db.run("DELETE FROM words WHERE rowid = ?", [id]).map(drop)
}

/// So that no word is taken for an operator.
fn quoted(term: &str) -> String {
    format!("\"{}\"", term.replace('"', "\"\""))
}
