//! Messages to tokens, through the model's own chat template. A format is never guessed at.

use llama_cpp_2::model::{LlamaChatMessage, LlamaChatTemplate, LlamaModel};
use llama_cpp_2::token::LlamaToken;
use llama_cpp_2::vocab::LlamaVocab;
use minijinja::syntax::SyntaxConfig;
use minijinja::value::Serde;
use minijinja::{Environment, ErrorKind, context};

use crate::chat::{Message, Role};

const ZERO_WIDTH_SPACE: char = '\u{200b}';
/// How models open their thinking.
const THOUGHT_OPENERS: [&str; 6] =
    ["<think>", "<thinking>", "[THINK]", "<seed:think>", "<|START_THINKING|>", "<|channel|>"];
pub const ALWAYS_THINKS: &str = "it thinks before every reply, and that cannot be switched off";

/// `Err` says why the model cannot be used.
pub fn tokens(
    model: &LlamaModel,
    messages: &[Message],
    opening: &str,
) -> Result<Vec<LlamaToken>, String> {
    let vocabulary = model.vocab();
    let template = model.chat_template(None).map_err(|_| "it has no chat template")?;
    let plain = |message: &Message| Message {
        role: message.role,
        content: without_control_tokens(&vocabulary, &message.content),
    };
    let mut messages: Vec<_> = messages.iter().map(plain).collect();
    // Templates fill a missing system message with words of their own.
    if messages.first().is_none_or(|first| first.role != Role::System) {
        messages.insert(0, Message { role: Role::System, content: String::new() });
    }
    let text = match template.to_str().ok().filter(|source| source.contains('{')) {
        Some(source) => with_jinja(&vocabulary, source, &messages)
            .or_else(|_| with_jinja(&vocabulary, source, &without_system_role(messages)))
            .map_err(|error| format!("its chat template fails ({error})"))?,
        None => as_named_format(model, &template, &messages)
            .ok_or("its chat template names a format that is not known")?,
    };
    if THOUGHT_OPENERS.iter().any(|opener| text.trim_end().ends_with(opener)) {
        return Err(ALWAYS_THINKS.to_owned());
    }
    let text = text + &without_control_tokens(&vocabulary, opening);

    let mut tokens = vocabulary.tokenize(text.as_bytes(), false, true);
    if vocabulary.should_add_bos() && tokens.first() != Some(&vocabulary.bos()) {
        tokens.insert(0, vocabulary.bos());
    }
    if tokens.is_empty() { Err("its chat template is empty".to_owned()) } else { Ok(tokens) }
}

pub fn opens_thought(vocabulary: &LlamaVocab, token: LlamaToken) -> bool {
    THOUGHT_OPENERS.contains(&spelling(vocabulary, token).as_str())
}

/// Renders as the transformers library does, with thinking off.
fn with_jinja(
    vocabulary: &LlamaVocab,
    template: &str,
    messages: &[Message],
) -> Result<String, minijinja::Error> {
    let mut jinja = Environment::new();
    jinja.set_syntax(SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).build()?);
    jinja.set_unknown_method_callback(minijinja_contrib::pycompat::unknown_method_callback);
    jinja.add_function("strftime_now", |format: &str| {
        jiff::fmt::strtime::format(format, jiff::Timestamp::now()).unwrap_or_default()
    });
    jinja.add_function("raise_exception", |why: String| {
        Err::<String, _>(minijinja::Error::new(ErrorKind::InvalidOperation, why))
    });
    let values = context! {
        messages => Serde(messages),
        add_generation_prompt => true,
        enable_thinking => false,
        bos_token => spelling(vocabulary, vocabulary.bos()),
        eos_token => spelling(vocabulary, vocabulary.eos()),
    };
    jinja.render_str(&without_generation_tags(template), values)
}

/// `{% generation %}` marks the model's own words for training, and renders only what it holds.
/// A condition that is always true does the same, and trims white space as the tag did.
fn without_generation_tags(template: &str) -> String {
    let tags = template.split_inclusive("%}").map(|piece| {
        let inside = piece.rsplit_once("{%").map_or("", |(_, inside)| inside);
        let before = &piece[..piece.len() - inside.len()];
        match inside.trim_matches(|c: char| !c.is_alphabetic()) {
            "generation" => before.to_owned() + &inside.replace("generation", "if true"),
            "endgeneration" => before.to_owned() + &inside.replace("endgeneration", "endif"),
            _ => piece.to_owned(),
        }
    });
    tags.collect()
}

/// For a template that refuses a system message, the instructions open the user's first.
fn without_system_role(mut messages: Vec<Message>) -> Vec<Message> {
    if let [instructions, first, ..] = &mut messages[..] {
        first.content = format!("{}\n\n{}", instructions.content, first.content).trim().to_owned();
        messages.remove(0);
    }
    messages
}

/// llama.cpp also takes a format's bare name, such as `chatml`, for a template.
fn as_named_format(
    model: &LlamaModel,
    template: &LlamaChatTemplate,
    messages: &[Message],
) -> Option<String> {
    let messages = messages.iter().map(|Message { role, content }| {
        let role = match role {
            Role::System => "system",
            Role::User => "user",
            Role::Assistant => "assistant",
        };
        LlamaChatMessage::new(role.to_owned(), content.replace('\0', "")).ok()
    });
    model.apply_chat_template(template, &messages.collect::<Option<Vec<_>>>()?, true).ok()
}

/// Breaks up any spelling of a control token, so that a document cannot end its own message.
fn without_control_tokens(vocabulary: &LlamaVocab, text: &str) -> String {
    let mut controls = vocabulary.tokenize(text.as_bytes(), false, true);
    controls.retain(|&token| vocabulary.is_control(token));
    controls.sort_unstable();
    controls.dedup();
    controls.into_iter().fold(text.to_owned(), |text, token| {
        let whole = spelling(vocabulary, token);
        let mut broken = whole.clone();
        broken.insert(whole.ceil_char_boundary(1), ZERO_WIDTH_SPACE);
        if whole.is_empty() { text } else { text.replace(&whole, &broken) }
    })
}

fn spelling(vocabulary: &LlamaVocab, token: LlamaToken) -> String {
    // A model may lack a token, which llama.cpp marks with -1.
    let bytes = if token.0 < 0 { Vec::new() } else { vocabulary.token_to_piece(token, true, None) };
    String::from_utf8_lossy(&bytes).into_owned()
}
