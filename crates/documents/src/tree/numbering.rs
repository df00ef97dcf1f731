//! The numbers in force at a point of the document, and where a new one fits among them.

use super::marker::{Count, Marker, Numeral, Rank, Style};

/// Deeper nesting than this is a misreading, and would make each step cost more.
const DEEPEST: usize = 12;

#[derive(Clone)]
pub(super) struct Level {
    pub count: Count,
    pub clause: usize,
    pub headed: bool,
    /// Began in the middle of a line.
    pub inline: bool,
    /// How deep the file itself puts an automatic number.
    pub listed_at: Option<u8>,
}

/// How well a number agrees with those before it, worst first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    Stray,
    /// A few numbers are missing before it, or it is the last one over again.
    Skips,
    Opens,
    Follows,
}

pub(super) struct Placement {
    pub count: Count,
    /// How many open levels stay above it.
    pub depth: usize,
    pub fit: Fit,
}

#[derive(Default, Clone)]
pub(super) struct Numbering {
    pub levels: Vec<Level>,
    /// The last `第N条` or `Article N`, which count on through chapters.
    last_article: u32,
}

impl Numbering {
    /// `next` is the marker after this one, which settles whether `(i)` after `(h)` is a letter.
    pub fn place(&self, marker: &Marker, headed: bool, next: Option<&Marker>) -> Option<Placement> {
        let confirmed = |count: &Count| {
            next.is_some_and(|next| {
                next.counts.iter().any(|n| n.style == count.style && n.value() == count.value() + 1)
            })
        };
        let placements = marker.counts.iter().map(|count| {
            let (depth, fit) = match count.style {
                Style::Division(rank) => self.place_division(rank, count.value()),
                Style::Decimal(parts) if parts > 1 => self.place_decimal(&count.path),
                Style::Automatic(_) | Style::Definition => self.place_unnumbered(count.style),
                _ => self.place_item(count, headed),
            };
            let depth = next
                .and_then(|next| self.depth_before(count, headed, &next.counts[0]))
                .unwrap_or(depth);
            Placement { count: count.clone(), depth: depth.min(DEEPEST), fit }
        });
        placements.max_by_key(|p| {
            (p.fit >= Fit::Opens && confirmed(&p.count), p.fit, p.depth, u32::MAX - p.count.value())
        })
    }

    /// The depth of a number, where only the one after it shows that.
    fn depth_before(&self, count: &Count, headed: bool, next: &Count) -> Option<usize> {
        // A `5.` with a `5.1` under it is no item of the recitals, or of the clause before.
        let is_chinese =
            |count: &Count| matches!(count.style, Style::Item { numeral: Numeral::Chinese, .. });
        if count.style == Style::Decimal(1) && headed && next.path == [count.value(), 1] {
            return (self.depth_of(is_chinese) == 0).then(|| self.depth_of(is_outer));
        }
        // `6.10` between `5.9` and `5.11` is mistyped, and does not end clause 5.
        let is_decimal = matches!(count.style, Style::Decimal(2..)) && next.style == count.style;
        self.levels.iter().rposition(|Level { count: open, .. }| {
            is_decimal
                && open.style == count.style
                && next.path.starts_with(&open.path[..open.path.len() - 1])
                && next.value() == open.value() + 2
        })
    }

    /// Nested lists may all count 1, 2, 3. Then only the file's own levels tell them apart.
    pub fn depth_in_list(&self, placement: &Placement, listed_at: u8) -> usize {
        let Placement { count, depth, .. } = placement;
        let alike = |level: &&Level| level.count.style == count.style && count.path.len() == 1;
        match self.levels.get(*depth).filter(alike).and_then(|level| level.listed_at) {
            Some(other) if other < listed_at => self.levels.len().min(DEEPEST),
            Some(other) if other > listed_at => (self.levels[..*depth].iter())
                .rposition(|level| alike(&level) && level.listed_at == Some(listed_at))
                .unwrap_or(*depth),
            _ => *depth,
        }
    }

    pub fn enter(&mut self, depth: usize, level: Level) {
        if level.count.style == Style::Division(Rank::Article) {
            self.last_article = level.count.value();
        }
        self.levels.truncate(depth);
        self.levels.push(level);
    }

    /// The count of levels down to the deepest that passes `test`.
    pub fn depth_of(&self, test: impl Fn(&Count) -> bool) -> usize {
        self.levels.iter().rposition(|level| test(&level.count)).map_or(0, |at| at + 1)
    }

    fn place_division(&self, rank: Rank, value: u32) -> (usize, Fit) {
        let depth =
            self.depth_of(|count| matches!(count.style, Style::Division(outer) if outer < rank));
        let open =
            self.levels.get(depth).filter(|level| level.count.style == Style::Division(rank));
        let last = if rank == Rank::Article {
            self.last_article
        } else {
            open.map_or(0, |level| level.count.value())
        };
        (depth, step(last, value))
    }

