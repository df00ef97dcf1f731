//! EML and MHTML files.

use std::borrow::Cow;

use mail_parser::decoders::base64::base64_decode;
use mail_parser::decoders::quoted_printable::quoted_printable_decode;
use mail_parser::{Address, Encoding, Message, MessageParser, MessagePart, MimeHeaders};

use super::{Body, File, Mail, Role, person};
use crate::text;

pub fn parse(bytes: &[u8]) -> Option<Mail> {
    let bytes = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes).trim_ascii_start();
    // An old Mac ends its lines with carriage returns alone.
    let line_fed = || bytes.iter().map(|&byte| if byte == b'\r' { b'\n' } else { byte }).collect();
    let bytes: Cow<[u8]> =
        if bytes.contains(&b'\n') { bytes.into() } else { Cow::Owned(line_fed()) };
    let message = MessageParser::default().parse(&*bytes)?;
    let is_sent = message
        .from()
        .and_then(Address::first)
        .and_then(|it| it.address())
        .is_some_and(|it| it.contains('@'))
        || message.to().is_some();
    if !is_sent && message.content_type().is_none() && message.subject().is_none() {
        return None;
    }
    let is_archive =
        !is_sent && message.content_type().and_then(|it| it.subtype()) == Some("related");
    let mut mail = Mail::default();
    if !is_archive {
        mail.subject = message.subject().unwrap_or_default().into();
        mail.envelope = vec![
            ("From", people(message.from())),
            ("To", people(message.to())),
            ("Cc", people(message.cc())),
            ("Date", message.date().map(|date| date.to_rfc822()).unwrap_or_default()),
        ];
    }
    // Of a message's two forms, mail programs show the HTML.
    let bodies = message.html_bodies().filter(|part| part.is_text());
    let body = |part: &MessagePart| {
        let text = text(part, &message);
        if part.is_text_html() { Body::Html(text) } else { Body::Text(text) }
    };
    mail.bodies = bodies.map(body).collect();
    mail.files = message.attachments().map(|part| file(part, &message, is_archive)).collect();
    Some(mail)
}

fn people(addresses: Option<&Address>) -> String {
    let people = addresses.into_iter().flat_map(Address::iter);
    people.map(|it| person(it.name(), it.address())).collect::<Vec<_>>().join(", ")
}

/// A page may name its encoding only inside itself, where the parser does not look.
fn text(part: &MessagePart, message: &Message) -> String {
    let declared = part.text_contents().unwrap_or_default();
    let guessed = || Some(text::decode(&saved_bytes(part, message)?).ok()?.into_owned());
    declared.contains(['\u{fffd}', '\0']).then(guessed).flatten().unwrap_or_else(|| declared.into())
}

/// Before any conversion to text.
fn saved_bytes(part: &MessagePart, message: &Message) -> Option<Vec<u8>> {
    let raw = message.raw_message.get(part.offset_body as usize..part.offset_end as usize)?;
    match part.encoding {
        Encoding::None => Some(raw.to_vec()),
        Encoding::QuotedPrintable => quoted_printable_decode(raw),
        Encoding::Base64 => base64_decode(raw),
    }
}

fn file(part: &MessagePart, message: &Message, is_archive: bool) -> File {
    let kind = part.content_type().map_or(("", ""), |it| (it.ctype(), it.subtype().unwrap_or("")));
    let is_attached = part.content_disposition().is_some_and(|it| it.is_attachment());
    let role = match kind {
        (_, "pkcs7-signature" | "x-pkcs7-signature" | "pgp-signature") => Role::Resource,
        ("text", "html") => Role::Attached,
        _ if is_archive => Role::Resource,
        ("image", _) if !is_attached => Role::Picture,
        _ => Role::Attached,
    };
    let located = part.content_location().and_then(|it| it.rsplit('/').next());
    let name = match (part.attachment_name().or(located), kind) {
        (Some(name), _) if name.contains('.') => name.to_owned(),
        (name, ("message", _)) => format!("{}.eml", name.unwrap_or("message")),
        (name, ("text", "plain")) => format!("{}.txt", name.unwrap_or("attachment")),
        (name, (_, subtype)) => format!("{}.{subtype}", name.unwrap_or("attachment")),
    };
    // A file that is sent as text, such as RTF or CSV, has its own way to tell its encoding.
    let saved = part.is_text().then(|| saved_bytes(part, message)).flatten();
    let addresses = [part.content_id(), part.content_location()];
    File {
        name,
        bytes: saved.unwrap_or_else(|| part.contents().to_vec()),
        addresses: addresses.into_iter().flatten().map(String::from).collect(),
        role,
    }
}
