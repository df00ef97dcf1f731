//! PDF: finds each page's glyphs, by pdf-extract, hayro or OCR, and hands them to the layout step.

mod fields;
mod first;
mod scan;
mod second;

use std::sync::Mutex;

use hayro::hayro_interpret::{InterpreterCache, TransformExt};
use hayro::hayro_syntax::page::Page as PdfPage;
use hayro::hayro_syntax::{DecryptionError, LoadPdfError, Pdf};
use hayro::kurbo::{Affine, Rect};
use rayon::prelude::*;

use self::first::FirstReader;
use self::second::Verdict;
use super::layout::{self, Page, Sheet};
use super::{Limit, Progress, ReadFault, Reading, contained, limits};
use crate::{Extract, Format, PageReading};

/// Pages read between two checks for cancellation.
const BATCH: usize = 64;

enum Outcome {
    Read(Page, PageReading),
    /// With whatever real text the page has.
    NeedsOcr(Sheet),
}

pub fn extract(bytes: &[u8], reading: &Reading) -> Result<Extract, ReadFault> {
    let (pdf, password) = open(bytes, reading.password)?;
    let pages: &[PdfPage] = pdf.pages();
    match pages.len() {
        0 => return Err(ReadFault::broken("it has no pages")),
        1..=limits::PAGES => {}
        count => return Err(ReadFault::TooLarge(Limit::Pages(count))),
    }

    let mut first = FirstReader::open(bytes, password);
    let mut outcomes = Vec::with_capacity(pages.len());
    for batch in pages.chunks(BATCH) {
        reading.carry_on()?;
        first.turn_to(batch);
        let share = batch.len().div_ceil(4 * rayon::current_num_threads());
        let read = batch.par_iter().enumerate().with_min_len(share);
        outcomes.par_extend(read.map_init(InterpreterCache::new, |cache, (n, page)| {
            read_page(page, first.read(n, page), cache)
        }));
    }

    let is_damaged = |it: &Outcome| matches!(it, Outcome::Read(_, PageReading::Unread { .. }));
    if outcomes.iter().all(is_damaged) {
        return Err(ReadFault::broken("none of its pages could be read"));
    }
    let (laid_out, readings) = recognise(pages, outcomes, reading)?.into_iter().unzip();
    let blocks = layout::blocks(laid_out);
    let locked = password.is_some();
    Ok(Extract { pages: readings, locked, ..Extract::of(Format::Pdf, blocks) })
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

fn read_page<'a>(
    page: &PdfPage<'a>,
    first: Option<Sheet>,
    cache: &InterpreterCache<'a>,
) -> Outcome {
    let read = match first {
        Some(sheet) => Some((sheet, Verdict::Text)),
        None => contained(|| second::read(page, cache)),
    };
    let (mut sheet, verdict) = read.unwrap_or_else(|| (blank_sheet(page), Verdict::Damaged));
    contained(|| fields::add(page, &mut sheet));
    let reading = match verdict {
        Verdict::NeedsOcr => return Outcome::NeedsOcr(sheet),
        Verdict::Damaged => PageReading::Unread { cause: "the page is damaged".into() },
        Verdict::HiddenLayer => PageReading::Scan,
        Verdict::Text if sheet.characters() == 0 => PageReading::Blank,
        Verdict::Text => PageReading::Text,
    };
    Outcome::Read(Page::new(&sheet), reading)
}

fn recognise(
    pages: &[PdfPage],
    outcomes: Vec<Outcome>,
    reading: &Reading,
) -> Result<Vec<(Page, PageReading)>, ReadFault> {
    let total = outcomes.iter().filter(|it| matches!(it, Outcome::NeedsOcr(_))).count() as u32;
    if total > 0 {
        (reading.progress)(Progress { done: 0, total });
    }
    let done = Mutex::new(0);
    let finish = |(page, outcome)| match outcome {
        Outcome::Read(page, how) => Ok((page, how)),
        Outcome::NeedsOcr(mut sheet) => {
            reading.carry_on()?;
            let how = scan::read(page, &mut sheet, reading);
            reading.carry_on()?;
            if let Ok(mut done) = done.lock() {
                *done += 1;
                (reading.progress)(Progress { done: *done, total });
            }
            Ok((Page::new(&sheet), how))
        }
    };
    pages.par_iter().zip(outcomes).with_max_len(1).map(finish).collect()
}

fn blank_sheet(page: &PdfPage) -> Sheet {
    let (width, height) = page.render_dimensions();
    Sheet::new(Rect::new(0.0, 0.0, width.into(), height.into()))
}

/// From the file's coordinates to the page as displayed.
fn to_sheet(page: &PdfPage) -> Affine {
    page.initial_transform(true).to_kurbo()
}
