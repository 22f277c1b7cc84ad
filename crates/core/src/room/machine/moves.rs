//! A seated player's moves, and their wait for a round.

use super::{Answer, Outcome, Room};
use crate::games::{Action, Game, Move, Response, State, Visibility};
use crate::message::{Event, Message, Reply};
use crate::protocol::{Cause, ErrorCode, Name, Refusal, Switch};
use crate::room::members::Member;
use crate::room::state::HostStatus;
use crate::room::{Change, Look, MemberId, PastGameRequest, Pause, Round, SeatId};

impl Room {
    pub(super) fn act(&mut self, from: MemberId, action: &Action) -> Result<Response, Refusal> {
        if matches!(action, Action::Hint | Action::HintAgain | Action::Review)
            && self.state.running().is_some_and(|round| round.settings.hints == Switch::Off)
        {
            return Err(
                Cause::HintsOff.because("This race has no hints. REVIEW works after the round.")
            );
        }
        let seat = self.members.get(from).seat.ok_or_else(|| self.no_game(None))?;
        let is_unfinished =
            self.state.running().is_some_and(|round| round.unfinished().contains(&seat));
        let game = self.game(seat)?;
        if let Some(reply) = game.view(action) {
            return Ok(reply);
        }
        match action {
            // A game whose round ran out of time is still `Playing`, but can be reviewed.
            Action::Review if !is_unfinished => Ok(game.ask_review()),
            _ if !is_unfinished => Err(self.no_game(Some(seat))),
            _ => {
                let made = game.read_move(action)?;
                self.require_clock()?;
                if made != Move::GiveUp
                    && let Err(refusal) = self.allowance.check_move(&self.state, game)
                {
                    // Nobody should lose time while nobody can move. `require_clock` then tells
                    // this player that the round is paused.
                    if self.can_nobody_move() {
                        self.stop_clock(Pause::Store)?;
                        self.require_clock()?;
                    }
                    return Err(refusal);
                }
                self.make_move(seat, made)
            }
        }
    }

    /// Whether every connected player who is still playing would be refused a move. One long game
    /// among others must not stop the clock, or any pupil could stop the round.
    pub(super) fn can_nobody_move(&self) -> bool {
        let unfinished = self.state.running().into_iter().flat_map(|round| round.unfinished());
        let connected = unfinished.filter(|&&seat| self.members.in_seat(seat).is_some());
        let mut games = connected.filter_map(|&seat| self.game(seat).ok()).peekable();
        games.peek().is_some()
            && games.all(|it| self.allowance.check_move(&self.state, it).is_err())
    }

    fn require_clock(&self) -> Result<(), Refusal> {
        self.pending.require_store()?;
        let refusal = |pause: Pause| {
            ErrorCode::Paused.because(format!("{} Wait for it.", pause.explanation()))
        };
        self.state.pause().map(refusal).map_or(Ok(()), Err)
    }

    pub(super) fn make_move(&mut self, seat: SeatId, made: Move) -> Result<Response, Refusal> {
        self.record(Change::Moved(seat, made))?;
        self.show_chooser(seat, made);
        let game = self.game(seat)?;
        let reply = game.report(made, Visibility::Hidden);
        if game.state() == State::Won && !self.state.rules().is_for_programs() {
            let event = Event::Solved { name: self.name(seat), tries: game.tries() };
            self.tell_host_unless_large(seat, event.into());
        }
        self.judge_pair(seat)?;
        Ok(reply)
    }

    /// A seat's game in the latest round.
    pub(super) fn game(&self, seat: SeatId) -> Result<&Game, Refusal> {
        let entrant = self
            .state
            .lesson()
            .last()
            .filter(|round| !round.is_choosing())
            .and_then(|round| round.entrant(seat));
        entrant.map(|entrant| &entrant.game).ok_or_else(|| self.no_game(Some(seat)))
    }

