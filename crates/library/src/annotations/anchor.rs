//! Ties a highlight to its words, and finds them again in another reading or version of the file.
//!
//! A wrong place is worse than none, so the same words elsewhere are never enough: a short phrase
//! needs one of its old neighbours too.

use std::cell::OnceCell;
use std::collections::HashSet;
use std::ops::Range;

use proviso_documents::{Document, whole_words};
use proviso_store::record::{Anchor, DigestAnchor, Occurrence, WordsAnchor};
use proviso_text::{Folded, head, tail};

use proviso_view::Marking;

type Span = Range<usize>;

/// A landmark is the shortest of these stretches, in bytes, that stands only once in the text.
const LANDMARKS: [usize; 4] = [32, 64, 128, 256];
/// Words of this many bytes are taken to be the same passage wherever they have moved.
const DISTINCTIVE: usize = 40;
/// This many letters in common around a selection are no accident.
const AGREEING: usize = 8;
/// How many bytes a passage may gain, beyond doubling, and still be the same one.
const GROWTH: usize = 300;

pub(super) enum Place {
    Kept(Span),
    Reworded(Span),
}

pub(super) struct Finder<'a> {
    document: &'a Document,
    version: &'a str,
    /// A file that has not changed needs none.
    folded: OnceCell<Folded>,
}

impl<'a> Finder<'a> {
    pub fn new(document: &'a Document, version: &'a str) -> Finder<'a> {
        Finder { document, version, folded: OnceCell::new() }
    }

    /// Where the user's selection stands, widened to whole words.
    pub fn locate(&self, marking: &Marking) -> Option<Span> {
        let Marking { words, before, after, page } = marking;
        let span = self.best(words, before, after, *page).or_else(|| {
            // A page's footer or a margin's line numbers may have been selected on the way.
            let start = self.best(head(words, LANDMARKS[0]), before, "", *page)?.start;
            let ends = self.occurrences(tail(words, LANDMARKS[0])).into_iter();
            let spans = ends.map(|end| start..end.end).filter(|span| fits(span, words));
            spans.min_by_key(|span| span.len().abs_diff(words.len()))
        })?;
        Some(with_punctuation(self.text(), whole_words(self.text(), span), words))
    }

    pub fn anchor(&self, span: &Span) -> Anchor {
        let text = self.text();
        if self.document.locked {
            let around = paragraphs_around(text, span);
            let paragraphs = text[around.clone()].split('\n').count();
            let digest = digest(&text[around.clone()]);
            return Anchor::Digest(DigestAnchor {
                occurrence: occurrence(&self.digested(&digest, paragraphs), &around),
                within: span.start - around.start..span.end - around.start,
                digest,
                paragraphs,
            });
        }
        let words = &text[span.clone()];
        let landmark = |cut: fn(&'a str, usize) -> &'a str, from: &'a str| {
            let mut stretches = LANDMARKS.into_iter().map(|bytes| cut(from, bytes));
            stretches.find(|stretch| self.only(stretch).is_some()).map(str::to_owned)
        };
        let end =
            |cut, half: &'a str| landmark(cut, half).filter(|_| half.len() >= DISTINCTIVE / 2);
        Anchor::Words(WordsAnchor {
            words: words.to_owned(),
            version: self.version.to_owned(),
            start: span.start,
            occurrence: occurrence(&self.whole_occurrences(words), span),
            before: landmark(tail, &text[..span.start]),
            opening: end(head, head(words, words.len() / 2)),
            closing: end(tail, tail(words, words.len() / 2)),
            after: landmark(head, &text[span.end..]),
        })
    }

    pub fn place(&self, anchor: &Anchor) -> Option<Place> {
        match anchor {
            Anchor::Words(anchor) => self.by_words(anchor),
            Anchor::Digest(DigestAnchor { digest, paragraphs, occurrence, within }) => {
                let start = same(&self.digested(digest, *paragraphs), *occurrence)?.start;
                Some(Place::Kept(start + within.start..start + within.end))
            }
        }
    }

    fn by_words(&self, anchor: &WordsAnchor) -> Option<Place> {
        let (text, words) = (self.text(), anchor.words.as_str());
        let span = anchor.start..anchor.start + words.len();
        if anchor.version == self.version && text.get(span.clone()) == Some(words) {
            return Some(Place::Kept(span));
        }
        let find = |landmark: &Option<String>| self.only(landmark.as_ref()?);
        let before = find(&anchor.before).map(|span| span.end);
        let after = find(&anchor.after).map(|span| span.start);
        let touch =
            |gap: Span| text.get(gap).is_some_and(|gap| letters(gap.chars()).next().is_none());
        let neighbours = |span: &&Span| {
            u8::from(before.is_some_and(|at| touch(at..span.start)))
                + u8::from(after.is_some_and(|at| touch(span.end..at)))
        };
        let occurrences = self.whole_occurrences(words);
        let beside = occurrences.iter().filter(|span| neighbours(span) > 0).max_by_key(neighbours);
        let needs_no_neighbour =
            words.len() >= DISTINCTIVE || (anchor.before.is_none() && anchor.after.is_none());
        let moved = same(&occurrences, anchor.occurrence).filter(|_| needs_no_neighbour);
        if let Some(span) = beside.or(moved) {
            return Some(Place::Kept(with_punctuation(text, span.clone(), words)));
        }

        let start = find(&anchor.opening).map(|span| span.start).or(before)?;
        let end = find(&anchor.closing).map(|span| span.end).or(after)?;
        let between = text.get(start..end).filter(|_| fits(&(start..end), words))?;
        let from = start + between.find(char::is_alphanumeric)?;
        let to = start + between.trim_end_matches(|c: char| !c.is_alphanumeric()).len();
        let span = with_punctuation(text, whole_words(text, from..to), words);
        let (was, now) = (Folded::new(words).text, Folded::new(&text[span.clone()]).text);
        if was == now {
            return Some(Place::Kept(span));
        }
        // A phrase may become any other, but a sentence with nothing left of it was replaced.
        (words.len() < DISTINCTIVE || resembles(&now, &was)).then_some(Place::Reworded(span))
    }

    /// The occurrence whose surroundings are most like the selection's.
    fn best(&self, words: &str, before: &str, after: &str, page: Option<u32>) -> Option<Span> {
        let text = self.text();
        let scored = self.occurrences(words).into_iter().rev().map(|span| {
            let agreeing = shared(text[..span.start].chars().rev(), before.chars().rev())
                + shared(text[span.end..].chars(), after.chars());
            let on_page = page.is_none() || self.document.page_at(span.start) == page;
            ((agreeing, on_page, whole_words(text, span.clone()) == span), span)
        });
        // A running header's words may stand in the text too, in some other place.
        let likely = scored.filter(|((agreeing, on_page, _), _)| *on_page || *agreeing >= AGREEING);
        likely.max_by_key(|(score, _)| *score).map(|(_, span)| span)
    }

    fn text(&self) -> &'a str {
        &self.document.text
    }

    fn occurrences(&self, words: &str) -> Vec<Span> {
        let wanted = Folded::new(words).text;
        if wanted.is_empty() {
            return Vec::new();
        }
        let folded = self.folded.get_or_init(|| Folded::new(self.text()));
        let matches = folded.text.match_indices(&wanted);
        matches.map(|(at, _)| folded.origin(at..at + wanted.len(), self.text())).collect()
    }

    /// "30 days" is not in "130 days".
    fn whole_occurrences(&self, words: &str) -> Vec<Span> {
        let mut spans = self.occurrences(words);
        spans.retain(|span| whole_words(self.text(), span.clone()) == *span);
        spans
    }

    fn only(&self, words: &str) -> Option<Span> {
        <[Span; 1]>::try_from(self.occurrences(words)).ok().map(|[span]| span)
    }

    /// Each run of so many paragraphs that has this digest.
    fn digested(&self, wanted: &str, paragraphs: usize) -> Vec<Span> {
        let text = self.text();
        let breaks = text.match_indices('\n').map(|(at, _)| at + 1);
        let starts: Vec<_> = [0].into_iter().chain(breaks).chain([text.len() + 1]).collect();
        let runs = starts.windows(paragraphs + 1).map(|run| run[0]..run[paragraphs] - 1);
        runs.filter(|run| digest(&text[run.clone()]) == wanted).collect()
    }
}

