//! Tesseract's hOCR output: words with their boxes, in lines with their baselines.

use std::ops::Range;

use hayro::kurbo::{Affine, Point, Rect};
use proviso_documents::ScannedWord;
use proviso_text::{is_han, is_wide, joint};
use roxmltree::{Document, Node, ParsingOptions};

use crate::layout::{Sheet, Tone};

/// A word read with less confidence is no account of the ink under it.
const GUESSED: f32 = 25.0;
const SURE: f32 = 80.0;

/// Lengths are in pixels.
pub struct Recognised {
    lines: Vec<Line>,
}

struct Line {
    left: f64,
    /// At the left end.
    baseline: f64,
    slope: f64,
    size: f64,
    height: Range<f64>,
    words: Vec<Word>,
}

struct Word {
    text: String,
    left: f64,
    right: f64,
    confidence: f32,
    /// The confidence of each Chinese character, which is steadier than the word's.
    chinese: Vec<f32>,
}

impl Line {
    fn is_in(&self, bands: &[Range<f64>]) -> bool {
        bands.iter().any(|band| band.contains(&((self.height.start + self.height.end) / 2.0)))
    }

    fn chinese(&self) -> impl Iterator<Item = f32> {
        self.words.iter().flat_map(|word| word.chinese.iter().copied())
    }

    /// Grows with the text that was read well, and falls with what was guessed.
    fn worth(&self) -> f32 {
        let length =
            |text: &str| text.chars().map(|c| if is_wide(c) { 2.0 } else { 1.0 }).sum::<f32>();
        self.words.iter().map(|word| (word.confidence - 50.0) * length(&word.text)).sum()
    }
}

impl Recognised {
    pub fn parse(hocr: &str) -> Option<Recognised> {
        let options = ParsingOptions { allow_dtd: true, ..Default::default() };
        let document = Document::parse_with_options(hocr, options).ok()?;
        Some(Recognised { lines: document.descendants().filter_map(line).collect() })
    }

    fn words(&self) -> impl Iterator<Item = &Word> {
        self.lines.iter().flat_map(|line| &line.words)
    }

    pub fn characters(&self) -> usize {
        self.words().map(|word| word.text.chars().count()).sum()
    }

    /// The mean over characters, from 0 to 100.
    pub fn confidence(&self) -> f32 {
        let total: f32 =
            self.words().map(|it| it.confidence * it.text.chars().count() as f32).sum();
        total / self.characters().max(1) as f32
    }

    pub fn heights(&self) -> impl Iterator<Item = Range<f64>> {
        self.lines.iter().map(|line| line.height.clone())
    }

    /// The heights of the lines that were partly guessed.
    pub fn doubtful_lines(&self) -> impl Iterator<Item = f64> {
        let is_doubtful = |line: &&Line| {
            let doubtful = line.words.iter().filter(|word| word.confidence < super::DOUBTFUL);
            doubtful.count() * 5 > line.words.len()
        };
        self.lines
            .iter()
            .filter(is_doubtful)
            .map(|line| (line.height.start + line.height.end) / 2.0)
    }

    pub fn has_guesses(&self) -> bool {
        self.doubtful_lines().next().is_some()
            || self.words().any(|word| word.confidence < super::ILLEGIBLE)
    }

    pub fn has_figures(&self) -> bool {
        self.words().any(|word| word.confidence >= SURE && word.text.contains(char::is_numeric))
    }

    pub fn is_mostly_chinese(&self) -> bool {
        self.lines.iter().flat_map(Line::chinese).count() * 3 > self.characters()
    }

    /// The heights of the `count` lines with the most Chinese characters.
    pub fn most_chinese(&self, count: usize) -> Vec<Range<f64>> {
        let mut lines: Vec<&Line> =
            self.lines.iter().filter(|it| it.chinese().count() >= 3).collect();
        lines.sort_by_cached_key(|line| std::cmp::Reverse(line.chinese().count()));
        lines.iter().take(count).map(|line| line.height.clone()).collect()
    }

    pub fn chinese_confidence(&self, bands: &[Range<f64>]) -> f32 {
        let all: Vec<f32> =
            self.lines.iter().filter(|it| it.is_in(bands)).flat_map(Line::chinese).collect();
        all.iter().sum::<f32>() / all.len().max(1) as f32
    }

    /// How many of the marks of one row lie in no word.
    pub fn missed(&self, marks: &[Rect]) -> usize {
        let Some(row) = marks.iter().copied().reduce(|a, b| a.union(b)) else { return 0 };
        let level =
            || self.lines.iter().filter(|it| it.height.start < row.y1 && row.y0 < it.height.end);
        let is_read = |mark: &&Rect| {
            let (x, y) = mark.center().into();
            level().filter(|line| line.height.contains(&y)).any(|line| {
                let mut words = line.words.iter().filter(|word| word.confidence > GUESSED);
                words.any(|word| (word.left - line.size..word.right + line.size).contains(&x))
            })
        };
        marks.len() - marks.iter().filter(is_read).count()
    }

