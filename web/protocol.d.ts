// Generated from the server's types. To update it, run: UPDATE_TYPES=1 cargo test --lib typescript

export type Message = Reply | Refusal | Event;
export type Reply = { status: "ok" } & ReplyFields & Words;
export type Refusal = { status: "err" } & Fault & Words;
export type Event = { status: "event" } & EventFields & Words;

/** What a message says to people. */
export type Words = { message?: string, lines?: Array<string> };

/** A group of fields that a message has either all of or none of. */
export type Maybe<T> = T | { [Key in T extends unknown ? keyof T : never]?: undefined };

export type ErrorWord = "unknown-command" | "line-too-long" | "bad-encoding" | "bad-option" | "not-allowed" | "limit-reached" | "store-failed" | "failed" | "no-game" | "wrong-game" | "no-puzzle" | "bad-puzzle" | "bad-resume" | "no-room" | "in-room" | "room-locked" | "room-full" | "name-taken" | "bad-name" | "not-host" | "no-seat" | "no-player" | "no-round" | "round-running" | "paused" | "race-over" | "bad-token" | "no-attempts" | "past-due" | "game-open" | "repeated-digit" | "too-many-digits" | "not-a-number" | "bad-entry" | "given-cell" | "filled-cell" | "nothing-to-undo" | "nothing-to-redo";

/**
 * How far a student is through an assignment.
 */
export type AttemptStage = { games: number, dealt: number, attempt: number, attempts: number, };

/**
 * How the coach found a hint.
 */
export type Basis = "book" | "search" | "estimate";

export type Bracket = { room: RoomCode, state: Stage, rows: Array<BracketRow>, match: number, match_round: number, match_rounds: number, };

/**
 * A pair of a knockout.
 */
export type BracketRow = { round: number,
/**
 * In a round that is still to come, a side has no name until its player is known.
 */
first: string | null, second: string | null, winner: string | null, title: boolean, reason: Reason | null, match_round: number, you: TrueOrNull, first_board: string | null, second_board: string | null, stake: Stake | null,
/**
 * What decided the pair, in words and with its figures.
 */
why: string | null,
/**
 * The first player's result in a few words. `second_result` is the same for the second player.
 */
first_result: string | null, second_result: string | null, first_seat: number | null, second_seat: number | null,
/**
 * How many title pairs its round has.
 */
title_pairs: number,
/**
 * Its round has not started.
 */
to_come: TrueOrNull, };

export type BullsAnswer = { code: Code, };

export type BullsDescription = { tries: number, rows: Array<BullsHistoryRow>, digits: number, limit?: number, };

/**
 * The latest guesses of a game that a class is going over.
 */
export type BullsFigure = { rows: Array<SlideRow>, };

export type BullsHistoryRow = { try: number, guess: Code, bulls: number, cows: number, };

export type BullsIntro = { digits: number, limit?: number, };

export type BullsReply = { "word": "scored" } & Guessed
  | { "word": "won",
/**
 * The student's mark, if this game ends an attempt.
 */
score?: number, guess: Code, bulls: number, cows: number, tries: number,
/**
 * How many hints were taken, once the game is over.
 */
hints?: number, }
  | { "word": "lost", tries: number,
/**
 * It is held back while others are working on the same code.
 */
code?: Code, hints?: number,
/**
 * The student's mark, if this game ends an attempt.
 */
score?: number, } & Maybe<Guess>
  | { "word": "hint", guess: Code,
/**
 * How many codes fit the clues.
 */
remaining: number,
/**
 * No guess does better on average.
 */
exact: boolean, basis: Basis,
/**
 * The tries still to come, on average.
 */
expected: number, }
  | { "word": "review", game: "bulls", tries: number, hints: number, rows: Array<BullsReviewRow>, };

export type BullsReviewRow = {
/**
 * How many codes fitted the clues before the guess.
 */
before: number, after: number,
/**
 * How many codes such a guess leaves, on average.
 */
average: number, coach: Code, its_average: number,
/**
 * The first earlier try that had ruled the guess out.
 */
ignores: number | null, verdict: Verdict, try: number, guess: Code, bulls: number, cows: number, };

export type BullsSetup = { digits: number, limit: number | null, };

/**
 * A pupil on the class list, as only the host sees them.
 */
export type CardRow = { name: Name,
/**
 * It has no value unless the code can be worked out from the host's present code.
 */
resume: Token | null,
/**
 * Only the reply to `ENROL` has a value here.
 */
listing: Listing | null, full_name: string, student: string | null, };

/**
 * Tells apart the causes that share an error word, so that a client can word each in its own way.
 */
