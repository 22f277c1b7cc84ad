//! Performs the work that a session asks for.

use std::ops::ControlFlow;

use bullpen_core::message::Reply;
use bullpen_core::protocol::{ErrorCode, Refusal};
use bullpen_core::room::RoomRequest;
use bullpen_core::session::Effect;
use qrcode::QrCode;

use super::Driver;
use super::listening::Wait;

impl Driver {
    /// Performs an effect, and breaks if the connection must then close. Afterwards the reply is in
    /// the output, or will come through [`listen`](Self::listen).
    pub async fn perform(&mut self, effect: Effect) -> ControlFlow<()> {
        let mut next = Some(effect);
        while let Some(effect) = next {
            let closes = matches!(effect, Effect::Quit | Effect::HangUp);
            next = self.try_perform(effect).await.unwrap_or_else(|refusal| {
                self.session.send(&refusal.into());
                None
            });
            self.release_kept_games();
            if closes {
                return ControlFlow::Break(());
            }
        }
        ControlFlow::Continue(())
    }

    /// Returns the further effect that this one leads to, as a saved hint leads to the coach.
    async fn try_perform(&mut self, effect: Effect) -> Result<Option<Effect>, Refusal> {
        match effect {
            Effect::Room(request) => self.ask_room(request)?,
            Effect::Quit => {
                self.leave_room().await;
                self.session.send(&Reply::Bye.into());
            }
            Effect::HangUp => {}
            Effect::OpenScreen(options) => self.open_screen(*options)?,
            Effect::Deal(options) => {
                let puzzle = self.services.deal(self.origin(), options.clone()).await?;
                self.session.begin(puzzle, &options);
            }
            Effect::ListPuzzles(page) => {
                let list = self
                    .services
                    .with_puzzles(self.origin(), move |it| Ok(it.open()?.list(page)))
                    .await?;
                self.session.send(&list.into());
            }
            Effect::AskCoach(question) => self.ask_coach(question, Wait::HoldsLines),
            Effect::SaveMove(unsaved) => {
                let outcome = self.save_move(&unsaved).await;
                return Ok(self.session.finish_move(*unsaved, outcome));
            }
            Effect::Keep(game, code) => {
                let code = self.keep(game, code).await?;
                self.session.kept(code);
            }
            Effect::Resume(code) => self.resume(code).await?,
            Effect::ClassicStorage(request) => {
                let outcome = self.serve_classic(request).await;
                self.session.finish_request(outcome);
            }
            Effect::Login(token) => self.log_in(token).await?,
            Effect::Score => self.score().await?,
            Effect::Graded(command) => self.graded(command).await?,
            Effect::Peek(code) => self.peek(code).await?,
            Effect::Enter(entry, None) => self.take_place(entry, None).await?,
            Effect::Enter(entry, Some(token)) => self.take_place_once(entry, token).await?,
            Effect::Export(code, options) => self.export(code, options).await?,
            Effect::Qr(link) => {
                let reply =
                    self.services.slow_workers.run(self.origin(), move || draw_qr(&link)).await?;
                self.session.send(&reply.into());
            }
            Effect::Watch(code) => self.enter(code, RoomRequest::Watch).await?,
            Effect::WatchClosed(code, seat) => {
                self.enter(code, RoomRequest::WatchClosed(seat.map(|it| it.hash()))).await?
            }
        }
        Ok(None)
    }
}

/// A card's link holds a resume code, so it is drawn here and never put into an HTTP request.
fn draw_qr(link: &str) -> Result<Reply, Refusal> {
    let code = QrCode::new(link).or(Err(ErrorCode::BadOption.because("That link is too long.")))?;
    let squares = code.to_colors().into_iter().map(|it| it.select('1', '0')).collect();
    Ok(Reply::Qr { size: code.width(), squares })
}
