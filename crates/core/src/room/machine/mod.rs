//! A room's state machine: one request in, and its reply and events out.

#[cfg(test)]
mod allowance_tests;
mod attendance;
mod bots;
mod class;
mod closing;
#[cfg(test)]
mod contest_tests;
mod countdown;
mod deadlines;
mod duels;
mod faults;
#[cfg(test)]
mod harness;
mod host_commands;
mod join_and_leave;
mod lesson;
#[cfg(test)]
mod lesson_tests;
mod manage_players;
mod matchmaking;
mod moves;
mod pairs;
mod pause;
mod persistence;
mod rematch;
mod resume;
mod round_end;
mod round_start;
#[cfg(test)]
mod simulation;
#[cfg(test)]
mod situation_tests;
#[cfg(test)]
mod slip_tests;
mod teams;
#[cfg(test)]
mod tests;
mod turn;
mod void;
mod wall;
mod watchers;

use rand::Rng;

pub use self::bots::BotSearch;
pub use self::closing::LOBBY_LIFE;
use self::countdown::Countdown;
pub use self::duels::no_choice;
use self::round_start::{PendingDeal, Purpose};
pub use self::turn::{RoomIo, SaveError};
use self::wall::GoingOver;
use self::watchers::WatchTimer;
use super::members::{Member, Members};
use super::pending::PendingWrites;
use super::snapshot::Snapshot;
use super::totals::Totals;
use super::views::ViewCache;
use super::{
    Allowance, Content, DeckRequest, Delivery, ExportRequest, MemberId, PastGameRequest, Presence,
    RoomRequest, RoomState, SeatId, Team, Time,
};
use crate::games::{Question, Response};
use crate::message::{Closure, Message};
use crate::protocol::{ErrorCode, Name, Refusal, RoomCode, Token};

/// How often the room saves a running clock, and how often it retries a failed save or start.
const TICK: Time = Time::from_secs(1);

/// The result of a request that is not refused.
enum Outcome {
    Reply(Message),
    /// A question for the coach, whose answer is the reply.
    Question(Box<Question>),
    Export(ExportRequest),
    PastGame(PastGameRequest),
    Deck(Box<DeckRequest>),
    /// The reply comes once a puzzle has been dealt.
    Deal(PendingDeal),
    /// No reply is sent now. `WAIT` is answered later, and a disconnect is never answered.
    Nothing,
}

type Answer = Result<Message, Refusal>;

/// The player and the team that won a match.
type MatchResult = (Option<SeatId>, Option<Team>);

/// One room: its state, who is connected to it, and what it has yet to save and to send.
///
/// A room has one owner, which makes it with [`restore`](Self::restore) and then repeats:
///
/// 1. Wait for requests, or until [`next_turn`](Self::next_turn).
/// 2. Call [`take_turn`](Self::take_turn) with a batch of requests. It reaches the clock, random
///    numbers, puzzles and the disk only through a [`RoomIo`].
/// 3. Send everything in [`deliveries`](Self::deliveries), which tell only of what is saved.
///
/// The owner may drop it once nobody is connected and it [`may_unload`](Self::may_unload).
#[derive(Debug)]
pub struct Room {
    code: RoomCode,
    state: RoomState,
    pending: PendingWrites,
    allowance: Allowance,
    members: Members,
    /// The code that the host came in with. The pupils' codes are derived from it.
    host_code: Option<Token>,
    views: ViewCache,
    watch_timer: WatchTimer,
    slides: Option<GoingOver>,
    /// `auto=` is held only because a round is being gone over.
    is_held_by_wall: bool,
    now: Time,
    last_save: Time,
    /// The last time that anybody is known to have been connected.
    occupied_at: Time,
    /// When somebody last resumed, or the host last changed something, since the room was loaded.
    used_at: Time,
    /// When a paused room with no host began to wait for its players.
    unattended_since: Time,
    /// When a stranger who is still waiting is offered a bot.
    offer_at: Option<Time>,
    /// A round that failed to start by itself is not tried again before this.
    retry_start_at: Time,
    countdown: Option<Countdown>,
    /// A stranger who is waiting has asked for a countdown.
    wants_countdown: bool,
    /// The number and the allowed seconds of the round that was last warned. An extension changes
    /// the seconds, and so causes another warning.
    warned: Option<(u32, u32)>,
    /// The host has been told that the round waits only for players who have dropped.
    has_reported_wait: bool,
    /// The round of which the host has been told that every pair is decided.
    reported_settled: Option<u32>,
    deliveries: Vec<(MemberId, Delivery)>,
}

