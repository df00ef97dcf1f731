//! What a passage cannot be read without: the words that lead into it, and its exceptions.

use std::ops::Range;

use proviso_text::{regex, sentences};

use crate::index::Index;

/// In bytes. A longer lead-in keeps its end, and a longer row of headings its start.
const LONGEST_LEAD_IN: usize = 240;
/// How many lines above an item or a row its list or table may start.
const LONGEST_LIST: usize = 300;

impl Index {
    /// The words above `start` that give it its meaning, outermost first: the lead-in of each list
    /// that it is an item of, or the headings of its table.
    pub fn lead_ins(&self, start: usize) -> Vec<Range<usize>> {
        let (document, text) = (self.document(), &self.document().text);
        let line = line_at(text, start);
        let above = lines_above(text, line.start).take(LONGEST_LIST);
        if is_row(&text[line.clone()]) {
            let first = above.take_while(|line| is_row(&text[line.clone()])).last();
            let clip = |row: Range<usize>| {
                row.start..text.floor_char_boundary(row.end.min(row.start + LONGEST_LEAD_IN))
            };
            return first.map(clip).into_iter().collect();
        }

        let parents = document.clause_at(start).into_iter().flat_map(|at| document.lineage(at));
        let mut openers: Vec<_> = parents.skip(1).map(|clause| clause.span.clone()).collect();
        // Bullets have no numbers, so they are not in the tree of clauses.
        if is_bullet(&text[line]) {
            let mut above = above.skip_while(|line| is_bullet(&text[line.clone()]));
            openers.extend(above.next());
        }
        let mut found: Vec<_> = openers
            .into_iter()
            .filter(|opener| opens_list(&text[opener.clone()]))
            .filter_map(|opener| last_sentence(text, opener))
            .collect();
        found.sort_by_key(|span| span.start);
        found.dedup();
        found
    }

    /// The clauses that make an exception to those in `span`: one that follows at once with "But"
    /// or the like, and any that names them to set them aside.
    pub fn exceptions(&self, span: &Range<usize>) -> Vec<Range<usize>> {
        let document = self.document();
        let last_byte = span.end.saturating_sub(1);
        let Some((first, last)) = document.clause_at(span.start).zip(document.clause_at(last_byte))
        else {
            return Vec::new();
        };
        let opens_as_one = regex!(
            r"(?i)^\W*(?:but|however|notwithstanding the|provided,? (?:however|that)|the (?:above|foregoing)|this (?:\w+ )?(?:does|shall|will) not apply|但|前款|前述|上述.{0,12}不适用)"
        );
        let sets_aside = regex!(r"(?i)not apply|notwithstanding|despite|不适用|不受.{0,20}限制");
        let exceptions = document.clauses.iter().enumerate().filter(|(at, clause)| {
            let words = document.text.get(clause.body..clause.span.end).unwrap_or_default();
            let names_it = clause.references.iter().any(|it| (first..=last).contains(it));
            !(first..=last).contains(at)
                && (*at == last + 1 && opens_as_one.is_match(words)
                    || names_it && sets_aside.is_match(words))
        });
        exceptions.map(|(_, clause)| clause.span.clone()).collect()
    }
}

fn line_at(text: &str, at: usize) -> Range<usize> {
    let start = text[..at].rfind('\n').map_or(0, |newline| newline + 1);
    start..text[at..].find('\n').map_or(text.len(), |length| at + length)
}

/// Nearest first, without the empty ones.
fn lines_above(text: &str, line_start: usize) -> impl Iterator<Item = Range<usize>> + Clone {
    let before = move |start: usize| Some(line_at(text, start.checked_sub(1)?));
    std::iter::successors(before(line_start), move |line| before(line.start))
        .filter(|line| !line.is_empty())
}

fn is_row(line: &str) -> bool {
    line.split(' ').any(|word| word == "|")
}

fn is_bullet(line: &str) -> bool {
    line.trim_start().starts_with(['•', '●', '○', '▪', '■', '◦', '·', '-', '–', '*', '➢'])
}

fn opens_list(text: &str) -> bool {
    text.trim_end().ends_with([':', '：', '—', '–', '-'])
}

fn last_sentence(text: &str, within: Range<usize>) -> Option<Range<usize>> {
    let last = sentences(&text[within.clone()]).pop()?;
    let (start, end) = (within.start + last.start, within.start + last.end);
    if end - start <= LONGEST_LEAD_IN {
        return Some(start..end);
    }
    let cut = text.ceil_char_boundary(end - LONGEST_LEAD_IN);
    Some(cut + text[cut..end].find(' ').map_or(0, |space| space + 1)..end)
}
