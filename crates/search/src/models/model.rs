//! The two embedders and the reranker, and where each comes from.

use proviso_models::bert::{CONFIG, TOKENIZER, WEIGHTS};
use proviso_models::hub::{Pinned, Source};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Embedder {
    English,
    Multilingual,
}

impl Embedder {
    pub const ALL: [Embedder; 2] = [Embedder::English, Embedder::Multilingual];

    pub fn name(self) -> &'static str {
        Model::from(self).name()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Model {
    Embedder(Embedder),
    Reranker,
}

impl From<Embedder> for Model {
    fn from(embedder: Embedder) -> Model {
        Model::Embedder(embedder)
    }
}

impl Model {
    pub const ALL: [Model; 3] = [
        Model::Embedder(Embedder::English),
        Model::Embedder(Embedder::Multilingual),
        Model::Reranker,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Model::Embedder(Embedder::English) => "all-MiniLM-L6-v2",
            Model::Embedder(Embedder::Multilingual) => "paraphrase-multilingual-MiniLM-L12-v2",
            Model::Reranker => "mmarco-mMiniLMv2-L12-H384-v1",
        }
    }

    pub fn source(self) -> Source {
        let (repository, commit, files) = match self {
            Model::Embedder(Embedder::English) => (
                "sentence-transformers/all-MiniLM-L6-v2",
                "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
                &ENGLISH,
            ),
            Model::Embedder(Embedder::Multilingual) => (
                "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
                "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
                &MULTILINGUAL,
            ),
            Model::Reranker => (
                "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1",
                "1427fd652930e4ba29e8149678df786c240d8825",
                &RERANKER,
            ),
        };
        Source { repository, other_name: None, commit: Some(commit), files }
    }
}

#[rustfmt::skip]
const ENGLISH: [Pinned; 3] = [
    Pinned { name: CONFIG, bytes: 612, sha256: "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41" },
    Pinned { name: TOKENIZER, bytes: 466_247, sha256: "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037" },
    Pinned { name: WEIGHTS, bytes: 90_868_376, sha256: "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db" },
];

#[rustfmt::skip]
const MULTILINGUAL: [Pinned; 3] = [
    Pinned { name: CONFIG, bytes: 645, sha256: "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e" },
    Pinned { name: TOKENIZER, bytes: 9_081_518, sha256: "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8" },
    Pinned { name: WEIGHTS, bytes: 470_641_600, sha256: "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b" },
];

#[rustfmt::skip]
const RERANKER: [Pinned; 3] = [
    Pinned { name: CONFIG, bytes: 891, sha256: "cc2cfe51aa3fd759d21d21acf5dfd6994aa67a3c9210636d22e143699d336c77" },
    Pinned { name: TOKENIZER, bytes: 17_082_660, sha256: "62c24cdc13d4c9952d63718d6c9fa4c287974249e16b7ade6d5a85e7bbb75626" },
    Pinned { name: WEIGHTS, bytes: 470_592_698, sha256: "5daeca2481a76b5976a2bdc32f0a78532b6716da4f8cd3ff59460ef8d2f359b4" },
];