impl Room {
    /// Moves the room's time forward, and ends a pause or the choosing of codes if that is due.
    fn set_time(&mut self, now: Time) {
        // The journal counts whole milliseconds, and a replay must come out the same.
        self.now = self.now.max(Time::from_millis(now.as_millis() as u64));
        if !self.members.is_empty() {
            self.occupied_at = self.now;
        }
        if self.is_due(self.members.next_absence()) {
            self.members.note_absences(self.now);
            self.views.forget_order();
            self.update_watchers();
        }
        // There is no request to refuse if these fail. They stay due, and the next turn tries
        // again.
        if self.is_due(self.end_of_pause()) {
            let _ = self.continue_round();
        }
        if self.is_due(self.end_of_choosing()) {
            let _ = self.begin_play();
        }
    }

    /// Acts on every timer that has expired. Call it after the bots have moved.
    fn do_what_is_due(&mut self) {
        if self.is_due(self.offer_at) {
            self.offer_bot();
        }
        // This is refused only while the store fails, which stops the clock too.
        let _ = self.time_out_overdue();
        if self.is_due(self.round_deadline()) {
            let _ = self.end_round();
        }
        if self.is_due(self.next_warning()) {
            self.warn();
        }
        self.continue_countdown();
        self.drop_stale_slides();
        self.report_wait();
        self.report_settled();
        self.end_lesson_if_idle();
        if self.is_due(self.expiry()) {
            let _ = self.close(Closure::Expired, "This room never started, so it has closed.");
        }
        if self.is_due(self.watch_timer.due()) {
            self.show_standings();
        }
    }

    fn is_due(&self, time: Option<Time>) -> bool {
        time.is_some_and(|time| time <= self.now)
    }

    /// When [`advance`](Self::advance) next has something to do.
    fn next_deadline(&self) -> Option<Time> {
        let changes = [
            self.end_of_pause(),
            self.end_of_choosing(),
            self.round_deadline(),
            self.next_timeout(),
            self.expiry(),
            self.end_of_idle_lesson(),
            self.automatic_start(),
            self.next_bot_move().map(|plan| plan.0),
        ];
        let changes = changes.into_iter().filter(|_| !self.is_halted());
        changes
            .chain([self.watch_timer.due(), self.offer_at, self.next_count(), self.next_warning()])
            .chain([self.members.next_absence(), self.end_of_slides()])
            .flatten()
            .min()
    }

    /// Answers a request. If the answer needs a puzzle, this returns the deal for the caller to
    /// finish.
    fn handle(
        &mut self,
        from: MemberId,
        request: &RoomRequest,
        rng: &mut dyn Rng,
    ) -> Option<PendingDeal> {
        let first_event = self.deliveries.len();
        match self.execute(from, request, rng) {
            Ok(Outcome::Reply(reply)) => {
                self.reply(from, Ok(reply), first_event).gives_seat = request.gives_seat();
            }
            Ok(Outcome::Question(question)) => self.send(from, Content::Question(question)),
            Ok(Outcome::Export(export)) => self.send(from, Content::Export(export)),
            Ok(Outcome::PastGame(past)) => self.send(from, Content::PastGame(Box::new(past))),
            Ok(Outcome::Deck(deck)) => self.send(from, Content::Deck(deck)),
            Ok(Outcome::Deal(pending)) => return Some(pending),
            Ok(Outcome::Nothing) => {}
            Err(refusal) => {
                let refusal = self.note_refusal(from, request, refusal);
                self.reply(from, Err(refusal), first_event);
            }
        }
        None
    }

