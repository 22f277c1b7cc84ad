//! A room's turn: answer the requests that are waiting, and save what changed in one write.

use rand::Rng;

use super::{BotSearch, PendingDeal, Room, TICK};
use crate::games::{GameOptions, Move, Puzzle};
use crate::protocol::Refusal;
use crate::room::{MemberId, Pause, RoomRequest, Round, Time};

const MANY_SEATS: usize = 400;

/// Why a save failed.
#[derive(Debug)]
pub enum SaveError {
    Failed(Refusal),
    /// Somebody has deleted the room's record.
    Deleted,
}

/// The clock, random numbers, puzzles, searches and disk that a turn uses.
/// The server and the simulation each implement it.
pub trait RoomIo {
    fn now(&self) -> Time;

    fn rng(&mut self) -> impl Rng;

    fn deal(&mut self, options: &GameOptions) -> impl Future<Output = Result<Puzzle, Refusal>>;

    fn choose_move(&mut self, search: BotSearch) -> impl Future<Output = Option<Move>>;

    /// Stores what is [`unsaved`](Room::unsaved).
    fn save(&mut self, room: &Room) -> impl Future<Output = Result<(), SaveError>>;
}

impl Room {
    /// Answers the requests, acts on the timers that are due, and saves the changes. Afterwards,
    /// the [`deliveries`](Self::deliveries) report only changes that are on disk.
    pub async fn take_turn(&mut self, requests: &[(MemberId, RoomRequest)], io: &mut impl RoomIo) {
        if self.is_halted() {
            // Retry the failed save first. If it succeeds, these requests need not be refused.
            self.save(io).await;
        }
        self.answer_requests(requests, io).await;
        let is_tick_due = self.next_tick().is_some_and(|tick| tick <= io.now());
        if self.is_halted() || self.unsaved().is_empty() && !is_tick_due {
            return;
        }
        let is_saved = self.save(io).await;
        if !is_saved {
            // The failed save undid those answers. Answer again, which now refuses every change.
            self.answer_requests(requests, io).await;
        }
    }

    /// Whether this turn may start or end a round for hundreds of players, which takes many
    /// milliseconds.
    pub fn may_be_slow(&self, requests: &[(MemberId, RoomRequest)], now: Time) -> bool {
        let may_end = |round: &Round| round.unfinished().len() <= requests.len();
        self.state.seats().count() >= MANY_SEATS
            && (requests.iter().any(|(_, request)| matches!(request, RoomRequest::Manage(_)))
                || self.state.running().is_some_and(may_end)
                || self.round_deadline().is_some_and(|it| it <= now)
                || requests.is_empty())
    }

    /// When a turn is due even if nobody asks for anything.
    pub fn next_turn(&self) -> Option<Time> {
        self.next_deadline().into_iter().chain(self.next_tick()).min()
    }

    fn next_tick(&self) -> Option<Time> {
        let is_waiting = self.is_halted() || self.state.pause() == Some(Pause::Store);
        (is_waiting || self.state.is_ticking()).then_some(self.last_save + TICK)
    }

    async fn answer_requests(
        &mut self,
        requests: &[(MemberId, RoomRequest)],
        io: &mut impl RoomIo,
    ) {
        self.pause_if_frozen(io.now());
        self.advance(io.now(), io).await;
        for (member, request) in requests {
            let deal = self.handle(*member, request, &mut io.rng());
            if let Some(deal) = deal.or_else(|| self.due_start()) {
                self.deal(deal, io).await;
            }
        }
        self.advance(self.now, io).await;
        if let Some(deal) = self.due_start() {
            self.deal(deal, io).await;
        }
    }

    /// Moves the time on and does whatever is due. Call it before and after a run of requests.
    async fn advance(&mut self, now: Time, io: &mut impl RoomIo) {
        self.set_time(now);
        while let Some(search) = self.due_bot_search() {
            let seat = search.seat;
            if io.choose_move(search).await.is_none_or(|made| self.make_move(seat, made).is_err()) {
                break;
            }
        }
        self.do_what_is_due();
    }

    async fn deal(&mut self, deal: PendingDeal, io: &mut impl RoomIo) {
        let puzzle = io.deal(&deal.settings.game).await;
        self.advance(io.now(), io).await;
        self.complete(deal, puzzle, &mut io.rng());
    }

    /// Saves the room's changes, and returns whether that succeeded.
    async fn save(&mut self, io: &mut impl RoomIo) -> bool {
        let outcome = io.save(self).await;
        self.last_save = io.now();
        let is_saved = outcome.is_ok();
        match outcome {
            Ok(()) => self.pending.commit(self.now),
            Err(SaveError::Failed(cause)) => self.save_failed(cause),
            Err(SaveError::Deleted) => self.deleted(),
        }
        is_saved
    }
}