export type Cause = "rounds" | "room-size" | "memory" | "rooms" | "knockout" | "moves" | "busy" | "slowed" | "export-size" | "pupils" | "in-round" | "chose-code" | "pairs-set" | "hints-off" | "round-started" | "not-choosing" | "no-teams" | "no-bracket" | "no-hint" | "game-unfinished" | "match-unfinished" | "graded" | "puzzle-in-race" | "bot" | "not-pupil" | "rounds-played" | "not-latest" | "mid-match" | "bad-code" | "chosen-code" | "title" | "list" | "nobody" | "duel" | "knockout" | "opponent-left" | "no-opponent" | "unknown-name" | "code-short" | "code-long" | "code-character" | "code-order" | "seats" | "bots" | "for-two" | "has-seat" | "needs-card" | "owner-offline" | "closed" | "seat-gone" | "damaged" | "store-full" | "invisible" | "long" | "blank" | "offensive" | "clash" | "no-solution" | "several-solutions" | "full" | "too-hard" | "bad-grid" | "wrong-solution" | "bad-line" | "bad-rows" | "empty" | "same-name" | "unreadable" | "other-puzzle" | "wrong-count" | "too-many-entries";

/**
 * Cells, written as `25,31`.
 */
export type CellList = string | null;

export type Choose = { round: number, seconds: number, for: Name, } & ({ "game": "bulls" } & BullsSetup | { "game": "sudoku" } & SudokuSetup);

/**
 * The option by which the host has chosen the next round's secret.
 */
export type Chosen = "code" | "puzzle" | "grid";

export type Clock = { round: number,
/**
 * The time left. It has no value between rounds.
 */
seconds: number | null, };

/**
 * Why a room has closed.
 */
export type Closure = "host" | "lesson" | "expired" | "deleted" | "failed";

/**
 * Three to five distinct digits: a secret, or a guess at one.
 *
 * A code is packed into a `u32`, so that scoring is fast. Bits 30 and 31 hold the length minus
 * three. Bits 10 to 29 hold the digits, four bits each. Bits 0 to 9 are the set of digits used.
 */
export type Code = string;

/**
 * Whether a round's players share one secret.
 */
export type Codes = "same" | "each" | "players";

/**
 * All that a player can see of their game.
 */
export type Description = { "game": "bulls" } & BullsDescription | { "game": "sudoku" } & SudokuDescription;

export type Digit = number;

/**
 * How a player's game in a round ended.
 */
export type Ending = "solved" | "out-of-tries" | "gave-up" | "time-up" | "stopped";

export type EventFields = { "word": "hello", proto: number, }
  | { "word": "notice" }
  | { "word": "bye", reason: Farewell, cause?: Replacement, }
  | { "word": "countdown", seconds: number, }
  | { "word": "choose" } & Choose
  | { "word": "start" } & Start
  | { "word": "start" } & WatchedStart
  | { "word": "unpaired", round: number, }
  | { "word": "guessed", name: Name, guess: Code, bulls: number, cows: number, tries: number,
/**
 * How many hints were taken, once the game is over.
 */
hints?: number, }
  | { "word": "solved", name: Name, tries: number, }
  | { "word": "decided", round: number, opponent: Name | null, outcome: PairOutcome | null, reason: Reason | null,
/**
 * Whether both players were unbeaten before this round, so that either could win the knockout.
 */
title: boolean, }
  | { "word": "settled", round: number, }
  | { "word": "warning", round: number, seconds: number, }
  | { "word": "timeout", round: number,
/**
 * The move that did not come, counted from 1.
 */
move: number, benched: boolean, }
  | { "word": "waiting", players: number, }
  | { "word": "paused", reason: Pause, round: number,
/**
 * The time left. It has no value between rounds.
 */
seconds: number | null, }
  | { "word": "continued" } & Clock
  | { "word": "extended" } & Clock
  | { "word": "finish" } & Finish
  | { "word": "voided", round: number | null, }
  | { "word": "match",
/**
 * It has no value after a tie, or if nobody scored.
 */
winner: Name | null,
/**
 * The top total.
 */
points: number,
/**
 * It is sent if the match has teams, and has no value if they tie.
 */
winning_team?: Team | null,
/**
 * It is sent, as `true`, if the winner's opponent in the final had gone.
 */
walkover?: boolean, } & Maybe<OwnTotal>
  | { "word": "standings" } & Standings
  | { "word": "wall", round: number | null, }
  | { "word": "joined", name: Name, players: number, }
  | { "word": "left", name: Name, players: number, }
  | { "word": "rematch", name: Name, }
  | { "word": "offer" }
  | { "word": "renamed", name: Name, }
  | { "word": "team", team: Team, color: string, }
  | { "word": "kicked", room: RoomCode, }
  | { "word": "host-left" }
  | { "word": "closed", room: RoomCode, reason: Closure, };

