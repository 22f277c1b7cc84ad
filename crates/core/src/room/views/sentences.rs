//! The words for each situation. The pages and the screen show them as they are, so they name no
//! button and no command.

use super::situation::Reader;
use crate::message::{Pause, Rank, Situation, Standings};
use crate::protocol::count;
use crate::room::round::Round;
use crate::room::state::HostStatus;
use crate::room::totals::Totals;

impl Reader<'_> {
    /// Says what is happening, and what comes next.
    pub fn sentence(self, situation: Situation) -> String {
        let state = self.room.state;
        let has_timed_out = state.voided().is_none()
            && !state.is_closed()
            && state.latest().is_some_and(Round::has_timed_out);
        let lead = if has_timed_out { "Time is up. " } else { "" };
        format!("{lead}{}", self.describe(situation))
    }

    /// The sentence of the standings. Their `winner=` is only the latest round's. If the match
    /// came out differently, the sentence begins with who won the match.
    pub fn sentence_with_result(self, standings: &Standings, totals: &Totals) -> String {
        let (state, situation) = (self.room.state, standings.situation);
        let sentence = self.sentence(situation);
        let round_winner = standings.result.0.as_ref().and_then(|it| it.winner.as_ref());
        let has_ended =
            matches!(situation, Situation::Over | Situation::RematchAsked | Situation::Closed);
        if !has_ended || !state.has_match_table() {
            return sentence;
        }
        let result = match (totals.winning_team(), totals.winner()) {
            _ if totals.scorers() == 0 => "Nobody scored.".into(),
            (Some(team), _) => format!("The {} won the match.", team.name()),
            (None, Some(seat)) if totals.teams().is_empty() => {
                if round_winner == Some(&self.room.name(seat)) {
                    return sentence;
                }
                format!("{} won the match.", self.room.name(seat).spaced())
            }
            _ => "The match was a tie.".into(),
        };
        format!("{result} {}", sentence.trim_start_matches("The match is over. "))
    }

    fn describe(self, situation: Situation) -> String {
        let state = self.room.state;
        let words = match situation {
            Situation::Gathering if !self.is_host => {
                return format!("Waiting for the host to start. {}", self.goal());
            }
            Situation::Gathering => "Start the match when everybody has joined.",
            Situation::Seeking => "Waiting for an opponent. The race starts when one comes.",
            Situation::BotOffered => "Nobody has come yet. Keep waiting, or play against a bot.",
            Situation::Inviting => "Waiting for your friend. It starts when they join.",

            Situation::Choose => "If time runs out, your opponent gets a random code.",
            Situation::Chosen => "You can change your code until play begins.",
            Situation::Choosing if self.seat.is_some() => {
                "The others are choosing codes. You play once they have."
            }
            Situation::Choosing if self.is_host => {
                let awaited = self.room.stage().choosing.unwrap_or(0);
                let players = count(awaited, "player has", "players have");
                return format!("{players} yet to choose a code. Play begins once they have.");
            }
            Situation::Choosing => "Play begins when every code is chosen, or when time is up.",
            Situation::Playing if self.seat.is_none() && state.rules().is_for_programs() => {
                "The most rounds solved wins, and then the lowest mean of tries."
            }
            Situation::Playing if self.is_host && self.seat.is_none() => {
                "The round ends when everybody has finished, or when time is up."
            }
            Situation::Playing => return format!("The round is on. {}", self.goal()),
            Situation::Latecomer => self.when_latecomer_plays(),
            Situation::Finished => "Others are still playing. The results come when they finish.",
            Situation::WaitingForOffline => {
                let offline = self.room.waiting_for().unwrap_or(0);
                let players = count(offline, "player who is", "players who are");
                let next = match self.is_host {
                    true => "Give them time, or end the round.",
                    false if self.room.state.rules().has_host() => {
                        "The round can end without them."
                    }
                    false => "The round ends within a minute, unless they come back.",
                };
                return format!("Waiting for {players} offline. {next}");
            }
            Situation::Settled if self.is_host => {
                "Every pair is decided. The other games are practice, so you can end the round."
            }
            Situation::Settled => "Every pair is decided. The other games are practice.",
            Situation::Paused | Situation::Held => return self.explain_pause(),

            Situation::Between if self.is_host => {
                let (round, game) = self.next_round();
                return format!("Start {round} when the class is ready: {game}.");
            }
            Situation::Between => {
                let (round, game) = self.next_round();
                return format!("The host will start {round}: {game}.");
            }
            Situation::Starting => {
                let (round, game) = self.next_round();
                return format!("Get ready for {round}: {game}.");
            }
            Situation::WaitingForPlayers if self.seat.is_some() && !state.rules().has_host() => {
                "Your opponent is offline. The race starts when they are back."
            }
            Situation::WaitingForPlayers => {
                "Waiting for players. The next round starts when they are back."
            }
            Situation::Voided if self.is_host => {
                "The last round was taken back. Start it again when the class is ready."
            }
            Situation::Voided => "The last round was taken back, and will be played again.",
            Situation::HostAway => return format!("The host is offline. {}", self.without_host()),
            Situation::HostLeft => return format!("The host has left. {}", self.without_host()),

            Situation::Over => self.after_last_round(),
            Situation::RematchAsked if state.rules().has_host() => {
                "You have asked for a rematch. The host can start it."
            }
            Situation::RematchAsked => "You have asked for a rematch. It starts when they agree.",
            Situation::RematchWanted => "Your opponent wants a rematch. It starts when you agree.",
            Situation::OpponentAway => "Your opponent is offline. A rematch needs you both.",
            Situation::OpponentLeft => "Your opponent has left. You can play somebody else.",
            Situation::Closed | Situation::ClosedEarly if self.is_host => {
                "This room is closed. Its results are kept."
            }
            Situation::Closed => "The room has closed. These results are final.",
            Situation::ClosedEarly => "The room has closed. The match ended early.",
        };
        words.into()
    }

    /// How the running round is won, or else the next.
    fn goal(self) -> &'static str {
        let state = self.room.state;
        let settings = state.running().map_or(state.settings(), |round| &round.settings);
        match settings.rank {
            Rank::Time => "The fastest to solve it wins.",
            Rank::Tries => settings.game.setup(None).goal(),
        }
    }

    /// The next round, and its game.
    fn next_round(self) -> (String, String) {
        let state = self.room.state;
        let round = match state.is_match_over() {
            true => "a rematch".into(),
            false => format!("round {}", state.played() + 1),
        };
        let setup = state.settings().game.setup(None);
        let difficulty = setup.difficulty().map(|it| format!(", {it}")).unwrap_or_default();
        (round, format!("{}{difficulty}", setup.kind().full_name()))
    }

    fn when_latecomer_plays(self) -> &'static str {
        let state = self.room.state;
        match state.rules().check_admission() {
            _ if state.played() < state.match_length() => "You will play from the next round.",
            Ok(()) => "This is the last round. You play if the host lets you in, or in a rematch.",
            Err(_) => "This is the last round. You will play if there is a rematch.",
        }
    }

    fn explain_pause(self) -> String {
        let state = self.room.state;
        let cause = match (state.pause(), state.running().is_some()) {
            (Some(Pause::Store), _) => {
                let advice = if self.is_host { " Check its disk." } else { "" };
                return format!(
                    "The server cannot save moves just now. Play goes on once it can.{advice}"
                );
            }
            (Some(Pause::Restart), true) => "The server was interrupted, but every move is safe.",
            (Some(Pause::Restart), false) => "The server was interrupted, so the match is on hold.",
            (_, true) if self.is_host => "The clock is stopped, and every move is safe.",
            (_, true) => "The host has stopped the clock.",
            (_, false) => "The match is on hold.",
        };
        let next = match (state.host(), self.absent_host()) {
            _ if self.is_host => "Continue when the class is ready.",
            (HostStatus::InCharge, None) => "Play goes on when the host is ready.",
            (HostStatus::InCharge, Some(_)) => "The host is offline, and play waits for them.",
            _ => "Play goes on when the players are back.",
        };
        format!("{cause} {next}")
    }

    fn without_host(self) -> &'static str {
        match (self.room.state.running(), self.seat) {
            (Some(_), Some(_)) => "You can still finish this round.",
            (Some(_), None) => "This round goes on.",
            (None, Some(_)) => "Wait for them to come back. Your seat is kept.",
            (None, None) => "They can come back with their host code.",
        }
    }

    fn after_last_round(self) -> &'static str {
        let state = self.room.state;
        let has_played = |seat| state.latest().is_some_and(|round| round.entrant(seat).is_some());
        match (state.host(), self.seat) {
            _ if self.is_host && state.is_class() => {
                "The match is over. Start a rematch, or end the lesson."
            }
            _ if self.is_host => "The match is over. Start a rematch, or close the room.",
            (HostStatus::Left, _) => "The match is over, and the host has left.",
            (HostStatus::NeverCame, _) => "The match is over. A rematch starts if both ask for it.",
            (_, Some(seat)) if !has_played(seat) => {
                "This match is over. You will play if there is a rematch."
            }
            _ => "The match is over. The host can start a rematch.",
        }
    }
}
