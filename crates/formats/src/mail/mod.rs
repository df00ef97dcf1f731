//! Saved e-mail with its attachments, and web archives (MHTML), which are e-mail without an envelope.

mod mime;
mod outlook;

use std::sync::LazyLock;

use proviso_documents::{Block, BlockKind, Extract, Format};
use regex::bytes::Regex;
use serde::{Deserialize, Serialize};

use super::compound::Compound;
use super::parts::Parts;
use super::{ReadFault, Reading, format, html, limits};

/// Nothing but headers, up to one that only MIME has.
static MIME: LazyLock<Regex> = LazyLock::new(|| {
    let source = r"(?i-u)^(?:\xef\xbb\xbf)?\s*(?:(?:[a-z0-9-]+:|[ \t]).*\n)*?(?:mime-version:|content-type:\s*multipart/)";
    Regex::new(source).expect("a valid pattern")
});

#[derive(Default)]
struct Mail {
    subject: String,
    /// Such as `From`, each with its value. A web archive has none.
    envelope: Vec<(&'static str, String)>,
    bodies: Vec<Body>,
    files: Vec<File>,
    /// Messages that Outlook keeps inside this one, and not as files.
    forwarded: Vec<Mail>,
}

enum Body {
    Html(String),
    Text(String),
}

struct File {
    name: String,
    bytes: Vec<u8>,
    /// By which a body may refer to it.
    addresses: Vec<String>,
    role: Role,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Attached,
    /// A picture that is shown in the message.
    Picture,
    /// A style sheet, a font or the like, which shows only through a page that uses it.
    Resource,
}

pub fn is_mime(bytes: &[u8]) -> bool {
    MIME.is_match(&bytes[..bytes.len().min(4096)])
}

/// A file that was sent with a message.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Enclosure {
    pub name: String,
    pub bytes: Vec<u8>,
}

/// The documents attached to a message, and to the messages that it forwards. Pictures do
/// not count, since Outlook attaches each logo of a signature.
pub fn enclosures(bytes: &[u8]) -> Result<Vec<Enclosure>, ReadFault> {
    let (mut found, mut pending) = (Vec::new(), vec![(parse(bytes)?, 0)]);
    while let Some((mail, depth)) = pending.pop() {
        pending.extend(mail.forwarded.into_iter().map(|inner| (inner, depth + 1)));
        for File { name, bytes, .. } in
            mail.files.into_iter().filter(|it| it.role == Role::Attached)
        {
            match &*format::extension(name.as_ref()) {
                "eml" | "msg" if depth < limits::NESTING => {
                    pending.extend(parse(&bytes).ok().map(|inner| (inner, depth + 1)))
                }
                "eml" | "msg" => {}
                _ if format::is_supported(name.as_ref()) => found.push(Enclosure { name, bytes }),
                _ => {}
            }
        }
    }
    found.retain(|it| !format::is_picture(&format::extension(it.name.as_ref()), &it.bytes));
    Ok(found)
}

fn parse(bytes: &[u8]) -> Result<Mail, ReadFault> {
    let mail = match Compound::open(bytes) {
        Some(mut file) => outlook::parse(&mut file),
        None => mime::parse(bytes),
    };
    mail.ok_or_else(|| ReadFault::broken("it is not an e-mail or a web archive"))
}

pub fn extract(bytes: &[u8], reading: &Reading) -> Result<Extract, ReadFault> {
    let mail = parse(bytes)?;
    let format = if mail.envelope.is_empty() { Format::Html } else { Format::Email };
    let mut parts = Parts::new(reading);
    let blocks = mail.blocks(&mut parts);
    Ok(parts.finish(format, blocks))
}

impl Mail {
    fn blocks(mut self, parts: &mut Parts) -> Vec<Block> {
        let mut blocks = Vec::new();
        if !self.subject.is_empty() {
            blocks.push(Block::new(
                format!("Subject: {}", self.subject),
                BlockKind::Heading { level: 0 },
            ));
        }
        let envelope = self.envelope.iter().filter(|(_, value)| !value.is_empty());
        blocks.extend(
            envelope.map(|(name, value)| Block::new(format!("{name}: {value}"), BlockKind::Row)),
        );

        let mut saved = |address: &str| {
            let address = address.trim_start_matches("cid:");
            let names =
                |known: &String| known == address || known.ends_with(&format!("/{address}"));
            let file = self.files.iter_mut().find(|file| file.addresses.iter().any(names))?;
            file.role = Role::Resource;
            Some(file.bytes.clone())
        };
        for body in &self.bodies {
            blocks.extend(match body {
                Body::Html(page) => html::read(page, &mut saved, parts),
                Body::Text(text) => Extract::from_text(&text.replace('\u{c}', "\n")).blocks,
            });
        }
        for File { name, bytes, role, .. } in &self.files {
            match role {
                Role::Attached => blocks.extend(parts.attachment(name, bytes)),
                Role::Picture => blocks.extend(parts.picture(Some(bytes), None)),
                Role::Resource => {}
            }
        }
        blocks.extend(self.forwarded.into_iter().flat_map(|mail| mail.blocks(parts)));
        blocks
    }
}

fn person(name: Option<&str>, address: Option<&str>) -> String {
    match (name, address) {
        (Some(name), Some(address)) if name != address => format!("{name} <{address}>"),
        _ => name.or(address).unwrap_or_default().into(),
    }
}
