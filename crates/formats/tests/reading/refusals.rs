//! Files that cannot be read: each gets its own cause.

use std::fs::{self, File};

use proptest::prelude::*;
use proviso_formats::{Limit, ReadFault, load};

use crate::write_docx::{docx, plain};
use crate::write_pdf::{Page, pdf};
use crate::{PLAINLY, read_with, seeded};

fn fault(name: &str, bytes: impl AsRef<[u8]>) -> ReadFault {
    read_with(name, bytes, &PLAINLY).unwrap_err()
}

#[test]
fn what_cannot_be_a_document_is_refused_unread_and_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::create_dir(path("old.pdf")).unwrap();
    fs::write(path("empty.docx"), "").unwrap();
    fs::write(path("tool.exe"), "MZ").unwrap();
    File::create(path("huge.pdf")).unwrap().set_len(301 << 20).unwrap();
    for (name, cause) in [
        ("gone.pdf", ReadFault::Missing),
        ("old.pdf", ReadFault::Folder),
        ("empty.docx", ReadFault::Empty),
        ("tool.exe", ReadFault::Unsupported),
        ("huge.pdf", ReadFault::TooLarge(Limit::FileSize)),
    ] {
        let error = load(&path(name)).unwrap_err();
        assert!(error.to_string().starts_with(name), "{error}");
        assert_eq!(error.cause, cause);
    }
}

#[test]
fn a_file_that_is_not_what_its_name_says_is_called_broken() {
    for name in ["a.pdf", "a.docx", "a.doc", "a.odt", "a.xlsx", "a.png"] {
        assert!(
            matches!(fault(name, "Sign in to download this file."), ReadFault::Broken(_)),
            "{name}"
        );
    }
    let whole = docx(&plain("Cut short."), &[]);
    assert!(matches!(fault("a.docx", &whole[..whole.len() / 2]), ReadFault::Broken(_)));
    assert_eq!(fault("a.txt", b"\x7fELF\x02\0\0\0\x01"), ReadFault::NotText);
    assert_eq!(fault("a.txt", " \r\n"), ReadFault::NoText);
}

#[test]
fn too_many_pages_and_too_much_to_unpack_are_refused() {
    let pages = pdf(&vec![Page::default(); 10_001]);
    assert_eq!(fault("a.pdf", pages), ReadFault::TooLarge(Limit::Pages(10_001)));

    let mut bomb = docx(&plain("Small."), &[]);
    let entry = bomb.windows(4).position(|it| it == b"PK\x01\x02").unwrap();
    bomb[entry + 24..entry + 28].copy_from_slice(&(600_u32 << 20).to_le_bytes());
    assert_eq!(fault("a.docx", bomb), ReadFault::TooLarge(Limit::Unpacked));
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn a_damaged_pdf_is_read_or_refused_with_a_cause(damage in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 1..6)) {
        let mut file = pdf(&[Page::default().lines(72, 200, &["1. Rent is due monthly.", "2. Repairs are included."])]);
        for (at, byte) in damage {
            *at.get_mut(&mut file) = byte;
        }
        prop_assert_ne!(read_with("a.pdf", file, &PLAINLY).err(), Some(ReadFault::Crashed));
    }
}
