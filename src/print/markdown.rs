//! Reading front and back matter from Markdown.

use std::{collections::BTreeMap, mem, str::FromStr};

use pulldown_cmark::{Event, LinkType, Options, Parser, Tag, TagEnd};
use unicode_normalization::UnicodeNormalization;

use super::{FrontMatter, flow::Block, font::Weight, prose::Face};
use crate::grid::ParseError;

/// The deepest that lists nest and still leave room for their text.
const DEEPEST_LIST: usize = 4;
/// What other tools take for a page break, besides `---`.
const PAGE_BREAKS: [&str; 2] = ["pagebreak", "newpage"];

fn unsupported(what: &str) -> ParseError {
    let advice = "use headings, paragraphs, emphasis, lists and --- for a new page";
    ParseError::new(format_args!("{what} cannot be set; {advice}"))
}

/// Reads headings, paragraphs, emphasis, lists, links, and `---` for a page break.
///
/// ```
/// use sudoku_dlx::print::FrontMatter;
///
/// assert!("# Winter\n\nby *Ada*\n\n---\n\n1. Fill the grid.".parse::<FrontMatter>().is_ok());
/// let refusal = "# Winter\n\n![](snow.png)".parse::<FrontMatter>().unwrap_err();
/// assert!(refusal.to_string().starts_with("line 3: "));
/// ```
impl FromStr for FrontMatter {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let text = text.trim_start_matches('\u{feff}');
        // These are parsed so that they can be refused, and not printed as their punctuation.
        let extensions = Options::ENABLE_TABLES
            | Options::ENABLE_FOOTNOTES
            | Options::ENABLE_STRIKETHROUGH
            | Options::ENABLE_TASKLISTS;
        let ends = Vec::from_iter(text.match_indices('\n').map(|(end, _)| end));
        let mut reader = Reader::default();
        for (event, place) in Parser::new_ext(text, extensions).into_offset_iter() {
            reader.line = ends.partition_point(|&end| end < place.start) + 1;
            let read = reader.read(event, &text[place.clone()]);
            read.map_err(|cause| ParseError::new(format_args!("line {}: {cause}", reader.line)))?;
        }
        let Reader { mut parts, blocks, characters, .. } = reader;
        parts.extend((!blocks.is_empty()).then_some(blocks));
        if parts.iter().all(Vec::is_empty) {
            return Err(ParseError::new("line 1: there is no text"));
        }
        Ok(Self { parts, characters })
    }
}

#[derive(Default)]
struct Reader {
    parts: Vec<Vec<Block>>,
    /// Those since the last page break.
    blocks: Vec<Block>,
    block: Block,
    /// For each open list, its next number, if it has numbers.
    lists: Vec<Option<u64>>,
    /// How many tags of each kind of emphasis are open.
    strong: usize,
    slanted: usize,
    /// What follows the text of the open link.
    address: String,
    /// The line that is being read, and the first on which each character stood.
    line: usize,
    characters: BTreeMap<char, usize>,
}

impl Reader {
    fn read(&mut self, event: Event, source: &str) -> Result<(), ParseError> {
        match event {
            Event::Start(tag) => self.open(tag, source)?,
            Event::End(tag) => self.close(tag),
            Event::Text(text) if text.strip_prefix('\\').is_some_and(is_page_break) => {
                self.break_page();
            }
            Event::Text(text) => self.write(&text),
            Event::SoftBreak => self.write(" "),
            Event::HardBreak => self.block.prose.push("\n", self.face()),
            Event::Rule => self.break_page(),
            // The whole of a block of HTML was read when it opened.
            Event::Html(_) => {}
            Event::InlineHtml(html) => self.comment(&html)?,
            Event::Code(_) => return Err(unsupported("code")),
            Event::TaskListMarker(_) => return Err(unsupported("a check box")),
            Event::FootnoteReference(_) => return Err(unsupported("a footnote")),
            Event::InlineMath(_) | Event::DisplayMath(_) => {
                return Err(unsupported("a formula"));
            }
        }
        Ok(())
    }