export type ExportFormat = "csv" | "json";

export type ExportRow = RoundExportRow | MatchExportRow | TermRow;

export type ExportTable = "rounds" | "totals" | "term";

/**
 * Why the server is closing a connection.
 */
export type Farewell = "idle" | "slow" | "full" | "shutdown" | "replaced";

/**
 * The fields of an `ERR` reply.
 */
export type Fault = { word: ErrorWord, reason?: Cause,
/**
 * With `line-too-long`, the most bytes in a line.
 */
limit?: number,
/**
 * With `repeated-digit`, the guess as it was padded with zeros.
 */
guess?: string,
/**
 * With `unknown-command`, the nearest command. With `name-taken`, a free name.
 */
suggest?: string,
/**
 * With `no-attempts`, the student's mark.
 */
score?: number, };

/**
 * The picture on a slide, when a class goes over a round.
 */
export type Figure = { "game": "bulls" } & BullsFigure | { "game": "sudoku" } & SudokuFigure;

export type Finish = { round: number, winner: Name | null,
/**
 * The reader's own rank in the round.
 */
rank?: number,
/**
 * The reader's own points for the round.
 */
points?: number,
/**
 * The match is over.
 */
last: boolean,
/**
 * It is sent, as `true`, if the round has been taken back.
 */
void?: boolean, } & Maybe<Solution> & Maybe<PairResult> & Maybe<OwnTotal>;

/**
 * What a host may want to look into.
 */
export type Flag = "lucky";

/**
 * Who plays whom in a room that has a host.
 */
export type Format = "race" | "knockout" | "contest";

export type GameKind = "bulls" | "sudoku";

/**
 * The reply to an action on a game.
 */
export type GameReply = { "word": "history", tries: number, rows: History, } | BullsReply | SudokuReply;

export type Grid = string;

/**
 * A guess and what it scored.
 */
export type Guess = { guess: Code, bulls: number, cows: number, };

/**
 * The latest guess of a game.
 */
export type Guessed = { guess: Code, bulls: number, cows: number, tries: number,
/**
 * How many hints were taken, once the game is over.
 */
hints?: number, };

export type HelpRow = { command: string, usage: string, about: string, example: string, };

/**
 * The moves of a game so far.
 */
export type History = Array<BullsHistoryRow> | Array<SudokuHistoryRow>;

export type HostState = "present" | "away" | "left";

/**
 * What a host's list of rooms says of one.
 */
export type HostedRoom = { players: number,
/**
 * The seconds since the room was made.
 */
age: number,
/**
 * The seconds since its latest round began.
 */
played_ago: number | null, connected: boolean,
/**
 * Identifies the connection that is using the code. It changes when another one resumes.
 */
holder: number | null, room: RoomCode, name: Name | null, state: Stage,
/**
 * The number of the last round that was started, even if it was taken back. It is 0 before the
 * first round, and goes on counting in a rematch.
 */
round: number,
/**
 * The number that the match's last round will have, counted in the same way as `round`.
 */
rounds: number,
/**
 * In a round, the time left.
 */
seconds?: number, reason?: Pause,
/**
 * While codes are being chosen, how many players have yet to choose.
 */
choosing?: number, host_state: HostState | null, title?: Title,
/**
 * It is sent, as `true`, if the room has a class list.
 */
class?: boolean, };

/**
 * What a seat taken during a round does.
 */
export type Late = "wait" | "play";

/**
 * How hard a puzzle is: the level of the hardest technique that it needs.
 */
export type Level = "easy" | "medium" | "hard" | "expert";

/**
 * How a name in a pasted list stands to the class list.
 */
export type Listing = "new" | "known" | "removed";

/**
 * One player's match, in an export.
 */
export type MatchExportRow = { match: number, place: number, name: string, points: number, solved: number, average_tries: number | null, state: SeatState, seat: number, date: string, full_name: string, } & Maybe<TeamColumns>;

/**
 * The reply to `TOTALS`.
 */
export type MatchTable = { room: RoomCode, state: Stage, players: number,
/**
 * How many players have points.
 */
scorers: number,
/**
 * In a contest, how many of the first rows are too close to call, if any are.
 */
too_close?: number, rows: Array<TotalRow>, match: number, match_round: number, match_rounds: number, } & Maybe<MatchWinner>;

/**
 * Who won a match that is over.
 */
