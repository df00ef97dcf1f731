//! The model's process: its prompt, its cache and its life, with a model that knows nothing.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use proviso_models::chat::{Ending, Error, Message, Prompt, Reply, Role, Runner, Shape};
use proviso_models::hub::Watch;

use crate::mock_hub::MockHub;
use crate::tiny;

pub fn runner() -> Runner {
    Runner::new(env!("CARGO_BIN_EXE_try-prompts").into())
}

pub fn prompt(question: &str, grammar: Option<&str>) -> Prompt {
    let messages = vec![Message { role: Role::User, content: question.to_owned() }];
    let shape = Shape { grammar: grammar.map(String::from), ..Shape::default() };
    Prompt { messages, max_output: 100, shape }
}

const YES: Option<&str> = Some(r#"root ::= "yes""#);

struct Tiny {
    file: PathBuf,
    runner: Runner,
    _hub: MockHub,
}

impl Tiny {
    async fn new() -> Tiny {
        let fetch = || {
            let mock = tiny::hub();
            let file = tiny::published(&mock).locate(&mock.hub, Watch::NONE).unwrap();
            let file = file.run(Watch::NONE).unwrap();
            Tiny { file, runner: runner(), _hub: mock }
        };
        tokio::task::spawn_blocking(fetch).await.unwrap()
    }

    async fn reply(&self, prompt: &Prompt) -> Result<Reply, Error> {
        self.runner.reply(&self.file, prompt, &mut |_| ()).await
    }

    async fn cached(&self, question: &str) -> u32 {
        self.reply(&prompt(question, YES)).await.unwrap().usage.cached_tokens
    }
}

#[tokio::test]
async fn a_reply_keeps_to_its_grammar_and_streams_whole_characters() {
    let (tiny, mut pieces) = (Tiny::new().await, Vec::new());
    let prompt = prompt("Q", Some(r#"root ::= "定金 5""#));
    let on = &mut |piece: &str| pieces.push(piece.to_owned());
    let reply = tiny.runner.reply(&tiny.file, &prompt, on).await.unwrap();
    assert_eq!((reply.text.as_str(), reply.ending), ("定金 5", Ending::Finished));
    assert_eq!(pieces, ["定", "金", " ", "5"]);
}

#[tokio::test]
async fn the_prompt_is_the_models_own_template_and_a_document_cannot_end_its_message() {
    let tiny = Tiny::new().await;
    let tokens = async |text, opening: &str| {
        let mut prompt = prompt(text, YES);
        prompt.shape.opening = opening.to_owned();
        tiny.reply(&prompt).await.unwrap().usage.prompt_tokens as usize
    };
    // With `$` for the control token.
    assert_eq!(tokens("abc", "").await, "S$Uabc$>".len());
    assert_eq!(tokens("a\0c", "So").await, "S$Ua\0c$>So".len());
    assert_eq!(tokens("<|end|>", "").await, "S$U<\u{200b}|end|>$>".len());
}

#[tokio::test]
async fn the_first_tokens_shares_are_among_those_that_the_grammar_allows() {
    let mut prompt = prompt("Q", Some("root ::= [A-D]"));
    prompt.shape.choices = 9;
    let choices = Tiny::new().await.reply(&prompt).await.unwrap().choices;
    let choices: Vec<_> = choices.iter().map(|it| (it.text.as_str(), it.probability)).collect();
    assert_eq!(choices, [("A", 0.25), ("B", 0.25), ("C", 0.25), ("D", 0.25)]);
}

#[tokio::test]
async fn a_loop_and_the_output_limit_end_a_reply() {
    let (tiny, mut prompt) = (Tiny::new().await, prompt("Q", Some(r#"root ::= "again "{99}"#)));
    assert_eq!(tiny.reply(&prompt).await.unwrap().ending, Ending::Repeating);
    prompt.max_output = 3;
    let reply = tiny.reply(&prompt).await.unwrap();
    assert_eq!((reply.text.as_str(), reply.ending), ("aga", Ending::Limit));
}

#[tokio::test]
async fn a_shared_start_is_read_once_until_it_is_forgotten() {
    let tiny = Tiny::new().await;
    assert_eq!(tiny.cached("the rent").await, 0);
    assert_eq!(tiny.cached("the term").await as usize, "S$Uthe ".len());
    tiny.runner.forget();
    assert_eq!(tiny.runner.resting_process(), None);
    assert_eq!(tiny.cached("the term").await, 0);
}

#[tokio::test]
async fn forgetting_during_a_reply_lets_it_finish_and_keeps_nothing() {
    let tiny = Tiny::new().await;
    let reply =
        tiny.runner.reply(&tiny.file, &prompt("Q", YES), &mut |_| tiny.runner.forget()).await;
    assert_eq!((reply.unwrap().text.as_str(), tiny.runner.resting_process()), ("yes", None));
}

#[tokio::test]
async fn an_idle_model_is_unloaded() {
    let tiny = Tiny { runner: runner().unloading_after(Duration::ZERO), ..Tiny::new().await };
    tiny.cached("Q").await;
    tokio::time::sleep(Duration::from_millis(50)).await;
    assert_eq!(tiny.cached("Q").await, 0);
}

#[tokio::test]
async fn a_prompt_past_the_window_and_a_bad_grammar_are_refused() {
    let tiny = Tiny::new().await;
    let long = prompt(&"x".repeat(200_000), None);
    assert_eq!(tiny.reply(&long).await, Err(Error::Overflow { window: tiny::WINDOW }));
    assert_eq!(tiny.reply(&prompt("Q", Some("root ::= ("))).await, Err(Error::Grammar));
    assert_eq!(tiny.reply(&prompt("Q", YES)).await.unwrap().text, "yes");
}

#[tokio::test]
async fn a_file_that_is_cut_short_or_no_model_or_gone_is_named() {
    let tiny = Tiny::new().await;
    let whole = fs::read(&tiny.file).unwrap();
    for bytes in [Some(&whole[..whole.len() - 999]), Some(b"<html>Sign in</html>"), None] {
        match bytes {
            Some(bytes) => fs::write(&tiny.file, bytes).unwrap(),
            None => fs::remove_file(&tiny.file).unwrap(),
        }
        let error = tiny.reply(&prompt("Q", YES)).await.unwrap_err();
        assert!(matches!(error, proviso_models::chat::Error::Unusable { .. }), "{error}");
        assert!(error.to_string().contains("Q4_0.gguf"), "{error}");
    }
}

#[cfg(target_os = "linux")]
mod on_linux {
    use std::path::Path;
    use std::process::Command;

    use super::*;

    async fn frozen(tiny: &Tiny) -> u32 {
        tiny.cached("Q").await;
        let process = tiny.runner.resting_process().unwrap();
        signal("STOP", process);
        process
    }

    fn signal(name: &str, process: u32) {
        let kill = format!("kill -{name} {process}");
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    #[tokio::test]
    async fn stopping_needs_no_help_from_the_model() {
        let tiny = Tiny::new().await;
        let process = frozen(&tiny).await;
        assert!(tokio::time::timeout(Duration::from_millis(20), tiny.cached("Q")).await.is_err());
        assert_eq!(tiny.cached("Q").await, 0);
        assert!(!Path::new(&format!("/proc/{process}")).exists());
    }

    #[tokio::test]
    async fn a_process_that_the_system_ends_is_an_error_and_the_next_starts_afresh() {
        let (tiny, prompt) = (Tiny::new().await, prompt("Q", YES));
        let process = frozen(&tiny).await;
        let (outcome, ()) = tokio::join!(tiny.reply(&prompt), async { signal("KILL", process) });
        assert_eq!(outcome, Err(Error::Killed));
        assert_eq!(tiny.cached("Q").await, 0);
    }

    #[tokio::test]
    async fn a_model_larger_than_memory_is_refused_before_loading() {
        let tiny = Tiny::new().await;
        fs::File::options().write(true).open(&tiny.file).unwrap().set_len(1 << 42).unwrap();
        assert!(matches!(tiny.reply(&prompt("Q", YES)).await, Err(Error::Memory { .. })));
    }
}
