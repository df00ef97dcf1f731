//! Outlook's MSG files, in which each property of a message is a stream named by its number.

use mail_parser::DateTime;

use super::{Body, File, Mail, Role, person};
use crate::compound::{Compound, utf16};
use crate::{limits, text};

const SUBJECT: &str = "0037";
const SENDER_NAME: &str = "0C1A";
const SENDER_ADDRESS: &str = "5D01";
const TO: &str = "0E04";
const CC: &str = "0E03";
const TEXT: &str = "1000";
const RTF: &str = "1009";
const HTML: &str = "1013";
const FILE_BYTES: &str = "3701";
const FILE_NAMES: [&str; 3] = ["3707", "3704", "3001"];
const CONTENT_ID: &str = "3712";
/// The type and the number of the time of sending, as they open its entry among the short values.
const SENT: [u8; 4] = [0x40, 0, 0x39, 0];
/// Seconds from 1601, where Windows counts from, to 1970.
const WINDOWS_EPOCH: i64 = 11_644_473_600;

pub fn parse(file: &mut Compound) -> Option<Mail> {
    file.stream("__properties_version1.0")?;
    Some(message(file, "", 0))
}

fn message(file: &mut Compound, folder: &str, depth: usize) -> Mail {
    let [subject, name, address, to, cc, plain, html] =
        [SUBJECT, SENDER_NAME, SENDER_ADDRESS, TO, CC, TEXT, HTML]
            .map(|it| string(file, folder, it));
    let envelope = vec![
        ("From", person(name.as_deref(), address.as_deref())),
        ("To", to.unwrap_or_default()),
        ("Cc", cc.unwrap_or_default()),
        ("Date", sent(file, folder).unwrap_or_default()),
    ];
    let bodies = Vec::from_iter(html.map(Body::Html).or(plain.map(Body::Text)));
    let mut mail =
        Mail { subject: subject.unwrap_or_default(), envelope, bodies, ..Mail::default() };
    // Outlook's compressed RTF is not read, and so is named if the message has no other form.
    if let Some(bytes) = binary(file, folder, RTF).filter(|_| mail.bodies.is_empty()) {
        mail.files.push(File {
            name: "message.rtf".into(),
            bytes,
            addresses: Vec::new(),
            role: Role::Attached,
        });
    }
    for attachment in
        file.names(&format!("{folder}/")).iter().filter(|it| it.starts_with("__attach"))
    {
        let folder = format!("{folder}/{attachment}");
        let inner = format!("{folder}/__substg1.0_{FILE_BYTES}000D");
        if depth < limits::NESTING
            && file.stream(&format!("{inner}/__properties_version1.0")).is_some()
        {
            mail.forwarded.push(message(file, &inner, depth + 1));
            continue;
        }
        let name = FILE_NAMES.iter().find_map(|it| string(file, &folder, it));
        mail.files.push(File {
            name: name.unwrap_or_else(|| "attachment".into()),
            bytes: binary(file, &folder, FILE_BYTES).unwrap_or_default(),
            addresses: Vec::from_iter(string(file, &folder, CONTENT_ID)),
            role: Role::Attached,
        });
    }
    mail
}

fn binary(file: &mut Compound, folder: &str, property: &str) -> Option<Vec<u8>> {
    file.stream(&format!("{folder}/__substg1.0_{property}0102"))
}

/// In UTF-16, or in the sender's own encoding.
fn string(file: &mut Compound, folder: &str, property: &str) -> Option<String> {
    let mut stream = |kind| file.stream(&format!("{folder}/__substg1.0_{property}{kind}"));
    let string = match stream("001F") {
        Some(wide) => utf16(&wide),
        None => text::decode(&stream("001E").or_else(|| stream("0102"))?).ok()?.into_owned(),
    };
    Some(string.trim_end_matches('\0').to_owned()).filter(|it| !it.trim().is_empty())
}

fn sent(file: &mut Compound, folder: &str) -> Option<String> {
    let values = file.stream(&format!("{folder}/__properties_version1.0"))?;
    let entry = values.rchunks_exact(16).find(|entry| entry.starts_with(&SENT))?;
    let seconds = i64::from_le_bytes(*entry.last_chunk()?) / 10_000_000;
    Some(DateTime::from_timestamp(seconds - WINDOWS_EPOCH).to_rfc822())
}
