//! Folder paths, which tell who a user is and who their clients are.

use std::sync::LazyLock;

use regex::bytes::Regex;

use super::{Find, Kind, is_alphanumeric, is_letter, opens_with, pattern, span_of};

static START: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"\b[[:alpha:]]:[\\/] | \\\\\w | file:// | (?: ~ | \$HOME | %[A-Z]+% )[\\/] | /[[:alpha:]]",
    )
});

const ROOTS: &str = "/home/ /users/ /root/ /mnt/ /media/ /volumes/ /tmp/ /var/ /srv/ /opt/ /etc/ \
    /usr/ /data/ /private/ /work/ /workspace/ /share/ /shared/ /library/ /applications/";
/// Words that show that the sentence has resumed.
const PROSE: &str = "and or is are was were in on at to the a for with from but then please it \
    what which that where when not if so as by we you has have does can";
const CHINESE_PROSE: [char; 9] = ['里', '中', '下', '内', '的', '和', '是', '吗', '请'];
const LONGEST: usize = 1024;
const LONGEST_NAME: usize = 255;

pub(super) fn find(text: &str) -> Vec<Find> {
    let (mut found, mut done) = (Vec::new(), 0);
    for opening in START.find_iter(text.as_bytes()) {
        let (start, before) = (opening.start(), &text[..opening.start()]);
        if start < done || before.ends_with(|c| is_alphanumeric(c) || "/\\".contains(c)) {
            continue;
        }
        let first = opening.end() - usize::from(text[..opening.end()].ends_with(is_alphanumeric));
        let path =
            &text[start..first + length(&text[first..text.floor_char_boundary(first + LONGEST)])];
        if start + path.len() > first && (!path.starts_with('/') || is_unix(path, before)) {
            done = start + path.len();
            found.push((start..done, Kind::Path));
        }
    }
    found
}

/// A slash also parts alternatives and units: "甲方/Buyer/Lessee", "$5 /user/month", "/s/ Name".
fn is_unix(path: &str, before: &str) -> bool {
    let depth = path.split('/').filter(|name| !name.is_empty()).count();
    let stands_apart = !before.ends_with(|c: char| c.is_alphanumeric() || ")]*".contains(c));
    let is_plain = !path.contains(' ') && path[1..].starts_with(char::is_lowercase);
    depth >= 2
        && (opens_with(path, ROOTS)
            || extension_end(path) == Some(path.len()) && !path.starts_with("/s/")
            || stands_apart && is_plain && depth >= 3)
}

/// The length of the names and separators that `text` opens with.
fn length(text: &str) -> usize {
    let mut end = 0;
    loop {
        let rest = &text[end..];
        let name = name(&rest[..rest.floor_char_boundary(LONGEST_NAME)]);
        let is_folder = rest[name.len()..].starts_with(['/', '\\'])
            && !name.ends_with(' ')
            && (!name.contains(' ') || extension_end(name).is_none());
        if !is_folder {
            return end + last_name(name);
        }
        end += name.len() + 1;
    }
}

/// As much as could be one name, spaces and all.
fn name(text: &str) -> &str {
    let name = &text[..span_of(text, |c| c.is_alphanumeric() || " ._-+&()~$#@%'".contains(c))];
    let mut spaces = name.match_indices(' ').map(|(at, _)| at).enumerate();
    let end = spaces.find(|&(count, at)| {
        let next = &name[at + 1..];
        // "Terms and Conditions" goes on, where "and then" does not.
        let is_title = next.split(' ').nth(1).is_some_and(|w| w.starts_with(char::is_uppercase));
        let is_prose = next.starts_with(char::is_lowercase)
            && opens_with(next, PROSE)
            && !(is_title && opens_with(next, "and"));
        count >= 5 || at == 0 || name[..at].ends_with(['.', ' ']) || is_prose
    });
    &name[..end.map_or(name.len(), |(_, at)| at)]
}

/// Where the path's last name ends and the sentence goes on.
fn last_name(name: &str) -> usize {
    extension_end(name).unwrap_or_else(|| {
        let mut spaces = name.match_indices(' ').map(|(at, _)| at);
        let words = spaces.find(|at| !name[at + 1..].starts_with(char::is_uppercase));
        let name = &name[..words.unwrap_or(name.len())];
        let resumes = name.char_indices().skip(1).find(|(_, c)| CHINESE_PROSE.contains(c));
        name[..resumes.map_or(name.len(), |(at, _)| at)].trim_end_matches(['.', ')', '\'']).len()
    })
}

fn extension_end(name: &str) -> Option<usize> {
    name.match_indices('.').find_map(|(dot, _)| {
        let after = &name[dot + 1..];
        let length = span_of(after, is_alphanumeric);
        let goes_on = after[length..].strip_prefix('.').is_some_and(|r| r.starts_with(is_letter));
        ((2..=4).contains(&length) && after.starts_with(is_letter) && !goes_on)
            .then_some(dot + 1 + length)
    })
}
