//! Going over a round. The room holds the slides and the step, so that every wall shows the same.
//! They are not stored, so a restart takes them off the wall.

use std::sync::Arc;

use super::{Answer, Outcome, Room};
use crate::games::{Figure, Slide};
use crate::message::{Event, Message, Reply, Wall, WallControls, WallView};
use crate::protocol::{Cause, ErrorCode, Maybe, Refusal};
use crate::room::members::Member;
use crate::room::views::TOP;
use crate::room::{
    Change, Content, Deck, DeckRequest, MemberId, Pause, Round, Step, Subject, Time, WallCommand,
};

/// How long the slides wait in a room that everybody has dropped out of.
const KEPT_UNATTENDED: Time = Time::from_secs(10 * 60);

/// The slides that are on the wall.
#[derive(Clone, Debug)]
pub(super) struct GoingOver {
    deck: Arc<Deck>,
    /// The index of the slide that is shown.
    shown: usize,
    is_named: bool,
}

impl GoingOver {
    pub fn round(&self) -> u32 {
        self.deck.round
    }

    pub fn shows_game(&self) -> bool {
        self.deck.seat.is_some()
    }

    fn slide(&self) -> &Slide<Figure> {
        &self.deck.slides[self.shown]
    }
}

impl Room {
    pub(super) fn manage_wall(
        &mut self,
        from: MemberId,
        command: &WallCommand,
    ) -> Result<Outcome, Refusal> {
        // After a failed save the turn's requests are answered again, which must not step twice.
        self.pending.require_store()?;
        match command {
            WallCommand::GoOver(subject, round) => {
                return self.request_deck(subject, *round).map(Box::new).map(Outcome::Deck);
            }
            WallCommand::PutUp(deck) => {
                self.check_going_over(deck.round)?;
                self.hold_for_wall()?;
                let (shown, is_named) = (deck.first, deck.view == WallView::Best);
                self.show(Some(GoingOver { deck: deck.clone(), shown, is_named }));
            }
            WallCommand::Step(step) => {
                let wall = self.require_game_on_wall()?;
                let shown = match *step {
                    Step::Next => wall.shown + 1,
                    Step::Back => wall.shown.saturating_sub(1),
                    Step::To(number) => number.saturating_sub(1),
                };
                self.show(Some(GoingOver { shown: shown.min(wall.deck.slides.len() - 1), ..wall }));
            }
            WallCommand::Name(is_named) => {
                let wall = self.require_game_on_wall()?;
                self.show(Some(GoingOver { is_named: *is_named, ..wall }));
            }
            WallCommand::Off => {
                if self.is_held_by_wall && self.state.pause().is_some() {
                    self.continue_round()?;
                }
                self.show(None);
            }
            WallCommand::TopOnly(is_on) => {
                self.record(Change::TopOnly(*is_on))?;
                let prose = match is_on {
                    true => "The wall now shows only the top five.",
                    false => "The wall now shows every player.",
                };
                return Ok(Outcome::Reply(
                    Reply::Top { top: is_on.then_some(TOP) }.with_prose(prose),
                ));
            }
        }
        self.wall(from).map(Outcome::Reply)
    }

    fn request_deck(&self, subject: &Subject, round: Option<u32>) -> Result<DeckRequest, Refusal> {
        let latest = self.state.last_played().map(|it| it.number);
        let no_round = || ErrorCode::NoGame.because("There is no round to go over yet.");
        let number = round.or(self.going_over().map(GoingOver::round)).or(latest);
        let round = self.check_going_over(number.ok_or_else(no_round)?)?;
        let seats = self.state.seats();
        let ranked = round.ranking(seats).into_iter().map(|it| it.seat);
        Ok(DeckRequest {
            room: self.code,
            round: round.number,
            subject: match subject {
                Subject::Summary => Subject::Summary,
                Subject::Best => Subject::Best,
                Subject::Mistake => Subject::Mistake,
                Subject::Game(name) => Subject::Game(self.find_held_or_left(name)?),
            },
            players: ranked.filter(|&seat| !seats.is_bot(seat)).collect(),
            games: (!round.has_forgotten_games()).then(|| round.clone()),
        })
    }

