//! A labelled set on disk: `questions.jsonl`, `docs/`, and perhaps the originals in `pdf/`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::Result;

const QUESTIONS: &str = "questions.jsonl";

pub struct Set {
    pub name: String,
    pub rows: Vec<Row>,
}

#[derive(Clone, Deserialize)]
pub struct Row {
    docs: Vec<PathBuf>,
    pub question: String,
    pub evidence: Vec<Evidence>,
    dialogue: Option<String>,
    pub reply: Option<String>,
}

#[derive(Clone, Deserialize)]
pub struct Evidence {
    pub text: String,
}

impl Set {
    /// A set with originals also gives two smaller ones: the same questions on text and on PDF.
    pub fn all_in(folder: &Path) -> Result<Vec<Set>> {
        let mut folders = vec![folder.to_owned()];
        folders.extend(fs::read_dir(folder)?.flatten().map(|entry| entry.path()));
        folders.retain(|folder| folder.join(QUESTIONS).is_file());
        folders.sort();
        if folders.is_empty() {
            return Err(format!("no {QUESTIONS} in {} or its folders", folder.display()).into());
        }

        let mut sets = Vec::new();
        for folder in folders {
            let lines = fs::read_to_string(folder.join(QUESTIONS))?;
            let rows: Vec<Row> = serde_json::Deserializer::from_str(&lines)
                .into_iter()
                .collect::<serde_json::Result<_>>()?;
            let text = |doc: &PathBuf| folder.join("docs").join(doc);
            let pdf = |doc: &PathBuf| folder.join("pdf").join(doc).with_extension("pdf");
            let paired: Vec<_> = rows
                .iter()
                .filter(|row| row.docs.iter().all(|doc| pdf(doc).is_file()))
                .cloned()
                .collect();
            let set = |suffix, rows: &[Row], locate: &dyn Fn(&PathBuf) -> PathBuf| Set {
                name: format!("{}{suffix}", folder.file_name().unwrap_or_default().display()),
                rows: rows
                    .iter()
                    .map(|row| Row { docs: row.docs.iter().map(locate).collect(), ..row.clone() })
                    .collect(),
            };
            sets.extend([
                set("", &rows, &text),
                set(", some as text", &paired, &text),
                set(", same as PDF", &paired, &pdf),
            ]);
        }
        sets.retain(|set| !set.rows.is_empty());
        Ok(sets)
    }

    /// For each list of files, the conversations about them. Most are of one question.
    pub fn by_files(&self) -> BTreeMap<Vec<PathBuf>, Vec<Vec<&Row>>> {
        let mut groups = BTreeMap::<_, Vec<Vec<&Row>>>::new();
        for row in &self.rows {
            let conversations = groups.entry(row.docs.clone()).or_default();
            let same =
                |rows: &&mut Vec<&Row>| row.dialogue.is_some() && rows[0].dialogue == row.dialogue;
            match conversations.iter_mut().find(same) {
                Some(rows) => rows.push(row),
                None => conversations.push(vec![row]),
            }
        }
        groups
    }
}
