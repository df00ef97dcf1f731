//! Each architecture of the catalogue loads, and keeps what it has read for the next prompt.

use crate::chat::{prompt, runner};
use crate::random_model;

const TEMPLATE: &str = "{% for m in messages %}{{ m.content }}<|end|>{% endfor %}";
const CLAUSE: &str = "The rent is due on the first day of each month.";

#[tokio::test]
async fn a_prompt_that_differs_in_its_last_paragraph_is_read_from_there_with_the_same_result() {
    for architecture in ["llama", "qwen3", "qwen35"] {
        let (file, runner) = (random_model::write(architecture, TEMPLATE), runner());
        let reply = async |last: &str| {
            let mut prompt = prompt(&format!("{CLAUSE}\n\n{last}"), Some("root ::= [A-D]{3}"));
            prompt.shape.choices = 4;
            runner.reply(file.path(), &prompt, &mut |_| ()).await.unwrap()
        };
        let afresh = reply("When?").await;
        reply("Does it say?").await;
        let again = reply("When?").await;
        assert!(again.usage.cached_tokens as usize > CLAUSE.len(), "{architecture}: {again:?}");
        assert_eq!(again.text, afresh.text, "{architecture}");
        for (again, afresh) in again.choices.iter().zip(&afresh.choices) {
            assert!((again.probability - afresh.probability).abs() < 0.01, "{architecture}");
        }
    }
}