    /// Finds a round, unless showing it now could help somebody to play.
    fn check_going_over(&self, number: u32) -> Result<&Round, Refusal> {
        self.require_no_round()?;
        if self.countdown.is_some_and(|it| !it.is_automatic) {
            let prose = "A round is about to start. Cancel the start first.";
            return Err(ErrorCode::RoundRunning.because(prose));
        }
        let (round, next) = (self.numbered_round(number)?, &self.state.settings().game);
        let is_named_again = next.puzzle_name().is_some() && *next == round.settings.game;
        if is_named_again || next.spells_out(&round.puzzle) {
            let prose = format!(
                "Showing round {number} would give away the next round's puzzle. Change the puzzle first."
            );
            return Err(Cause::PuzzleInRace.because(prose));
        }
        Ok(round)
    }

    /// Keeps `auto=` from starting the next round until the slides are taken off.
    fn hold_for_wall(&mut self) -> Result<(), Refusal> {
        if self.state.runs_by_itself() && self.state.pause().is_none() {
            self.stop_clock(Pause::Host)?;
            self.is_held_by_wall = true;
        }
        Ok(())
    }

    fn require_game_on_wall(&self) -> Result<GoingOver, Refusal> {
        let prose =
            "No game is on the wall. Type WALL best, WALL mistake, or WALL game and a name.";
        let wall = self.going_over().filter(|it| it.shows_game());
        wall.cloned().ok_or_else(|| ErrorCode::NoGame.because(prose))
    }

    /// The slides, if they may be shown.
    pub(super) fn going_over(&self) -> Option<&GoingOver> {
        self.slides.as_ref().filter(|wall| {
            self.countdown.is_none()
                && self.check_going_over(wall.round()).is_ok()
                && wall.deck.seat.is_none_or(|seat| !self.state.seats().is_removed(seat))
        })
    }

    fn show(&mut self, slides: Option<GoingOver>) {
        let event = Content::from(Message::from(Event::Wall {
            round: slides.as_ref().map(GoingOver::round),
        }));
        self.slides = slides;
        self.update_watchers();
        self.send_to_watchers(event, |_| true);
    }

    /// Follows a change that has just been recorded.
    pub(super) fn note_for_wall(&mut self, change: &Change) {
        use Change::*;
        let ends_slides = matches!(change, Started(..) | Voided(_) | LessonEnded | Closed);
        self.slides.take_if(|_| ends_slides);
        self.is_held_by_wall &= !ends_slides && !matches!(change, Paused(_) | Continued);
    }

    /// When the slides of an empty room are dropped, so that the room can leave memory.
    pub(super) fn end_of_slides(&self) -> Option<Time> {
        (self.slides.is_some() && self.members.is_empty())
            .then_some(self.occupied_at + KEPT_UNATTENDED)
    }

    /// Takes the slides off for good once they may not be shown.
    pub(super) fn drop_stale_slides(&mut self) {
        if self.slides.is_some() && self.going_over().is_none() || self.is_due(self.end_of_slides())
        {
            self.show(None);
        }
    }

    /// The reply to `WALL`.
    pub(super) fn wall(&self, from: MemberId) -> Answer {
        let Some(wall @ GoingOver { deck, .. }) = self.going_over() else {
            return Ok(Reply::Wall(Box::default())
                .with_prose("No round is on the wall. Type WALL summary first."));
        };
        let Member { host, .. } = self.members.get(from);
        let controls = host.then(|| WallControls {
            steps: deck.slides.len(),
            player: deck.seat.map(|seat| self.name(seat)),
            has_games: deck.has_games,
            has_best: deck.has_best,
            has_mistake: deck.has_mistake,
        });
        let fields = Wall {
            round: Some(deck.round),
            view: Some(deck.view),
            step: Some(wall.shown + 1),
            name: deck.seat.filter(|_| wall.is_named).map(|seat| self.public_name(seat)),
            controls: Maybe(controls),
            figure: Maybe(wall.slide().figure.clone()),
        };
        let heading = heading(self.numbered_round(deck.round)?, deck.view);
        Ok(Reply::Wall(Box::new(fields)).with_prose(heading).with_lines(&wall.slide().sentences))
    }
}

fn heading(round: &Round, view: WallView) -> String {
    let subject = match view {
        WallView::Summary => "Going over",
        WallView::Best => "The best game of",
        WallView::Mistake => "A typical mistake in",
        WallView::Game => "A game from",
    };
    let of_match = match round.match_number {
        1 => String::new(),
        number => format!(" of match {number}"),
    };
    let void = if round.is_void { ", which was taken back" } else { "" };
    format!("{subject} round {}{of_match}{void}", round.number_in_match)
}
