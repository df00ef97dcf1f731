//! The shipped weights, with no embedder.

use proviso_context::Intent;

fn of(message: &str) -> Intent {
    proviso_intent::intent_of(message, || None)
}

/// It fails when examples were added and the weights were not fitted again.
#[test]
fn the_weights_fit_the_examples() {
    for (name, intent) in Intent::ALL {
        let path = format!("{}/../../assets/intents/{name}.txt", env!("CARGO_MANIFEST_DIR"));
        let examples = std::fs::read_to_string(path).unwrap();
        assert!(examples.lines().count() > 20);
        let wrong: Vec<_> = examples.lines().filter(|message| of(message) != intent).collect();
        assert_eq!(wrong, [] as [&str; 0], "{name}");
    }
}

#[test]
fn messages_that_are_not_examples_are_understood() {
    for (message, intent) in [
        ("pls summarize the lease", Intent::Overview),
        ("are there any red flags in this draft", Intent::Risks),
        ("draft a letter to the bank asking for more time", Intent::Draft),
        ("这份协议有什么坑", Intent::Risks),
        ("我方有哪些义务", Intent::Obligations),
        ("What is the revised delivery fee?", Intent::Question),
        ("Thanks, and who insures the stock?", Intent::Question),
        ("Interest?", Intent::Question),
        ("Arbitration", Intent::Question),
        ("发票", Intent::Question),
    ] {
        assert_eq!(of(message), intent, "{message}");
    }
}