pub(super) fn paragraphs_around(text: &str, span: &Span) -> Span {
    let start = text[..span.start].rfind('\n').map_or(0, |at| at + 1);
    start..text[span.end..].find('\n').map_or(text.len(), |at| span.end + at)
}

fn digest(text: &str) -> String {
    blake3::hash(text.as_bytes()).to_hex()[..16].to_owned()
}

fn occurrence(all: &[Span], span: &Span) -> Occurrence {
    Occurrence { nth: all.partition_point(|other| other.end <= span.start), of: all.len() }
}

/// `None` once one has been added or removed, since that may be the one.
fn same(all: &[Span], Occurrence { nth, of }: Occurrence) -> Option<&Span> {
    all.get(nth).filter(|_| all.len() == of)
}

fn fits(span: &Span, words: &str) -> bool {
    !span.is_empty() && span.len() <= 2 * words.len() + GROWTH
}

/// Whether a quarter of `was` is still there, in runs of two Chinese characters or six letters.
fn resembles(now: &str, was: &str) -> bool {
    let (now, was) = (now.as_bytes().windows(6).collect::<HashSet<_>>(), was.as_bytes().windows(6));
    4 * was.clone().filter(|run| now.contains(run)).count() >= was.len()
}

fn letters(text: impl Iterator<Item = char>) -> impl Iterator<Item = char> {
    text.filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase)
}

fn shared(a: impl Iterator<Item = char>, b: impl Iterator<Item = char>) -> usize {
    letters(a).zip(letters(b)).take_while(|(a, b)| a == b).count()
}

/// Matching passes over punctuation. This takes back what `words` has at its two ends.
fn with_punctuation(text: &str, span: Span, words: &str) -> Span {
    let is_mark = |c: &char| !c.is_alphanumeric() && !c.is_whitespace();
    let opening: String = words.trim().chars().take_while(is_mark).collect();
    let closing: String = words.trim().chars().rev().take_while(is_mark).collect();
    let lead = text[..span.start].chars().rev().take_while(|c| opening.contains(*c));
    let trail = text[span.end..].chars().take_while(|c| closing.contains(*c));
    let lead: usize = lead.take(opening.chars().count()).map(char::len_utf8).sum();
    let trail: usize = trail.take(closing.chars().count()).map(char::len_utf8).sum();
    span.start - lead..span.end + trail
}
