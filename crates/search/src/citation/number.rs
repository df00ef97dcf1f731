//! Clause numbers in one form, so that "Article IV", "section 4" and 第四条 meet.

use proviso_text::{fold_case, numeral, regex};

pub(super) const ANNEXES: &str = "schedule|exhibit|annexure|annex|appendix|attachment";
pub(super) const CLAUSES: &str =
    r"(?:sub-?)?(?:clause|section|article|paragraph)|para\.?|sec\.?|art\.?|chapter|part";
pub(super) const NUMERAL: &str = "[0-9零〇一二两三四五六七八九十百千]+";
const LONGEST_RANGE: u32 = 30;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Citation {
    pub series: Series,
    /// From the top down, in lower case with Arabic numerals: 12, 3, b.
    pub path: Vec<String>,
    /// The step of the path that was cited as a 款 or paragraph, which need have no printed number.
    pub paragraph: Option<usize>,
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
        (!path.is_empty()).then_some(Citation { series, path, paragraph: None })
    }

    pub fn numbered(series: Series, value: u32) -> Citation {
        Citation { series, path: vec![value.to_string()], paragraph: None }
    }

    /// `part` of this clause: 7 and 3 make 7.3, and so do 7 and 7.03.
    pub fn with(&self, part: &Citation, is_paragraph: bool) -> Citation {
        let is_whole = part.path.len() > self.path.len() && part.path.starts_with(&self.path);
        if is_whole {
            return Citation { series: self.series, ..part.clone() };
        }
        let paragraph = self.paragraph.or(is_paragraph.then_some(self.path.len()));
        Citation { series: self.series, path: [&self.path[..], &part.path].concat(), paragraph }
    }

    /// The same number with another last step.
    pub fn beside(&self, last: String) -> Citation {
        let mut sibling = self.clone();
        sibling.path.pop();
        sibling.path.push(last);
        sibling
    }

    pub fn last_value(&self) -> Option<u32> {
        self.path.last()?.parse().ok()
    }

    /// The numbers after this one, up to and including `end`.
    pub fn through(&self, end: Citation) -> Vec<Citation> {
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
