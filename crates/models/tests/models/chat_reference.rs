//! A real model, fetched and converted as the default one is, against `scripts/chat-reference`.

use std::path::PathBuf;
use std::sync::LazyLock;

use proviso_models::chat::{Ending, Prompt, Reply, Runner, SMOLLM};
use proviso_models::hub::{Hub, Watch};

use crate::chat::{prompt, runner};

const QUESTION: &str =
    "The Buyer shall pay within 45 days. The laws of Texas govern. Which law governs?";

/// Converted on each run, so that a stored result cannot hide a fault in converting.
static MODEL: LazyLock<PathBuf> = LazyLock::new(|| {
    let hub = Hub { cache: env!("CARGO_TARGET_TMPDIR").into(), ..Hub::from_env() };
    std::thread::spawn(move || SMOLLM.locate(&hub, Watch::NONE)?.run(Watch::NONE))
        .join()
        .unwrap()
        .unwrap()
});

async fn reply(runner: &Runner, prompt: &Prompt) -> Reply {
    runner.reply(&MODEL, prompt, &mut |_| ()).await.unwrap()
}

#[tokio::test]
#[ignore = "downloads a model"]
async fn the_tokens_and_their_probabilities_match_the_reference_with_or_without_the_cache() {
    let (runner, mut asked) = (runner(), prompt(QUESTION, None));
    (asked.shape.opening, asked.shape.choices, asked.max_output) = ("The laws of".into(), 2, 1);
    for is_cached in [false, true] {
        let Reply { choices, usage, .. } = reply(&runner, &asked).await;
        assert_eq!((usage.prompt_tokens, usage.cached_tokens > 10), (38, is_cached));
        assert_eq!(choices.len(), 2);
        for (choice, (text, share)) in choices.iter().zip([(" Texas", 0.985), (" the", 0.010)]) {
            assert!(
                choice.text == text && (choice.probability - share).abs() < 0.006,
                "{choices:?}"
            );
        }
        reply(
            &runner,
            &prompt("The Buyer shall pay within 30 days. When?", Some("root ::= [0-9]")),
        )
        .await;
    }
}

#[tokio::test]
#[ignore = "downloads a model"]
async fn a_grammar_leaves_the_choice_to_the_model() {
    let grammar = r#"root ::= "The laws of " ("Ohio" | "Texas" | "Utah") ".""#;
    let reply = reply(&runner(), &prompt(QUESTION, Some(grammar))).await;
    assert_eq!((reply.text.as_str(), reply.ending), ("The laws of Texas.", Ending::Finished));
}