    fn execute(
        &mut self,
        from: MemberId,
        request: &RoomRequest,
        rng: &mut dyn Rng,
    ) -> Result<Outcome, Refusal> {
        Ok(Outcome::Reply(match request {
            RoomRequest::Disconnect => {
                self.disconnect(from);
                return Ok(Outcome::Nothing);
            }
            RoomRequest::Refuse(refusal) => return Err(refusal.clone()),
            RoomRequest::Quit => self.quit(from)?,
            RoomRequest::Resume(role, token) => self.resume(from, *role, *token, false, rng)?,
            RoomRequest::Reenter(role, token) => self.resume(from, *role, *token, true, rng)?,
            RoomRequest::Peek(role, token) => self.peek(*role, *token)?,
            RoomRequest::Export(options) => return Ok(self.export(*options)),
            RoomRequest::WatchClosed(token) => self.watch_closed(from, *token)?,
            RoomRequest::Join(..) | RoomRequest::Watch if self.state.is_closed() => {
                return Err(self.refuse_as_missing());
            }
            _ if self.state.is_closed() && !self.may_ask_when_closed(from, request) => {
                return Err(ErrorCode::NoRoom.because("This room has closed."));
            }
            RoomRequest::Host(token) => self.become_host(from, *token, rng)?,
            RoomRequest::Join(name, token) => self.join(from, name.clone(), *token, rng)?,
            RoomRequest::Pair(stranger) => self.pair(from, stranger, rng)?,
            RoomRequest::Watch => self.watch(from),
            RoomRequest::PlayIn(round, _) if *round as usize != self.state.rounds().len() => {
                return Err(ErrorCode::NoGame.because(format!(
                    "Round {round} is not the current round, so that move was not made."
                )));
            }
            RoomRequest::Play(action) | RoomRequest::PlayIn(_, action) => {
                match self.act(from, action)? {
                    Response::Now(reply) => reply.into(),
                    Response::Later(question) => return Ok(Outcome::Question(question)),
                }
            }
            RoomRequest::PastGame(look, round, name) => {
                return self.past_game(from, *look, *round, name.as_ref());
            }
            RoomRequest::Secret(text) => self.choose(from, text)?,
            RoomRequest::Opponent => self.describe_opponent(from)?,
            RoomRequest::Bracket(part) => self.bracket(from, *part)?,
            RoomRequest::Teams => self.teams(from)?,
            RoomRequest::NextTeams => self.next_teams(from)?,
            RoomRequest::Wall => self.wall(from)?,
            RoomRequest::Leave => self.leave(from)?,
            RoomRequest::Standings(most) => self.standings(from, *most),
            RoomRequest::Totals(most) => self.totals(from, *most),
            RoomRequest::Manage(command) => return self.manage(from, command, rng),
            RoomRequest::Rematch => return self.ask_for_rematch(from, Purpose::Rematch),
            RoomRequest::Wait => {
                self.wait(from);
                return Ok(Outcome::Nothing);
            }
        }))
    }

    /// Sends a reply ahead of the events that its request caused.
    fn reply(&mut self, from: MemberId, answer: Answer, first_event: usize) -> &mut Delivery {
        let mut reply = self.delivery(from, answer.unwrap_or_else(Message::from));
        // A connection stops listening once its presence is `Outside`. If events follow this reply,
        // keep the member in the room until they have been sent.
        if reply.1.presence == Presence::Outside
            && self.deliveries[first_event..].iter().any(|it| it.0 == from)
        {
            reply.1.presence = Presence::Watching;
        }
        &mut self.deliveries.insert_mut(first_event, reply).1
    }