    fn open(&mut self, tag: Tag, source: &str) -> Result<(), ParseError> {
        match tag {
            Tag::Paragraph => self.end_block(),
            Tag::Heading { level, .. } => {
                self.end_block();
                self.block.heading = Some(level as usize - 1);
            }
            Tag::List(_) if self.lists.len() == DEEPEST_LIST => {
                return Err(unsupported("a list within four others"));
            }
            Tag::List(first) => {
                self.end_item();
                self.lists.push(first);
            }
            Tag::Item => self.block.marker = Some(self.next_marker()),
            Tag::Strong => self.strong += 1,
            Tag::Emphasis => self.slanted += 1,
            Tag::Link { link_type: LinkType::Autolink | LinkType::Email, .. } => {}
            Tag::Link { dest_url, .. } => self.address = format!(" ({dest_url})"),
            Tag::HtmlBlock => self.comment(source)?,
            Tag::Image { .. } => return Err(unsupported("an image")),
            Tag::Table(_) => return Err(unsupported("a table")),
            Tag::CodeBlock(_) => return Err(unsupported("code, or text indented like it,")),
            Tag::BlockQuote(_) => return Err(unsupported("a block quote")),
            Tag::Strikethrough => return Err(unsupported("struck-out text")),
            Tag::FootnoteDefinition(_) => return Err(unsupported("a footnote")),
            _ => return Err(unsupported("this markup")),
        }
        Ok(())
    }

    fn close(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::Strong => self.strong -= 1,
            TagEnd::Emphasis => self.slanted -= 1,
            TagEnd::Link => {
                let address = mem::take(&mut self.address);
                self.write(&address);
            }
            TagEnd::Item => self.end_item(),
            TagEnd::List(_) => drop(self.lists.pop()),
            _ => self.end_block(),
        }
    }

    /// Reads HTML, which must be one comment.
    fn comment(&mut self, html: &str) -> Result<(), ParseError> {
        match html.trim().strip_prefix("<!--").and_then(|rest| rest.split_once("-->")) {
            Some((comment, "")) if is_page_break(comment) => self.break_page(),
            Some((_, "")) => {}
            _ => return Err(unsupported("HTML")),
        }
        Ok(())
    }

    fn face(&self) -> Face {
        let is_bold = self.strong > 0 || self.block.heading.is_some();
        let weight = if is_bold { Weight::Bold } else { Weight::Regular };
        Face { weight, is_slanted: self.slanted > 0 }
    }

    fn write(&mut self, text: &str) {
        let text: String = text.replace('\t', " ").nfc().collect();
        for character in text.chars() {
            self.characters.entry(character).or_insert(self.line);
        }
        let text = if self.block.prose.is_empty() { text.trim_start_matches(' ') } else { &text };
        self.block.prose.push(text, self.face());
    }

    fn next_marker(&mut self) -> String {
        let Some(Some(next)) = self.lists.last_mut() else {
            return if self.lists.len() % 2 == 1 { "•" } else { "–" }.into();
        };
        *next += 1;
        format!("{}.", *next - 1)
    }

    /// Ends the block. If it has no text, its marker waits for the next.
    fn end_block(&mut self) {
        if !self.block.prose.is_empty() {
            self.blocks.push(Block { depth: self.lists.len(), ..mem::take(&mut self.block) });
        }
        self.block.heading = None;
    }

    /// Ends the block, which keeps a line for its marker even if it has no text.
    fn end_item(&mut self) {
        if self.block.marker.is_some() && self.block.prose.is_empty() {
            self.block.prose.push(" ", self.face());
        }
        self.end_block();
    }

    fn break_page(&mut self) {
        self.end_block();
        if !(self.parts.is_empty() && self.blocks.is_empty()) {
            self.parts.push(mem::take(&mut self.blocks));
        }
    }
}

fn is_page_break(word: &str) -> bool {
    PAGE_BREAKS.contains(&word.trim())
}