export type MatchWinner = {
/**
 * It has no value after a tie, or if nobody scored.
 */
winner: Name | null,
/**
 * The top total.
 */
points: number,
/**
 * It is sent if the match has teams, and has no value if they tie.
 */
winning_team?: Team | null,
/**
 * It is sent, as `true`, if the winner's opponent in the final had gone.
 */
walkover?: boolean, };

/**
 * How a connection's replies and events are written.
 */
export type Mode = "text" | "json";

/**
 * One to twenty visible characters in any script, with `_` for a space.
 */
export type Name = string;

/**
 * Which names players may take.
 */
export type Names = "checked" | "any" | "random";

/**
 * Every option of the next round, for the host.
 */
export type NextRound = { rounds: number, seconds: number, rank: Rank, late: Late, codes: Codes, names: Names, hints: Switch, format: Format, teams: number | null, auto: number | null, move: number | null, chosen?: Chosen,
/**
 * The name of a puzzle from the folder. Only the host is told it, because a player could look
 * the puzzle up.
 */
puzzle?: string,
/**
 * It is there if the latest round had a secret that the host chose, and the next has none.
 */
used_up?: boolean, title?: Title, } & ({ "game": "bulls" } & BullsSetup | { "game": "sudoku" } & SudokuSetup);

/**
 * The notes in empty cells, written as `25:137,26:4`.
 */
export type Notes = string | null;

export type Opponent = { round: number, name: Name, state: SeatState, solved: boolean, filled?: number, tries: number, rows?: History, } & Maybe<Solution>;

/**
 * The reader's own place and points in the match.
 */
export type OwnTotal = { place: number, total: number, };

export type PairOutcome = "won" | "lost" | "bye";

/**
 * How the reader's pair in a knockout came out.
 */
export type PairResult = { opponent: Name | null, outcome: PairOutcome | null, reason: Reason | null,
/**
 * Whether both players were unbeaten before this round, so that either could win the knockout.
 */
title: boolean, };

/**
 * A player's game in a round that has ended.
 */
export type PastGame = { round: number, name: Name, outcome: State, tries: number, rows: History, } & (BullsAnswer | SudokuAnswer);

/**
 * Why a round's clock is stopped.
 */
export type Pause = "host" | "restart" | "store";

/**
 * What a resume code is for.
 */
export type Peek = { "kind": "game", connected: boolean, holder: number | null, game: GameKind, outcome: State, } | { "kind": "host" } & HostedRoom | { "kind": "seat" } & PlaceInRoom;

export type PlaceInRoom = { connected: boolean,
/**
 * Identifies the connection that is using the code. It changes when another one resumes.
 */
holder: number | null, room: RoomCode, name: Name | null, state: Stage,
/**
 * The number of the last round that was started, even if it was taken back. It is 0 before the
 * first round, and goes on counting in a rematch.
 */
round: number,
/**
 * The number that the match's last round will have, counted in the same way as `round`.
 */
rounds: number,
/**
 * In a round, the time left.
 */
seconds?: number, reason?: Pause,
/**
 * While codes are being chosen, how many players have yet to choose.
 */
choosing?: number, host_state: HostState | null, title?: Title,
/**
 * It is sent, as `true`, if the room has a class list.
 */
class?: boolean, };

/**
 * A player as only the host sees them.
 */
export type PlayerRow = { name: Name, state: SeatState, tries: number, filled: number | null,
/**
 * The seconds since their last move.
 */
idle: number | null, points: number, flag: Flag | null, bot: TrueOrNull,
/**
 * For a win, how many answers still fitted the player's clues before the winning move.
 */
odds: number | null, place: number | null, dealt: boolean, seat: number, team: Team | null, tied: TrueOrNull,
/**
 * `ADMIT` would deal them into the running round.
 */
admissible: boolean,
/**
 * They have been offline for so long that a new round would not wait for them.
 */
absent: TrueOrNull,
/**
 * `KICK` with their name would remove them, and not a later player of the same name.
 */
removable: boolean,
/**
 * How many of their lines were refused in this match.
 */
refused: number, timeouts: number, last_error: ErrorWord | null,
/**
 * With `move=`, their latest fault in words, with its round and its move.
 */
fault: string | null,
/**
 * They are on the class list.
 */
pupil: TrueOrNull, full_name: string | null, student: string | null, };

/**
 * A course's program. A game need not have one.
 */
export type Program = "bulls" | "sudoku";

export type PuzzleRow = { name: string, level: Level, };

/**
 * What orders the solvers.
 */
export type Rank = "tries" | "time";

/**
 * Why a pair's winner won.
 */
export type Reason = "solved" | "tries" | "time" | "moved" | "persisted" | "nearer" | "connected" | "lot" | "forfeit";

