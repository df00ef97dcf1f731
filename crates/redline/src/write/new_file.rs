//! A Word file made from nothing.

use std::collections::HashMap;

use proviso_formats::ReadFault;
use proviso_formats::ooxml::Package;

use super::package::{LINKS, TYPES, TYPES_PART, WORD, link, typed};
use super::xml::{DECLARATION, new_part};

const RELATIONSHIPS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/// The content of each part. One that is empty is left out.
#[derive(Default)]
pub struct NewFile {
    pub body: String,
    pub styles: String,
    pub numbering: String,
    pub header: String,
    pub footer: String,
    /// On each side of an A4 page, in twentieths of a point.
    pub margin: usize,
}

impl NewFile {
    pub fn docx(self) -> Result<Vec<u8>, ReadFault> {
        let NewFile { body, styles, numbering, header, footer, margin } = self;
        // Without this setting, Word opens the file in its compatibility mode.
        let settings = r#"<w:compat><w:compatSetting w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" w:val="15"/></w:compat>"#;
        let others = [
            ("styles", "styles", &*styles),
            ("numbering", "numbering", &numbering),
            ("settings", "settings", settings),
            ("header", "hdr", &header),
            ("footer", "ftr", &footer),
        ];
        let (mut parts, mut links, mut section) = (HashMap::new(), String::new(), String::new());
        let mut types = typed("word/document.xml", "document.main");
        for (kind, root, content) in others.into_iter().filter(|(.., content)| !content.is_empty())
        {
            let name = format!("word/{kind}.xml");
            types += &typed(&name, kind);
            links += &link(kind, WORD, kind, &format!("{kind}.xml"));
            parts.insert(name, new_part(root, WORD, content));
            if kind != root {
                section += &format!(
                    r#"<w:{kind}Reference xmlns:r="{RELATIONSHIPS}" w:type="default" r:id="{kind}"/>"#
                );
            }
        }
        let margins = ["top", "right", "bottom", "left"]
            .map(|side| format!(r#"w:{side}="{margin}""#))
            .join(" ");
        let page = format!(
            r#"<w:pgSz w:w="11906" w:h="16838"/><w:pgMar {margins} w:header="624" w:footer="624" w:gutter="0"/>"#
        );
        let body = format!("<w:body>{body}<w:sectPr>{section}{page}</w:sectPr></w:body>");
        let list = |empty: &str, entries: &str| {
            DECLARATION.to_owned() + &empty.replace("</", &format!("{entries}</"))
        };
        parts.extend([
            ("word/document.xml".into(), new_part("document", WORD, &body)),
            ("word/_rels/document.xml.rels".into(), list(LINKS, &links)),
            (
                "_rels/.rels".into(),
                list(LINKS, &link("rId1", WORD, "officeDocument", "word/document.xml")),
            ),
            (TYPES_PART.into(), list(TYPES, &types)),
        ]);
        Package::empty()?.saved(&parts)
    }
}
