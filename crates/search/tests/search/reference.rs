//! Each model's output, against the values that `scripts/bert-reference` gets from PyTorch.

use proviso_models::bert::Encoder;
use proviso_search::{Embedder, Model, Models};

#[test]
#[ignore = "needs `proviso models fetch`"]
fn each_embedder_agrees_with_the_reference() {
    for (embedder, expected) in [
        (Embedder::English, [-0.0265, 0.0471, -0.017, 0.0021, 0.0586, 0.0054, 0.154, 0.0403]),
        (Embedder::Multilingual, [-0.0015, 0.0571, -0.0563, 0.0116, 0.0611, 0.009, 0.0966, 0.0597]),
    ] {
        let folder = Models::in_default_cache().hub().folder(&Model::from(embedder).source());
        let encoder = Encoder::load(&folder.unwrap()).unwrap();
        let text = "Liability is capped at the fees. 违约金".to_owned();
        let vector = encoder.encode(&[text], &|| false).unwrap();
        for (ours, theirs) in vector.iter().zip(expected) {
            assert!((ours - theirs).abs() < 0.02, "{embedder:?}: {ours} for {theirs}");
        }
    }
}

#[test]
#[ignore = "needs `proviso models fetch`"]
fn the_reranker_agrees_with_the_reference() {
    let (pairs, expected): (Vec<_>, Vec<_>) = [
        (
            ("When is payment due?", "The Buyer shall pay each invoice within 30 days of receipt."),
            -1.815,
        ),
        (
            (
                "When is payment due?",
                "This Agreement is governed by the laws of England and Wales.",
            ),
            -4.983,
        ),
        (("押金什么时候退？", "甲方于房屋交还后十日内退还押金。"), 2.342),
        (("押金什么时候退？", "房屋内不得饲养动物。"), -8.446),
        (("Can I keep a cat?", "房屋内不得饲养动物。"), -2.302),
    ]
    .into_iter()
    .unzip();
    let models = Models::in_default_cache();
    let scores = models.score(&pairs, &|| false).unwrap();
    assert_eq!(scores.len(), expected.len());
    for (ours, theirs) in scores.iter().zip(expected) {
        assert!((ours - theirs).abs() < 0.4, "{ours} for {theirs}");
    }

    let endless = "The Buyer shall pay. ".repeat(2000);
    assert!(models.score(&[(&endless, &endless)], &|| false).unwrap()[0].is_finite());
}
