//! Takes out watermarks and stamps that lie level across the text, before lines are gathered.

use super::lines::{self, Word};
use super::median;

/// The text of each, in the order of drawing.
pub fn take(words: &mut Vec<Word>) -> Vec<String> {
    let plain = || words.iter().filter(|word| !word.faint);
    let mostly_faint = plain().map(|word| word.text.len()).sum::<usize>() < 40;
    let body = words.iter().filter(|word| mostly_faint || !word.faint);
    let Some(em) = median(body.map(|word| word.size)) else { return Vec::new() };
    let mut by_height: Vec<&Word> = words.iter().collect();
    by_height.sort_by(|a, b| a.y.total_cmp(&b.y));

    let is_overlay = |phrase: &[Word]| {
        let (first, last) = (&phrase[0], &phrase[phrase.len() - 1]);
        let faint = first.faint && !mostly_faint;
        if faint && first.size > 1.7 * em {
            return true;
        }
        if !faint && first.size < 1.25 * em {
            return false;
        }
        let top = by_height.partition_point(|it| it.y < first.y - 0.65 * first.size);
        let mut level = by_height[top..].iter().take_while(|it| it.y - 0.6 * it.size < first.y);
        level.any(|it| {
            let shared = it.x1.min(last.x1) - it.x0.max(first.x0);
            it.run != first.run
                && shared > it.size
                && (faint && !it.faint || first.size > 1.25 * it.size)
                && it.text.contains(char::is_alphanumeric)
                && phrase.iter().all(|word| word.text != it.text)
        })
    };
    let together = |a: &Word, b: &Word| {
        a.run == b.run && a.size == b.size && a.faint == b.faint && b.x0 - a.x1 < 1.5 * a.size
    };
    let overlays = words.chunk_by(together).filter(|phrase| is_overlay(phrase));
    let stamps: Vec<String> = overlays.map(lines::text).collect();
    if stamps.is_empty() {
        return stamps;
    }
    let mut taken = Vec::with_capacity(words.len());
    for phrase in words.chunk_by(together) {
        // One that is tiled over the page also falls between the lines.
        let overlay =
            is_overlay(phrase) || phrase[0].faint && stamps.contains(&lines::text(phrase));
        taken.extend(phrase.iter().map(|_| overlay));
    }
    let mut taken = taken.into_iter();
    words.retain(|_| taken.next() == Some(false));
    stamps
}
