//! The clause numbers that a text cites.

use std::ops::Range;

use proviso_text::{Regex, numeral, regex, tail};

use super::number::{ANNEXES, CLAUSES, Citation, NUMERAL, Series};

const DECIMAL: &str = r"[0-9]+(?:\.[0-9]+)*";
const ITEMS: &str = r"(?: ?\([0-9a-zA-Z]{1,4}\))";
const AND: &str = "(?:, |,? and |,? or |[,、和及与])";
const TO: &str = "(?: to | through |[-–至到])";
const WORDS: &str = "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirteen|\
    fourteen|fifteen|sixteen|seventeen|eighteen|nineteen|twenty";

/// Every clause that `text` cites by number.
pub(crate) fn find(text: &str) -> Vec<(Range<usize>, Citation)> {
    let forms = regex!([
        format!(r"(?-u:\b)(?i:(?<nth>first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|[0-9]+(?:st|nd|rd|th)) (?:(?<annex>{ANNEXES})|clause|section|article))"),
        format!(r"第(?<nth_zh>{NUMERAL})[个份]附[件录表]"),
        format!(r"(?-u:\b)(?i:{ANNEXES}) (?:[0-9]+(?:\.[0-9]+)*|[A-Z](?:-[0-9]+)?|[IVX]+|[b-h])(?-u:\b)"),
        format!(r"(?:(?-u:\b)(?i:{CLAUSES})s?|§+) ?(?<list>(?:{DECIMAL}{ITEMS}*|[IVX]+(?-u:\b))(?:(?:{AND}|{TO}){DECIMAL}{ITEMS}*)*)"),
        format!(r"(?-u:\b)(?i:(?:clause|section|article) (?<word>{WORDS}))(?-u:\b)"),
        format!(r"第(?<list_zh>{NUMERAL}(?:(?:{AND}|{TO})第?{NUMERAL})+)条"),
        format!(r"[法典例同议] ?(?<bare_zh>{DECIMAL}) ?条"),
        format!(r"第 ?{NUMERAL}(?:\.[0-9]+)* ?[条章节编]|第? ?[0-9]+(?:\.[0-9]+)+ ?[条款]"),
        format!(r"附[件录表] ?(?:{NUMERAL}|[A-Z])"),
        format!(r"(?<money>[$€£¥])?[0-9]+(?:(?:\.[0-9]{{1,2}})+(?-u:\b){ITEMS}*|{ITEMS}+)(?<unit> ?(?:[%万亿元倍年天个]|(?i:percent|per cent|million|billion|times|years|months|days|hours)))?"),
    ].join("|"));

    let mut found = Vec::new();
    for form in
        forms.captures_iter(text).filter(|form| form.name("money").or(form.name("unit")).is_none())
    {
        let whole = form.get_match();
        let group = |name| form.name(name).map(|group| group.as_str());
        if let Some(nth) = group("nth")
            .and_then(numeral::any_ordinal)
            .or(group("nth_zh").and_then(numeral::arabic_or_chinese))
        {
            let is_annex = group("annex").or(group("nth_zh")).is_some();
            let series = if is_annex { Series::NthAnnex } else { Series::Clause };
            found.push((whole.range(), Citation::numbered(series, nth)));
        } else if let Some(list) = form.name("list") {
            let label = text[whole.start()..list.start()].trim_end().trim_end_matches(['s', 'S']);
            found.extend(listed(label, list.as_str()).into_iter().map(|it| (whole.range(), it)));
        } else if let Some(list) = form.name("list_zh").or(form.name("bare_zh")) {
            let span = list.start()..whole.end();
            found.extend(listed("", list.as_str()).into_iter().map(|it| (span.clone(), it)));
        } else if let Some(word) = group("word") {
            let value = numeral::word(word);
            found.extend(
                value.map(|value| (whole.range(), Citation::numbered(Series::Clause, value))),
            );
        } else {
            found.extend(Citation::of(whole.as_str()).map(|citation| (whole.range(), citation)));
        }
    }
    joined(text, narrowed(text, found))
}

