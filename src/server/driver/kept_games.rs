//! The effects that involve a resume code.

use bullpen_core::games::classic::{Loaded, StorageRequest};
use bullpen_core::games::interface::Game as _;
use bullpen_core::games::{Game, State, sudoku};
use bullpen_core::limits::LIMITS;
use bullpen_core::message::{Event, Farewell, Peek, Reply};
use bullpen_core::protocol::{ErrorCode, Refusal, Token};
use bullpen_core::room::RoomRequest;
use bullpen_core::session::{UnsavedMove, short_of_memory};
use futures::FutureExt;
use futures::future::select_all;

use super::{Driver, Eviction};
use crate::server::limits::Work;
use crate::server::owners::Ownership;
use crate::store::{self, Database};

impl Driver {
    /// Keeps a game under its code, or a new one, and returns that once the game is on disk.
    pub(super) async fn keep(&mut self, game: Game, code: Option<Token>) -> Result<Token, Refusal> {
        let (is_new, code) =
            (code.is_none(), code.unwrap_or_else(|| Token::random(&mut rand::rng())));
        if is_new {
            self.owned.push(self.services.owners.take(code));
        }
        let moves = game.move_count();
        let _permits = match moves > LIMITS.solo_moves {
            true => Some(self.wait_for(Work::KeptGames).await),
            false => None,
        };
        self.write_as_owner(code, move |database| database.keep_game(code.hash(), &game)).await?;
        self.ownership(code)?.moves = moves;
        Ok(code)
    }

    pub(super) async fn save_move(&mut self, unsaved: &UnsavedMove) -> Result<(), Refusal> {
        let UnsavedMove { code, made, .. } = *unsaved;
        let number = self.ownership(code)?.moves;
        if self
            .write_as_owner(code, move |database| database.keep_move(code.hash(), number, made))
            .await?
        {
            self.ownership(code)?.moves += 1;
            return Ok(());
        }
        // It was deleted as unused while this connection had it open, so it is stored again.
        self.keep(unsaved.game.clone(), Some(code)).await.map(drop)
    }