/**
 * What a returning player needs.
 */
export type Recap = { outcome: State,
/**
 * From this, a client that lost a reply can tell whether its move counted.
 */
moves: number, last_move: string | null, } & ({ "game": "bulls" } & BullsDescription | { "game": "sudoku" } & SudokuDescription);

/**
 * How another connection came to have this one's place in a room.
 */
export type Replacement = "resumed" | "reissued";

export type ReplyFields = { "word": "pong" }
  | { "word": "bye" }
  | { "word": "play" }
  | { "word": "rules" }
  | { "word": "help", command?: string, rows: Array<HelpRow>, }
  | { "word": "mode", mode: Mode, }
  | { "word": "color", color: Switch, }
  | { "word": "classic", game: Program, }
  | { "word": "started" } & Started
  | { "word": "kept", resume: Token, }
  | { "word": "resumed" } & ResumedGame
  | { "word": "peek" } & Peek
  | { "word": "welcome" } & Welcome
  | { "word": "attempt" } & AttemptStage
  | { "word": "score", score: number | null, won: number, games: number, average_tries: number | null, }
  | { "word": "hosting", room: RoomCode, resume: Token, title?: Title, }
  | { "word": "joined", room: RoomCode, name: Name, resume: Token, team?: Team, }
  | { "word": "resumed" } & ResumedRoom
  | { "word": "started" } & Start
  | { "word": "secret", for: Name, } & (BullsAnswer | SudokuAnswer)
  | { "word": "opponent" } & Opponent
  | { "word": "history" } & PastGame
  | { "word": "rematch", } & Maybe<RoundBegun>
  | { "word": "left" }
  | { "word": "watching" } & Standings
  | { "word": "standings" } & Standings
  | { "word": "totals" } & MatchTable
  | { "word": "teams" } & TeamTable
  | { "word": "bracket" } & Bracket
  | { "word": "wall" } & Wall
  | { "word": "players", players: number,
/**
 * How many players the host has removed, if any.
 */
removed?: number, rows: Array<PlayerRow>, }
  | { "word": "export", room: RoomCode, format: ExportFormat, table: ExportTable, rows: Array<ExportRow>, }
  | { "word": "round" } & RoundBegun
  | { "word": "countdown", seconds: number | null, }
  | { "word": "settings" } & NextRound
  | { "word": "ended", round: number, }
  | { "word": "voided",
/**
 * It has no value if a countdown was cancelled.
 */
round: number | null,
/**
 * It is sent, as `true`, if the host had chosen the round's code or puzzle.
 */
used_up?: boolean, }
  | { "word": "paused" } & Clock
  | { "word": "continued" } & Clock
  | { "word": "extended" } & Clock
  | { "word": "locked" }
  | { "word": "unlocked" }
  | { "word": "top",
/**
 * How many places the wall shows. It has no value if the wall shows everybody.
 */
top: number | null, }
  | { "word": "closed", room: RoomCode, }
  | { "word": "bot", name: Name, strength: Strength, }
  | { "word": "admitted", name: Name,
/**
 * It is sent, as `true`, for a removed player who has been brought back.
 */
restored?: boolean,
/**
 * Their new code, if the old one was not kept.
 */
resume?: Token, }
  | { "word": "kicked", name: Name, }
  | { "word": "cleared", removed: number, players: number, }
  | { "word": "renamed", name: Name, was: Name, }
  | { "word": "team", name: Name, team: Team, }
  | { "word": "reissued", name: Name, resume: Token, }
  | { "word": "added", name: Name, resume: Token, }
  | { "word": "pasted", lines: number, }
  | { "word": "enrolled", added: number, rows: Array<CardRow>, }
  | { "word": "cards", rows: Array<CardRow>, }
  | { "word": "erased", seat: number, }
  | { "word": "qr",
/**
 * How many squares each side has.
 */
size: number,
/**
 * The squares row by row, with `1` for a dark one and `0` for a light one.
 */
squares: string, } | GameReply;

export type ResumedGame = { hints?: number, outcome: State,
/**
 * From this, a client that lost a reply can tell whether its move counted.
 */
moves: number, last_move: string | null, } & ({ "game": "bulls" } & BullsDescription | { "game": "sudoku" } & SudokuDescription) & Maybe<Solution>;

