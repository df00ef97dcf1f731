//! Tesseract's hOCR output: words with their boxes, in lines with their baselines.

use hayro::kurbo::Affine;
use proviso_text::is_wide;
use roxmltree::{Document, Node, ParsingOptions};

use crate::read::layout::Sheet;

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
    words: Vec<Word>,
}

struct Word {
    text: String,
    left: f64,
    right: f64,
    confidence: f32,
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

    /// Takes out the page's skew, and the noise in the measured sizes.
    pub fn draw(&self, sheet: &mut Sheet, to_sheet: Affine) {
        let typical = |measure: fn(&Line) -> f64| {
            let by_word =
                self.lines.iter().flat_map(|line| line.words.iter().map(move |_| measure(line)));
            let mut values: Vec<f64> = by_word.collect();
            values.sort_by(f64::total_cmp);
            values.get(values.len() / 2).copied().unwrap_or_default()
        };
        let (skew, usual_size) = (typical(|line| line.slope), typical(|line| line.size));
        let middle = typical(|line| line.left);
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
            let mut pen = 0.0_f64;
            for run in line.words.chunk_by(joined) {
                let text: String = run.iter().map(|word| word.text.as_str()).collect();
                let left = run[0].left.max(pen);
                pen = run.iter().map(|word| word.right).fold(left + 0.1 * size, f64::max);
                let em = to_sheet * Affine::new([size, 0.0, 0.0, -size, left, y]);
                sheet.phrase(&text, em, (pen - left) / size);
                sheet.glyph(" ", em.pre_translate(((pen - left) / size, 0.0).into()), 0.0);
                pen += 0.1 * size;
            }
        }
    }
}

/// Lines that Tesseract read on their side have no baseline, and are left for the turned picture.
fn line(node: Node) -> Option<Line> {
    let [slope, offset] = property(node, "baseline")?;
    let [left, _, _, bottom] = property(node, "bbox")?;
    let [size] = property(node, "x_size")?;
    let words = node.children().filter_map(word).collect();
    Some(Line { left, baseline: bottom + offset, slope, size, words })
}

fn word(node: Node) -> Option<Word> {
    let [confidence] = property(node, "x_wconf")?;
    let [left, _, right, _] = property(node, "bbox")?;
    let text: String =
        node.descendants().filter(Node::is_text).filter_map(|it| it.text()).collect();
    let text = text.trim().to_owned();
    (!text.is_empty()).then_some(Word { text, left, right, confidence: confidence as f32 })
}

fn property<const N: usize>(node: Node, name: &str) -> Option<[f64; N]> {
    let mut properties = node.attribute("title")?.split(';');
    let values = properties.find_map(|it| it.trim().strip_prefix(name))?.split_whitespace();
    values.map(str::parse).collect::<Result<Vec<f64>, _>>().ok()?.try_into().ok()
}
