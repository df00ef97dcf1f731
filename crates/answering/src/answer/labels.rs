//! What a reply is told to hold for Proviso: the labels of the passages that it relies on, and the
//! word that says that they do not answer.

use proviso_context::prompts::NOT_FOUND;
use proviso_text::{Regex, regex};

/// A bracket that stays open for more bytes than this is no label.
const LONGEST_LABEL: usize = 80;

/// A model may copy a label whole, as `[#2 12.1 p.4]`, or list several in one.
fn label() -> &'static Regex {
    regex!(r" ?\(?\\?[\[【]#[0-9][^\]】\n]{0,70}[\]】]\)?")
}

fn declining() -> &'static Regex {
    regex!(format!(r"^[\s*`]*{}[\s*`.:,。：，—-]*", NOT_FOUND.replace('_', r"\\?_")))
}

pub(super) struct Labelled {
    pub text: String,
    pub declined: bool,
    /// Each label's number, after where it stood in `text`.
    pub labels: Vec<(usize, u32)>,
}

impl Labelled {
    pub fn parse(reply: &str) -> Labelled {
        let opening = declining().find(reply);
        let reply = &reply[opening.map_or(0, |word| word.end())..];
        let (mut text, mut labels, mut done) = (String::new(), Vec::new(), 0);
        for found in label().find_iter(reply) {
            text += &reply[done..found.start()];
            text += lone_bracket(found.as_str());
            let numbers = regex!(r"#([0-9]+)").captures_iter(found.as_str());
            labels.extend(
                numbers.filter_map(|it| Some((text.trim_start().len(), it[1].parse().ok()?))),
            );
            done = found.end();
        }
        let text = (text + &reply[done..]).trim().to_owned();
        labels.iter_mut().for_each(|(at, _): &mut (usize, u32)| *at = text.len().min(*at));
        Labelled { text, declined: opening.is_some(), labels }
    }
}

/// Round brackets go with a label only if they hold nothing else.
fn lone_bracket(label: &str) -> &str {
    match (label.trim_start().starts_with('('), label.ends_with(')')) {
        (true, false) => &label[..=label.find('(').unwrap_or(0)],
        (false, true) => ")",
        _ => "",
    }
}

/// Shows a reply as it arrives, holding back whatever could still turn out to be a label.
#[derive(Default)]
pub(crate) struct Unlabeller {
    arrived: String,
    shown: usize,
}

impl Unlabeller {
    pub fn push(&mut self, chunk: &str) -> String {
        self.arrived += chunk;
        let opening = self.arrived.replace(['*', '`', '\\'], "");
        if NOT_FOUND.starts_with(opening.trim()) {
            return String::new();
        }
        // One that has just closed may yet be followed by a round bracket of its own.
        let is_open = |&at: &usize| {
            let inside = self.arrived[at..].trim_end_matches([']', '】']);
            inside.len() < LONGEST_LABEL && !inside.contains([']', '】'])
        };
        let open = self.arrived.rfind(['[', '【']).filter(is_open);
        let settled =
            self.arrived[..open.unwrap_or(self.arrived.len())].trim_end_matches([' ', '(', '\\']);
        self.show(Labelled::parse(settled).text)
    }

    pub fn flush(&mut self) -> String {
        self.show(Labelled::parse(&self.arrived).text)
    }

    fn show(&mut self, text: String) -> String {
        let new = text.get(self.shown..).unwrap_or_default().to_owned();
        self.shown += new.len();
        new
    }
}
