//! What Proviso says of a model's test.

use proviso_store::record::Words;

use crate::{ModelTest, Writing};

#[rustfmt::skip]
pub fn tested(test: &ModelTest) -> Words {
    let ModelTest { model, questions, right, misleading, median_seconds, writing } = test;
    let Words { en, zh } = match writing {
        Writing { english: true, chinese: true } => say!(
            "It writes answers in English and Chinese.",
            "它可用英文和中文撰写回答。"),
        Writing { english: true, chinese: false } => say!(
            "It writes answers in English. In Chinese, Proviso shows the clause.",
            "它可用英文撰写回答；中文问题则显示条款原文。"),
        Writing { english: false, chinese: true } => say!(
            "It writes answers in Chinese. In English, Proviso shows the clause.",
            "它可用中文撰写回答；英文问题则显示条款原文。"),
        Writing { english: false, chinese: false } => say!(
            "It does no better than the clause itself, so Proviso shows the clause.",
            "它不比条款原文更可靠，因此 Proviso 只显示原文。"),
    };
    say!(
        "{model}: {right} of {questions} right, {misleading} misleading, {median_seconds} s an answer. {en}",
        "{model}：{questions} 题答对 {right} 题，{misleading} 题有误导，每题约 {median_seconds} 秒。{zh}")
}
