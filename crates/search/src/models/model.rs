//! The two embedders and the reranker, and where each comes from.

use std::path::Path;

use proviso_models::bert::{self, CrossEncoder, Encoder, FILES};
use proviso_models::hub::Source;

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

    /// Roughly the size of its files, to show before a hub has been asked.
    pub fn bytes(self) -> u64 {
        match self {
            Model::Embedder(Embedder::English) => 91_000_000,
            Model::Embedder(Embedder::Multilingual) => 480_000_000,
            Model::Reranker => 488_000_000,
        }
    }

    pub fn source(self) -> Source {
        let (repository, commit) = match self {
            Model::Embedder(Embedder::English) => (
                "sentence-transformers/all-MiniLM-L6-v2",
                "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
            ),
            Model::Embedder(Embedder::Multilingual) => (
                "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
                "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
            ),
            Model::Reranker => (
                "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1",
                "1427fd652930e4ba29e8149678df786c240d8825",
            ),
        };
        Source { repository, commit, files: &FILES }
    }

    /// Whether the files in `folder` load as this model.
    pub(super) fn check(self, folder: &Path) -> Result<(), bert::Error> {
        match self {
            Model::Embedder(_) => Encoder::load(folder).map(drop),
            Model::Reranker => CrossEncoder::load(folder).map(drop),
        }
    }
}
