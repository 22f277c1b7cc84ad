//! The values of a room's options, as commands give them and messages repeat them.

use crate::protocol::choices;

choices! {
    /// What orders the solvers.
    Rank {
        /// Fewest tries, then earliest.
        Tries,
        Time,
    }
}

choices! {
    /// What a seat taken during a round does.
    Late {
        Wait,
        Play,
    }
}

choices! {
    /// Whether a round's players share one secret.
    Codes {
        Same,
        Each,
        /// Each player's is chosen by another.
        Players,
    }
}

choices! {
    /// Who plays whom in a room that has a host.
    Format {
        Race,
        Knockout,
        Contest,
    }
}

choices! {
    /// Whom `RACE` is against.
    Rival {
        Stranger,
        /// Whoever is given the room's code.
        Friend,
        Bot,
    }
}

choices! {
    /// Which names players may take.
    Names {
        /// Any that is not plainly offensive.
        Checked,
        Any,
        /// Only the one that they are given.
        Random,
    }
}

choices! {
    ExportFormat {
        Csv,
        Json,
    }
}

choices! {
    ExportTable {
        /// A row for each player in each round.
        Rounds,
        /// A row for each player in each match.
        Totals,
        /// A row for each seat, with a column for each match.
        Term,
    }
}

choices! {
    /// Where the surnames stand in a pasted list.
    Surname {
        Last,
        First,
    }
}
