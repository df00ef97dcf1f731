//! What of a document is embedded, and how its vectors are saved.

use std::collections::{HashMap, HashSet};

use super::Index;
use super::vectors::Vectors;
use crate::models::model::Embedder;
use crate::{ModelError, Models};

/// How many of the headings above a passage are embedded with it.
const HEADINGS: usize = 2;

impl Index {
    pub fn has_vectors(&self, model: Embedder) -> bool {
        self.vectors(model).is_some()
    }

    /// Each passage's key and vector, and then a checksum.
    pub fn save_vectors(&self, model: Embedder) -> Option<Vec<u8>> {
        let values = &self.vectors(model)?.values;
        let dimensions = values.len().checked_div(self.passages.len()).unwrap_or(1);
        let mut bytes = Vec::from((dimensions as u16).to_le_bytes());
        for (text, vector) in self.texts_to_embed().zip(values.chunks_exact(dimensions)) {
            bytes.extend(key(model, &text));
            bytes.extend(vector.iter().map(|value| value.cast_unsigned()));
        }
        bytes.extend(blake3::hash(&bytes).as_bytes());
        Some(bytes)
    }

    /// False if `bytes` are damaged, or lack a passage, or were saved for another model.
    pub fn load_vectors(&self, model: Embedder, bytes: &[u8]) -> bool {
        let saved = Saved::read(bytes).unwrap_or_default();
        let vectors = saved.of(self.texts_to_embed().map(|text| key(model, &text)));
        vectors.map(|vectors| self.set_vectors(model, vectors)).is_some()
    }

    pub(crate) fn vectors(&self, model: Embedder) -> Option<&Vectors> {
        self.vectors[model as usize].get()
    }

    pub(crate) fn set_vectors(&self, model: Embedder, vectors: Vectors) {
        self.vectors[model as usize].get_or_init(|| vectors);
    }

    pub(crate) fn texts_to_embed(&self) -> impl Iterator<Item = String> {
        (0..self.passages.len()).map(|passage| self.headed_text(passage))
    }

    /// A passage after the headings above it, which often say what its own words do not.
    pub(crate) fn headed_text(&self, at: usize) -> String {
        let passage = &self.passages[at];
        let above = self.document.lineage(passage.clause).filter(|clause| clause.heading.is_some());
        let unseen = above.take(HEADINGS).filter(|clause| clause.span.start < passage.span.start);
        let headings = unseen.filter_map(|clause| clause.heading.as_deref());
        headings.fold(self.text(at).to_owned(), |text, heading| format!("{heading}: {text}"))
    }
}

impl Models {
    /// A short text's embedding, of length 1, by the model that reads both languages.
    pub fn meaning(&self, text: &str) -> Result<Vec<f32>, ModelError> {
        let values = self.encode(Embedder::Multilingual, &[text.to_owned()], &|| false)?.values;
        let length = values.iter().map(|&it| f32::from(it).powi(2)).sum::<f32>().sqrt().max(1.0);
        Ok(values.into_iter().map(|it| f32::from(it) / length).collect())
    }

    /// Gives `index` its vectors, using every core. Only those passages are embedded that the
    /// vectors `saved` for an earlier version lack.
    pub fn embed_changes(
        &self,
        index: &Index,
        model: Embedder,
        saved: &[u8],
        cancelled: &(dyn Fn() -> bool + Sync),
    ) -> Result<(), ModelError> {
        let (mut saved, mut seen) = (Saved::read(saved).unwrap_or_default(), HashSet::new());
        let keys: Vec<_> = index.texts_to_embed().map(|text| key(model, &text)).collect();
        let new = keys.iter().zip(index.texts_to_embed());
        let (new_keys, texts): (Vec<Key>, Vec<_>) =
            new.filter(|(key, _)| !saved.0.contains_key(*key) && seen.insert(*key)).unzip();
        if !texts.is_empty() {
            let values = self.encode(model, &texts, cancelled)?.values;
            let vectors = values.chunks_exact(values.len() / texts.len()).map(<[i8]>::to_vec);
            saved.0.extend(new_keys.into_iter().zip(vectors));
        }
        saved
            .of(keys.into_iter())
            .into_iter()
            .for_each(|vectors| index.set_vectors(model, vectors));
        Ok(())
    }
}

/// Stands for all that a vector follows from: the model, and the words.
type Key = [u8; 12];

fn key(model: Embedder, text: &str) -> Key {
    let mut key = Key::default();
    blake3::Hasher::new()
        .update(model.name().as_bytes())
        .update(text.as_bytes())
        .finalize_xof()
        .fill(&mut key);
    key
}

#[derive(Default)]
struct Saved(HashMap<Key, Vec<i8>>);

impl Saved {
    fn read(bytes: &[u8]) -> Option<Saved> {
        let (bytes, checksum) = bytes.split_last_chunk::<{ blake3::OUT_LEN }>()?;
        let (dimensions, records) =
            bytes.split_first_chunk().filter(|_| blake3::hash(bytes) == *checksum)?;
        let records =
            records.chunks_exact(size_of::<Key>() + usize::from(u16::from_le_bytes(*dimensions)));
        let records = records.filter_map(<[u8]>::split_first_chunk);
        Some(Saved(
            records
                .map(|(key, vector)| (*key, vector.iter().map(|it| it.cast_signed()).collect()))
                .collect(),
        ))
    }

    /// `None` if it lacks any of them.
    fn of(&self, keys: impl Iterator<Item = Key>) -> Option<Vectors> {
        let vectors: Vec<_> =
            keys.map(|key| Some(&self.0.get(&key)?[..])).collect::<Option<_>>()?;
        Some(Vectors::new(vectors.concat(), vectors.first().map_or(1, |vector| vector.len())))
    }
}
