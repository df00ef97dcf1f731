//! Messages to tokens, through the model's own chat template.

use llama_cpp_2::model::{LlamaChatMessage, LlamaChatTemplate, LlamaModel};
use llama_cpp_2::token::LlamaToken;
use llama_cpp_2::vocab::LlamaVocab;
use minijinja::syntax::SyntaxConfig;
use minijinja::value::Serde;
use minijinja::{Environment, context};

use crate::chat::{Message, Prompt, Role};

const ZERO_WIDTH_SPACE: char = '\u{200b}';

pub fn tokens(model: &LlamaModel, prompt: &Prompt) -> Result<Vec<LlamaToken>, &'static str> {
    let vocabulary = model.vocab();
    let template = model.chat_template(None).map_err(|_| "it has no chat template")?;
    let plain = |message: &Message| Message {
        role: message.role,
        content: without_control_tokens(&vocabulary, &message.content),
    };
    let mut messages: Vec<_> = prompt.messages.iter().map(plain).collect();
    // Templates fill a missing system message with words of their own.
    if messages.first().is_none_or(|first| first.role != Role::System) {
        messages.insert(0, Message { role: Role::System, content: String::new() });
    }
    let text = with_jinja(&vocabulary, &template, &messages)
        .or_else(|| as_known_format(model, &template, &messages))
        .ok_or("its chat template cannot be read")?;
    let text = text + &without_control_tokens(&vocabulary, &prompt.shape.opening);

    let mut tokens = vocabulary.tokenize(text.as_bytes(), false, true);
    if vocabulary.should_add_bos() && tokens.first() != Some(&vocabulary.bos()) {
        tokens.insert(0, vocabulary.bos());
    }
    if tokens.is_empty() { Err("its chat template is empty") } else { Ok(tokens) }
}

/// Renders as the transformers library does.
fn with_jinja(
    vocabulary: &LlamaVocab,
    template: &LlamaChatTemplate,
    messages: &[Message],
) -> Option<String> {
    // llama.cpp also takes a format's bare name for a template.
    let template = template.to_str().ok().filter(|source| source.contains('{'))?;
    let mut jinja = Environment::new();
    jinja.set_syntax(SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).build().ok()?);
    jinja.set_unknown_method_callback(minijinja_contrib::pycompat::unknown_method_callback);
    jinja.add_function("strftime_now", |format: &str| {
        jiff::fmt::strtime::format(format, jiff::Timestamp::now()).unwrap_or_default()
    });
    let values = context! {
        messages => Serde(messages),
        add_generation_prompt => true,
        enable_thinking => false,
        bos_token => spelling(vocabulary, vocabulary.bos()),
        eos_token => spelling(vocabulary, vocabulary.eos()),
    };
    jinja.render_str(template, values).ok()
}

/// For templates that use Python's own extensions, or that refuse a system message.
fn as_known_format(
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
