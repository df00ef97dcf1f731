//! Chat templates with the constructs that published ones use. A token is a byte, so the count of
//! tokens shows what was rendered.

use proviso_models::chat::{Error, Message, Role};

use crate::chat::{prompt, runner};
use crate::random_model;

/// For the instructions "Be brief." and the question "Rent?".
async fn rendered_length(template: &str) -> Result<usize, Error> {
    let (file, mut prompt) = (random_model::write("llama", template), prompt("Rent?", None));
    prompt.messages.insert(0, Message { role: Role::System, content: "Be brief.".to_owned() });
    prompt.max_output = 1;
    Ok(runner().reply(file.path(), &prompt, &mut |_| ()).await?.usage.prompt_tokens as usize)
}

#[tokio::test]
async fn macros_namespaces_and_pythons_methods_render_with_thinking_off() {
    let template = "\
        {%- macro words(content, loud=false) %}{% if content is string %}{{ content }}\
        {% else %}{{ raise_exception('Not text.') }}{% endif %}{% endmacro %}\
        {%- set ns = namespace(last=messages|length - 1) %}\
        {%- for m in messages[::-1] if not m.content.startswith('<') %}\
        {%- set ns.last = loop.index0 %}{% endfor %}\
        {%- if tools %}{% set all %}{{ tools|tojson(ensure_ascii=False) }}{% endset %}{% endif %}\
        {%- for m in messages %}{{ (words(m.content)|trim).split(' ')[-1].lstrip('R') }}{% endfor %}\
        {{- ns.last }}{{ '<think></think>' if enable_thinking is false else '<think>' }}";
    assert_eq!(rendered_length(template).await, Ok("brief.ent?1<think></think>".len()));
}

#[tokio::test]
async fn generation_tags_render_what_they_hold() {
    let template = "{% for m in messages %}\n  {% generation %}\n{{ m.content }} \
        {%- endgeneration -%} {% endfor %}generation";
    assert_eq!(rendered_length(template).await, Ok("Be brief.Rent?generation".len()));
}

#[tokio::test]
async fn where_a_system_message_is_refused_the_instructions_open_the_question() {
    let template = "{% for m in messages %}{% if m.role == 'system' %}\
        {{ raise_exception('No system role.') }}{% endif %}U{{ m.content }}{% endfor %}";
    assert_eq!(rendered_length(template).await, Ok("UBe brief.\n\nRent?".len()));
}

#[tokio::test]
async fn a_model_that_always_thinks_or_whose_template_fails_is_refused_with_the_reason() {
    for (template, reason) in [
        ("{{ messages[-1].content }}<think>\n", "thinks before every reply"),
        ("<|im_start|>{% unheard_of %}<|im_end|>", "unheard_of"),
    ] {
        let said = rendered_length(template).await.unwrap_err().to_string();
        assert!(said.contains(reason) && said.contains(".gguf"), "{said}");
    }
}
