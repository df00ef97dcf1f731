//! PDF: finds what each page shows, by pdf-extract, hayro or OCR, and hands it to the layout step.
//!
//! A reader paints a page's [`canvas`], [`sight`] decides what of it a person sees, and [`page`]
//! accounts for the rest.

mod annotations;
mod audit;
mod blackouts;
mod canvas;
mod fields;
mod files;
mod first;
mod icons;
mod ink;
mod objects;
mod page;
mod pictures;
mod scan;
mod second;
mod sight;
mod xfa;

use std::collections::HashSet;
use std::sync::Mutex;

use hayro::hayro_interpret::{InterpreterCache, TransformExt};
use hayro::hayro_syntax::object::Dict;
use hayro::hayro_syntax::page::Page as PdfPage;
use hayro::hayro_syntax::{DecryptionError, LoadPdfError, Pdf};
use hayro::kurbo::{Affine, Rect};
use proviso_documents::{Extract, Format, Omitted, PageReading, UnreadKind};
use rayon::prelude::*;

use self::first::FirstReader;
use self::page::Draft;
use super::layout::{self, Page};
use super::{Limit, Progress, ReadFault, Reading, limits};

/// Pages that the first reader takes at a time.
const BATCH: usize = 64;

enum Outcome<'a> {
    Read(Read<'a>),
    NeedsOcr(Draft<'a>),
}

/// A page without its glyphs, which take most of the memory.
struct Read<'a> {
    page: Page,
    how: PageReading,
    omitted: Omitted,
    files: Vec<Dict<'a>>,
}

impl<'a> From<Draft<'a>> for Read<'a> {
    fn from(Draft { sheet, how, omitted, files, .. }: Draft<'a>) -> Self {
        Read { page: Page::new(&sheet), how, omitted, files }
    }
}

pub fn extract(bytes: &[u8], reading: &Reading) -> Result<Extract, ReadFault> {
    let (pdf, password) = open(bytes, reading.password)?;
    let pages: &[PdfPage] = pdf.pages();
    match pages.len() {
        0 => return Err(ReadFault::broken("it has no pages")),
        1..=limits::PAGES => {}
        count => return Err(ReadFault::TooLarge(Limit::Pages(count))),
    }

    let mut first = FirstReader::new(bytes, password);
    let mut outcomes = Vec::with_capacity(pages.len());
    let mut pictures = HashSet::new();
    for batch in pages.chunks(BATCH) {
        reading.carry_on()?;
        first.turn_to(batch);
        let share = batch.len().div_ceil(4 * rayon::current_num_threads());
        let read = batch.par_iter().enumerate().with_min_len(share);
        let start = outcomes.len();
        let read = read.map_init(InterpreterCache::new, |cache, (n, page)| {
            // A scanned page is drawn to check its hidden text, so a batch of them may be slow.
            reading.carry_on()?;
            let draft = Draft::new(page, first.read(n, page), cache);
            Ok(if draft.needs_ocr() {
                Outcome::NeedsOcr(draft)
            } else {
                Outcome::Read(draft.into())
            })
        });
        outcomes.extend(read.collect::<Result<Vec<_>, ReadFault>>()?);
        // A letterhead is read on its first page.
        for outcome in &mut outcomes[start..] {
            if let Outcome::NeedsOcr(draft) = outcome {
                draft.regions.retain(|region| region.key.is_none_or(|key| pictures.insert(key)));
            }
        }
    }

    let is_damaged =
        |it: &Outcome| matches!(it, Outcome::Read(Read { how: PageReading::Unread { .. }, .. }));
    if outcomes.iter().all(is_damaged) {
        return Err(ReadFault::broken("none of its pages could be read"));
    }
    let mut extract =
        Extract { locked: password.is_some(), ..Extract::of(Format::Pdf, Vec::new()) };
    let (mut laid_out, mut pinned) = (Vec::new(), Vec::new());
    for (number, mut read) in (1..).zip(recognise(pages, outcomes, reading)?) {
        extract.scanned.push(std::mem::take(&mut read.page.scanned));
        laid_out.push(read.page);
        pinned.extend(read.files);
        extract.pages.push(read.how);
        extract.omitted.absorb(Some(number), read.omitted);
    }
    extract.blocks = layout::blocks(laid_out);

    let catalog = objects::catalog(pdf.xref());
    if let Some(form) = xfa::read(&catalog) {
        extract.blocks.extend(form);
        // Its scripts decide what is shown, and they are not run.
        extract.omitted.add_unread(None, UnreadKind::Form);
    }
    files::attach(&mut extract, &catalog, pinned, reading)?;
    Ok(extract)
}

/// With the password, if the file needed it.
fn open<'a>(bytes: &[u8], password: Option<&'a str>) -> Result<(Pdf, Option<&'a str>), ReadFault> {
    let fault = |error| match error {
        LoadPdfError::Decryption(DecryptionError::PasswordProtected) => match password {
            Some(_) => ReadFault::WrongPassword,
            None => ReadFault::PasswordNeeded,
        },
        LoadPdfError::Decryption(_) => ReadFault::Encrypted,
        LoadPdfError::Invalid => ReadFault::broken("no PDF pages could be found in it"),
    };
    match (Pdf::new(bytes.to_vec()).map_err(fault), password) {
        (Err(ReadFault::WrongPassword), Some(password)) => {
            Ok((Pdf::new_with_password(bytes.to_vec(), password).map_err(fault)?, Some(password)))
        }
        (pdf, _) => Ok((pdf?, None)),
    }
}

fn recognise<'a>(
    pages: &'a [PdfPage<'a>],
    outcomes: Vec<Outcome<'a>>,
    reading: &Reading,
) -> Result<Vec<Read<'a>>, ReadFault> {
    let needs_ocr = |it: &&Outcome| matches!(it, Outcome::NeedsOcr(draft) if draft.needs_ocr());
    let total = outcomes.iter().filter(needs_ocr).count() as u32;
    if total > 0 {
        (reading.progress)(Progress { done: 0, total });
    }
    let done = Mutex::new(0);
    let finish = |(page, outcome)| match outcome {
        Outcome::Read(read) => Ok(read),
        Outcome::NeedsOcr(draft) if !Draft::needs_ocr(&draft) => Ok(draft.into()),
        Outcome::NeedsOcr(mut draft) => {
            reading.carry_on()?;
            draft.recognise(page, reading);
            reading.carry_on()?;
            if let Ok(mut done) = done.lock() {
                *done += 1;
                (reading.progress)(Progress { done: *done, total });
            }
            Ok(draft.into())
        }
    };
    pages.par_iter().zip(outcomes).with_max_len(1).map(finish).collect()
}

fn page_area(page: &PdfPage) -> Rect {
    let (width, height) = page.render_dimensions();
    Rect::new(0.0, 0.0, width.into(), height.into())
}

/// From the file's coordinates to the page as displayed.
fn to_sheet(page: &PdfPage) -> Affine {
    page.initial_transform(true).to_kurbo()
}