export type ResumedRoom = { room: RoomCode, name: Name | null, host: boolean, opponent?: Name, team?: Team,
/**
 * It is sent only when a client repeats `ONCE`, because that client missed the first reply.
 */
resume?: Token, state: Stage,
/**
 * The number of the last round that was started, even if it was taken back. It is 0 before the
 * first round, and goes on counting in a rematch.
 */
round: number,
/**
 * The number that the match's last round will have, counted in the same way as `round`.
 */
rounds: number,
/**
 * In a round, the time left.
 */
seconds?: number, reason?: Pause,
/**
 * While codes are being chosen, how many players have yet to choose.
 */
choosing?: number, host_state: HostState | null, title?: Title,
/**
 * It is sent, as `true`, if the room has a class list.
 */
class?: boolean, } & Maybe<Recap> & Maybe<Solution>;

/**
 * Whom `RACE` is against.
 */
export type Rival = "stranger" | "friend" | "bot";

/**
 * The columns that an export has only if the room has had teams, a knockout or a duel.
 */
export type RivalColumns = { team: Team | null, opponent: Name | null, outcome: PairOutcome | null, reason: Reason | null, title: boolean | null, chosen_by: Name | null, };

/**
 * A room's code, such as `KM4PX7RT3`. A six-character code is padded with zero bytes.
 */
export type RoomCode = string;

export type RoundBegun = { round: number, players: number, };

/**
 * One player's round, in an export.
 */
export type RoundExportRow = { round: number, rank: number | null, name: string, solved: boolean, tries: number, seconds: number | null, points: number | null, game: GameKind, score: number | null, right: number | null, hints: number, flag: string | null, match: number, seat: number, odds: number | null, total: number | null, place: number | null, date: string, full_name: string, } & Maybe<RivalColumns>;

/**
 * How a round that is over came out.
 */
export type RoundResult = { winner: Name | null,
/**
 * How many players solved it in each number of tries. `4:2,5:11` means that 2 players took 4
 * tries and 11 took 5. In Sudoku, the first number is the points lost.
 */
spread: string | null,
/**
 * As in `MatchWinner`.
 */
walkover?: boolean, };

/**
 * What a seat is doing.
 */
export type SeatState = "waiting" | "playing" | "done" | "away" | "benched" | "left";

/**
 * What is going on in a room, as it concerns one reader of its standings.
 */
export type Situation = "gathering" | "seeking" | "bot-offered" | "inviting" | "choose" | "chosen" | "choosing" | "playing" | "latecomer" | "finished" | "waiting-for-offline" | "settled" | "paused" | "between" | "starting" | "held" | "waiting-for-players" | "voided" | "host-away" | "host-left" | "over" | "rematch-asked" | "rematch-wanted" | "opponent-away" | "opponent-left" | "closed" | "closed-early";

/**
 * A guess on a slide. Until its clue is shown, only `try` and `guess` have values.
 */
export type SlideRow = { try: number, guess: Code, bulls: number | null, cows: number | null,
/**
 * How many codes still fit.
 */
after: number | null, coach: Code | null, verdict: Verdict | null, };

/**
 * A puzzle's answer.
 */
export type Solution = BullsAnswer | SudokuAnswer;

export type Stage = "lobby" | "running" | "paused" | "between" | "over" | "closed";

/**
 * What a player of a knockout plays for in a round.
 */
export type Stake = "final" | "semi-final" | "quarter-final" | "title" | "third-place" | "places" | "practice";

/**
 * The table of the latest round, and all else that a projector shows.
 */
export type Standings = { room: RoomCode,
/**
 * The seconds until a round starts by itself.
 */
starts_in?: number,
/**
 * What is happening in the room. The message's prose says the same, and what comes next.
 */
situation: Situation,
/**
 * The total number of seconds that the running round is allowed.
 */
allowed?: number, players: number,
/**
 * For the host of a class, how many pupils are not here.
 */
absent?: number, dealt: number, solvers: number, locked: boolean, rank: Rank, format: Format,
/**
 * In a room with no host, whom the race is against.
 */
with?: Rival, teams?: number, auto?: number, scorers: number,
/**
 * In a knockout, how many players could still win it.
 */
unbeaten?: number,
/**
 * In a knockout, what the unbeaten play for in the latest round.
 */
stake?: Stake,
/**
 * In a running round of pairs, how many have no winner yet.
 */
undecided?: number,
/**
 * The round that was just taken back. It is sent until another round starts. The rows then show
 * the results from before that round.
 */
voided?: number,
/**
 * The round that the host can take back.
 */
voidable?: number,
/**
 * After a match, how many teams the next has, if the host has changed them.
 */
next_teams?: number,
/**
 * How many players are unfinished, if all of them are offline.
 */
waiting_for?: number,
/**
 * The round that is being gone over. `WALL` gives its slide.
 */
going_over?: number,
/**
 * It is sent if the host keeps all but this many players off the wall.
 */
top?: number, rows: Array<StandingsRow>, state: Stage,
/**
 * The number of the last round that was started, even if it was taken back. It is 0 before the
 * first round, and goes on counting in a rematch.
 */
round: number,
/**
 * The number that the match's last round will have, counted in the same way as `round`.
 */
rounds: number,
/**
 * In a round, the time left.
 */
seconds?: number, reason?: Pause,
/**
 * While codes are being chosen, how many players have yet to choose.
 */
choosing?: number, host_state: HostState | null, title?: Title,
/**
 * It is sent, as `true`, if the room has a class list.
 */
class?: boolean, codes: Codes, hints: Switch, } & ({ "game": "bulls" } & BullsSetup | { "game": "sudoku" } & SudokuSetup) & { match: number, match_round: number, match_rounds: number, } & Maybe<RoundResult> & Maybe<Solution>;

