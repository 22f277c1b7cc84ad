//! A grid being solved, with the places that are still open to each digit.

use super::{Cell, Cells, Digit, Digits, Entry, Grid, Unit};

/// One of the 324 things that a solution must have: a column of the exact cover problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Constraint {
    /// A digit for this cell.
    Digit(Cell),
    /// A place in this unit for this digit.
    Place(Unit, Digit),
}

impl Constraint {
    pub const COUNT: usize = 81 + 27 * 9;

    pub fn index(self) -> usize {
        match self {
            Self::Digit(cell) => cell.index(),
            Self::Place(unit, digit) => 81 + unit.index() * 9 + digit.index(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    open: Cells,
    /// For each digit, the open cells that could take it.
    spots: [Cells; 9],
    /// For each digit, the cells that hold it.
    placed: [Cells; 9],
}

impl Board {
    /// The board of a grid with no clash in it.
    pub fn new(grid: &Grid) -> Self {
        let empty = Self { open: Cells::ALL, spots: [Cells::ALL; 9], placed: Default::default() };
        grid.entries().fold(empty, Self::with)
    }

    pub fn with(mut self, entry: Entry) -> Self {
        self.place(entry);
        self
    }

    pub fn place(&mut self, Entry { cell, digit }: Entry) {
        let here = Cells::of(cell);
        self.open = self.open - here;
        self.spots.iter_mut().for_each(|spots| *spots = *spots - here);
        self.spots[digit.index()] = self.spots(digit) - cell.peers();
        self.placed[digit.index()] = self.placed[digit.index()] | here;
    }

    pub fn rule_out(&mut self, Entry { cell, digit }: Entry) {
        self.spots[digit.index()] = self.spots(digit) - Cells::of(cell);
    }

    pub fn open(&self) -> Cells {
        self.open
    }

    pub fn spots(&self, digit: Digit) -> Cells {
        self.spots[digit.index()]
    }

    pub fn candidates(&self, cell: Cell) -> Digits {
        Digit::all().filter(|&digit| self.spots(digit).has(cell)).collect()
    }

    /// The entries that would meet a constraint.
    pub fn options(&self, constraint: Constraint) -> impl Iterator<Item = Entry> + use<> {
        self.among(match constraint {
            Constraint::Digit(cell) => (Cells::of(cell), Digits::ALL),
            Constraint::Place(unit, digit) => (unit.cells(), Digits::of(digit)),
        })
    }

    /// The entries still possible with any of these cells and digits.
    pub fn among(&self, (cells, digits): (Cells, Digits)) -> impl Iterator<Item = Entry> + use<> {
        let spots = self.spots;
        digits.iter().flat_map(move |digit| {
            (spots[digit.index()] & cells).iter().map(move |cell| Entry { cell, digit })
        })
    }

    pub fn grid(&self) -> Grid {
        let entries =
            |digit: Digit| self.placed[digit.index()].iter().map(move |cell| Entry { cell, digit });
        Digit::all().flat_map(entries).collect()
    }

    /// Makes every forced entry, or finds a constraint that can no longer be met.
    pub fn fill_singles(&mut self) -> Result<(), Constraint> {
        while !self.open.is_empty() && (self.fill_lone_digits()? || self.fill_lone_places()?) {}
        Ok(())
    }

    fn fill_lone_digits(&mut self) -> Result<bool, Constraint> {
        let tally = |(once, twice), &spots| (once | spots, twice | (once & spots));
        let (once, twice): (Cells, Cells) = self.spots.iter().fold(Default::default(), tally);
        if let Some(cell) = (self.open - once).first() {
            return Err(Constraint::Digit(cell));
        }
        for digit in Digit::all() {
            while let Some(cell) = (self.spots(digit) & (once - twice)).first() {
                self.place(Entry { cell, digit });
            }
        }
        Ok(once != twice)
    }

    fn fill_lone_places(&mut self) -> Result<bool, Constraint> {
        let before = self.open;
        for digit in Digit::all() {
            for unit in Unit::all() {
                let spots = self.spots(digit) & unit.cells();
                if let Some(cell) = spots.only() {
                    self.place(Entry { cell, digit });
                } else if (spots | (self.placed[digit.index()] & unit.cells())).is_empty() {
                    return Err(Constraint::Place(unit, digit));
                }
            }
        }
        Ok(self.open != before)
    }
}
