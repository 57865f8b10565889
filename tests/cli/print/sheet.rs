//! Reads pages back out of a PDF or an SVG, and boards out of the pages, as an eye would.

use std::collections::HashMap;

use miniz_oxide::inflate::decompress_to_vec_zlib;

/// What a page shows, in points from its top left corner.
#[derive(Debug, Default)]
pub struct Sheet {
    pub size: (f32, f32),
    pub texts: Vec<Text>,
    /// Each line's `[x1, y1, x2, y2, width]`.
    pub lines: Vec<[f32; 5]>,
    /// From a PDF, the points of each fill and each path, and the width of its outline if it has one.
    pub shapes: Vec<(Vec<Point>, Option<f32>)>,
}

type Point = (f32, f32);

#[derive(Debug)]
pub struct Text {
    pub text: String,
    pub left: f32,
    pub right: f32,
    /// Halfway up its digits.
    pub middle: f32,
    pub size: f32,
    pub is_bold: bool,
    pub is_slanted: bool,
}

/// A board as it is drawn.
#[derive(Debug, PartialEq)]
pub struct Drawn {
    /// The rows and columns between one thick line and the next.
    pub boxes: (usize, usize),
    pub values: Vec<u8>,
}

impl Sheet {
    pub fn words(&self) -> Vec<&str> {
        self.texts.iter().map(|text| text.text.as_str()).collect()
    }

    fn add_text(&mut self, text: String, [left, baseline, size, width]: [f32; 4]) {
        const DIGIT_HEIGHT: f32 = 0.711;
        let middle = baseline - size * DIGIT_HEIGHT / 2.0;
        self.texts.push(Text {
            text,
            left,
            right: left + width,
            middle,
            size,
            is_bold: false,
            is_slanted: false,
        });
    }

    /// The left, top, right and bottom of all that is drawn, with room for accents and descenders.
    pub fn extent(&self) -> [f32; 4] {
        let around = |(x, y): (f32, f32), width: f32| {
            [x - width / 2.0, y - width / 2.0, x + width / 2.0, y + width / 2.0]
        };
        let texts = self
            .texts
            .iter()
            .map(|it| [it.left, it.middle - 0.62 * it.size, it.right, it.middle + 0.62 * it.size]);
        let lines = self
            .lines
            .iter()
            .flat_map(|it| [around((it[0], it[1]), it[4]), around((it[2], it[3]), it[4])]);
        let shapes = self
            .shapes
            .iter()
            .flat_map(|(points, width)| points.iter().map(|&it| around(it, width.unwrap_or(0.0))));
        let join = |a: [f32; 4], b: [f32; 4]| {
            [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])]
        };
        texts.chain(lines).chain(shapes).fold([f32::MAX, f32::MAX, f32::MIN, f32::MIN], join)
    }

    /// Every grid, in reading order. Panics if a digit is off the centre of its cell.
    pub fn boards(&self) -> Vec<Drawn> {
        let (across, down): (Vec<[f32; 5]>, Vec<_>) =
            self.lines.iter().partition(|line| line[1] == line[3]);
        let grids =
            down.chunk_by(|left, right| left[1] == right[1] && !is_next_grid(left, right, &across));
        grids.map(|columns| self.board(columns, &across)).collect()
    }

    fn board(&self, columns: &[[f32; 5]], across: &[[f32; 5]]) -> Drawn {
        let (size, [left, top, _, bottom, thick]) = (columns.len() - 1, columns[0]);
        let rows: Vec<[f32; 5]> = (across.iter().copied())
            .filter(|row| row[0] == left && (top - 0.1..bottom + 0.1).contains(&row[1]))
            .collect();
        assert_eq!(rows.len(), columns.len());
        let per_box = |lines: &[[f32; 5]]| {
            let step = 1 + lines[1..].iter().position(|line| line[4] == thick).unwrap();
            for (at, line) in lines.iter().enumerate() {
                assert!(if at % step == 0 { line[4] == thick } else { line[4] < thick / 2.5 });
            }
            step
        };
        let (cell, mut values) = ((bottom - top) / size as f32, vec![0; size * size]);
        for text in &self.texts {
            let place = [text.middle - top, (text.left + text.right) / 2.0 - left];
            let place = place.map(|length| length / cell);
            if place.iter().all(|at| (0.0..size as f32).contains(at)) {
                assert!(place.iter().all(|at| (at.fract() - 0.5).abs() < 0.01), "{text:?}");
                assert!(text.right - text.left < 0.8 * cell, "{text:?}");
                values[place[0] as usize * size + place[1] as usize] = text.text.parse().unwrap();
            }
        }
        Drawn { boxes: (per_box(&rows), per_box(columns)), values }
    }
}

