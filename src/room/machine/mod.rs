//! A room's state machine: one request in, and its reply and events out.

mod bots;
mod closing;
mod deadlines;
mod host_commands;
mod join_and_leave;
mod manage_players;
mod matchmaking;
mod moves;
mod pause;
mod persistence;
mod resume;
mod round_end;
mod round_start;
#[cfg(test)]
mod simulation;
#[cfg(test)]
mod tests;
mod turn;
mod watchers;

use rand::Rng;

pub use self::closing::LOBBY_LIFE;
use self::host_commands::Executed;
pub use self::turn::{RoomIo, SaveError};
use self::watchers::WatchTimer;
use super::members::{Member, Members};
use super::pending::PendingWrites;
use super::views::ViewCache;
use super::{Content, Delivery, MemberId, Presence, RoomRequest, RoomState, Settings, Time};
use crate::games::{Puzzle, Reply};
use crate::protocol::{ErrorCode, Message, Refusal, RoomCode};

/// A `START` that is waiting for its puzzle, which may take a worker and the disk to deal.
#[derive(Debug)]
#[must_use]
struct PendingStart {
    from: MemberId,
    settings: Settings,
}

type Answer = Result<Message, Refusal>;

/// One room: its state, who is connected to it, and what it has yet to save and to send.
///
/// A room has one owner, which makes it with [`restore`](Self::restore) and then repeats:
///
/// 1. Wait for requests, or until [`next_turn`](Self::next_turn).
/// 2. Call [`take_turn`](Self::take_turn) with all that have arrived. It reaches the clock, random
///    numbers, puzzles and the disk only through a [`RoomIo`].
/// 3. Send everything in [`deliveries`](Self::deliveries), which tell only of what is saved.
///
/// The owner may drop it once nobody is connected and it [`may_unload`](Self::may_unload).
#[derive(Debug)]
pub struct Room {
    code: RoomCode,
    state: RoomState,
    pending: PendingWrites,
    members: Members,
    views: ViewCache,
    watch_timer: WatchTimer,
    now: Time,
    last_save: Time,
    /// When a paused room with no host began to wait for its players.
    unattended_since: Time,
    /// When a stranger who is still waiting is offered a bot.
    offer_at: Option<Time>,
    /// The host has been told that the round waits only for players who have dropped.
    has_reported_wait: bool,
    deliveries: Vec<(MemberId, Delivery)>,
}

impl Room {
    /// Moves the time on and does whatever is due. Call it before and after a run of requests.
    fn advance(&mut self, now: Time) {
        // The journal counts whole milliseconds, and a replay must come out the same.
        self.now = self.now.max(Time::from_millis(now.as_millis() as u64));
        // Nobody asked for these. One that the store refuses is still due at the next turn.
        if self.is_due(self.end_of_pause()) {
            let _ = self.continue_round();
        }
        self.move_bots();
        if self.is_due(self.offer_at) {
            self.offer_bot();
        }
        if self.is_due(self.round_deadline()) {
            let _ = self.end_round();
        }
        self.report_wait();
        if self.is_due(self.expiry()) {
            let _ = self.close("expired", "This room never started, so it has closed.");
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
            self.round_deadline(),
            self.expiry(),
            self.next_bot_move().map(|plan| plan.0),
        ];
        let changes = changes.into_iter().filter(|_| !self.is_halted());
        changes.chain([self.watch_timer.due(), self.offer_at]).flatten().min()
    }

