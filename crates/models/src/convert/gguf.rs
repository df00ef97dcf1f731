//! The header of a GGUF file, version 3.

use super::tensors::Tensor;

const VERSION: u32 = 3;
const ALIGNMENT: usize = 32;

pub enum Value {
    Count(u32),
    Number(f32),
    Flag(bool),
    Text(String),
    Texts(Vec<String>),
    Codes(Vec<i32>),
}

/// The format's numbers for the types of values.
mod kind {
    pub const U32: u32 = 4;
    pub const I32: u32 = 5;
    pub const F32: u32 = 6;
    pub const BOOL: u32 = 7;
    pub const STRING: u32 = 8;
    pub const ARRAY: u32 = 9;
}

/// All that comes before the tensors, which follow in order, each with its [`padding`].
pub fn header(metadata: &[(String, Value)], tensors: &[Tensor]) -> Vec<u8> {
    let mut out = Writer(b"GGUF".to_vec());
    out.word(VERSION).length(tensors.len()).length(metadata.len());
    for (key, value) in metadata {
        out.text(key).value(value);
    }
    let mut offset = 0;
    for tensor in tensors {
        out.text(&tensor.name).word(tensor.shape.len() as u32);
        tensor.shape.iter().rev().fold(&mut out, |out, &size| out.length(size));
        out.word(tensor.storage.id() as _).length(offset);
        offset += tensor.bytes.next_multiple_of(ALIGNMENT);
    }
    out.bytes(padding(out.0.len()));
    out.0
}

pub fn padding(length: usize) -> &'static [u8] {
    &[0; ALIGNMENT][..length.next_multiple_of(ALIGNMENT) - length]
}

struct Writer(Vec<u8>);

impl Writer {
    fn value(&mut self, value: &Value) -> &mut Self {
        match value {
            Value::Count(count) => self.word(kind::U32).word(*count),
            Value::Number(number) => self.word(kind::F32).word(number.to_bits()),
            Value::Flag(flag) => self.word(kind::BOOL).bytes(&[u8::from(*flag)]),
            Value::Text(text) => self.word(kind::STRING).text(text),
            Value::Texts(texts) => {
                self.word(kind::ARRAY).word(kind::STRING).length(texts.len());
                texts.iter().fold(self, |out, text| out.text(text))
            }
            Value::Codes(codes) => {
                self.word(kind::ARRAY).word(kind::I32).length(codes.len());
                codes.iter().fold(self, |out, code| out.bytes(&code.to_le_bytes()))
            }
        }
    }

    fn text(&mut self, text: &str) -> &mut Self {
        self.length(text.len()).bytes(text.as_bytes())
    }

    fn length(&mut self, length: usize) -> &mut Self {
        self.bytes(&(length as u64).to_le_bytes())
    }

    fn word(&mut self, word: u32) -> &mut Self {
        self.bytes(&word.to_le_bytes())
    }

    fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.0.extend(bytes);
        self
    }
}