    /// Takes the lines of `other` in each band where they are the better reading.
    pub fn improve(&mut self, mut other: Recognised, bands: &[Range<f64>]) {
        for band in bands.chunks(1) {
            let worth = |it: &Recognised| {
                it.lines.iter().filter(|it| it.is_in(band)).map(Line::worth).sum::<f32>()
            };
            if worth(&other) > worth(self).max(0.0) {
                self.lines.retain(|line| !line.is_in(band));
                self.lines.extend(other.lines.extract_if(.., |line| line.is_in(band)));
            }
        }
    }

    /// The lines that were read with confidence, as one.
    pub fn sure_lines(&self) -> Option<String> {
        let is_sure = |line: &&Line| {
            let letters = line.words.iter().flat_map(|it| {
                it.text.chars().filter(|c| c.is_alphanumeric()).map(|_| it.confidence)
            });
            let (count, sum) = letters.fold((0.0, 0.0), |(count, sum), it| (count + 1.0, sum + it));
            count >= 3.0 && sum / count >= SURE
        };
        let words = self.lines.iter().filter(is_sure).flat_map(|line| &line.words);
        words
            .map(|word| word.text.clone())
            .reduce(|text, word| format!("{text}{}{word}", joint(&text, &word)))
            .map(|text| text.trim_matches(|c: char| !c.is_alphanumeric()).to_owned())
    }

    /// Takes out the page's skew, and the noise in the measured sizes.
    pub fn draw(&self, sheet: &mut Sheet, to_sheet: Affine) {
        sheet.is_recognised |= sheet.characters() < self.characters();
        let typical = |measure: fn(&Line) -> f64| {
            let by_word =
                self.lines.iter().flat_map(|line| line.words.iter().map(move |_| measure(line)));
            let mut values: Vec<f64> = by_word.collect();
            values.sort_by(f64::total_cmp);
            values.get(values.len() / 2).copied().unwrap_or_default()
        };
        let (skew, usual_size) = (typical(|line| line.slope), typical(|line| line.size));
        let middle = typical(|line| line.left);
        let to_page = Affine::scale(1e4 / sheet.area.width()) * to_sheet;
        for line in &self.lines {
            let size = if (0.75..1.3).contains(&(line.size / usual_size)) {
                usual_size
            } else {
                line.size
            };
            let y = line.baseline - skew * (line.left - middle);
            // Boxes of Chinese words are unreliable, so each run is spread evenly over its extent.
            let near = |a: &Word, b: &Word| b.left - a.right < 1.2 * size;
            let joined = |a: &Word, b: &Word| {
                near(a, b) && (a.text.ends_with(is_wide) || b.text.starts_with(is_wide))
            };
            let on_page = |x: f64| {
                let point = to_page * Point::new(x, line.baseline + line.slope * (x - line.left));
                (point.x as i32, point.y as i32)
            };
            let size_on_page = (size * to_page.determinant().abs().sqrt()) as i32;
            let (mut pen, mut seen) = (0.0_f64, Vec::new());
            for run in line.words.chunk_by(joined) {
                let text: String = run.iter().map(|word| word.text.as_str()).collect();
                let left = run[0].left.max(pen);
                pen = run.iter().map(|word| word.right).fold(left + 0.1 * size, f64::max);
                let em = to_sheet * Affine::new([size, 0.0, 0.0, -size, left, y]);
                sheet.phrase(&text, em, (pen - left) / size);
                sheet.glyph(
                    " ",
                    em.pre_translate(((pen - left) / size, 0.0).into()),
                    0.0,
                    Tone::Plain,
                );
                seen.push(ScannedWord {
                    text,
                    from: on_page(left),
                    to: on_page(pen),
                    size: size_on_page,
                });
                pen += 0.1 * size;
            }
            sheet.scanned.push(seen);
        }
    }
}

/// Lines that Tesseract read on their side have no baseline, and are left for the turned picture.
fn line(node: Node) -> Option<Line> {
    let [slope, offset] = property(node, "baseline")?;
    let [left, top, _, bottom] = property(node, "bbox")?;
    let [size] = property(node, "x_size")?;
    let mut words: Vec<Word> = node.children().filter_map(word).collect();
    // The border between two cells.
    words.dedup_by(|word, before| word.text == "|" && word.left - before.right > size);
    Some(Line { left, baseline: bottom + offset, slope, size, height: top..bottom, words })
}

fn word(node: Node) -> Option<Word> {
    let [confidence] = property(node, "x_wconf")?;
    let [left, _, right, _] = property(node, "bbox")?;
    let pieces = node.descendants().filter(Node::is_text).filter_map(|it| it.text());
    let text: String = pieces.map(str::trim).collect();
    let characters =
        node.descendants().filter(|it| it.text().is_some_and(|it| it.starts_with(is_han)));
    let chinese =
        characters.filter_map(|it| property(it, "x_conf")).map(|[it]| it as f32).collect();
    (!text.is_empty()).then_some(Word { text, left, right, confidence: confidence as f32, chinese })
}

fn property<const N: usize>(node: Node, name: &str) -> Option<[f64; N]> {
    let mut properties = node.attribute("title")?.split(';');
    let values = properties.find_map(|it| it.trim().strip_prefix(name))?.split_whitespace();
    values.map(str::parse).collect::<Result<Vec<f64>, _>>().ok()?.try_into().ok()
}