/**
 * A player in the latest round.
 */
export type StandingsRow = {
/**
 * The player's position in the latest round.
 */
rank: number, name: Name, solved: boolean, tries: number, filled: number | null, right: number | null, score: number | null, seconds: number | null,
/**
 * The player's total for the match, over the rounds that have ended.
 */
points: number,
/**
 * The player's position in the whole match. It has no value in a match of one round.
 */
place: number | null, hints: number | null, bot: TrueOrNull, state: SeatState, you: TrueOrNull, seat: number, rematch: TrueOrNull, team: Team | null, opponent: Name | null, outcome: PairOutcome | null,
/**
 * In a knockout, whether the player's pair is for the title.
 */
title: boolean | null,
/**
 * Why that pair's winner won.
 */
reason: Reason | null, stake: Stake | null,
/**
 * A sentence that explains who won the pair, and why. Only the client's own row has it.
 */
why: string | null,
/**
 * The player's team in the next match, if the standings have `next_teams`.
 */
next_team: Team | null, ending: Ending | null,
/**
 * The points that this round gave them, once it is over.
 */
earned: number | null, };

/**
 * The game that a player has been dealt in a round.
 */
export type Start = { seconds: number, team?: Team,
/**
 * In a knockout, it has no value for somebody who plays alone.
 */
opponent?: Name | null, round: number,
/**
 * In a rematch, a round has a second number that counts from 1 again.
 */
match_round?: number, } & ({ "game": "bulls" } & BullsIntro | { "game": "sudoku" } & SudokuIntro);

/**
 * The reply to `NEW`.
 */
export type Started = {
/**
 * In an assignment, the number of the attempt.
 */
attempt?: number,
/**
 * In an assignment, how many games the attempt has dealt.
 */
dealt?: number, } & ({ "game": "bulls" } & BullsIntro | { "game": "sudoku" } & SudokuIntro) & Maybe<Solution>;

export type State = "playing" | "won" | "lost";

export type Strength = "easy" | "medium" | "hard";

export type SudokuAnswer = { solution: Grid, };

export type SudokuDescription = { grid: Grid, givens: Grid, notes: Notes, empty: number, score: number, tries: number,
/**
 * The cells that a check or a hint has charged for.
 */
wrong: CellList, level: Level, puzzle?: string, };

export type SudokuEntryRow = { entry: number, row: Digit, column: Digit, digit: Digit, };

/**
 * A puzzle that a class is going over, and the cells that were most often wrong.
 */
export type SudokuFigure = {
/**
 * The givens.
 */
grid: Grid, solution: Grid, rows: Array<WrongCellRow>, };

export type SudokuHint = { technique: string, row: Digit | null, column: Digit | null, digit: Digit | null, } & Maybe<SudokuMistake>;

export type SudokuHistoryRow = { step: number, move: string, };

export type SudokuIntro = { grid: Grid, level: Level, puzzle?: string, };

/**
 * What a hint that points at a wrong entry has cost.
 */
export type SudokuMistake = { errors: number, score: number, wrong: CellList, };

export type SudokuReply = { "word": "placed", row: Digit, column: Digit, digit: Digit, empty: number, }
  | { "word": "erased", row: Digit, column: Digit, empty: number, }
  | { "word": "noted", row: Digit, column: Digit, digits: string | null, empty: number, }
  | { "word": "undone", moves: number, grid: Grid, empty: number, }
  | { "word": "redone", grid: Grid, empty: number, }
  | { "word": "checked", errors: number, score: number, empty: number, wrong: CellList, }
  | { "word": "won", score: number, tries: number, hints?: number,
/**
 * The student's mark, if this game ends an attempt.
 */
mark?: number, }
  | { "word": "lost", score: number, tries: number,
/**
 * It is held back while others are working on the same puzzle.
 */
solution?: Grid, hints?: number,
/**
 * The student's mark, if this game ends an attempt.
 */
mark?: number, }
  | { "word": "board", game: "sudoku", grid: Grid, givens: Grid, notes: Notes, empty: number, score: number, tries: number,
/**
 * The cells that a check or a hint has charged for.
 */
wrong: CellList, level: Level, puzzle?: string, }
  | { "word": "results" } & SudokuResults
  | { "word": "hint" } & SudokuHint
  | { "word": "review" } & SudokuReview
  | { "word": "puzzles", count: number, page: number, pages: number, rows: Array<PuzzleRow>, };