    /// Answers a request, unless it is a `START` that must first have its puzzle dealt.
    fn handle(
        &mut self,
        from: MemberId,
        request: &RoomRequest,
        rng: &mut dyn Rng,
    ) -> Option<PendingStart> {
        let first_event = self.deliveries.len();
        let answer = match request {
            RoomRequest::Disconnect => {
                self.disconnect(from);
                return None;
            }
            RoomRequest::Quit => self.quit(from),
            RoomRequest::Resume(role, token) => self.resume(from, *role, *token),
            _ if self.state.is_closed() && !self.may_ask_when_closed(from, request) => {
                Err(RoomCode::missing(&self.code.to_string()))
            }
            RoomRequest::Host => self.become_host(from, rng),
            RoomRequest::Join(name) => self.join(from, name.clone(), rng),
            RoomRequest::Pair(name) => self.pair(from, name.clone(), rng),
            RoomRequest::Watch => Ok(self.watch(from)),
            RoomRequest::Play(action) => match self.act(from, action) {
                Ok(Reply::Now(reply)) => Ok(reply),
                Ok(Reply::Later(question)) => {
                    self.send(from, Content::Question(question));
                    return None;
                }
                Err(refusal) => Err(refusal),
            },
            RoomRequest::Leave => self.leave(from),
            RoomRequest::Standings(most) => Ok(self.standings(from, *most)),
            RoomRequest::Totals(most) => Ok(self.totals(from, *most)),
            RoomRequest::Manage(command) => match self.manage(from, command, rng) {
                Ok(Executed::Done(reply)) => Ok(reply),
                Ok(Executed::Starting(settings)) => return Some(PendingStart { from, settings }),
                Err(refusal) => Err(refusal),
            },
            RoomRequest::Wait => {
                self.wait(from);
                return None;
            }
        };
        let gives_seat = answer.is_ok()
            && matches!(
                request,
                RoomRequest::Join(_) | RoomRequest::Pair(_) | RoomRequest::Resume(..)
            );
        self.reply(from, answer, first_event).gives_seat = gives_seat;
        None
    }

    /// Starts a round now that it has its puzzle. Nothing else may be handled in between.
    fn complete(
        &mut self,
        start: PendingStart,
        puzzle: Result<Puzzle, Refusal>,
        rng: &mut dyn Rng,
    ) {
        let first_event = self.deliveries.len();
        let answer = puzzle.and_then(|puzzle| self.start_round(start.settings, puzzle, rng));
        self.reply(start.from, answer, first_event);
    }

    /// Sends a reply ahead of the events that its request caused.
    fn reply(&mut self, from: MemberId, answer: Answer, first_event: usize) -> &mut Delivery {
        let mut reply = self.delivery(from, answer.unwrap_or_else(Message::from));
        // A connection stops listening once it is outside, so that must wait for its last event.
        if reply.1.presence == Presence::Outside
            && self.deliveries[first_event..].iter().any(|it| it.0 == from)
        {
            reply.1.presence = Presence::Watching;
        }
        &mut self.deliveries.insert_mut(first_event, reply).1
    }

    /// Notes that a member's connection is gone. Their seat is kept.
    fn disconnect(&mut self, member: MemberId) {
        self.members.drop(member, self.now);
        self.invalidate_rows();
    }

    /// What is to be sent after a turn, in order.
    pub fn deliveries(&mut self) -> impl Iterator<Item = (MemberId, Delivery)> {
        self.members.commit();
        self.deliveries.drain(..)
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

    fn delivery(&self, to: MemberId, message: impl Into<Content>) -> (MemberId, Delivery) {
        let presence = match (self.members.get(to), self.state.is_match_over()) {
            (Member { seat: Some(_), .. }, false) => Presence::Playing,
            (Member { seat: Some(_), .. }, true) => Presence::Finished,
            (Member { host: true, .. }, false) if !self.state.is_closed() => Presence::Hosting,
            (member, _) if member == Member::default() => Presence::Outside,
            _ => Presence::Watching,
        };
        (to, Delivery::new(message, presence))
    }

    fn broadcast(&mut self, event: Message) {
        let event = Content::from(event);
        for (member, _) in self.members.list() {
            self.send(member, event.clone());
            self.answer_wait(member);
        }
    }

    /// Leaves a member only the roles in `left`, and sends them an event that says why.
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
