//! A playbook as a file: a checklist's heading and list, with more under any item.
//!
//! ```text
//! # NDA, recipient
//! For: Recipient, Receiving Party
//!
//! - There is no automatic renewal.
//!   Fallback: This Agreement renews only if both parties agree in writing.
//!   If silent: accept
//! ```

use proviso_text::{joint, regex};

use proviso_view::catalogue::Language;
use proviso_view::{HousePosition, Playbook};

/// In a file with no list, each line is a position. In one with a list, other text is left out.
pub(super) fn parse(text: &str) -> Playbook {
    let item = regex!(
        r"^(?:[-*+•·]\s+|•|[(（]?[0-9]{1,3}[.)）]\s+|[(（]?[0-9一二三四五六七八九十]{1,3}[、)）．])"
    );
    let labelled = regex!(
        r"(?i)^(?:[-*]\s+)?(?:(?<roles>for|我方)|(?<fallback>fall-?back|备选条款)|(?<silent>if silent|未约定))\s*[:：]"
    );
    let lines = || text.split(['\n', '\r']).filter(|line| !line.trim().is_empty());
    let is_list = lines().any(|line| item.is_match(line.trim()) && !labelled.is_match(line.trim()));
    let mut playbook = Playbook::default();
    for line in lines() {
        let (words, last) = (line.trim(), playbook.positions.last_mut());
        let label = labelled.captures(words);
        let is = |name| label.as_ref().is_some_and(|label| label.name(name).is_some());
        let value = words[label.as_ref().map_or(0, |label| label.get_match().end())..].trim();
        match last {
            None if words.starts_with('#') && playbook.name.is_empty() => {
                words.trim_start_matches('#').trim().clone_into(&mut playbook.name);
            }
            _ if words.starts_with('#') => {}
            None if is("roles") => {
                let roles = value.split([',', '，', '、']).map(str::trim);
                playbook.roles = roles.filter(|it| !it.is_empty()).map(str::to_owned).collect();
            }
            Some(last) if is("fallback") => last.fallback = Some(value.to_owned()),
            Some(last) if is("silent") => {
                last.may_be_silent = regex!("(?i)^(?:accept|ok|fine|可?接受)").is_match(value);
            }
            _ if item.is_match(words) || !is_list => {
                playbook.positions.push(HousePosition::new(&item.replace(words, "")));
            }
            Some(last) if line.starts_with(char::is_whitespace) => {
                let wrapped = last.fallback.as_mut().unwrap_or(&mut last.text);
                *wrapped += &format!("{}{words}", joint(wrapped, words));
            }
            _ => {}
        }
    }
    playbook
}

pub(super) fn print(Playbook { name, roles, positions }: &Playbook) -> String {
    let one_line = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let (side, fallback, silent) = match Language::of(name) {
        Language::En => ("For: ", "Fallback: ", "If silent: accept"),
        Language::Zh => ("我方：", "备选条款：", "未约定：可接受"),
    };
    let mut lines = vec![format!("# {}\n", one_line(name))];
    lines.extend((!roles.is_empty()).then(|| format!("{side}{}\n", roles.join(", "))));
    for position in positions {
        lines.push(format!("- {}", one_line(&position.text)));
        lines.extend(position.fallback.iter().map(|it| format!("  {fallback}{}", one_line(it))));
        lines.extend(position.may_be_silent.then(|| format!("  {silent}")));
    }
    lines.join("\n") + "\n"
}
