//! Kept solo games.

use bullpen_core::games::{Game, Move};
use bullpen_core::limits::LIMITS;
use bullpen_core::protocol::TokenHash;
use bullpen_core::records::{decode_continued_game, encode_game, encode_move};

use super::{Database, Error, Result};

impl Database {
    /// Stores a game, replacing any game with the same code.
    pub fn keep_game(&self, code: TokenHash, game: &Game) -> Result<()> {
        let values = (code.0, encode_game(game)?);
        let update = "UPDATE kept_games SET game = ?2, kept_at = unixepoch() WHERE ticket = ?1";
        if self.run(update, values.clone())? > 0 {
            return self.run("DELETE FROM kept_moves WHERE ticket = ?", [code.0]).map(drop);
        }
        // `count(*)` is slow, so it is skipped until the range of rowids could reach the limit.
        let span =
            "SELECT (SELECT max(rowid) FROM kept_games) - (SELECT min(rowid) FROM kept_games)";
        if self.value::<Option<u32>>(span, [])?.flatten() >= Some(LIMITS.kept_games - 1)
            && self.count_kept_games()? >= LIMITS.kept_games
        {
            return Err(Error::Full("kept games"));
        }
        self.require_space("kept games")?;
        self.run("INSERT INTO kept_games (ticket, game) VALUES (?, ?)", values).map(drop)
    }

    /// Stores a move. `number` is how many moves came before it. Returns `false` if the game has
    /// been deleted.
    pub fn keep_move(&self, code: TokenHash, number: usize, made: Move) -> Result<bool> {
        // A commit that reported failure may still have reached the disk, so replace any such move.
        let insert = "INSERT OR REPLACE INTO kept_moves SELECT ticket, ?, ? FROM kept_games WHERE ticket = ?";
        let is_kept = self.run(insert, (number as i64, encode_move(made), code.0))? > 0;
        // Games expire by age in days, so updating the time once a minute is enough.
        let touch = "UPDATE kept_games SET kept_at = unixepoch() WHERE ticket = ? AND kept_at < unixepoch() - 60";
        self.run(touch, [code.0]).map(|_| is_kept)
    }

    pub fn count_kept_games(&self) -> Result<u32> {
        Ok(self.value("SELECT count(*) FROM kept_games", [])?.unwrap_or_default())
    }

    /// Deletes the games that were last kept or played at least this long ago, and returns how
    /// many.
    pub fn delete_kept_games(&self, days: u32) -> Result<usize> {
        self.run("DELETE FROM kept_games WHERE kept_at <= unixepoch() - ? * 86400", [days])
    }

    pub fn kept_game(&self, code: TokenHash) -> Result<Option<Game>> {
        let json: Option<String> =
            self.value("SELECT game FROM kept_games WHERE ticket = ?", [code.0])?;
        let later = || {
            self.rows(
                "SELECT number, move FROM kept_moves WHERE ticket = ? ORDER BY number",
                [code.0],
            )
        };
        json.map(|json| Ok(decode_continued_game(&json, later()?)?)).transpose()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use bullpen_core::games::GameOptions;
    use bullpen_core::protocol::Token;
    use bullpen_core::random;

    #[test]
    fn a_full_store_updates_games_and_takes_new_ones_once_old_ones_are_deleted() {
        let (database, rng) = (Database::in_memory().unwrap(), &mut random::seeded(1));
        let game = Game::new(GameOptions::default().deal_at_once(rng).unwrap().unwrap());
        let [first, second] = [(); 2].map(|()| Token::random(rng).hash());
        let fill = "WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < ?)
                    INSERT INTO kept_games SELECT CAST(format('%07d', i) AS BLOB), '', (i > 2) << 40 FROM n";
        database.run(fill, [LIMITS.kept_games]).unwrap();
        database.keep_game(first, &game).unwrap();
        assert!(matches!(database.keep_game(second, &game), Err(Error::Full(_))));
        database.keep_game(first, &game).unwrap();
        assert_eq!(database.delete_kept_games(1).unwrap(), 1);
        database.keep_game(second, &game).unwrap();
    }
}
