//! Clause numbers in one form, so that "Article IV", "section 4" and 第四条 meet.

use std::ops::Range;

use proviso_text::{fold_case, numeral, regex};

use super::ordinal;

const ANNEXES: &str = "schedule|exhibit|annexure|annex|appendix|attachment";
const CLAUSES: &str =
    r"(?:sub-?)?(?:clause|section|article|paragraph)|para\.?|sec\.?|art\.?|chapter|part";
const NUMERAL: &str = "[0-9零〇一二两三四五六七八九十百千]+";
const DECIMAL: &str = r"[0-9]+(?:\.[0-9]+)*";
const ITEMS: &str = r"(?: ?\([0-9a-zA-Z]{1,4}\))";
const AND: &str = "(?:, |,? and |,? or |[,、和及与])";
const TO: &str = "(?: to | through |[-–至到])";
const WORDS: &str = "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirteen|\
    fourteen|fifteen|sixteen|seventeen|eighteen|nineteen|twenty";
const LONGEST_RANGE: u32 = 30;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Citation {
    pub series: Series,
    /// From the top down, in lower case with Arabic numerals: 12, 3, b.
    pub path: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Series {
    Clause,
    /// A chapter or part, numbered apart from the articles in it.
    Division(char),
    Annex,
    /// Annexes by their order in the document, whatever they are called.
    NthAnnex,
}

impl Citation {
    /// Reads a clause's own number.
    pub fn of(printed: &str) -> Option<Citation> {
        let printed = fold_case(printed);
        let label =
            regex!(format!("^(?:({ANNEXES}|附件|附录|附表)|(chapter|part)|{CLAUSES})|([章节编])"))
                .captures(&printed);
        let series = match label.as_ref().map(|label| (label.get(1), label.get(2).or(label.get(3))))
        {
            Some((Some(_), _)) => Series::Annex,
            Some((_, Some(word))) => Series::Division(match word.as_str() {
                "chapter" | "章" => '章',
                "part" | "编" => '编',
                _ => '节',
            }),
            _ => Series::Clause,
        };
        let start =
            label.and_then(|label| label.get(0)).filter(|l| l.start() == 0).map_or(0, |l| l.end());
        let parts = regex!(format!("{NUMERAL}|[a-z]+")).find_iter(&printed[start..]).enumerate();
        let path: Vec<_> = parts
            .map(|(depth, part)| {
                let part = part.as_str();
                let value = numeral::arabic_or_chinese(part)
                    .or_else(|| numeral::roman(part).filter(|_| depth == 0 && part != "l"));
                value.map_or_else(|| part.to_owned(), |value| value.to_string())
            })
            .collect();
        (!path.is_empty()).then_some(Citation { series, path })
    }

    /// The same number with another last step.
    fn beside(&self, last: String) -> Citation {
        let mut sibling = self.clone();
        sibling.path.pop();
        sibling.path.push(last);
        sibling
    }

    fn last_value(&self) -> Option<u32> {
        self.path.last()?.parse().ok()
    }

    /// The numbers after this one, up to and including `end`.
    fn through(&self, end: Citation) -> Vec<Citation> {
        match self.last_value().zip(end.last_value()) {
            Some((from, to))
                if (1..=LONGEST_RANGE).contains(&to.saturating_sub(from))
                    && self.beside(to.to_string()) == end =>
            {
                (from + 1..=to).map(|value| self.beside(value.to_string())).collect()
            }
            _ => vec![end],
        }
    }

    /// One is the other, or lies inside it.
    pub fn touches(&self, other: &Citation) -> bool {
        self.series == other.series && self.path.iter().zip(&other.path).all(|(a, b)| a == b)
    }
}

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
        format!(r"第 ?{NUMERAL}(?:\.[0-9]+)* ?[条章节编](?:第{NUMERAL}款)?(?:第?[(（]{NUMERAL}[)）]项?|第{NUMERAL}项)?"),
        format!(r"附[件录表] ?(?:{NUMERAL}|[A-Z])"),
        format!(r"(?<money>[$€£¥])?[0-9]+(?:(?:\.[0-9]{{1,2}})+(?-u:\b){ITEMS}*|{ITEMS}+)(?<unit> ?(?:[%万亿元倍年天个]|(?i:percent|per cent|million|billion|times|years|months|days|hours)))?"),
    ].join("|"));

    let mut found = Vec::new();
    for form in
        forms.captures_iter(text).filter(|form| form.name("money").or(form.name("unit")).is_none())
    {
        let whole = form.get_match();
        let group = |name| form.name(name).map(|group| group.as_str());
        if let Some(nth) =
            group("nth").and_then(ordinal).or(group("nth_zh").and_then(numeral::arabic_or_chinese))
        {
            let is_annex = group("annex").or(group("nth_zh")).is_some();
            let series = if is_annex { Series::NthAnnex } else { Series::Clause };
            found.push((whole.range(), Citation { series, path: vec![nth.to_string()] }));
        } else if let Some(list) = form.name("list") {
            let label = text[whole.start()..list.start()].trim_end().trim_end_matches(['s', 'S']);
            found.extend(listed(label, list.as_str()).into_iter().map(|it| (whole.range(), it)));
        } else if let Some(list) = form.name("list_zh").or(form.name("bare_zh")) {
            let span = list.start()..whole.end();
            found.extend(listed("", list.as_str()).into_iter().map(|it| (span.clone(), it)));
        } else if let Some(word) = group("word") {
            found.extend(
                numeral::word(word)
                    .and_then(|value| Some((whole.range(), Citation::of(&value.to_string())?))),
            );
        } else {
            // A 款 is a paragraph without a printed number, so it is no step of the path.
            let printed = regex!(format!("第{NUMERAL}款")).replace(whole.as_str(), "");
            found.extend(Citation::of(&printed).map(|citation| (whole.range(), citation)));
        }
    }
    joined(text, found)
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

/// What "and (c)?" or "the next clause" means after a question that cited `last`.
pub(crate) fn after(last: &Citation, question: &str) -> Option<(Range<usize>, Citation)> {
    let found = regex!(
        r"(?i)(?:^|\s)\((?<item>[a-z]{1,3})\)|(?<next>(?:next|following) (?:clause|section|article|one)|下一条)|(?:previous|preceding) (?:clause|section|article|one)|上一条"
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
            ("第十二条第二款第三项", "第十二条（三）"),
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
