//! 哪些合同, 有没有哪份, 没有一份 and 每份合同.

use proviso_text::regex;

use super::Wording;

const CONTRACT: &str = "(?:合同|协议|租约|合约)";
const THESE: &str = "(?:这些|那些|这几份|所附的?|以上|上述|我们的)";
const AMONG: &str = "(?:在?(?:这些|那些|这几份|所附|以上|上述|我们|所有|全部)的?(?:合同|协议|租约|合约|文件)(?:[中里]面?|当中)?[，,]?)";
/// What makes 哪些 stand for contracts, where none is named after it.
const VERB: &str =
    "(?:[是有没未不无会将已能可需设]|允许|约定|包含|含有|规定|存在|适用|禁止|缺少|自动)";

pub(super) fn read(question: &str) -> Option<Wording> {
    let selects = regex!(format!(
        "{AMONG}?(?:(?:有没有|是否有|是不是|有|是否)?(?:哪些|哪几[份个]|多少份|几份|(?:没有)?任何一[份个]|没有一份)的?{CONTRACT}[中里]?|(?:有没有|是否有)(?:哪一?[份个]|任何)的?{CONTRACT}|(?:有没有|是否有|有)?(?P<bare>哪几份|哪一?份|多少份|任何一份|没有一份))|{AMONG}有?哪些(?P<verb>{VERB})|^(?P<lone>其中|这些[中里]?)[，,]?有?哪些(?P<lone_verb>{VERB})"
    ));
    if question.contains("本合同") {
        return None;
    }
    if let Some(found) = selects.captures(question) {
        let whole = found.get(0)?;
        let end =
            found.name("verb").or(found.name("lone_verb")).map_or(whole.end(), |it| it.start());
        let predicate = question[end..].trim_start_matches(['，', ',', '都']);
        let names_files = regex!(format!("{CONTRACT}|文件")).is_match(whole.as_str());
        // 哪份文件须盖章 and 合同一式多少份 are about one contract.
        if !names_files && !regex!(format!("^{VERB}")).is_match(predicate) {
            return None;
        }
        if predicate.contains(char::is_alphanumeric) {
            let (of_one, is_turned) = yes_or_no(predicate);
            let subject = format!("{} {predicate}", &question[..whole.start()]);
            return Some(Wording { subject, of_one, is_turned, names_files });
        }
    }

    let each = regex!(format!(
        "(?:{THESE}的?{CONTRACT}[中里][，,]?)?(?:每一?[份个]|各[份个]?)的?{CONTRACT}|(?:{THESE}|所有|全部)的?{CONTRACT}(?P<next>[的中里都均各分是有])"
    ));
    let found = each.captures(question)?;
    let whole = found.get(0)?;
    let end = found.name("next").map_or(whole.end(), |next| next.start());
    let (before, after) = (&question[..whole.start()], &question[end..]);
    if regex!("^(?:年|月|期[内间]|方|当事人|主体)").is_match(after) {
        return None;
    }
    let after = regex!("^(是否|是不是|[中里])?(?:都|均|各自?)|分别|各自").replace_all(after, "$1");
    let subject = format!("{before} {after}");
    let is_denial = regex!("^(?:没有|未|不)").is_match(&after);
    let (of_one, is_turned) = match is_denial {
        // 这些合同都没有…吗 looks for those that do.
        true => (yes_or_no(&after).0, false),
        false => (format!("{before}本合同{after}"), false),
    };
    Some(Wording { subject, of_one, is_turned, names_files: true })
}

/// The question whether one contract is as `predicate` says, and whether that lost a negation.
fn yes_or_no(predicate: &str) -> (String, bool) {
    let predicate =
        regex!(r"(?:[，,]?(?:对吗|是吗|对吧|吗|呢|吧))?[？?。！!\s]*$").replace(predicate, "");
    let denied =
        regex!("^(?:没有?|未|不)(约定|规定|设|包含|写|允许|可以|能|需要|会|适用|是|含|自动)");
    let positive = denied.replace(&predicate, "$1");
    let positive = regex!("^(?:没有|缺少|缺乏)").replace(&positive, "有");
    (format!("本合同是否{positive}？"), positive != predicate)
}