/// Whether no line across joins these two lines down.
fn is_next_grid(left: &[f32; 5], right: &[f32; 5], across: &[[f32; 5]]) -> bool {
    !across.iter().any(|row| row[1] == left[1] && row[0] <= left[0] && right[0] <= row[2] + 0.1)
}

/// What stands between the first `start` and the next `end`.
fn between<'t>(text: &'t str, start: &str, end: &str) -> &'t str {
    text.split_once(start).unwrap().1.split_once(end).unwrap().0
}

fn numbers(text: &str) -> Vec<f32> {
    text.split([' ', '[', ']']).filter_map(|word| word.parse().ok()).collect()
}

pub fn read_svg(svg: &str) -> Vec<Sheet> {
    let number = |tag: &str, name| between(tag, &format!(" {name}=\""), "\"").parse().unwrap();
    let glyphs = Vec::from_iter(svg.split("<path id=").skip(1).map(|it| between(it, "\"", "\"")));
    let page = |page: &str| {
        let mut sheet = Sheet::default();
        let paper = between(page, "<rect", ">");
        sheet.size = (number(paper, "width"), number(paper, "height"));
        for tag in page.split('<') {
            if tag.starts_with("line ") {
                sheet
                    .lines
                    .push(["x1", "y1", "x2", "y2", "stroke-width"].map(|it| number(tag, it)));
            } else if tag.starts_with("text ") {
                let text = tag.split_once('>').unwrap().1;
                let text = text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&");
                sheet.add_text(
                    text,
                    ["x", "y", "font-size", "textLength"].map(|it| number(tag, it)),
                );
            } else if tag.starts_with("use ") {
                assert!(glyphs.contains(&between(tag, "\"#", "\"")));
            }
        }
        sheet
    };
    svg.split("<g id=\"page-").skip(1).map(page).collect()
}

/// A PDF's bytes, each as the character of the same number.
struct Pdf(String);

fn as_characters(bytes: &[u8]) -> String {
    bytes.iter().copied().map(char::from).collect()
}

impl Pdf {
    /// The object that `key` refers to in `dictionary`, and all that follows it.
    fn follow(&self, dictionary: &str, key: &str) -> &str {
        let number = between(dictionary, key, " 0 R").trim_matches([' ', '[']);
        self.0.split_once(&format!("\n{number} 0 obj")).unwrap().1
    }

    fn stream(&self, dictionary: &str, key: &str) -> String {
        let data = between(self.follow(dictionary, key), "stream\n", "\nendstream");
        let data: Vec<u8> = data.chars().map(|byte| byte as u8).collect();
        as_characters(&decompress_to_vec_zlib(&data).unwrap())
    }

    /// The character and the width of each code of a font, which must be embedded.
    fn font(&self, page: &str, name: &str) -> HashMap<u32, (char, f32)> {
        let font = self.follow(self.follow(page, "/Resources"), name);
        let descendant = self.follow(font, "/DescendantFonts");
        let is_cff = between(descendant, "/Subtype /", "\n") == "CIDFontType0";
        let file = if is_cff { "/FontFile3" } else { "/FontFile2" };
        assert!(!self.stream(self.follow(descendant, "/FontDescriptor"), file).is_empty());
        let widths = numbers(between(descendant, "/W [1 [", "]"));
        let to_unicode = self.stream(font, "/ToUnicode");
        let pairs = to_unicode.split("beginbfchar\n").skip(1);
        let pairs = pairs.flat_map(|part| part.lines().take_while(|line| line.starts_with('<')));
        let hex = |pair, start| u32::from_str_radix(between(pair, start, ">"), 16).unwrap();
        let glyph = |(code, to)| (code, (char::from_u32(to).unwrap(), widths[code as usize - 1]));
        pairs.map(|pair| glyph((hex(pair, "<"), hex(pair, " <")))).collect()
    }

