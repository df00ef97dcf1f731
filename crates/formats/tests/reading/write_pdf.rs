//! Writes small PDFs. Pages are US Letter, and y counts down from the top.

use proviso_documents::Document;

/// `F1` is Courier, 6 points a character at size 10, and `F2` is Helvetica.
const RESOURCES: &str =
    "/Font << /F1 << /Type /Font /Subtype /Type1 /BaseFont /Courier /Encoding /WinAnsiEncoding >>
    /F2 << /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>";
const CHINESE: &str = "/Type /Font /Subtype /Type0 /BaseFont /STSong-Light /DescendantFonts [<< /Type /Font
    /Subtype /CIDFontType0 /BaseFont /STSong-Light /CIDSystemInfo << /Registry (Adobe) /Ordering (GB1) /Supplement 2 >>
    /FontDescriptor << /Type /FontDescriptor /FontName /STSong-Light /Flags 6 >> >>]";

#[derive(Default, Clone)]
pub struct Page {
    content: String,
    entries: String,
    fonts: String,
    resources: String,
    catalog: String,
    objects: Vec<(String, Vec<u8>)>,
}

impl Page {
    /// As a file of one page.
    pub fn read(self) -> Document {
        crate::read("a.pdf", pdf(&[self]))
    }

    pub fn raw(mut self, operators: &str) -> Page {
        self.content.extend([operators, "\n"]);
        self
    }

    /// Adds to the page's dictionary.
    pub fn entry(mut self, entry: &str) -> Page {
        self.entries.push_str(entry);
        self
    }

    /// Adds to the page's resources.
    pub fn resource(mut self, entry: &str) -> Page {
        self.resources.push_str(entry);
        self
    }

    /// Adds to the file's catalog.
    pub fn catalog(mut self, entry: &str) -> Page {
        self.catalog.push_str(entry);
        self
    }

    pub fn annotations(self, all: &[&str]) -> Page {
        self.entry(&format!("/Annots [<< {} >>]", all.join(" >> << ")))
    }

    /// An appearance for an annotation, with the page's fonts.
    pub fn appearance(self, size: &str, operators: &str) -> Page {
        self.object(
            &format!("/Subtype /Form /BBox [0 0 {size}] /Resources << {RESOURCES} >> >>"),
            operators.as_bytes(),
        )
    }

    /// In a font `U` whose codes are the characters of `text`, each 0.6 em wide.
    pub fn unicode(self, x: u32, y: u32, text: &str) -> Page {
        let name = format!("U{}", self.objects.len());
        let pairs: String = (33..)
            .zip(text.chars())
            .map(|(code, c): (u8, char)| format!("<{code:02x}> <{:04x}> ", c as u32))
            .collect();
        let count = text.chars().count();
        let map = format!(
            "1 begincodespacerange <00> <ff> endcodespacerange {count} beginbfchar {pairs} endbfchar"
        );
        let (widths, last) = ("600 ".repeat(count), 32 + count);
        let font = format!(
            "/Type /Font /Subtype /Type1 /BaseFont /Courier /FirstChar 33 /LastChar {last} /Widths [{widths}] /ToUnicode @{}",
            self.objects.len()
        );
        let codes: String = (33..=last).map(|code| format!("{code:02x}")).collect();
        self.object("", map.as_bytes())
            .font(&name, &font)
            .raw(&format!("BT /{name} 10 Tf {x} {} Td <{codes}> Tj ET", 792 - y))
    }

    pub fn sized(self, x: u32, y: u32, size: u32, text: &str) -> Page {
        self.raw(&format!("BT /F1 {size} Tf {x} {} Td ({text}) Tj ET", 792 - y))
    }

    pub fn font(mut self, name: &str, entries: &str) -> Page {
        self.fonts.push_str(&format!("/{name} << {entries} >>"));
        self
    }

    /// A stream that the page names `/X0`, `/X1` and so on, and its dictionaries `@0`, `@1`. With no
    /// data, it is a dictionary.
    pub fn object(mut self, entries: &str, data: &[u8]) -> Page {
        self.objects.push((entries.into(), data.into()));
        self
    }

    pub fn text(self, x: u32, y: u32, text: &str) -> Page {
        self.raw(&format!("BT /F1 10 Tf {x} {} Td ({text}) Tj ET", 792 - y))
    }

