//! A finding's reason, where code gives it.

use std::ops::Bound;

use proviso_store::record::{Judgement, Suggestion, Words};
use proviso_terms::Kind;
use proviso_terms::position::{Comparison, Limit, Rule, Test, Whose};

use super::terms;

pub enum Reason<'a> {
    Stated(&'a Rule, &'a Comparison),
    /// A model that understands wording read it all.
    Silent,
    /// The party that the user named, if any.
    NoSide(Option<&'a str>),
    /// Why there is no verdict, and the position in the draft's own names.
    Unclear(Doubt, &'a str),
    /// The model gave no reason that can be shown.
    Meets,
    Conflicts,
}

#[derive(Clone, Copy)]
pub enum Doubt {
    /// Neither code nor a model could tell.
    Undecided,
    NoClause,
    /// A model found nothing, in this share of the draft.
    NotInPart(f32),
    NoQuote,
    OutsideLimit,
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

pub fn own_verdict() -> Words {
    say!("This verdict is yours.", "此结论由你作出。")
}

/// For the other side, so it gives nothing of the position away.
pub fn objection() -> Words {
    say!("We would like to discuss this wording.", "此处措辞，希望与贵方商议。")
}

#[rustfmt::skip]
pub fn reason(reason: &Reason) -> Words {
    match reason {
        Reason::Stated(rule, stated) => stated_as(rule, stated),
        Reason::Silent => say!(
            "The draft says nothing on this. All of it was read.",
            "草稿对此未作约定，已通读全文。"),
        Reason::NoSide(None) => say!(
            "The position speaks of “we”. Say which party you are.",
            "该立场提到“我方”，请指明你是哪一方。"),
        Reason::NoSide(Some(party)) => say!(
            "The draft has no party called “{party}”, so it is not known whom “we” means.",
            "草稿中没有名为“{party}”的当事人，无法确定“我方”是谁。"),
        Reason::Unclear(doubt, position) => unclear(*doubt, position),
        Reason::Meets => say!("This clause provides for it.", "该条款对此作了约定。"),
        Reason::Conflicts => say!("This clause goes against it.", "该条款与此相抵触。"),
    }
}

/// Says what to look for in the clause that the finding opens on.
#[rustfmt::skip]
fn unclear(doubt: Doubt, position: &str) -> Words {
    let statement = position.trim_end_matches(['.', '。']);
    let look = match Limit::of(position).map(|it| limit(&it)) {
        Some(Words { en, zh }) => say!(
            "Read this clause, and look for its figure: you want {en}.",
            "请阅读该条款，核对其中的数字：你的要求是{zh}。"),
        None => say!(
            "Read this clause, and look for whether “{statement}” holds, and for any exception.",
            "请阅读该条款，看是否做到“{statement}”，以及有无例外。"),
    };
    let why = match doubt {
        Doubt::Undecided => return look,
        Doubt::NoClause => return say!(
            "No clause on this was found, which does not show that there is none.",
            "未找到相关条款，但这并不说明没有约定。"),
        Doubt::NotInPart(share) => {
            let share = (share * 100.0).floor();
            say!("Nothing on this is in the {share}% of the draft that was read.", "已读的 {share}% 内容中未见相关约定。")
        }
        Doubt::NoQuote => say!(
            "The model gave a verdict with no quote from the draft to bear it out.",
            "模型给出了结论，但没有草稿原文作为依据。"),
        Doubt::OutsideLimit => say!(
            "The model took this as met, but its figures are outside your limit.",
            "模型认为符合，但其中的数字超出了你的限度。"),
    };
    terms::joined([&why, &look])
}

fn subject(rule: &Rule) -> Words {
    match rule.subject.term {
        Kind::Ends => say!("First term", "首期期限"),
        Kind::RenewsFor if matches!(rule.test, Test::Present(_)) => {
            say!("Automatic renewal", "自动续期")
        }
        _ => terms::worded(&rule.subject.label),
    }
}

fn limit(Limit { least, most, .. }: &Limit) -> Words {
    use Bound::{Excluded, Included};
    match (least.as_ref().map(|it| &it.words), most.as_ref().map(|it| &it.words)) {
        (Included(a), Included(b)) if a == b => say!("{a}", "{a}"),
        (Included(a), Included(b)) => say!("from {a} to {b}", "{a}至{b}"),
        (Included(it), _) => say!("at least {it}", "不少于{it}"),
        (Excluded(it), _) => say!("more than {it}", "多于{it}"),
        (_, Included(it)) => say!("at most {it}", "不超过{it}"),
        (_, Excluded(it)) => say!("less than {it}", "少于{it}"),
        _ => say!("any", "不限"),
    }
}

/// How a position was read: its subject, its party, and what it wants of them.
pub fn read_as(rule: &Rule) -> Words {
    let wanted = match &rule.test {
        Test::Within(it) => limit(it),
        Test::Present(true) => say!("there is one", "应有"),
        Test::Present(false) => say!("there is none", "不应有"),
        Test::Law { places, allowed } => {
            let names: Vec<_> = places.iter().map(|place| place.shown()).collect();
            let (en, zh) = (names.join(" or "), names.join("或"));
            if *allowed { Words { en, zh } } else { say!("not {en}", "不是{zh}") }
        }
    };
    let party = match rule.party {
        Whose::Any => say!("", ""),
        Whose::Ours => say!(", for us", "（我方）"),
        Whose::Each => say!(", for each party", "（双方）"),
    };
    let subject = subject(rule);
    Words {
        en: format!("{}{}: {}", subject.en, party.en, wanted.en),
        zh: format!("{}{}：{}", subject.zh, party.zh, wanted.zh),
    }
}

fn stated_as(rule: &Rule, Comparison { value, is_corrected, .. }: &Comparison) -> Words {
    let (what, value, read) = (subject(rule), terms::value(value), read_as(rule));
    let by = match is_corrected {
        true => say!(", as you corrected it", "（按你的更正）"),
        false => say!("", ""),
    };
    let value_en = value.en.trim_end_matches('.');
    Words {
        en: format!("{}: {value_en}{}. Your position was read as “{}”.", what.en, by.en, read.en),
        zh: format!("{}：{}{}。你的立场理解为“{}”。", what.zh, value.zh, by.zh, read.zh),
    }
}
