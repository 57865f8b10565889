//! Links to the sites on which puzzles are set and solved.

mod packing;
mod puzzlink;
mod scf;

use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::{Document, ReadError, Result, editor, excerpt, iss, keen, solo, unequal, with_rules};
use crate::{
    grid::{Board, Shape},
    rules::{Diagonal, Rule},
};

/// A site whose links we read, or know that we cannot.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Site {
    Iss,
    FPuzzles,
    SudokuMaker,
    SudokuPad,
    Solo,
    Keen,
    Unequal,
    PuzzLink,
    SudokuWiki,
    Shortener,
    /// Its links hold rules in a form that we do not read.
    Unread(&'static str),
}

/// A host, which may have a subdomain before it; the start of the path; and the site.
const SITES: [(&str, &str, Site); 14] = [
    ("sigh.github.io", "/interactive-sudoku-solver", Site::Iss),
    ("f-puzzles.com", "", Site::FPuzzles),
    ("sudokupad.app", "", Site::SudokuPad),
    ("crackingthecryptic.com", "/sudoku", Site::SudokuPad),
    ("chiark.greenend.org.uk", "/~sgtatham/puzzles/js/solo.html#", Site::Solo),
    ("chiark.greenend.org.uk", "/~sgtatham/puzzles/js/keen.html#", Site::Keen),
    ("chiark.greenend.org.uk", "/~sgtatham/puzzles/js/unequal.html#", Site::Unequal),
    ("puzz.link", "", Site::PuzzLink),
    ("pzv.jp", "", Site::PuzzLink),
    ("sudokuwiki.org", "", Site::SudokuWiki),
    ("tinyurl.com", "/", Site::Shortener),
    ("bit.ly", "/", Site::Shortener),
    ("sudokumaker.app", "", Site::SudokuMaker),
    // Penpa+ runs on many hosts.
    ("", "/penpa-edit", Site::Unread("Penpa+")),
];

/// The host of the link that `text` may be, in small letters, and what follows it.
fn host(text: &str) -> Option<(String, &str)> {
    let address = after(text, "https://").or_else(|| after(text, "http://")).unwrap_or(text);
    let (host, rest) = address.split_at(memchr::memchr3(b'/', b'?', b'#', address.as_bytes())?);
    let is_name = host.bytes().all(|own| own.is_ascii_alphanumeric() || b".-:".contains(&own));
    let is_host = is_name && (host.contains('.') || address.len() < text.len());
    is_host.then(|| (host.to_ascii_lowercase(), rest))
}

/// The site that `text` leads to, and what follows its address. A site's mere name leads to none.
fn site(text: &str) -> Option<(Site, &str)> {
    let (host, rest) = host(text)?;
    let is_at = |own: &str| {
        own.is_empty()
            || host.strip_suffix(own).is_some_and(|sub| sub.is_empty() || sub.ends_with('.'))
    };
    let mut sites = SITES.iter().filter(|(own, ..)| is_at(own));
    let (site, rest) = sites.find_map(|&(_, path, site)| Some((site, after(rest, path)?)))?;
    let first_word = rest.split(char::is_whitespace).next()?;
    let may_hold_puzzle = match site {
        // These have articles too, which a list of puzzles may cite.
        Site::PuzzLink | Site::SudokuWiki => first_word.contains('?'),
        _ => first_word.len() > 1,
    };
    may_hold_puzzle.then_some((site, rest))
}

fn after<'t>(text: &'t str, prefix: &str) -> Option<&'t str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// The rest of `text`, if it starts with what SudokuPad puts before the packed JSON of f-puzzles.
fn after_fpuzzles_id(text: &str) -> Option<&str> {
    ["fpuzzles", "fpuz"].iter().find_map(|id| text.strip_prefix(id))
}

/// The packed JSON of an editor in a link to any host, or by itself.
fn payload(text: &str) -> Option<&str> {
    let Some((_, rest)) = host(text) else {
        return Some(after_fpuzzles_id(text).unwrap_or(text)).filter(|own| is_packed(own));
    };
    let first_word = rest.split(char::is_whitespace).next()?;
    first_word.match_indices(['/', '?', '&', '#', '=']).find_map(|(at, _)| {
        let part = &rest[at + 1..];
        let payload = after_fpuzzles_id(part)
            .or_else(|| ["load", "puzzle="].iter().find_map(|key| part.strip_prefix(key)))?;
        Some(payload.strip_prefix(['=', '/']).unwrap_or(payload)).filter(|own| is_packed(own))
    })
}

/// Packed JSON starts with `N4`, for its brace. So may a large board, but that is in one case.
fn is_packed(text: &str) -> bool {
    let start = text.as_bytes().get(..12).unwrap_or_default();
    matches!(start, [b'N', b'4', b'A'..=b'L', ..])
        && start.iter().all(|own| own.is_ascii_alphanumeric() || b"+/-% ".contains(own))
        && start.iter().any(|own| own.is_ascii_lowercase() && *own != b'x')
}

/// Whether `text` is a link that we read or refuse by name, or the packed part of one.
pub(super) fn recognises(text: &str) -> bool {
    site(text).is_some() || payload(text).is_some()
}

