//! What of a document is embedded, and how its vectors are saved.

use super::Index;
use super::vectors::Vectors;
use crate::models::model::Embedder;

/// How many of the headings above a passage are embedded with it.
const HEADINGS: usize = 2;

impl Index {
    pub fn has_vectors(&self, model: Embedder) -> bool {
        self.vectors(model).is_some()
    }

    pub fn save_vectors(&self, model: Embedder) -> Option<Vec<u8>> {
        let values = self.vectors(model)?.values.iter().map(|value| value.cast_unsigned());
        let mut bytes: Vec<u8> = values.collect();
        bytes.extend(self.seal(model, &bytes).as_bytes());
        Some(bytes)
    }

    /// False if `bytes` are damaged, or were saved for other passages or another model.
    pub fn load_vectors(&self, model: Embedder, bytes: &[u8]) -> bool {
        let Some((values, seal)) = bytes.split_last_chunk::<{ blake3::OUT_LEN }>() else {
            return false;
        };
        let is_fresh = self.seal(model, values) == *seal;
        if is_fresh {
            let dimensions = values.len().checked_div(self.passages.len()).unwrap_or(1);
            let values = values.iter().map(|value| value.cast_signed()).collect();
            self.set_vectors(model, Vectors::new(values, dimensions));
        }
        is_fresh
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

    fn seal(&self, model: Embedder, values: &[u8]) -> blake3::Hash {
        let mut hasher = blake3::Hasher::new();
        hasher.update(model.name().as_bytes()).update(values);
        for text in self.texts_to_embed() {
            hasher.update(text.as_bytes()).update(&[0]);
        }
        hasher.finalize()
    }
}