/// Takes in the words beside a number that name a part of it: "Article 7, paragraph 3", "item (b) of
/// clause 2", 第十二条第二款第（三）项.
fn narrowed(text: &str, found: Vec<(Range<usize>, Citation)>) -> Vec<(Range<usize>, Citation)> {
    const PART: &str = r"(?:sub-?)?(?:(?<paragraph>paragraph|para\.?)|section|clause|item|point)";
    let following = regex!(format!(
        r"(?i)^,? {PART} ?(?<number>{DECIMAL}{ITEMS}*|{ITEMS}+)|^[ 的中]?(?:第? ?[(（]?(?<zh>{NUMERAL})[)）]? ?(?:(?<paragraph_zh>款)|[项目点])|[(（](?<bracketed>{NUMERAL})[)）])"
    ));
    let preceding = regex!(format!(
        r"(?i)(?-u:\b)(?:{PART} ?(?<number>{DECIMAL}{ITEMS}*|{ITEMS}+)|(?<nth>[a-z]+) (?<paragraph_nth>paragraph)) (?:of|in) $"
    ));
    let part = |pattern: &Regex, text: &str| {
        let form = pattern.captures(text)?;
        let group = |name| form.name(name).map(|group| group.as_str());
        let step = match group("number").or(group("zh")).or(group("bracketed")) {
            // After a first step, so that "(i)" is not read as a Roman 1.
            Some(number) => Citation::of(&format!("0 {number}")).map(|mut step| {
                step.path.remove(0);
                step
            })?,
            None => Citation::numbered(Series::Clause, numeral::any_ordinal(group("nth")?)?),
        };
        let is_paragraph = ["paragraph", "paragraph_zh", "paragraph_nth"]
            .into_iter()
            .any(|name| group(name).is_some());
        let is_counted = step.path.first()?.parse::<u32>().is_ok();
        Some((form.get_match().len(), step, is_paragraph && is_counted))
    };

    let mut narrowed: Vec<(Range<usize>, Citation)> = Vec::new();
    for (mut span, mut citation) in found {
        if narrowed.last().is_some_and(|(last, _)| last.start < span.start && span.start < last.end)
        {
            continue;
        }
        if citation.series == Series::Clause {
            while let Some((length, step, is_paragraph)) = part(following, &text[span.end..]) {
                (span.end, citation) = (span.end + length, citation.with(&step, is_paragraph));
            }
            while let Some((length, step, is_paragraph)) =
                part(preceding, tail(&text[..span.start], 40))
            {
                (span.start, citation) = (span.start - length, citation.with(&step, is_paragraph));
                narrowed.retain(|(earlier, _)| earlier.end <= span.start);
            }
        }
        narrowed.push((span, citation));
    }
    narrowed
}

/// Reads "4, 7.1 and 9(a)" or "12.1 to 12.5".
fn listed(label: &str, list: &str) -> Vec<Citation> {
    let mut cited: Vec<Citation> = Vec::new();
    for item in regex!(AND).split(list) {
        let mut ends = regex!(TO).split(item).filter_map(|n| Citation::of(&format!("{label} {n}")));
        let Some(first) = ends.next() else { continue };
        let rest = ends.next().map_or_else(Vec::new, |last| first.through(last));
        cited.extend([first].into_iter().chain(rest));
    }
    cited
}

