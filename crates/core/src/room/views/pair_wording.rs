//! What decided a pair, in words. Every client shows these, so that all give the same figures.

use crate::protocol::count;
use crate::room::pairs::{Figure, Pairing};
use crate::room::{Reason, SeatId};

/// What decided a pair, as the end of a sentence. `None` until it is decided, and for a bye.
pub fn why(pairing: Pairing, [winner, loser]: [&str; 2]) -> Option<String> {
    let be = |who| if matches!(who, "you" | "they") { "were" } else { "was" };
    Some(match (pairing.verdict?.reason, pairing.figures) {
        (Reason::Solved, Some([tries @ Figure::Tries(_), _])) => {
            format!("{winner} solved it in {}, and {loser} did not", phrase(tries))
        }
        (Reason::Solved, _) => format!("{winner} solved it, and {loser} did not"),
        (Reason::Time, Some([tries @ Figure::Tries(_), _])) => {
            format!("both took {}, and {winner} {} faster", phrase(tries), be(winner))
        }
        (Reason::Time, Some([Figure::Score(score), _])) => {
            format!("both scored {score}, and {winner} {} faster", be(winner))
        }
        (Reason::Time, Some([first, second])) if phrase(first) != phrase(second) => {
            against(first, second)
        }
        (Reason::Time, _) => format!("{winner} solved it first"),
        (Reason::Tries, figures) => figures.map(|[first, second]| against(first, second))?,
        (Reason::Nearer, figures) => figures
            .map(|[first, second]| format!("neither solved it, {}", against(first, second)))?,
        (Reason::Moved, _) => format!("{loser} made no move"),
        (Reason::Persisted, _) => format!("neither solved it, and {loser} gave up"),
        (Reason::Connected, _) => format!("it was level, and {loser} {} offline", be(loser)),
        (Reason::Lot, _) => "it was level, so it was decided by lot".into(),
        (Reason::Forfeit, _) => format!("{loser} left, so it is a walkover"),
    })
}

/// Like [`why`], as it is said to one of the pair.
pub fn why_for_player(pairing: Pairing, seat: SeatId) -> Option<String> {
    why(pairing, if pairing.winner() == Some(seat) { ["you", "they"] } else { ["they", "you"] })
}

/// One player's part in the verdict, short enough to stand beside their name.
pub fn result(pairing: Pairing, seat: SeatId) -> Option<String> {
    if pairing.pair.second.is_none() {
        return Some("bye".into());
    }
    let verdict = pairing.verdict?;
    let side = usize::from(verdict.winner != seat);
    let words = match (verdict.reason, pairing.figures.map(|it| it[side])) {
        (Reason::Solved, _) if side == 1 => ["", "unsolved"],
        (Reason::Time, Some(level @ (Figure::Tries(_) | Figure::Score(_)))) if side == 0 => {
            return Some(format!("{}, faster", phrase(level)));
        }
        (_, Some(figure)) => return Some(phrase(figure)),
        (Reason::Moved, _) => ["moved", "no move"],
        (Reason::Persisted, _) => ["kept trying", "gave up"],
        (Reason::Connected, _) => ["online", "offline"],
        (Reason::Lot, _) => ["by lot", "level"],
        (Reason::Forfeit, _) => ["walkover", "forfeit"],
        _ => return None,
    };
    Some(words[side].into())
}

fn phrase(figure: Figure) -> String {
    match figure {
        Figure::Tries(tries) => count(tries as usize, "try", "tries"),
        Figure::Score(score) => format!("score {score}"),
        Figure::Milliseconds(time) => format!("{:.1} seconds", f64::from(time) / 1000.0),
        Figure::Answers(answers) => count(answers as usize, "code left", "codes left"),
        Figure::Entries { right, wrong: 0 } => format!("{right} right"),
        Figure::Entries { right, wrong } => format!("{right} right, {wrong} wrong"),
    }
}

/// Two figures, of which the second needs no unit unless it has two parts.
fn against(winner: Figure, loser: Figure) -> String {
    let second = match (winner, loser) {
        (Figure::Entries { wrong: 0, .. }, Figure::Entries { right, wrong: 0 }) => {
            right.to_string()
        }
        (_, Figure::Entries { .. } | Figure::Milliseconds(_)) => phrase(loser),
        (_, Figure::Tries(number) | Figure::Answers(number)) => number.to_string(),
        (_, Figure::Score(score)) => score.to_string(),
    };
    format!("{} against {second}", phrase(winner))
}
