//! The fields that a table carries over from the table that was read.

use std::{collections::VecDeque, mem, ops::Range, sync::Arc};

use crate::text::{Fields, Value};

/// The input's columns, which a `csv` must know before its first row. Clones are cheap.
#[doc(hidden)]
#[derive(Clone, Debug, Default)]
pub struct Columns(Option<Arc<[Box<[u8]>]>>);

impl Columns {
    /// Columns for every field of `rows`, in the order in which they first appear.
    pub fn of<'f>(rows: impl IntoIterator<Item = &'f Fields>) -> Self {
        let mut names: Vec<Box<[u8]>> = Vec::new();
        for row in rows {
            let mut fields = VecDeque::from_iter(row.iter());
            for name in &names {
                take(&mut fields, name);
            }
            names.extend(fields.into_iter().map(|(name, _)| name.into()));
        }
        Self((!names.is_empty()).then(|| names.into()))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &[u8]> {
        self.0.iter().flat_map(|names| names.iter().map(|name| &**name))
    }
}

/// Removes the first field called `name`. In a row of the usual order, that is the first of all.
pub(super) fn take<'f>(
    fields: &mut VecDeque<(&[u8], Value<'f>)>,
    name: &[u8],
) -> Option<Value<'f>> {
    let position = fields.iter().position(|&(other, _)| other == name)?;
    fields.remove(position).map(|(_, value)| value)
}

/// The name under which a field is kept if a result has its own: `old_rating`, unless that is taken.
pub(super) fn old_name<'n>(name: &[u8], taken: impl Iterator<Item = &'n [u8]>) -> Vec<u8> {
    let (taken, mut name) = (Vec::from_iter(taken), [b"old_", name].concat());
    while taken.iter().any(|other| other.eq_ignore_ascii_case(&name)) {
        name.splice(..0, *b"old_");
    }
    name
}

/// What the rows of a `csv` have not found a column for.
#[derive(Clone, Debug, Default)]
pub(super) struct Unplaced {
    /// The fields that have the name of a result. Whether they need columns shows only in the
    /// results, which are written in any order, so they wait here.
    pub namesakes: Vec<Namesake>,
    /// Their values, end to end.
    pub values: Vec<u8>,
    /// The name of a field that is lost.
    pub lost: Option<String>,
}

#[derive(Clone, Debug)]
pub(super) struct Namesake {
    pub name: &'static str,
    /// Where the result stands in the text.
    pub at: usize,
    pub value: Range<usize>,
    pub differs: bool,
}

impl Unplaced {
    /// Does [`Writer::finish_rows`](super::Writer::finish_rows).
    pub fn place(
        self,
        text: &mut Vec<u8>,
        columns: &Columns,
        added: &mut Option<Vec<&'static str>>,
    ) -> Option<String> {
        if text.is_empty() {
            return self.lost;
        }
        let (has_header, added) = (added.is_none(), added.get_or_insert_default());
        let mut lost = self.lost;
        for Namesake { name, .. } in self.namesakes.iter().filter(|it| it.differs) {
            match added.contains(name) {
                false if has_header => added.push(name),
                false => lost = lost.or_else(|| Some(format!("old_{name}"))),
                true => {}
            }
        }
        if added.is_empty() {
            return lost;
        }
        let (rows, mut rest, mut is_quoted, mut end) =
            (mem::take(text), &self.namesakes[..], false, 0);
        let ends_row = |&byte: &u8| {
            is_quoted ^= byte == b'"';
            byte == b'\n' && !is_quoted
        };
        for row in rows.split_inclusive(ends_row) {
            let (is_header, own);
            (is_header, end) = (has_header && end == 0, end + row.len());
            (own, rest) = rest.split_at(rest.partition_point(|it| it.at < end));
            text.extend_from_slice(&row[..row.len() - 1]);
            for &name in &*added {
                text.push(b',');
                // Of two with one name, there is room for the first that differs.
                let same = own.iter().filter(|it| it.name == name);
                let kept = same.clone().min_by_key(|it| !it.differs);
                match kept {
                    _ if is_header => text.extend(old_name(name.as_bytes(), columns.names())),
                    Some(it) => text.extend_from_slice(&self.values[it.value.clone()]),
                    None => {}
                }
                if same.filter(|it| it.differs).count() > 1 {
                    lost = Some(name.into());
                }
            }
            text.push(b'\n');
        }
        lost
    }
}