    fn page(&self, page: &str) -> Sheet {
        let media_box = numbers(between(page, "/MediaBox", "]"));
        let mut sheet = Sheet { size: (media_box[2], media_box[3]), ..Sheet::default() };
        let (mut fonts, mut name) = (HashMap::new(), "");
        let (mut size, mut thickness, mut x, mut y) = (0.0, 0.0, 0.0, 0.0);
        let contents = self.stream(page, "/Contents");
        let (mut is_in_path, mut is_slanted) = (false, false);
        for (operands, operator) in
            contents.lines().map(|it| it.rsplit_once(' ').unwrap_or(("", it)))
        {
            let height = sheet.size.1;
            match (operator, &numbers(operands)[..]) {
                ("q", _) => {
                    is_in_path = true;
                    sheet.shapes.push((Vec::new(), None));
                }
                ("Q", _) => is_in_path = false,
                ("w", &[width]) if is_in_path => sheet.shapes.last_mut().unwrap().1 = Some(width),
                ("m" | "l" | "c", &[.., right, up]) if is_in_path => {
                    sheet.shapes.last_mut().unwrap().0.push((right, height - up));
                }
                ("re", &[left, up, wide, high]) => {
                    sheet
                        .shapes
                        .push((vec![(left, height - up), (left + wide, height - up - high)], None));
                }
                ("Tm", &[_, _, lean, _, right, up]) => {
                    (x, y, is_slanted) = (right, height - up, lean > 0.0)
                }
                ("w", &[width]) => thickness = width,
                ("m" | "Td", &[right, up]) => (x, y) = (right, sheet.size.1 - up),
                ("l", &[right, up]) => {
                    sheet.lines.push([x, y, right, sheet.size.1 - up, thickness])
                }
                ("Tf", &[points]) => (name, size) = (operands.split(' ').next().unwrap(), points),
                ("TJ", _) => {
                    let font = fonts.entry(name).or_insert_with(|| self.font(page, name));
                    let (codes, kerning) = shown(operands);
                    let width = codes.iter().map(|code| font[code].1).sum::<f32>() - kerning;
                    let text = codes.iter().map(|code| font[code].0).collect();
                    sheet.add_text(text, [x, y, size, width * size / 1000.0]);
                    let text = sheet.texts.last_mut().unwrap();
                    (text.is_bold, text.is_slanted) = (name.ends_with("Bold"), is_slanted);
                    is_slanted = false;
                }
                _ => {}
            }
        }
        sheet
    }
}

/// The two-byte codes in the strings of an array, and the sum of the numbers between them.
fn shown(array: &str) -> (Vec<u32>, f32) {
    let (mut bytes, mut outside, mut depth) = (Vec::new(), String::new(), 0);
    let mut symbols = array.chars();
    while let Some(symbol) = symbols.next() {
        depth -= i32::from(symbol == ')');
        match symbol {
            '\\' => bytes.push(match symbols.next().unwrap() {
                first @ '0'..='3' => {
                    let octal: String =
                        [first].into_iter().chain(symbols.by_ref().take(2)).collect();
                    u32::from_str_radix(&octal, 8).unwrap()
                }
                letter => "btn.fr".find(letter).map_or(letter.into(), |at| 8 + at as u32),
            }),
            _ if depth > 0 => bytes.push(symbol.into()),
            '(' | ')' => outside.push(' '),
            _ => outside.push(symbol),
        }
        depth += i32::from(symbol == '(');
    }
    (bytes.chunks(2).map(|code| code[0] << 8 | code[1]).collect(), numbers(&outside).iter().sum())
}

pub fn read_pdf(bytes: &[u8]) -> Vec<Sheet> {
    let pdf = Pdf(as_characters(bytes));
    pdf.0.split("/Type /Page\n").skip(1).map(|page| pdf.page(page)).collect()
}
