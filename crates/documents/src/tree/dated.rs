//! The date that a contract bears: in its opening, or else beside its signatures.

use proviso_text::{DateOrder, WrittenDate, dates, head, regex, tail};

use crate::Document;

/// How far before a date its label may start.
const LABEL: usize = 120;

impl Document {
    /// It may be a blank. Of several signatures, the last one dates the contract.
    pub fn date(&self) -> Option<WrittenDate> {
        let opening = self.opening();
        let order = DateOrder::of(&self.text);
        let early = dates(&opening, order);
        let labelled = |test: fn(&str) -> bool| {
            let mut own = early.iter().filter(|date| {
                let before = tail(&opening[..date.span.start], 600);
                test(tail(before, LABEL)) && !dates_another(before)
            });
            own.clone().find(|date| date.date.filled().is_some()).or(own.next()).cloned()
        };
        let alone = || {
            let on_cover = early.iter().take_while(|date| date.span.start < 600);
            on_cover.clone().find(|date| opening[..date.span.start].ends_with('\n')).cloned()
        };
        let made = labelled(says_made);
        if made.as_ref().is_some_and(|date| date.date.filled().is_some()) {
            return made;
        }
        let found = [made, labelled(says_effective), self.last_signature(order), alone()];
        let mut found = found.into_iter().flatten();
        found.clone().find(|date| date.date.filled().is_some()).or(found.next())
    }

    /// The latest date in the first block of signatures. Later blocks belong to annexed forms.
    fn last_signature(&self, order: DateOrder) -> Option<WrittenDate> {
        let signing = regex!(
            r"(?i-u:in witness|as witness|\b(?:by|signature|signed) ?:|/s/|signed (?:by|for)|agreed and accepted|accepted and agreed)|[盖签公][章字名][)）:：]|以下无正文|签[订署约字](?:日期|时间)"
        );
        let label = regex!(
            r"(?:(?i-u:\bdated?(?: signed| of signature)?|(?:executed|signed)[a-zA-Z ]* (?:on|as of|this)(?: the| this)?)|(?:[签订署约字立同]|[^一-鿿])(?:日期|时间)|[章字名][)）]?|\n)[ :：_|\n]*$"
        );
        signing.find_iter(&self.text).find_map(|mark| {
            let block = head(&self.text[mark.start()..], 900);
            let signed = dates(block, order).into_iter().filter(|date| {
                let before = tail(&block[..date.span.start], LABEL);
                let captioned = head(&block[date.span.end..], 40).contains("Date");
                (captioned || label.is_match(before))
                    && !regex!(r"(?i-u)(?:effective|start|end|birth|expir\w+) date[ :|_]*$")
                        .is_match(before)
            });
            let last = signed.max_by_key(|date| date.date.filled())?;
            let span = mark.start() + last.span.start..mark.start() + last.span.end;
            Some(WrittenDate { span, ..last })
        })
    }
}

fn says_made(before: &str) -> bool {
    regex!(
        r"(?i-u:\b(?:dated|made|entered(?: into)?|executed|signed|concluded|agreement date|contract date|date of (?:this )?(?:agreement|contract)|(?:^|\n)date)(?:[ ,:|_\n]|\b(?:and|is|effective|as|of|on|at|this|the|for reference purposes|only)\b)*)$|签[订署约](?:日期|时间|于)[ :：|_]*$|本(?:合同|协议|补充协议)[^。\n]*于 ?$"
    )
    .is_match(before)
}

fn says_effective(before: &str) -> bool {
    regex!(
        r#"(?i-u)\b(?:effective(?: date)?|as of|agreement"?\))(?:[ ,:|_\n]|\b(?:is|as|of|on|from|this|the)\b)*$"#
    )
    .is_match(before)
}

/// Whether the date that follows is that of an earlier contract, which this one mentions.
fn dates_another(before: &str) -> bool {
    let line = before.rsplit(['\n', '。']).next().unwrap_or(before);
    let recital = regex!(r"(?i-u:\bwhereas\b)|鉴于").is_match(line);
    let another = regex!(
        r"(?-u:\b)(?:certain|a|an|the|by) (?:[A-Za-z0-9&-]+ ){0,6}(?i-u:agreement|contract|lease|letter|document|order|proposal|memorandum(?: of understanding)?)(?: between [^0-9]*| \([^()]*\))?,? (?:dated|effective|made|entered into|signed)(?: as of| on)? $|原(?:合同|协议)[^，]*$"
    );
    let itself = |found: ::regex::Match| line[..found.start()].ends_with(" is ");
    recital || another.find(line).is_some_and(|found| !itself(found))
}