    /// One line under another.
    pub fn lines<S: AsRef<str>>(self, x: u32, y: u32, lines: &[S]) -> Page {
        (0..).zip(lines).fold(self, |page, (n, line)| page.text(x, y + 12 * n, line.as_ref()))
    }

    /// In a GBK font that is not embedded, with `spacing` points between characters.
    pub fn chinese(self, x: u32, y: u32, spacing: f32, text: &str) -> Page {
        let codes: String =
            encoding_rs::GBK.encode(text).0.iter().map(|b| format!("{b:02x}")).collect();
        let page = if self.fonts.contains("/GBK") {
            self
        } else {
            self.font("GBK", &format!("{CHINESE} /Encoding /GBK-EUC-H"))
        };
        page.raw(&format!("BT /GBK 10 Tf {spacing} Tc {x} {} Td <{codes}> Tj 0 Tc ET", 792 - y))
    }

    pub fn rule(self, (x0, y0): (u32, u32), (x1, y1): (u32, u32)) -> Page {
        self.raw(&format!("{x0} {} m {x1} {} l S", 792 - y0, 792 - y1))
    }

    /// `matrix` places it.
    pub fn picture(self, picture: &image::GrayImage, matrix: &str) -> Page {
        let (width, height) = picture.dimensions();
        let name = self.objects.len();
        let entries = format!(
            "/Subtype /Image /Width {width} /Height {height} /ColorSpace /DeviceGray /BitsPerComponent 8"
        );
        self.object(&entries, picture).raw(&format!("q {matrix} cm /X{name} Do Q"))
    }
}

pub fn pdf(pages: &[Page]) -> Vec<u8> {
    let mut objects: Vec<Vec<u8>> = vec![Vec::new(); 2];
    let mut add = |object: Vec<u8>| {
        objects.push(object);
        format!("{} 0 R", objects.len())
    };
    let stream = |entries: &str, data: &[u8]| {
        [
            format!("<< {entries} /Length {} >>\nstream\n", data.len()).as_bytes(),
            data,
            b"\nendstream",
        ]
        .concat()
    };
    let (mut kids, mut catalog) = (Vec::new(), String::new());
    for page in pages {
        let content = add(stream("", page.content.as_bytes()));
        let (mut names, mut references) = (String::new(), Vec::new());
        let resolve = |text: &str, references: &[String]| {
            let named = references.iter().enumerate().rev();
            named.fold(text.to_owned(), |text, (n, it)| text.replace(&format!("@{n}"), it))
        };
        for (n, (entries, data)) in page.objects.iter().enumerate() {
            let entries = resolve(entries, &references);
            let reference = add(if data.is_empty() {
                format!("<< {entries} >>").into()
            } else {
                stream(&entries, data)
            });
            names += &format!("/X{n} {reference} ");
            references.push(reference);
        }
        let Page { fonts, resources, entries, .. } = page;
        let resources =
            format!("/Resources << {RESOURCES} {fonts} >> /XObject << {names} >> {resources} >>");
        let entries =
            format!("<< /Type /Page /Parent 2 0 R /Contents {content} {resources} {entries} >>");
        kids.push(add(resolve(&entries, &references).into()));
        catalog += &resolve(&page.catalog, &references);
    }
    objects[0] = format!("<< /Type /Catalog /Pages 2 0 R {catalog} >>").into();
    let (count, kids) = (kids.len(), kids.join(" "));
    objects[1] =
        format!("<< /Type /Pages /MediaBox [0 0 612 792] /Count {count} /Kids [{kids}] >>").into();

    let (mut file, mut table) = (b"%PDF-1.7\n".to_vec(), String::new());
    for (n, object) in (1..).zip(&objects) {
        table += &format!("{:010} 00000 n \n", file.len());
        file.extend([format!("{n} 0 obj\n").as_bytes(), object, b"\nendobj\n"].concat());
    }
    let (size, start) = (objects.len() + 1, file.len());
    let trailer = format!(
        "trailer\n<< /Size {size} /Root 1 0 R /ID [(id) (id)] >>\nstartxref\n{start}\n%%EOF\n"
    );
    file.extend(format!("xref\n0 {size}\n0000000000 65535 f \n{table}{trailer}").bytes());
    file
}
