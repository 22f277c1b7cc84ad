//! Agreeing on a rematch, so that one player cannot start another's clock.

use super::{Outcome, PendingDeal, Purpose, Room};
use crate::message::{Event, Reply};
use crate::protocol::{Cause, ErrorCode, Maybe, Refusal};
use crate::room::{Change, HostOptions, MemberId};

impl Room {
    pub(super) fn ask_for_rematch(
        &mut self,
        from: MemberId,
        purpose: Purpose,
    ) -> Result<Outcome, Refusal> {
        let member = self.members.get(from);
        if !member.host && member.seat.is_none() {
            return Err(ErrorCode::NoSeat.because("Only a player can ask for a rematch."));
        }
        if !self.state.is_match_over() {
            return Err(
                Cause::MatchUnfinished.because("You can ask for a rematch once the match is over.")
            );
        }
        let settings = self.plan_round(HostOptions::default())?;
        if let Some(seat) = member.seat {
            let is_new = !self.state.rematch().contains(&seat);
            if is_new {
                self.record(Change::AskedForRematch(seat))?;
            }
            if !self.is_rematch_agreed() {
                let (name, is_hosted) =
                    (&self.state.seats()[seat].name, self.state.rules().has_host());
                let prose = format!("{name} wants to play again. Type REMATCH.");
                if is_new {
                    self.tell_host_or_opponent(
                        seat,
                        Event::Rematch { name: name.clone() }.with_prose(prose),
                    );
                }
                let reply = Reply::Rematch { begun: Maybe(None) };
                return Ok(Outcome::Reply(reply.with_prose(match is_hosted {
                    true => {
                        "The rematch starts when everybody has asked, or when the host starts it."
                    }
                    false => "It starts when your opponent asks too.",
                })));
            }
        }
        Ok(Outcome::Deal(PendingDeal { from: Some(from), settings, purpose, title: None }))
    }

    /// Whether every player has asked for a rematch and is connected. This is never true if the
    /// host has no seat, because such a host decides alone.
    pub(super) fn is_rematch_agreed(&self) -> bool {
        let (asked, seats) = (self.state.rematch(), self.state.seats());
        !asked.is_empty()
            && asked.len() + seats.bots().len() == seats.count()
            && (self.state.host_seat().is_some() || !self.state.rules().has_host())
            && asked.iter().all(|&seat| self.members.in_seat(seat).is_some())
    }
}
