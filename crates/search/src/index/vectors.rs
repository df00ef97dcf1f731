//! A document's passage vectors: what is embedded, and how it is kept in a byte a dimension.

use super::Index;
use crate::Model;

/// How many of the headings above a passage are embedded with it.
const HEADINGS: usize = 2;

pub(crate) struct Vectors {
    values: Vec<i8>,
    /// Of each vector, so its scale need not be kept.
    lengths: Vec<f32>,
}

impl Vectors {
    pub fn quantise(floats: &[f32], dimensions: usize) -> Vectors {
        let values = floats.chunks_exact(dimensions).flat_map(|vector| {
            let largest = vector.iter().fold(f32::EPSILON, |largest, x| largest.max(x.abs()));
            vector.iter().map(move |x| (x / largest * 127.0).round() as i8)
        });
        Vectors::new(values.collect(), dimensions)
    }

    fn new(values: Vec<i8>, dimensions: usize) -> Vectors {
        let lengths = values.chunks_exact(dimensions).map(|v| dot(v, v).sqrt().max(1.0)).collect();
        Vectors { values, lengths }
    }

    /// The cosine between each of these vectors and the `nth` of `others`.
    pub fn cosines(&self, others: &Vectors, nth: usize) -> impl Iterator<Item = f32> {
        let dimensions = others.values.len() / others.lengths.len();
        let (other, other_length) =
            (&others.values[nth * dimensions..][..dimensions], others.lengths[nth]);
        let vectors = self.values.chunks_exact(dimensions).zip(&self.lengths);
        vectors.map(move |(vector, length)| dot(vector, other) / (length * other_length))
    }
}

fn dot(a: &[i8], b: &[i8]) -> f32 {
    a.iter().zip(b).map(|(&a, &b)| i32::from(a) * i32::from(b)).sum::<i32>() as f32
}

impl Index {
    pub fn has_vectors(&self, model: Model) -> bool {
        self.vectors(model).is_some()
    }

    pub fn save_vectors(&self, model: Model) -> Option<Vec<u8>> {
        let values = self.vectors(model)?.values.iter().map(|value| value.cast_unsigned());
        let mut bytes: Vec<u8> = values.collect();
        bytes.extend(self.seal(model, &bytes).as_bytes());
        Some(bytes)
    }

    /// False if `bytes` are damaged, or were saved for other passages or another model.
    pub fn load_vectors(&self, model: Model, bytes: &[u8]) -> bool {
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

    pub(crate) fn vectors(&self, model: Model) -> Option<&Vectors> {
        self.vectors[model as usize].get()
    }

    pub(crate) fn set_vectors(&self, model: Model, vectors: Vectors) {
        self.vectors[model as usize].get_or_init(|| vectors);
    }

    /// Each passage after the headings above it, which often say what its own words do not.
    pub(crate) fn texts_to_embed(&self) -> impl Iterator<Item = String> {
        self.passages.iter().enumerate().map(|(at, passage)| {
            let above = self
                .document
                .lineage(passage.clause)
                .filter(|clause| clause.heading.is_some())
                .take(HEADINGS);
            let unseen = above.filter(|clause| clause.span.start < passage.span.start);
            let headings = unseen.filter_map(|clause| clause.heading.as_deref());
            headings.fold(self.text(at).to_owned(), |text, heading| format!("{heading}: {text}"))
        })
    }

    fn seal(&self, model: Model, values: &[u8]) -> blake3::Hash {
        let mut hasher = blake3::Hasher::new();
        hasher.update(model.name().as_bytes()).update(values);
        for text in self.texts_to_embed() {
            hasher.update(text.as_bytes()).update(&[0]);
        }
        hasher.finalize()
    }
}
