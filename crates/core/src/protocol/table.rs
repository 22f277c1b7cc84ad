//! The rows of a message, which many readers can share.

use std::fmt::Debug;
use std::sync::{Arc, Weak};

use serde::Serialize;

use super::{Value, cells, columns};

/// A row of a table. Its fields are the columns.
pub trait Row: Serialize + Debug + Send + Sync + 'static {
    /// The columns that text mode leaves out, so that the rest fit a terminal.
    const NOT_IN_TEXT: &[&str] = &[];
}

/// A list of rows. A clone shares them.
///
/// A long table is rendered a part at a time, apart from the other fields. So a message calls its
/// table `rows`, marks it `skip_serializing`, and hands it over through [`Tabular`].
#[derive(Clone, Debug)]
pub struct Table<R> {
    shared: Arc<Vec<R>>,
    /// How many of the shared rows belong to it.
    length: usize,
    /// The reader's own row. It replaces the row at its index, or comes last if that is past `length`.
    own_row: Option<Box<(usize, R)>>,
}

impl<R> FromIterator<R> for Table<R> {
    fn from_iter<I: IntoIterator<Item = R>>(rows: I) -> Self {
        let shared = Arc::new(Vec::from_iter(rows));
        Self { length: shared.len(), shared, own_row: None }
    }
}

impl<R> Table<R> {
    /// The first rows, and one reader's own. A whole class can be sent these for the cost of one.
    pub fn view(&self, length: usize, own_row: Option<(usize, R)>) -> Self {
        Self {
            shared: self.shared.clone(),
            length: length.min(self.length),
            own_row: own_row.map(Box::new),
        }
    }

    pub fn len(&self) -> usize {
        self.length + usize::from(self.own_row.as_ref().is_some_and(|own| own.0 >= self.length))
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &R> {
        (0..self.len()).map(|index| self.row(index))
    }

    /// `index` must be below [`len`](Self::len).
    fn row(&self, index: usize) -> &R {
        match self.own_row.as_deref() {
            Some((place, own)) if index == (*place).min(self.length) => own,
            _ => &self.shared[index],
        }
    }
}

/// A message, or a part of one, that may have a table.
pub trait Tabular {
    fn table(&self) -> Option<&dyn AnyTable>;
}

impl<R: Row> Tabular for Table<R> {
    fn table(&self) -> Option<&dyn AnyTable> {
        Some(self)
    }
}

/// What rendering needs of a table, whatever its rows are. An index must be below the row count.
pub trait AnyTable {
    fn row_count(&self) -> usize;

    /// The name of each column, or `None` for one that text mode leaves out.
    fn text_columns(&self) -> Vec<Option<String>>;

    fn cells(&self, index: usize) -> Vec<Value>;

    fn write_json(&self, index: usize, bytes: &mut Vec<u8>);

    /// How many bytes its rows take, or 0 if a [`WeakTable`] is counting them already.
    fn uncounted_memory(&self) -> usize;

    fn downgrade(&self) -> WeakTable;
}

impl<R: Row> AnyTable for Table<R> {
    fn row_count(&self) -> usize {
        self.len()
    }

    fn text_columns(&self) -> Vec<Option<String>> {
        let names = self.iter().take(1).flat_map(columns);
        names.map(|name| (!R::NOT_IN_TEXT.contains(&name.as_str())).then_some(name)).collect()
    }

    fn cells(&self, index: usize) -> Vec<Value> {
        cells(self.row(index))
    }

    fn write_json(&self, index: usize, bytes: &mut Vec<u8>) {
        // Writing to memory cannot fail, and every key is a string.
        let _ = serde_json::to_writer(bytes, self.row(index));
    }

    fn uncounted_memory(&self) -> usize {
        if Arc::weak_count(&self.shared) == 0 { size_of_val(&self.shared[..]) } else { 0 }
    }

    fn downgrade(&self) -> WeakTable {
        let rows: Weak<Vec<R>> = Arc::downgrade(&self.shared);
        WeakTable { rows, bytes: size_of_val(&self.shared[..]) }
    }
}

/// Follows the rows of a table and its clones, without keeping them.
#[derive(Debug)]
pub struct WeakTable {
    rows: Weak<dyn Send + Sync>,
    bytes: usize,
}

impl WeakTable {
    /// How many bytes the rows take, or 0 once they are gone.
    pub fn memory(&self) -> usize {
        if self.rows.strong_count() > 0 { self.bytes } else { 0 }
    }

    pub fn is(&self, other: &Self) -> bool {
        self.rows.ptr_eq(&other.rows)
    }
}
