//! The few sentences that Proviso itself puts in an answer, in the question's language.

pub(super) struct Wording {
    pub pinned: &'static str,
    pub no_such_number: &'static str,
    pub amended: &'static str,
    pub no_match: &'static str,
    pub nothing_attached: &'static str,
    pub needs_a_model: &'static str,
    pub only_part_read: &'static str,
    pub absent: &'static str,
    pub only_these: &'static str,
    pub incomplete: &'static str,
    pub passages_found: &'static str,
}

const ENGLISH: Wording = Wording {
    pinned: "Pinned.",
    no_such_number: "No clause was found under this number:",
    amended: "An attached amendment refers to this clause:",
    no_match: "No clause matched these words, which does not show that there is none. Try other words.",
    nothing_attached: "There is nothing to quote yet. Attach a contract, then ask again.",
    needs_a_model: "This needs a model, and no endpoint is set. Connect one, then ask again.",
    only_part_read: "Only part of the text was read, so this means not found in the passages read. Read everything to know whether it is absent.",
    absent: "Every page was read, and no part has anything on this.",
    only_these: "This holds only for what the question was about:",
    incomplete: "Not everything could be read, so this is not settled. Not read:",
    passages_found: "The passages found:",
};

const CHINESE: Wording = Wording {
    pinned: "已固定。",
    no_such_number: "未找到此编号的条款：",
    amended: "所附的补充协议提及了该条款：",
    no_match: "没有条款与这些用词匹配，但这并不说明合同中没有相关约定。请换一种说法。",
    nothing_attached: "还没有可引用的内容。请先添加合同，再提问。",
    needs_a_model: "这个问题需要模型，但尚未设置端点。请先连接模型，再提问。",
    only_part_read: "本次只读取了部分内容，因此仅表示在已读段落中未找到。通读全文后才能确定是否确实没有。",
    absent: "已读完每一页，各部分均无相关内容。",
    only_these: "此结论仅针对问题所指的文件：",
    incomplete: "未能读完全部内容，因此无法下结论。未读部分：",
    passages_found: "找到的段落：",
};

impl Wording {
    pub fn of(question: &str) -> &'static Wording {
        if question.chars().any(|c| ('\u{3400}'..='\u{9fff}').contains(&c)) {
            &CHINESE
        } else {
            &ENGLISH
        }
    }
}