export type SudokuResults = { score: number, tries: number, hints: number, solved: boolean, rows: Array<SudokuEntryRow>, level: Level, puzzle?: string, };

export type SudokuReview = { game: "sudoku", tries: number, hints: number, score: number,
/**
 * The step of the first wrong entry.
 */
mistake: number | null, rows: Array<SudokuReviewRow>, row: Digit | null, column: Digit | null, digit: Digit | null, };

export type SudokuReviewRow = { right: number, wrong: number, step: number, move: string, };

export type SudokuSetup = {
/**
 * A puzzle that the host chose has no level until it is dealt.
 */
level: Level | null, blanks?: number, };

export type Switch = "off" | "on";

export type Team = string;

/**
 * The columns that an export has only if the room has had teams.
 */
export type TeamColumns = { team: Team | null, team_place: number | null, team_points: number | null, };

export type TeamRow = { place: number, team: Team, points: number, players: number, color: string, you: TrueOrNull, tied: TrueOrNull,
/**
 * How many of its best results count in a round.
 */
size: number | null, };

/**
 * The reply to `TEAMS`.
 */
export type TeamTable = { room: RoomCode, state: Stage,
/**
 * It is sent once the match is over, and has no value after a tie.
 */
winner?: Team | null, rows: Array<TeamRow>, match: number, match_round: number, match_rounds: number, };

/**
 * One seat's term, in an export.
 */
export type TermRow = { student: string | null, name: string, full_name: string, matches: number, solved: number, points: number, };

/**
 * One to sixty visible characters, which may include spaces.
 */
export type Title = string;

/**
 * A resume code or a student's token, such as `KM47P-XD3TW-9HCRF`. It has 63 random bits.
 */
export type Token = string;

/**
 * A player in the match.
 */
export type TotalRow = { place: number, name: Name, points: number, solved: number, average_tries: number | null, state: SeatState, you: TrueOrNull, bot: TrueOrNull, tied: TrueOrNull, seat: number, team: Team | null,
/**
 * Two standard errors of `average_tries`.
 */
margin: number | null,
/**
 * This and `timeouts` are as in `PlayerRow`. Only a contest shows them to everybody.
 */
refused: number | null, timeouts: number | null, };

/**
 * A mark on a few rows of a table. The other rows have no value, so that text shows no "no".
 */
export type TrueOrNull = true | null;

/**
 * What a guess was worth, beside the coach's.
 */
export type Verdict = "won" | "best" | "good" | "weak" | "mistake";

/**
 * The message's prose is the slide's heading, and its lines are the slide's sentences.
 */
export type Wall = {
/**
 * It has no value unless a round is being gone over. Nor have `view` and `step`.
 */
round: number | null, view: WallView | null,
/**
 * Which slide is shown, counted from 1.
 */
step: number | null,
/**
 * Whose game it is, if the wall may say so.
 */
name: Name | null, } & Maybe<WallControls> & Maybe<Figure>;

/**
 * What only the host is told.
 */
export type WallControls = {
/**
 * How many slides there are. A class that knew this could tell which guess wins.
 */
steps: number,
/**
 * Whose game it is, even if the wall does not say.
 */
player: Name | null,
/**
 * Whether the round's games can be put on the wall.
 */
has_games: boolean, has_best: boolean, has_mistake: boolean, };

/**
 * What is being gone over.
 */
export type WallView = "summary" | "best" | "mistake" | "game";

export type WatchedStart = { seconds: number, round: number,
/**
 * In a rematch, a round has a second number that counts from 1 again.
 */
match_round?: number, codes: Codes, hints: Switch, } & ({ "game": "bulls" } & BullsSetup | { "game": "sudoku" } & SudokuSetup);

export type Welcome = { student: string, assignment: string, due: string | null, games: number, dealt: number, attempt: number, attempts: number, } & Maybe<Description>;

export type WrongCellRow = { row: Digit, column: Digit,
/**
 * The right digit.
 */
digit: Digit,
/**
 * How many players entered a wrong digit here at any time.
 */
players: number,
/**
 * The wrong digit that the most players entered.
 */
entered: Digit, };