    fn place_decimal(&self, path: &[u32]) -> (usize, Fit) {
        let owns = |count: &Count| match count.style {
            Style::Decimal(_) => count.path.len() < path.len() && path.starts_with(&count.path),
            Style::Division(rank) => rank != Rank::Schedule && count.path == path[..1],
            Style::Item {
                numeral: Numeral::Roman { capital: true } | Numeral::Chinese,
                bracketed: false,
            } => count.path == path[..1],
            _ => false,
        };
        // The outermost of equals: `3.1` belongs to clause 3, not to an item 3 inside it.
        let owner = (0..self.levels.len())
            .rev()
            .filter(|&at| owns(&self.levels[at].count))
            .max_by_key(|&at| {
                (
                    self.levels[at].count.path.len(),
                    matches!(self.levels[at].count.style, Style::Division(_)).then_some(at),
                )
            });
        let outer =
            |count: &Count| matches!(count.style, Style::Division(rank) if rank < Rank::Article);
        let depth = owner.map_or_else(|| self.depth_of(outer), |at| at + 1);

        let last =
            self.levels.iter().rev().find(|level| matches!(level.count.style, Style::Decimal(2..)));
        let after = |last: &[u32]| {
            let shared = last.iter().zip(path).take_while(|(a, b)| a == b).count();
            match path[shared..] {
                [1, ..] if (1..last.len()).contains(&shared) && last[shared] > 1 => Fit::Stray,
                [value, ref rest @ ..] if rest.iter().all(|part| *part <= 1) => {
                    step(last.get(shared).copied().unwrap_or(0), value)
                }
                _ => Fit::Stray,
            }
        };
        let before = last.or(owner.map(|at| &self.levels[at])).or(self.levels.get(depth));
        (
            depth,
            before
                .map_or(after(&[]), |level| after(&level.count.path))
                .max(after(&[]).min(Fit::Skips)),
        )
    }

    fn place_item(&self, count: &Count, headed: bool) -> (usize, Fit) {
        let alike =
            || self.levels.iter().enumerate().filter(|(_, level)| level.count.style == count.style);
        let best = alike()
            .map(|(at, level)| {
                (step(level.count.value(), count.value()), level.headed == headed, at)
            })
            .max();
        let top = self.levels.len();
        let decimal = count.style == Style::Decimal(1);
        match best {
            Some((Fit::Follows, _, at)) => (at, Fit::Follows),
            _ if count.value() == 1 => {
                // Lettered recitals and numbered parties end where the first clause begins.
                let preamble = self.levels.iter().all(|level| match level.count.style {
                    Style::Item { numeral, bracketed } => {
                        (!level.headed || (bracketed && headed)) && numeral != Numeral::Chinese
                    }
                    style => {
                        style == Style::Definition
                            || (style == count.style && !level.headed && headed)
                    }
                });
                match best {
                    _ if decimal && preamble => (0, Fit::Opens),
                    Some((_, _, at))
                        if at + 1 == top && !(decimal && self.levels[at].headed && !headed) =>
                    {
                        (at, Fit::Opens)
                    }
                    _ => (top, Fit::Opens),
                }
            }
            Some((Fit::Skips, _, at)) => (at, Fit::Skips),
            _ => {
                // `5.` after `4.3`, where no `4.` was printed.
                let implied = self
                    .levels
                    .iter()
                    .position(|level| matches!(level.count.style, Style::Decimal(2..)));
                match implied
                    .filter(|_| decimal)
                    .map(|at| (at, step(self.levels[at].count.path[0], count.value())))
                {
                    Some((at, Fit::Follows)) if best.is_none() => {
                        (at.min(self.depth_of(is_outer)), Fit::Follows)
                    }
                    _ => (best.map_or(top, |(_, _, at)| at), Fit::Stray),
                }
            }
        }
    }

    fn place_unnumbered(&self, style: Style) -> (usize, Fit) {
        match self.depth_of(|count| count.style == style) {
            0 => (self.levels.len(), Fit::Opens),
            depth => (depth - 1, Fit::Follows),
        }
    }
}

fn is_outer(count: &Count) -> bool {
    matches!(count.style, Style::Division(_))
}

fn step(last: u32, value: u32) -> Fit {
    match value.checked_sub(last) {
        _ if value == 1 && last != 0 => Fit::Opens,
        Some(1) if last == 0 => Fit::Opens,
        Some(1) => Fit::Follows,
        Some(0 | 2..=4) if value > 0 => Fit::Skips,
        _ => Fit::Stray,
    }
}
