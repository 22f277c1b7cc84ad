//! The effects that involve a resume code.

use std::time::Duration;

use super::Driver;
use crate::games::classic::{Loaded, StorageRequest};
use crate::games::interface::Game as _;
use crate::games::{Game, sudoku};
use crate::protocol::{ErrorCode, Refusal, Token};
use crate::room::RoomRequest;

/// The most codes that one connection may be given, so that it cannot fill the store.
const MAX_KEPT: u16 = 1000;
/// The wait after a wrong code. It doubles with each, up to sixteen times this.
const WRONG_CODE_DELAY: Duration = Duration::from_millis(250);
/// The store reads and writes a game whole, so a long one waits this for each thousand moves. That
/// leaves most of the store's time to others.
const LONG_GAME_DELAY: Duration = Duration::from_millis(20);

impl Driver {
    /// Keeps a game under its code, or a new one, and returns that once the game is on disk.
    pub(super) async fn keep(
        &mut self,
        game: Game,
        token: Option<Token>,
    ) -> Result<Token, Refusal> {
        if token.is_none() && self.games_kept >= MAX_KEPT {
            let prose = format!("One connection may keep {MAX_KEPT} games. Connect again.");
            return Err(ErrorCode::LimitReached.because(prose));
        }
        delay_for_size(&game).await;
        let code = token.unwrap_or_else(|| Token::random(&mut rand::rng()));
        self.services.store.write(move |database| database.keep_game(code.hash(), &game)).await?;
        self.games_kept += u16::from(token.is_none());
        Ok(code)
    }

    /// Returns to whatever a code is for. A room sends its own reply.
    pub(super) async fn resume(&mut self, token: Option<Token>) -> Result<(), Refusal> {
        if let Some(token) = token
            && let Some((room, role)) =
                self.services.store.read(move |it| it.find_room_token(token.hash())).await?
        {
            return self.enter(room, RoomRequest::Resume(role)).await;
        }
        let (game, token) = self.load_kept(token).await?;
        self.session.resume(game, token)
    }

    async fn load_kept(&mut self, token: Option<Token>) -> Result<(Game, Token), Refusal> {
        if let Some(token) = token
            && let Some(game) =
                self.services.store.read(move |it| it.kept_game(token.hash())).await?
        {
            delay_for_size(&game).await;
            return Ok((game, token));
        }
        self.delay_after_wrong_code().await;
        Err(ErrorCode::BadResume
            .because("Nothing is kept under that code. Check it and type it again."))
    }

    pub(super) async fn delay_after_wrong_code(&mut self) {
        tokio::time::sleep(WRONG_CODE_DELAY * (1 << self.wrong_codes)).await;
        self.wrong_codes = (self.wrong_codes + 1).min(4);
    }

    /// Reads or writes what the classic menu has asked for.
    pub(super) async fn serve_classic(
        &mut self,
        request: StorageRequest,
    ) -> Result<Loaded, Refusal> {
        match request {
            StorageRequest::Puzzle(name) => {
                let puzzle =
                    self.services.with_puzzles(move |it| Ok(it.open()?.find(&name)?.puzzle()?));
                Ok(Loaded::new(sudoku::Game::new(puzzle.await?.into()), None))
            }
            StorageRequest::Kept(code) => match self.load_kept(Token::read(&code)).await? {
                (Game::Sudoku(game), token) => Ok(Loaded::new(*game, Some(token))),
                _ => Err(ErrorCode::WrongGame.because("That code is for a game of Bulls & Cows.")),
            },
            StorageRequest::Keep(game, token) => {
                let token = self.keep(Game::Sudoku(game.clone()), token).await?;
                let notice = format!("Kept. Your resume code is {token}");
                Ok(Loaded { game: *game, token: Some(token), notice })
            }
        }
    }
}

async fn delay_for_size(game: &Game) {
    let thousands = game.moves().len() as u32 / 1000;
    if thousands > 0 {
        tokio::time::sleep(LONG_GAME_DELAY * thousands).await;
    }
}