    /// Answers `HISTORY` or `REVIEW` for a round that has ended.
    pub(super) fn past_game(
        &self,
        from: MemberId,
        look: Look,
        number: u32,
        name: Option<&Name>,
    ) -> Result<Outcome, Refusal> {
        let member = self.members.get(from);
        let seat = match (name.map(|name| self.find_held_or_left(name)), member.seat) {
            (Some(Ok(named)), own) if member.host || own == Some(named) => named,
            (Some(Err(missing)), _) if member.host => return Err(missing),
            (Some(_), _) => {
                return Err(
                    ErrorCode::NotHost.because("Only the host can see another player's games.")
                );
            }
            (None, Some(own)) => own,
            (None, None) => {
                let prose =
                    "You have no seat. If you are the host, name a player: HISTORY round=3 Ada";
                return Err(ErrorCode::NoSeat.because(prose));
            }
        };
        let round = self.numbered_round(number)?;
        if !round.is_over() {
            let prose = format!("Round {number} has not ended. Ask again once it has.");
            return Err(Cause::GameUnfinished.because(prose));
        }
        let request =
            PastGameRequest { room: self.code, round: number, look, seat, name: self.name(seat) };
        if round.has_forgotten_games() {
            return Ok(Outcome::PastGame(request));
        }
        Ok(match request.answer(round)? {
            Response::Now(reply) => Outcome::Reply(reply),
            Response::Later(question) => Outcome::Question(question),
        })
    }

    pub(super) fn numbered_round(&self, number: u32) -> Result<&Round, Refusal> {
        let unplayed = || ErrorCode::NoGame.because(format!("There has been no round {number}."));
        self.state.rounds().get(number as usize - 1).ok_or_else(unplayed)
    }

    fn no_game(&self, seat: Option<SeatId>) -> Refusal {
        if let Some((seat, round)) = seat.zip(self.state.running())
            && (self.state.is_benched(seat) || round.entrant(seat).is_some_and(|it| it.timed_out))
        {
            return ErrorCode::NoGame.because(self.explain_timeout(seat));
        }
        ErrorCode::NoGame.because(match (seat, self.state.running()) {
            (None, _) => "You have no seat. Type NEW to play on your own.",
            (Some(seat), Some(round))
                if round.is_choosing() && round.choices.target(seat).is_some() =>
            {
                "Codes are being chosen. To choose your opponent's, type SECRET and the code."
            }
            (Some(seat), Some(round)) if round.entrant(seat).is_some() => {
                "You have finished. Type STANDINGS to see how the others are doing."
            }
            (_, Some(_)) => "You are not in this round. You play in the next one, if there is one.",
            (_, None) if self.state.voided().is_some() => {
                "That round was taken back. Wait for the next."
            }
            (_, None) if self.state.is_match_over() => "The race is over. Type STANDINGS, or NEW.",
            (_, None) if self.state.latest().is_some() => {
                "The round has ended. Wait for the next, or type LEAVE."
            }
            (_, None) => "The round has not started yet. Wait for it, or type LEAVE.",
        })
    }

    pub(super) fn wait(&mut self, from: MemberId) {
        self.members.set(from, Member { waiting: true, ..self.members.get(from) });
        self.answer_wait(from);
    }

    /// Answers a member's `WAIT`, if they have one open and there is now an answer.
    pub(super) fn answer_wait(&mut self, id: MemberId) {
        let member = self.members.get(id);
        if let Some(answer) = member.waiting.then(|| self.end_of_wait(member)).flatten() {
            self.members.set(id, Member { waiting: false, ..member });
            self.send(id, answer.unwrap_or_else(Message::from));
        }
    }

    fn end_of_wait(&self, member: Member) -> Option<Answer> {
        let Some(seat) = member.seat else {
            let prose = format!("WAIT is only for players. To play, type JOIN {}", self.code);
            return Some(Err(ErrorCode::NoSeat.because(prose)));
        };
        if self.state.running().is_some() {
            let start = self.introduce(seat).filter(|_| self.state.is_ticking())?;
            return Some(Ok(start.map(Box::new).map(Reply::Dealt).into()));
        }
        let over = ErrorCode::RaceOver.because("The race is over. Type STANDINGS, or LEAVE.");
        let is_abandoned = self.state.host() == HostStatus::Left && !self.goes_on_without_host();
        let is_over = self.state.is_match_over() && self.state.voided().is_none();
        // Somebody who came after the end is here for the next match.
        let has_ended =
            if is_over { member.came_after < self.state.rounds().len() } else { is_abandoned };
        has_ended.then_some(Err(over))
    }
}
