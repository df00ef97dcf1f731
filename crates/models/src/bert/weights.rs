//! Reads tensors from a memory-mapped safetensors file, checking their shapes.

use std::fs::File;
use std::ops::Range;
use std::path::Path;

use memmap2::Mmap;
use safetensors::tensor::Metadata;
use safetensors::{Dtype, SafeTensors};

use super::files::Error;

pub struct Weights {
    map: Mmap,
    data_start: usize,
    tensors: Metadata,
}

impl Weights {
    pub fn open(path: &Path) -> Result<Weights, Error> {
        let file = File::open(path)?;
        // SAFETY: files in a model cache are replaced by renaming, never written in place.
        #[expect(unsafe_code)]
        let map = unsafe { Mmap::map(&file)? };
        let (header, tensors) = SafeTensors::read_metadata(&map)?;
        Ok(Weights { map, data_start: size_of::<u64>() + header, tensors })
    }

    pub fn tensor(&self, name: &str, shape: &[usize]) -> Result<Vec<f32>, Error> {
        Ok(floats(&self.map[self.locate(name, shape)?]).collect())
    }

    /// Leaves the tensor on disk, so that only the rows looked up take memory.
    pub fn into_table(self, name: &str, rows: usize, width: usize) -> Result<Table, Error> {
        let bytes = self.locate(name, &[rows, width])?;
        Ok(Table { map: self.map, bytes, row_bytes: width * size_of::<f32>() })
    }

    fn locate(&self, name: &str, shape: &[usize]) -> Result<Range<usize>, Error> {
        // In a model with a head, the network's own tensors have a prefix.
        let info =
            self.tensors.info(name).or_else(|| self.tensors.info(&format!("roberta.{name}")));
        let info = info.filter(|t| t.dtype == Dtype::F32 && t.shape == shape);
        let (start, end) = info.ok_or_else(|| Error::Shape(name.to_owned()))?.data_offsets;
        Ok(self.data_start + start..self.data_start + end)
    }
}

pub struct Table {
    map: Mmap,
    bytes: Range<usize>,
    row_bytes: usize,
}

impl Table {
    pub fn row(&self, row: u32) -> Option<impl Iterator<Item = f32>> {
        self.map[self.bytes.clone()].chunks_exact(self.row_bytes).nth(row as usize).map(floats)
    }
}

fn floats(bytes: &[u8]) -> impl Iterator<Item = f32> {
    bytes.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes))
}
