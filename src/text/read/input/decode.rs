//! Telling text from binary data, and turning it into UTF-8.

/// The first bytes of files that people mistake for puzzle files, with what to call them.
const SIGNATURES: [(&[u8], &str); 8] = [
    (b"\x89PNG", " (an image)"),
    (b"\xff\xd8\xff", " (an image)"),
    (b"GIF8", " (an image)"),
    (b"RIFF", " (an image)"),
    (b"%PDF", " (a PDF)"),
    (b"PK\x03\x04", " (a zip archive or a workbook)"),
    (b"\xd0\xcf\x11\xe0", " (a workbook or a document)"),
    (b"\x1f\x8b", " (a gzip archive)"),
];

/// How many bytes tell the encoding.
pub(super) const SNIFFED: usize = 4;

/// What kind of binary file starts with `head`, if it is a well-known one.
pub(super) fn signature(head: &[u8]) -> Option<&'static str> {
    SIGNATURES.iter().find(|(magic, _)| head.starts_with(magic)).map(|&(_, kind)| kind)
}

/// Whether `line` holds a NUL, or more control characters than a slip would leave.
pub(super) fn is_binary(line: &[u8]) -> bool {
    let controls = line.iter().filter(|byte| matches!(byte, 0..=8 | 14..=25 | 28..=31)).count();
    controls > 0 && (line.contains(&0) || controls > 2)
}

/// Reads `line` as UTF-8, or else as Latin-1, and drops what takes no room on a screen.
pub(super) fn visible(line: &[u8]) -> String {
    let text = match str::from_utf8(line) {
        Ok(text) if text.is_ascii() && !line.contains(&0x1b) => return text.to_owned(),
        Ok(text) => text.to_owned(),
        Err(_) => line.iter().copied().map(char::from).collect(),
    };
    let mut parts = text.split("\x1b[");
    let first = parts.next().unwrap_or_default();
    let uncoloured = parts.map(|part| {
        let rest = part.trim_start_matches(|own: char| own.is_ascii_digit() || own == ';');
        rest.strip_prefix('m').unwrap_or(part)
    });
    let characters = [first].into_iter().chain(uncoloured).flat_map(str::chars);
    characters
        .filter(|own| !matches!(own, '\u{200b}'..='\u{200f}' | '\u{fe0f}' | '\u{feff}'))
        .collect()
}

/// A decoder of UTF-16 that takes its input in any portions.
pub(super) struct Utf16 {
    unit: fn([u8; 2]) -> u16,
    /// Bytes that do not make a whole character yet.
    pending: Vec<u8>,
}

impl Utf16 {
    /// The decoder for a file that starts with `head`: a byte-order mark, or two ASCII characters.
    pub fn detect(head: &[u8]) -> Option<Self> {
        let unit = match head {
            [0xff, 0xfe, ..] | [1..0x80, 0, 1..0x80, 0, ..] => u16::from_le_bytes,
            [0xfe, 0xff, ..] | [0, 1..0x80, 0, 1..0x80, ..] => u16::from_be_bytes,
            _ => return None,
        };
        Some(Self { unit, pending: Vec::new() })
    }

    pub fn decode(&mut self, bytes: &[u8]) -> String {
        self.pending.extend_from_slice(bytes);
        let mut units: Vec<u16> =
            self.pending.as_chunks().0.iter().copied().map(self.unit).collect();
        units.pop_if(|high_surrogate| (0xd800..0xdc00).contains(high_surrogate));
        self.pending.drain(..2 * units.len());
        String::from_utf16_lossy(&units)
    }
}
