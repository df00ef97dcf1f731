//! The chat models that Proviso can fetch. Every one is under the Apache-2.0 licence.

use super::profile::{Profile, Thresholds};
use crate::hub::{Pinned, Source};

#[derive(Debug, PartialEq)]
pub struct Published {
    pub name: &'static str,
    /// The weights that each token passes through, which set its speed.
    pub parameters: f32,
    pub gguf: &'static str,
    /// The size of its GGUF.
    pub bytes: u64,
    /// A repository that holds the GGUF.
    pub ready_made: Option<Source>,
    /// The publisher's weights, to make the GGUF from where that is refused.
    pub original: Option<Source>,
    /// As measured on public contracts. Any other model must pass a test where it is to run.
    pub profile: Option<Profile>,
}

/// Of those that are fetched and may write, the first answers unless the user chooses another.
pub const CATALOGUE: [&Published; 4] = [&QWEN3, &QWEN3_5, &MINICPM, &GRANITE];

/// A model that comes only as a GGUF, and has not been measured.
macro_rules! ready_made {
    ($name:literal, $parameters:literal, $repository:literal $(or $other:literal)?, $gguf:literal, $bytes:literal, $sha256:literal) => {
        Published {
            name: $name,
            parameters: $parameters,
            gguf: $gguf,
            bytes: $bytes,
            ready_made: Some(Source {
                repository: $repository,
                other_name: ready_made!(@optional $($other)?),
                commit: None,
                files: &[Pinned { name: $gguf, bytes: $bytes, sha256: $sha256 }],
            }),
            original: None,
            profile: None,
        }
    };
    (@optional) => { None };
    (@optional $other:literal) => { Some($other) };
}

pub const QWEN3: Published = ready_made!(
    "Qwen3-4B",
    3.6e9,
    "Qwen/Qwen3-4B-GGUF",
    "Qwen3-4B-Q4_K_M.gguf",
    2_497_280_256,
    "7485fe6f11af29433bc51cab58009521f205840f5b4ae3a32fa7f92e8534fdf5"
);

const QWEN3_5: Published = ready_made!(
    "Qwen3.5-4B",
    3.6e9,
    "unsloth/Qwen3.5-4B-GGUF",
    "Qwen3.5-4B-Q4_K_M.gguf",
    2_740_937_888,
    "00fe7986ff5f6b463e62455821146049db6f9313603938a70800d1fb69ef11a4"
);

const MINICPM: Published = ready_made!(
    "MiniCPM5-2B", 2.0e9, "openbmb/MiniCPM5-2B-GGUF" or "OpenBMB/MiniCPM5-2B-GGUF",
    "MiniCPM5-2B-Q4_K_M.gguf", 1_561_318_368,
    "ec2d5801640099e97d8d7e8003ad4d81f336e757811f03a26173dddf386602fd"
);

pub const GRANITE: Published = Published {
    ready_made: Some(Source {
        repository: "ibm-granite/granite-3.3-2b-instruct-GGUF",
        other_name: None,
        commit: Some("7cdf86ccd1f1bb3491c9b7017b033f2e51367397"),
        files: &[GRANITE_GGUF],
    }),
    original: Some(Source {
        repository: "ibm-granite/granite-3.3-2b-instruct",
        other_name: None,
        commit: Some("707f574c62054322f6b5b04b6d075f0a8f05e0f0"),
        files: &GRANITE_WEIGHTS,
    }),
    name: "granite-3.3-2b-instruct",
    parameters: 2.4e9,
    gguf: GRANITE_GGUF.name,
    bytes: GRANITE_GGUF.bytes,
    profile: Some(Profile {
        english: Some(Thresholds { answers: 0.9, silent: 0.003, decides: 0.9 }),
        chinese: None,
    }),
};

#[rustfmt::skip]
const GRANITE_GGUF: Pinned = Pinned { name: "granite-3.3-2b-instruct-Q4_0.gguf", bytes: 1_453_389_088, sha256: "d5da3f5bb5a6ae442f830bdde0df4fcccb7e8bd395dc9ee5d28e704db4065592" };

#[rustfmt::skip]
const GRANITE_WEIGHTS: [Pinned; 5] = [
    Pinned { name: "config.json", bytes: 787, sha256: "9202d328d8368958aab7dad89a8e6aa35c250b3a2eedd2d8850ee0bcceca65f6" },
    Pinned { name: "tokenizer.json", bytes: 3_476_578, sha256: "91168e938f05796aa6dcca7e485e4b30ab52785320c7a6391ecef86e6c84681e" },
    Pinned { name: "tokenizer_config.json", bytes: 9_930, sha256: "f65a6a5a911424c85f157c40cfbdf06e025814c755480ba2e998d7fba1178664" },
    Pinned { name: "model-00001-of-00002.safetensors", bytes: 4_999_999_840, sha256: "12880d33c0ad4726af5cf8c07406905f9b496253c58ee46f52be8bde8ccf2254" },
    Pinned { name: "model-00002-of-00002.safetensors", bytes: 67_121_712, sha256: "a8757c5bf7627933e7fddbd9bab0533491b4dc0962820e0617f356ca1a379ffa" },
];

/// Far too small to answer well, and so not on offer. Tests use it to try the mechanism.
pub const SMOLLM: Published = Published {
    name: "SmolLM2-135M-Instruct",
    parameters: 0.1e9,
    gguf: "SmolLM2-135M-Instruct-Q4_0.gguf",
    bytes: 92_000_000,
    ready_made: None,
    original: Some(Source {
        repository: "HuggingFaceTB/SmolLM2-135M-Instruct",
        other_name: None,
        commit: Some("12fd25f77366fa6b3b4b768ec3050bf629380bac"),
        files: &SMOLLM_WEIGHTS,
    }),
    profile: None,
};

#[rustfmt::skip]
const SMOLLM_WEIGHTS: [Pinned; 4] = [
    Pinned { name: "config.json", bytes: 861, sha256: "8eb740e8bbe4cff95ea7b4588d17a2432deb16e8075bc5828ff7ba9be94d982a" },
    Pinned { name: "tokenizer.json", bytes: 2_104_556, sha256: "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c" },
    Pinned { name: "tokenizer_config.json", bytes: 3_764, sha256: "4ec77d44f62efeb38d7e044a1db318f6a939438425312dfa333b8382dbad98df" },
    Pinned { name: "model.safetensors", bytes: 269_060_552, sha256: "5af571cbf074e6d21a03528d2330792e532ca608f24ac70a143f6b369968ab8c" },
];
