//! Vectors kept in a byte a dimension.

pub(crate) struct Vectors {
    pub values: Vec<i8>,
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

    pub fn new(values: Vec<i8>, dimensions: usize) -> Vectors {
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
