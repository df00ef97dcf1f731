//! Clause numbers in one form, so that "Article IV", "section 4" and 第四条 meet.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use super::{number, ordinal, pattern};

const ANNEXES: &str = "schedule|exhibit|annexure|annex|appendix|attachment";
const CLAUSES: &str =
    r"(?:sub-?)?(?:clause|section|article|paragraph)|para\.?|sec\.?|art\.?|chapter|part";
const NUMERAL: &str = "[0-9零〇一二两三四五六七八九十百千]+";
const DECIMAL: &str = r"[0-9]+(?:\.[0-9]+)*";
const ITEMS: &str = r"(?: ?\([0-9a-zA-Z]{1,4}\))";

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
        let printed: String = printed.nfkc().collect::<String>().to_lowercase();
        let label = pattern!(format!(
            "^(?:({ANNEXES}|附件|附录|附表)|(chapter|part)|{CLAUSES})|([章节编])"
        ))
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
        let parts = pattern!(format!("{NUMERAL}|[a-z]+")).find_iter(&printed[start..]).enumerate();
        let path: Vec<_> = parts
            .map(|(depth, part)| {
                let part = part.as_str();
                let value = number(part).or_else(|| roman(part).filter(|_| depth == 0));
                value.map_or_else(|| part.to_owned(), |value| value.to_string())
            })
            .collect();
        (!path.is_empty()).then_some(Citation { series, path })
    }

    /// One is the other, or lies inside it.
    pub fn touches(&self, other: &Citation) -> bool {
        self.series == other.series && self.path.iter().zip(&other.path).all(|(a, b)| a == b)
    }
}

/// Every clause that `text` cites by number.
pub(crate) fn find(text: &str) -> Vec<(Range<usize>, Citation)> {
    let forms = pattern!([
        format!(r"(?-u:\b)(?i:(?<nth>first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|[0-9]+(?:st|nd|rd|th)) (?:(?<annex>{ANNEXES})|clause|section|article))"),
        format!(r"第(?<nth_zh>{NUMERAL})[个份]附[件录表]"),
        format!(r"(?-u:\b)(?i:{ANNEXES}) (?:[0-9]+(?:\.[0-9]+)*|[A-Z](?:-[0-9]+)?|[IVX]+|[b-h])(?-u:\b)"),
        format!(r"(?:(?-u:\b)(?i:{CLAUSES})s?|§+) ?(?<list>(?:{DECIMAL}{ITEMS}*|[IVX]+(?-u:\b))(?:(?:,|,? and|,? or) {DECIMAL}{ITEMS}*)*)"),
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
        if let Some(nth) = group("nth").and_then(ordinal).or(group("nth_zh").and_then(number)) {
            let is_annex = group("annex").or(group("nth_zh")).is_some();
            let series = if is_annex { Series::NthAnnex } else { Series::Clause };
            found.push((whole.range(), Citation { series, path: vec![nth.to_string()] }));
        } else if let Some(list) = form.name("list") {
            let label = text[whole.start()..list.start()].trim_end().trim_end_matches(['s', 'S']);
            let items = pattern!("(?:,|,? and|,? or) ").split(list.as_str());
            found.extend(items.filter_map(|item| {
                Some((whole.range(), Citation::of(&format!("{label} {item}"))?))
            }));
        } else {
            // A 款 is a paragraph without a printed number, so it is no step of the path.
            let printed = pattern!(format!("第{NUMERAL}款")).replace(whole.as_str(), "");
            found.extend(Citation::of(&printed).map(|citation| (whole.range(), citation)));
        }
    }
    found
}

fn roman(numeral: &str) -> Option<u32> {
    let value = |c| Some([1, 5, 10]["ivx".find(c)?]);
    let values: Vec<i32> = numeral.chars().map(value).collect::<Option<_>>()?;
    let signed = values
        .iter()
        .enumerate()
        .map(|(at, &v)| if values.get(at + 1) > Some(&v) { -v } else { v });
    signed.sum::<i32>().try_into().ok()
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
        ] {
            let found: Vec<_> = find(question).into_iter().map(|(_, citation)| citation).collect();
            assert_eq!(found, [Citation::of(printed).unwrap()], "{question}");
        }
    }

    #[test]
    fn a_list_cites_each_of_its_numbers() {
        assert_eq!(find("compare clauses 4, 7.1 and 9(a)").len(), 3);
    }

    #[test]
    fn amounts_are_not_citations() {
        assert_eq!(
            find("Is it 1.5% or $2.50 or 3.5 million, 即2.5万元? Can we schedule a visit?"),
            []
        );
    }
}