/// Puts together neighbours that are one citation: "paragraph 2 of Schedule 1", 第5条至第8条.
fn joined(text: &str, found: Vec<(Range<usize>, Citation)>) -> Vec<(Range<usize>, Citation)> {
    let is_annex = |it: &Citation| matches!(it.series, Series::Annex | Series::NthAnnex);
    let inside = |annex: &Citation, clause: &Citation| Citation {
        series: Series::Annex,
        path: [&annex.path[..], &clause.path].concat(),
        paragraph: clause.paragraph.map(|depth| annex.path.len() + depth),
    };
    let mut joined: Vec<(Range<usize>, Citation)> = Vec::new();
    for (span, next) in found {
        let Some((before, last)) = joined.last().cloned() else {
            joined.push((span, next));
            continue;
        };
        let between = text.get(before.end..span.start).unwrap_or("and");
        let both = before.start..span.end;
        if is_annex(&next)
            && !is_annex(&last)
            && regex!("^ (?:of|in|to) (?:the )?$").is_match(between)
        {
            for (span, clause) in joined.iter_mut().filter(|(span, _)| *span == before) {
                (*span, *clause) = (both.clone(), inside(&next, clause));
            }
        } else if is_annex(&last) && !is_annex(&next) && regex!("^[, 中的]*$").is_match(between) {
            joined.pop();
            joined.push((both, inside(&last, &next)));
        } else if regex!(format!("^{TO}$")).is_match(between) {
            joined.extend(last.through(next).into_iter().map(|it| (span.clone(), it)));
        } else {
            joined.push((span, next));
        }
    }
    joined
}

/// Whether the number at `span` is said to be that of a named law.
pub(crate) fn is_of_statute(text: &str, span: &Range<usize>) -> bool {
    regex!(r"^ of the (?:[A-Z][\w.]* )*(?:Act|Code|Regulations?|GDPR)").is_match(&text[span.end..])
        || regex!("(?:法|法典|条例)》 ?$").is_match(&text[..span.start])
}

/// What "and (c)?" or "the next clause" means after a question that cited `last`.
pub(crate) fn after(last: &Citation, question: &str) -> Option<(Range<usize>, Citation)> {
    let found = regex!(
        r"(?i)(?:^|\s)\((?<item>[a-z]{1,3})\)|(?<next>(?:next|following) (?:clause|section|article|paragraph|one)|下一[条款项])|(?:previous|preceding) (?:clause|section|article|paragraph|one)|上一[条款项]"
    )
    .captures(question)?;
    let citation = match (found.name("item"), last.last_value()) {
        (Some(item), None) => last.beside(item.as_str().to_lowercase()),
        (Some(item), Some(_)) => Citation {
            path: [&last.path[..], &[item.as_str().to_lowercase()]].concat(),
            ..last.clone()
        },
        (None, value) => {
            let step = if found.name("next").is_some() { 1 } else { -1 };
            last.beside(value?.checked_add_signed(step)?.to_string())
        }
    };
    Some((found.get_match().range(), citation))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_question_and_a_document_spell_numbers_differently() {
        for (question, printed) in [
            ("What does 12.3(b) say?", "12.3(b)"),
            ("explain Section 2.01 (a)", "2.1(a)"),
            ("and article 14?", "Article XIV"),
            ("第585条怎么规定的", "第五百八十五条"),
            ("第十二条第三项", "第十二条（三）"),
            ("附件2有什么", "附件二"),
            ("see exhibit b", "Exhibit B"),
            ("the third clause", "3."),
            ("chapter 2", "第二章"),
            ("clause twelve", "12"),
            ("民法典585条", "第五百八十五条"),
            ("paragraph 2 of Schedule 1", "Schedule 1, 2"),
            ("Exhibit D, section 4.4", "Exhibit D, 4.4"),
            ("附件二第3条", "附件二 3"),
        ] {
            let found: Vec<_> = find(question).into_iter().map(|(_, citation)| citation).collect();
            assert_eq!(found, [Citation::of(printed).unwrap()], "{question}");
        }
    }

    #[test]
    fn a_list_cites_each_of_its_numbers() {
        for list in
            ["clauses 4, 7.1 and 9(a)", "sections 12.1 to 12.3", "第5、6和9条", "第五条至第七条"]
        {
            assert_eq!(find(list).len(), 3, "{list}");
        }
    }

    #[test]
    fn amounts_are_not_citations() {
        assert_eq!(
            find("Is it 1.5% or $2.50 or 3.5 million, 即2.5万元? Can we schedule a visit?"),
            []
        );
    }
}