pub(super) fn read(text: &str) -> Result<Document> {
    if let Some(payload) = payload(text) {
        return packed(payload);
    }
    let (site, rest) = site(text).ok_or_else(|| unknown(text))?;
    let no_puzzle = || fault!("the link holds no puzzle");
    match site {
        Site::Iss => {
            iss::read(&decoded(&field(rest, "q").ok_or_else(no_puzzle)?.replace('+', " ")))
        }
        _ if rest.contains(char::is_whitespace) => Err(has_space()),
        Site::FPuzzles if field(rest, "id").is_some() => Err(short("f-puzzles")),
        Site::FPuzzles => packed(field(rest, "load").ok_or_else(no_puzzle)?),
        Site::SudokuMaker => packed(field(rest, "puzzle").ok_or_else(no_puzzle)?),
        Site::SudokuPad => sudokupad(rest),
        Site::Solo => solo::read(&decoded(rest)),
        Site::Keen => keen::read(&decoded(rest)),
        Site::Unequal => unequal::read(&decoded(rest)),
        Site::PuzzLink => puzzlink::read(&decoded(rest)),
        Site::SudokuWiki => sudokuwiki(rest),
        Site::Shortener => Err(short(&host(text).unwrap_or_default().0)),
        Site::Unread(name) => Err(fault!("links to {name} are not read")),
    }
}

/// The error for a link that is not [recognised](recognises), and holds no plain board either.
pub(in crate::text) fn unknown(link: &str) -> ReadError {
    match host(link) {
        Some((host, _)) => {
            fault!("this link to {} holds no puzzle that can be read", excerpt(&host))
        }
        None => fault!("this link holds no puzzle that can be read"),
    }
}

/// The link at which SudokuPad opens this JSON of f-puzzles, unless it is too long to read back.
///
/// All but letters and figures are escaped, so it ends in nothing that a chat program cuts off.
pub(super) fn write(json: &str) -> Option<String> {
    let fits = json.encode_utf16().count() <= packing::MAX_UNPACKED;
    let packed = fits.then(|| lz_str::compress_to_base64(json))?;
    Some(format!(
        "https://sudokupad.app/fpuzzles{}",
        utf8_percent_encode(&packed, NON_ALPHANUMERIC)
    ))
}

fn decoded(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into()
}

/// The value of a field of the query.
fn field<'t>(rest: &'t str, name: &str) -> Option<&'t str> {
    let query = rest.split('#').next()?.split_once('?')?.1;
    query.split('&').find_map(|field| field.strip_prefix(name)?.strip_prefix('='))
}

fn sudokupad(rest: &str) -> Result<Document> {
    /// A short id may start with any letters, such as those of a format.
    const LONGEST_ID: usize = 20;
    let path = rest.trim_start_matches('/').split(['?', '#']).next().unwrap_or_default();
    let id = field(rest, "puzzleid").unwrap_or(path.strip_prefix("sudoku/").unwrap_or(path));
    let is_long = id.len() > LONGEST_ID;
    if let Some(payload) = after_fpuzzles_id(id).filter(|_| is_long) {
        return packed(payload);
    }
    match id.split_at_checked(3) {
        Some((code @ ("scl" | "ctc"), _)) if is_long => Err(fault!(
            "the link is in SudokuPad's {code} format, which holds drawings and not rules"
        )),
        Some(("scf", code)) => scf::read(&decoded(code))
            .map_err(|error| if is_long { error } else { short("SudokuPad") }),
        _ => Err(short("SudokuPad")),
    }
}

/// The page names the kind of puzzle, and `bd` holds the givens.
fn sudokuwiki(rest: &str) -> Result<Document> {
    let page = rest.trim_start_matches('/').split(['.', '?']).next().unwrap_or_default();
    let diagonals = match page.to_ascii_lowercase().as_str() {
        "sudoku" => &[][..],
        "sudokux" => &[Diagonal::Falling, Diagonal::Rising],
        _ => {
            let page = excerpt(page);
            return Err(fault!("links to SudokuWiki's page {page:?} are not read"));
        }
    };
    let value =
        |symbol: char| symbol.to_digit(10).map(|own| own as u8).or((symbol == '.').then_some(0));
    let values: Option<Vec<u8>> = field(rest, "bd").and_then(|bd| bd.chars().map(value).collect());
    let givens = values.and_then(|values| Board::from_values(Shape::CLASSIC, &values).ok());
    let givens =
        givens.ok_or_else(|| fault!("a link to SudokuWiki is read only if its bd is 81 digits"))?;
    with_rules(givens, diagonals.iter().copied().map(Rule::from))
}

/// Whatever follows a space, which may be another puzzle, would be lost in a field that is not read.
fn has_space() -> ReadError {
    fault!("the link has a space in it")
}

fn short(site: &str) -> ReadError {
    fault!("this is a short link, whose puzzle is kept on the server of {site}; use the full link")
}

fn packed(payload: &str) -> Result<Document> {
    let (payload, settings) = payload.split_once(['?', '&', '#']).unwrap_or((payload, ""));
    if settings.contains(char::is_whitespace) {
        return Err(has_space());
    }
    let payload = decoded(payload);
    // Mail wraps a long link, and forms turn its plus signs into spaces.
    let payload = payload.replace(['\r', '\n'], "").replace(' ', "+");
    // SudokuMaker writes a minus sign for a slash.
    editor::read(&packing::unpack(&payload.replace('-', "/"))?)
}
