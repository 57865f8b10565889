//! The other fields of the table row that a puzzle came from.

/// The fields that stand beside a puzzle in a row of CSV, a JSON object or a row of a workbook.
///
/// Names and values are bytes, since text that is not UTF-8 is kept as it was.
#[doc(hidden)]
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fields {
    /// The names and the values, end to end.
    bytes: Vec<u8>,
    fields: Vec<Field>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Field {
    /// Where the name starts, where the value starts, and where it ends.
    bounds: [usize; 3],
    is_json: bool,
}

/// The value of one of a row's [`Fields`].
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value<'f> {
    /// The text of a CSV field, without its quotes, or of a workbook's cell.
    Text(&'f [u8]),
    /// A JSON value as it was written, quotes and all, on one line.
    Json(&'f [u8]),
}

impl Fields {
    /// The name and the value of each field, in the order of the input.
    pub fn iter(&self) -> impl Iterator<Item = (&[u8], Value<'_>)> {
        (0..self.fields.len()).map(|index| self.get(index))
    }

    /// A copy in which `replace` may give another text for each position of [`iter`](Self::iter).
    #[doc(hidden)]
    #[must_use]
    pub fn with_values(&self, mut replace: impl FnMut(usize) -> Option<String>) -> Self {
        let mut fields = Self::with_capacity(self.bytes.len(), self.fields.len());
        for (index, (name, value)) in self.iter().enumerate() {
            let text = replace(index);
            fields.push(name, text.as_ref().map_or(value, |it| Value::Text(it.as_bytes())));
        }
        fields
    }

    /// No fields, but room for `count` of them with so many `bytes` in all.
    pub(super) fn with_capacity(bytes: usize, count: usize) -> Self {
        Self { bytes: Vec::with_capacity(bytes), fields: Vec::with_capacity(count) }
    }

    /// No fields, but room for a row that is much like this one.
    pub(super) fn blank(&self) -> Self {
        Self::with_capacity(self.bytes.len() + self.fields.len(), self.fields.len())
    }

    fn get(&self, index: usize) -> (&[u8], Value<'_>) {
        let Field { bounds: [start, middle, end], is_json } = self.fields[index];
        let value = &self.bytes[middle..end];
        (&self.bytes[start..middle], if is_json { Value::Json(value) } else { Value::Text(value) })
    }

    pub(super) fn push(&mut self, name: &[u8], value: Value<'_>) {
        let (start, Value::Text(bytes) | Value::Json(bytes)) = (self.bytes.len(), value);
        self.bytes.extend_from_slice(name);
        self.bytes.extend_from_slice(bytes);
        let bounds = [start, start + name.len(), self.bytes.len()];
        self.fields.push(Field { bounds, is_json: matches!(value, Value::Json(_)) });
    }
}
