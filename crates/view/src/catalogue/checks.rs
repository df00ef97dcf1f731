//! A finding's reason, where code gives it.

use proviso_store::record::{Coverage, Judgement, Suggestion, Words};
use proviso_terms::position::{Comparison, Subject};
use proviso_terms::{Duty, Kind};

use super::terms;

pub enum Reason<'a> {
    Stated(&'a Comparison),
    Silent(&'a Coverage),
    /// The party that the user named, if any.
    NoSide(Option<&'a str>),
    NoModel,
    NoQuote,
    OutsideLimit,
    /// The model gave no reason that can be shown.
    Plain(Judgement),
}

pub fn judgement(judgement: Judgement) -> Words {
    match judgement {
        Judgement::Meets => say!("meets", "符合"),
        Judgement::Conflicts => say!("conflicts", "冲突"),
        Judgement::Silent => say!("silent", "未约定"),
        Judgement::Unclear => say!("unclear", "不明确"),
    }
}

/// What it would do to the draft, and what it would say to the other side.
pub fn suggestion(Suggestion { wording, comment, .. }: &Suggestion) -> Vec<Words> {
    let wording = wording.as_deref().map(|wording| match wording {
        "" => say!("Suggested: delete it.", "建议删除。"),
        _ => say!("Suggested: {wording}", "建议措辞：{wording}"),
    });
    let comment = comment.as_ref().map(|it| say!("Comment: {it}", "批注：{it}"));
    wording.into_iter().chain(comment).collect()
}

/// For the other side, so it gives nothing of the position away.
pub fn objection() -> Words {
    say!("We would like to discuss this wording.", "此处措辞，希望与贵方商议。")
}

#[rustfmt::skip]
pub fn reason(reason: &Reason) -> Words {
    match reason {
        Reason::Stated(stated) => stated_as(stated),
        Reason::Silent(coverage) if coverage.read >= 1.0 => say!(
            "The draft says nothing on this. All of it was read.",
            "草稿对此未作约定，已通读全文。"),
        Reason::Silent(coverage) => {
            let share = (coverage.read * 100.0).floor();
            say!("Nothing on this is in the {share}% of the draft that was read.",
                 "已读的 {share}% 内容中未见相关约定。")
        }
        Reason::NoSide(None) => say!(
            "The position speaks of “we”. Say which party you are.",
            "该立场提到“我方”，请指明你是哪一方。"),
        Reason::NoSide(Some(party)) => say!(
            "The draft has no party called “{party}”, so it is not known whom “we” means.",
            "草稿中没有名为“{party}”的当事人，无法确定“我方”是谁。"),
        Reason::NoModel => say!(
            "No model was asked, and code cannot decide it. Any quote is the clause that matches best.",
            "未使用模型，程序也无法判断。如有引文，是最相关的条款。"),
        Reason::NoQuote => say!(
            "The model gave a verdict with no quote from the draft to bear it out.",
            "模型给出了结论，但没有草稿原文作为依据。"),
        Reason::OutsideLimit => say!(
            "The model took this as met, but its figures are outside your limit.",
            "模型认为符合，但其中的数字超出了你的限度。"),
        Reason::Plain(Judgement::Meets) => say!("This clause provides for it.", "该条款对此作了约定。"),
        Reason::Plain(Judgement::Conflicts) => say!("This clause goes against it.", "该条款与此相抵触。"),
        Reason::Plain(Judgement::Silent | Judgement::Unclear) => say!(
            "The model could not tell. Read the clause yourself.",
            "模型无法判断，请自行阅读条款。"),
    }
}

fn stated_as(Comparison { subject, value, source, .. }: &Comparison) -> Words {
    let what = match subject {
        Subject::Term(Kind::Ends) => say!("First term", "首期期限"),
        Subject::Term(kind) => terms::label(*kind),
        Subject::Duty(Duty::Confidentiality) => say!("Confidentiality", "保密期限"),
        Subject::Duty(Duty::NonCompete) => say!("Non-compete", "竞业限制"),
        Subject::Duty(Duty::NonSolicit) => say!("Non-solicit", "禁止招揽"),
        Subject::Duty(Duty::Probation) => say!("Probation", "试用期"),
    };
    let value = value.as_ref().map_or(say!("the draft has one", "草稿有此约定"), terms::value);
    let by = if source.is_none() {
        say!(", as you corrected it", "（按你的更正）")
    } else {
        say!("", "")
    };
    Words {
        en: format!("{}: {}{}.", what.en, value.en.trim_end_matches('.'), by.en),
        zh: format!("{}：{}{}。", what.zh, value.zh, by.zh),
    }
}