    /// Notes that a member's connection is gone. Their seat is kept.
    fn disconnect(&mut self, member: MemberId) {
        if let Some(seat) = self.pupil_seat(member) {
            self.members.note_pupil_dropped(seat, self.now);
        }
        self.members.drop(member, self.now);
        self.invalidate_rows();
    }

    /// Takes the messages that the last turn produced, in the order to send them.
    pub fn deliveries(&mut self) -> impl Iterator<Item = (MemberId, Delivery)> {
        self.members.commit();
        self.deliveries.drain(..)
    }

    fn pupil_seat(&self, member: MemberId) -> Option<SeatId> {
        self.members.get(member).seat.filter(|&seat| self.state.seats()[seat].is_pupil)
    }

    /// A seat's name, for the host or the seat's own player, or for a player who is connected.
    fn name(&self, seat: SeatId) -> Name {
        self.state.seats()[seat].name.clone()
    }

    /// A seat's name as anybody may be told it.
    fn public_name(&self, seat: SeatId) -> Name {
        self.snapshot().name(seat)
    }

    /// Reads the cached tables. The cache is set aside meanwhile, because a view borrows the room.
    fn with_views<T>(&mut self, read: impl FnOnce(&Self, &mut ViewCache) -> T) -> T {
        let mut views = std::mem::take(&mut self.views);
        let result = read(self, &mut views);
        self.views = views;
        result
    }

    /// Reads the table of the present match, with the room as a player or a watcher sees it.
    fn with_totals<T>(&mut self, read: impl FnOnce(Snapshot, &Totals) -> T) -> T {
        self.with_views(|room, views| read(room.snapshot(), views.totals(room.snapshot())))
    }

    fn snapshot_for(&self, member: Member) -> Snapshot<'_> {
        Snapshot { is_for_host: member.host, ..self.snapshot() }
    }

    fn snapshot(&self) -> Snapshot<'_> {
        Snapshot {
            code: self.code,
            state: &self.state,
            members: &self.members,
            now: self.now,
            is_for_host: false,
        }
    }

    pub fn code(&self) -> RoomCode {
        self.code
    }

    pub fn state(&self) -> &RoomState {
        &self.state
    }

    pub fn now(&self) -> Time {
        self.now
    }

    fn send(&mut self, to: MemberId, message: impl Into<Content>) {
        self.deliveries.push(self.delivery(to, message));
    }

    fn send_to_seat(&mut self, seat: SeatId, event: Message) {
        if let Some(member) = self.members.in_seat(seat) {
            self.send(member, event);
        }
    }

    fn delivery(&self, to: MemberId, message: impl Into<Content>) -> (MemberId, Delivery) {
        let presence = match (self.members.get(to), self.state.is_match_over()) {
            (Member { seat: Some(_), .. }, false) => Presence::Playing,
            (Member { seat: Some(_), .. }, true) => Presence::Finished,
            (Member { host: true, .. }, false) if !self.state.is_closed() => Presence::Hosting,
            (member, _) if member == Member::default() => Presence::Outside,
            _ => Presence::Watching,
        };
        (to, Delivery { is_host: self.members.get(to).host, ..Delivery::new(message, presence) })
    }

    fn broadcast(&mut self, event: Message) {
        let event = Content::from(event);
        for (member, _) in self.members.list() {
            self.send(member, event.clone());
            self.answer_wait(member);
        }
    }

    /// Takes away all of a member's roles except those in `left`, and sends an event that says why.
    fn dismiss(&mut self, member: MemberId, left: Member, event: impl Into<Content>) {
        let waiting = self.members.get(member).waiting;
        self.members.set(member, Member { waiting: false, ..left });
        self.send(member, event);
        if waiting {
            let refusal = ErrorCode::RaceOver.because("You are no longer in the race. Type NEW.");
            self.send(member, Message::from(refusal));
        }
    }
}
