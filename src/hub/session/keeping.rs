//! The errands that involve a resume code.

use std::time::Duration;

use super::Session;
use crate::classic::sudoku::{Need, Supplied};
use crate::game::{Game, sudoku};
use crate::protocol::{Fault, Message, Pass, Refusal};
use crate::race::Ask;

/// The most codes that one connection may be given, so that it cannot fill the store.
const MAX_KEPT: u16 = 1000;
/// What a wrong code costs. It doubles with each, up to sixteen times this.
const WRONG_CODE_DELAY: Duration = Duration::from_millis(250);
/// The store reads and writes a game whole, so a long one waits this for each thousand moves. That
/// leaves most of the store's time to others.
const LONG_GAME_DELAY: Duration = Duration::from_millis(20);

impl Session {
    /// Keeps a game under its code, or a new one, and returns that once the game is on disk.
    pub(super) async fn keep(&mut self, game: Game, pass: Option<Pass>) -> Result<Pass, Refusal> {
        if pass.is_none() && self.kept >= MAX_KEPT {
            let prose = format!("One connection may keep {MAX_KEPT} games. Connect again.");
            return Err(Fault::LimitReached.because(prose));
        }
        pay_for(&game).await;
        let code = pass.unwrap_or_else(|| Pass::random(&mut rand::rng()));
        self.hub.store.write(move |database| database.keep_game(code.ticket(), &game)).await?;
        self.kept += u16::from(pass.is_none());
        Ok(code)
    }

    /// Returns to whatever a code is for. A room sends its own reply.
    pub(super) async fn resume(&mut self, pass: Option<Pass>) -> Result<Option<Message>, Refusal> {
        if let Some(pass) = pass
            && let Some((room, holder)) =
                self.hub.store.read(move |it| it.room_ticket(pass.ticket())).await?
        {
            return self.visit(room, Ask::Resume(holder)).await.map(|()| None);
        }
        let (game, pass) = self.kept(pass).await?;
        self.player.resume(game, pass).map(Some)
    }

    async fn kept(&mut self, pass: Option<Pass>) -> Result<(Game, Pass), Refusal> {
        if let Some(pass) = pass
            && let Some(game) = self.hub.store.read(move |it| it.kept_game(pass.ticket())).await?
        {
            pay_for(&game).await;
            return Ok((game, pass));
        }
        self.slow_down().await;
        Err(Fault::BadResume
            .because("Nothing is kept under that code. Check it and type it again."))
    }

    pub(super) async fn slow_down(&mut self) {
        tokio::time::sleep(WRONG_CODE_DELAY * (1 << self.wrong_codes)).await;
        self.wrong_codes = (self.wrong_codes + 1).min(4);
    }

    /// Meets a need of the classic menu.
    pub(super) async fn supply(&mut self, need: Need) -> Result<Supplied, Refusal> {
        match need {
            Need::Puzzle(name) => {
                let puzzle =
                    self.hub.consult(move |shelf| Ok(shelf.open()?.find(&name)?.puzzle()?));
                Ok(Supplied::loaded(sudoku::Game::new(puzzle.await?.into()), None))
            }
            Need::Kept(code) => match self.kept(Pass::read(&code)).await? {
                (Game::Sudoku(game), pass) => Ok(Supplied::loaded(*game, Some(pass))),
                _ => Err(Fault::WrongGame.because("That code is for a game of Bulls & Cows.")),
            },
            Need::Keep(game, pass) => {
                let pass = self.keep(Game::Sudoku(game.clone()), pass).await?;
                let news = format!("Kept. Your resume code is {pass}");
                Ok(Supplied { game: *game, pass: Some(pass), news })
            }
        }
    }
}

async fn pay_for(game: &Game) {
    let thousands = game.moves().len() as u32 / 1000;
    if thousands > 0 {
        tokio::time::sleep(LONG_GAME_DELAY * thousands).await;
    }
}
