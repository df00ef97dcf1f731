//! Writes small PDFs. Pages are US Letter, and y counts down from the top.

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
    objects: Vec<(String, Vec<u8>)>,
}

impl Page {
    pub fn raw(mut self, operators: &str) -> Page {
        self.content.extend([operators, "\n"]);
        self
    }

    /// Adds to the page's dictionary.
    pub fn entry(mut self, entry: &str) -> Page {
        self.entries.push_str(entry);
        self
    }

    pub fn font(mut self, name: &str, entries: &str) -> Page {
        self.fonts.push_str(&format!("/{name} << {entries} >>"));
        self
    }

    /// A stream that the page names `/X0`, `/X1` and so on, and its fonts `@0`, `@1`.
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
    let mut objects: Vec<Vec<u8>> = vec![b"<< /Type /Catalog /Pages 2 0 R >>".into(), Vec::new()];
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
    let mut kids = Vec::new();
    for page in pages {
        let content = add(stream("", page.content.as_bytes()));
        let (mut names, mut fonts) = (String::new(), page.fonts.clone());
        for (n, (entries, data)) in page.objects.iter().enumerate() {
            let reference = add(stream(entries, data));
            names += &format!("/X{n} {reference} ");
            fonts = fonts.replace(&format!("@{n}"), &reference);
        }
        let resources = format!("/Resources << {RESOURCES} {fonts} >> /XObject << {names} >> >>");
        let entries = &page.entries;
        kids.push(add(format!(
            "<< /Type /Page /Parent 2 0 R /Contents {content} {resources} {entries} >>"
        )
        .into()));
    }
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
