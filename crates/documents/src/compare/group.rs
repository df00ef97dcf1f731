//! Turns pairs of paragraphs into rows: which pairs moved, and which paragraphs are only pieces of a
//! neighbour because the two versions break their paragraphs differently.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use similar::DiffOp;

use super::redline::differences;
use super::version::Version;

/// Fewer words than this in two places are a coincidence, not a move.
const SMALLEST_MOVE: usize = 4;
/// Tokens that must cross a boundary before it counts as drawn in another place.
const SMALLEST_SHIFT: usize = 5;
/// Units times tokens. Joining one more unit compares the whole group again.
const MOST_WORK: usize = 20_000_000;

/// Ranges of units. One of them is empty for a clause that was added or removed.
#[derive(Clone)]
pub(super) struct Group {
    pub old: Range<usize>,
    pub new: Range<usize>,
    pub moved: bool,
}

impl Group {
    fn is_paired(&self) -> bool {
        !self.old.is_empty() && !self.new.is_empty()
    }

    /// Both as one, if `next` follows directly in each version.
    fn with(&self, next: &Group) -> Option<Group> {
        let span = |a: &Range<usize>, b: &Range<usize>| match (a.is_empty(), b.is_empty()) {
            (true, _) => Some(b.clone()),
            (_, true) => Some(a.clone()),
            _ => (a.end == b.start).then_some(a.start..b.end),
        };
        Some(Group {
            old: span(&self.old, &next.old)?,
            new: span(&self.new, &next.new)?,
            moved: self.moved || next.moved,
        })
    }
}

pub(super) fn arrange(old: &Version, new: &Version, forward: Vec<Option<usize>>) -> Vec<Group> {
    let mut pairs: Vec<(usize, usize)> =
        forward.iter().enumerate().filter_map(|(from, to)| Some((from, (*to)?))).collect();
    let stayed = in_order(&pairs, |(from, to)| {
        match old.units[from].fingerprint == new.units[to].fingerprint {
            // When clauses and a heading change places, it is the clauses that moved.
            true if old.is_only_heading(from) => 10,
            true => 3,
            false => 2,
        }
    });
    let is_real = |run: &&[(usize, usize)]| {
        stayed.contains(&run[0].0)
            || run.iter().map(|(from, _)| old.words(*from).count()).sum::<usize>() >= SMALLEST_MOVE
    };
    pairs = pairs
        .chunk_by(|a, b| (a.0 + 1, a.1 + 1) == *b)
        .filter(is_real)
        .flatten()
        .copied()
        .collect();

    let paired: HashSet<usize> = pairs.iter().map(|(from, _)| *from).collect();
    let backward: BTreeMap<usize, usize> = pairs.iter().map(|&(from, to)| (to, from)).collect();
    let anchors = pairs.iter().copied().filter(|(from, _)| stayed.contains(from));
    let mut groups = Vec::new();
    let (mut old_at, mut new_at) = (0, 0);
    for (from, to) in anchors.chain([(old.units.len(), new.units.len())]) {
        let removed = (old_at..from).filter(|at| !paired.contains(at));
        groups.extend(removed.map(|at| Group { old: at..at + 1, new: 0..0, moved: false }));
        groups.extend((new_at..new.units.len().min(to + 1)).map(|at| {
            let source = backward.get(&at);
            Group {
                old: source.map_or(0..0, |&from| from..from + 1),
                new: at..at + 1,
                moved: source.is_some() && at != to,
            }
        }));
        (old_at, new_at) = (from + 1, to + 1);
    }
    join_clauses(old, new, join_reflowed(old, new, groups))
}

/// The old units of the heaviest chain of pairs that kept their order. The others moved.
fn in_order(pairs: &[(usize, usize)], weight: impl Fn((usize, usize)) -> u32) -> HashSet<usize> {
    // By new position: the weight and last pair of the best chain ending there. Weights only rise.
    let mut best: BTreeMap<usize, (u32, usize)> = BTreeMap::new();
    let mut before = Vec::with_capacity(pairs.len());
    for (index, &(from, to)) in pairs.iter().enumerate() {
        let chain = best.range(..to).next_back().map(|(_, chain)| *chain);
        let total = chain.map_or(0, |(total, _)| total) + weight((from, to));
        before.push(chain.map(|(_, last)| last));
        while let Some((&beaten, _)) =
            best.range(to..).next().filter(|(_, (other, _))| *other <= total)
        {
            best.remove(&beaten);
        }
        best.insert(to, (total, index));
    }
    let last = best.values().next_back().map(|(_, last)| *last);
    std::iter::successors(last, |&index| before[index]).map(|index| pairs[index].0).collect()
}

/// Joins neighbours where what one lost is what the other gained.
fn join_reflowed(old: &Version, new: &Version, groups: Vec<Group>) -> Vec<Group> {
    let size =
        |group: &Group| old.tokens(group.old.clone()).len() + new.tokens(group.new.clone()).len();
    let cost = |group: &Group| {
        let ops = differences(old.tokens(group.old.clone()), new.tokens(group.new.clone()));
        ops.iter().map(|op: &DiffOp| op.old_range().len() + op.new_range().len()).sum::<usize>()
    };
    let mut joined: Vec<(Group, usize)> = Vec::new();
    for group in groups {
        let mut current = (group.clone(), cost(&group));
        // A rule between two pieces has no tokens, and must not keep them apart.
        let differs =
            |(group, cost): &(Group, usize)| *cost > 0 || (!group.is_paired() && size(group) == 0);
        while let Some((above, above_cost)) =
            joined.last().filter(|(_, cost)| *cost > 0 && differs(&current))
        {
            let affordable =
                |both: &Group| (both.old.len() + both.new.len()) * size(both) <= MOST_WORK;
            let Some(both) =
                above.with(&current.0).filter(|both| both.is_paired() && affordable(both))
            else {
                break;
            };
            let both_cost = cost(&both);
            let crossed = (above_cost + current.1).saturating_sub(both_cost) / 2;
            let lone =
                [above, &current.0].into_iter().filter(|group| !group.is_paired()).map(size).min();
            let needed = lone
                .map_or(((*above_cost).min(current.1) / 2).max(SMALLEST_SHIFT), |lone| {
                    (lone * 3).div_ceil(4)
                });
            if crossed < needed && both_cost > 0 {
                break;
            }
            joined.pop();
            current = (both, both_cost);
        }
        joined.push(current);
    }
    joined.into_iter().map(|(group, _)| group).collect()
}

/// The paragraphs of a clause make one row, and so does a clause that moved with its subclauses.
fn join_clauses(old: &Version, new: &Version, groups: Vec<Group>) -> Vec<Group> {
    let continues = |version: &Version, above: &Range<usize>, below: &Range<usize>| {
        !above.is_empty() && !below.is_empty() && !version.units[below.start].opens_clause
    };
    let belongs = |above: &Group, below: &Group| {
        let same_clause =
            continues(old, &above.old, &below.old) || continues(new, &above.new, &below.new);
        match (above.moved, below.moved) {
            (false, false) => same_clause,
            (true, true) => {
                let section = Some(new.units[above.new.start].clause);
                let mut lineage = new.document.lineage(new.units[below.new.start].clause);
                same_clause || lineage.any(|clause| clause.parent == section)
            }
            _ => same_clause && !(above.is_paired() && below.is_paired()),
        }
    };
    let mut joined: Vec<Group> = Vec::new();
    for mut group in groups {
        while let Some(both) = joined
            .last()
            .filter(|above| belongs(above, &group))
            .and_then(|above| above.with(&group))
        {
            joined.pop();
            group = both;
        }
        joined.push(group);
    }
    joined
}
