use std::sync::Arc;

use proviso_documents::Document;
use proviso_search::{Embedder, Index, ModelError, Models, model_for};

use crate::desk::{Desk, LEASE, SUPPLY};

fn index(text: &str) -> Index {
    Index::new(Arc::new(Document::from_text(text)))
}

#[test]
fn without_models_keywords_serve_and_say_so() {
    let found = Desk::with(&[("supply.txt", SUPPLY)]).ask("governing law");
    assert!(!found.semantic && !found.hits.is_empty());
    let error = Models::at("no-models".into()).embed(&index(SUPPLY), Embedder::English, &|| false);
    assert!(error.unwrap_err().to_string().contains("proviso models fetch"));
}

#[test]
#[ignore = "needs `proviso models fetch`"]
fn meaning_finds_a_clause_with_no_word_in_common_in_either_language() {
    let supply = Desk::with(&[("supply.txt", SUPPLY)]).embedded();
    assert!(supply.rank("timber crates").semantic);
    assert!(supply.first_quote("timber crates").contains("wooden pallets"));
    assert!(supply.first_quote("要用木托盘装箱吗？").contains("wooden pallets"));
    let mut lease = Desk::with(&[("lease.txt", LEASE)]).embedded();
    lease.ask("Are cats or hamsters forbidden?").within(1, "饲养动物");
}

#[test]
#[ignore = "needs `proviso models fetch`"]
fn saved_vectors_load_only_for_the_same_text_and_model() {
    let original = index(SUPPLY);
    Models::in_default_cache().embed(&original, Embedder::English, &|| false).unwrap();
    let saved = original.save_vectors(Embedder::English).unwrap();

    assert!(!index(&SUPPLY.replace("8%", "9%")).load_vectors(Embedder::English, &saved));
    let again = index(SUPPLY);
    assert!(!again.load_vectors(Embedder::Multilingual, &saved));
    assert!(!again.load_vectors(Embedder::English, &saved[1..]));
    assert!(again.load_vectors(Embedder::English, &saved));
    assert_eq!(again.save_vectors(Embedder::English), Some(saved));
}

#[test]
#[ignore = "needs `proviso models fetch`"]
fn a_new_version_needs_the_model_only_for_its_new_passages() {
    let (models, none) = (Models::in_default_cache(), Models::at("no-models".into()));
    let embedded = |models: &Models, text: &str, saved: &[u8]| {
        let index = index(text);
        models.embed_changes(&index, Embedder::English, saved, &|| false).ok()?;
        index.save_vectors(Embedder::English)
    };
    let saved = embedded(&models, SUPPLY, &[]).unwrap();
    let changed = SUPPLY.replace("8%", "9%");
    assert_eq!(embedded(&none, SUPPLY, &saved).as_ref(), Some(&saved));
    assert_eq!(embedded(&none, &changed, &saved), None);
    let after = embedded(&models, &changed, &saved).unwrap();
    let differing = saved.iter().zip(&after).filter(|(a, b)| a != b).count();
    assert!((1..500).contains(&differing), "{differing} of {} bytes", saved.len());
}

#[test]
#[ignore = "needs `proviso models fetch`"]
fn a_cancelled_embedding_leaves_no_vectors() {
    let index = index(SUPPLY);
    let result = Models::in_default_cache().embed(&index, Embedder::English, &|| true);
    assert!(matches!(result, Err(ModelError::Cancelled)));
    assert!(!index.has_vectors(Embedder::English));
}

#[test]
fn a_chinese_name_in_an_english_question_needs_no_second_embedding() {
    assert_eq!(model_for(&index(SUPPLY), Some("When must 星河科技 pay?")), Embedder::English);
    assert_eq!(model_for(&index(SUPPLY), Some("Alder 什么时候付款？")), Embedder::Multilingual);
}