    async fn write_as_owner<T: Send + 'static>(
        &mut self,
        code: Token,
        work: impl FnOnce(&Database) -> store::Result<T> + Send + 'static,
    ) -> Result<T, Refusal> {
        let lost = self.ownership(code)?.lost.clone();
        let write =
            move |database: &Database| (!lost.is_cancelled()).then(|| work(database)).transpose();
        self.services.write(self.origin(), write).await?.ok_or_else(taken)
    }

    fn ownership(&mut self, code: Token) -> Result<&mut Ownership, Refusal> {
        self.owned.iter_mut().find(|owned| owned.code == code).ok_or_else(taken)
    }

    /// Returns to whatever a code is for. A room sends its own reply.
    pub(super) async fn resume(&mut self, code: Option<Token>) -> Result<(), Refusal> {
        if let Some(((room, role), code)) = self.find_room(code).await?.zip(code) {
            self.enter(room, RoomRequest::Resume(role, code)).await?;
            self.session.room_resume_code = Some(code);
            return Ok(());
        }
        let (game, code) = self.load_kept(code, self.session.require_no_race(), |_| Ok(())).await?;
        self.session.resume(game, code);
        Ok(())
    }

    /// Says what a code is for, and leaves it with whoever has it.
    pub(super) async fn peek(&mut self, code: Option<Token>) -> Result<(), Refusal> {
        if let Some(((room, role), code)) = self.find_room(code).await?.zip(code) {
            return self.ask_from_outside(room, RoomRequest::Peek(role, code.hash())).await;
        }
        let (game, code) = self.find_kept(code).await?;
        let holder = self.services.owners.holder(code);
        let peek = Peek::Game {
            connected: holder.is_some(),
            holder,
            game: game.kind(),
            outcome: game.state(),
        };
        self.session.send(&Reply::Peek(Box::new(peek)).into());
        Ok(())
    }

    async fn find_kept(&mut self, code: Option<Token>) -> Result<(Game, Token), Refusal> {
        let Some((game, code)) = self.read_kept(code).await?.zip(code) else {
            self.delay_after_wrong_code().await;
            return Err(nothing_kept());
        };
        Ok((game, code))
    }

    /// Takes a kept game from whoever has it, unless this connection could not then play it.
    async fn load_kept(
        &mut self,
        code: Option<Token>,
        is_free: Result<(), Refusal>,
        check: fn(&Game) -> Result<(), Refusal>,
    ) -> Result<(Game, Token), Refusal> {
        let (game, code) = self.find_kept(code).await?;
        is_free.and(check(&game))?;
        if !self.pay_for_games(game.move_count()) && game.move_count() > LIMITS.solo_moves {
            return Err(short_of_memory());
        }
        drop(game);
        self.owned.retain(|owned| owned.code != code);
        self.session.forget_kept(code);
        self.owned.push(self.services.owners.take(code));
        // The earlier owner may have saved another move in the meantime.
        let game = self.read_kept(Some(code)).await?.ok_or_else(nothing_kept)?;
        self.ownership(code)?.moves = game.move_count();
        Ok((game, code))
    }

    async fn read_kept(&mut self, code: Option<Token>) -> Result<Option<Game>, Refusal> {
        let Some(code) = code else { return Ok(None) };
        // A long game takes the store milliseconds, so each address reads or writes one at a time.
        let _permits = self.wait_for(Work::KeptGames).await;
        Ok(self.services.store.read(move |database| database.kept_game(code.hash())).await?)
    }

    pub(super) async fn delay_after_wrong_code(&mut self) {
        if self.address.count_wrong_code() {
            self.address.slow_down().await;
        }
    }

    /// Gives up the kept games that the session has moved on from.
    #[inline]
    pub(super) fn release_kept_games(&mut self) {
        self.owned.retain(|owned| self.session.holds(owned.code));
    }

    /// Drops a game that another connection has taken. The connection closes unless it has other work.
    pub(super) fn lose_kept_game(&mut self, code: Token) -> Result<(), Eviction> {
        let closes = self.session.is_playing_only(code);
        let event = match closes {
            true => Event::Bye { reason: Farewell::Replaced, cause: None },
            false => Event::Notice,
        };
        self.session.forget_kept(code);
        self.release_kept_games();
        self.session.send(&event.with_prose("Your kept game was resumed somewhere else."));
        if closes { Err(Eviction::Replaced) } else { Ok(()) }
    }

    /// Reads or writes what the classic menu has asked for.
    pub(super) async fn serve_classic(
        &mut self,
        request: StorageRequest,
    ) -> Result<Loaded, Refusal> {
        match request {
            StorageRequest::Puzzle(name) => {
                let puzzle = self
                    .services
                    .with_puzzles(self.origin(), move |it| Ok(it.open()?.find(&name)?.puzzle()?));
                Ok(Loaded::new(sudoku::Game::new(puzzle.await?.into()), None))
            }
            StorageRequest::Kept(code) => {
                let check = |game: &Game| unfinished_sudoku(game.clone()).map(drop);
                let (game, code) = self.load_kept(Token::read(&code), Ok(()), check).await?;
                Ok(Loaded::new(unfinished_sudoku(game)?, Some(code)))
            }
            StorageRequest::Keep(game, code) => {
                let code = self.keep(Game::Sudoku(game.clone()), code).await?;
                let notice = format!("Kept. Your resume code is {code}");
                Ok(Loaded { game: *game, token: Some(code), notice })
            }
        }
    }
}

/// Waits until another connection takes one of these games, and returns that game's code.
pub(super) async fn first_lost(owned: &[Ownership]) -> Option<Token> {
    let lost = owned.iter().map(|it| it.lost.cancelled().map(|()| it.code).boxed());
    match owned {
        [] => None,
        _ => Some(select_all(lost).await.0),
    }
}

fn unfinished_sudoku(game: Game) -> Result<sudoku::Game, Refusal> {
    match game {
        Game::Sudoku(game) if game.state() == State::Playing => Ok(*game),
        Game::Sudoku(_) => Err(ErrorCode::NoGame.because("That game is over.")),
        _ => Err(ErrorCode::WrongGame.because("That code is for another game than Sudoku.")),
    }
}

fn taken() -> Refusal {
    ErrorCode::NoGame.because("That game was resumed somewhere else.")
}

fn nothing_kept() -> Refusal {
    ErrorCode::BadResume
        .because("Nothing is kept under that code. Check it, or ask your host for a new one.")
}
