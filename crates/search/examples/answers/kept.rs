//! What the models work out, kept on disk, so that tuning pays for each text once.

use std::cell::RefCell;
use std::collections::HashMap;
use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use proviso_formats::{Isolation, Reading, load, read};
use proviso_search::{Embedder, Index, ModelError, Models};

const SCORES: &str = "scores.json";

pub struct Kept {
    folder: PathBuf,
    /// By question, then by passage.
    scores: RefCell<HashMap<String, HashMap<String, f32>>>,
}

impl Kept {
    pub fn in_folder(folder: &Path) -> Result<Kept, Box<dyn Error>> {
        fs::create_dir_all(folder)?;
        let scores = match fs::read(folder.join(SCORES)) {
            Ok(json) => serde_json::from_slice(&json)?,
            Err(_) => RefCell::default(),
        };
        Ok(Kept { folder: folder.to_owned(), scores })
    }

    pub fn index(&self, path: &Path) -> Result<Index, Box<dyn Error>> {
        Ok(Index::new(Arc::new(read(path, &load(path)?, &Reading::new(&Isolation::InProcess))?)))
    }

    pub fn embed(
        &self,
        name: &str,
        index: &Index,
        model: Embedder,
        models: &Models,
    ) -> Result<(), Box<dyn Error>> {
        let file = self.folder.join(format!("{name}.{model:?}"));
        if !index.has_vectors(model)
            && !fs::read(&file).is_ok_and(|it| index.load_vectors(model, &it))
        {
            models.embed(index, model, &|| false)?;
            fs::write(file, index.save_vectors(model).unwrap_or_default())?;
        }
        Ok(())
    }

    pub fn score(&self, pairs: &[(&str, &str)], models: &Models) -> Result<Vec<f32>, ModelError> {
        let mut scores = self.scores.borrow_mut();
        let is_new = |(question, passage): &(&str, &str)| {
            scores.get(*question).is_none_or(|known| !known.contains_key(*passage))
        };
        let new: Vec<_> = pairs.iter().copied().filter(is_new).collect();
        for (&(question, passage), score) in new.iter().zip(models.score(&new, &|| false)?) {
            scores.entry(question.to_owned()).or_default().insert(passage.to_owned(), score);
        }
        Ok(pairs.iter().map(|&(question, passage)| scores[question][passage]).collect())
    }

    pub fn save(&self) -> Result<(), Box<dyn Error>> {
        Ok(fs::write(self.folder.join(SCORES), serde_json::to_vec(&self.scores)?)?)
    }
}
