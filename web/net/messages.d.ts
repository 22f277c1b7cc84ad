/** Picks messages out of the generated types, and says which reply each command gets. */

import type { Choose, Event, NextRound, Recap, Reply, Standings, Start } from "../protocol.d.ts";

export type ReplyOf<Word extends Reply["word"]> = Extract<Reply, { word: Word }>;
export type EventOf<Word extends Event["word"]> = Extract<Event, { word: Word }>;

/** The name of every field that any member of a union has. */
export type FieldOf<Union> = Union extends unknown ? keyof Union : never;

/** A union whose every field can be read. A member that lacks the field gives `undefined`. */
export type AnyOf<Union, Field extends PropertyKey = FieldOf<Union>> = Union extends unknown
  ? Union & { [Missing in Exclude<Field, keyof Union>]?: undefined }
  : never;

/** The reply that takes or resumes a seat, a hosted room or a solo game. */
export type Entered = AnyOf<ReplyOf<"hosting" | "joined" | "resumed">>;

/** A reply to `RESUME` that holds a game, solo or in a round. */
export type Resumed = Extract<ReplyOf<"resumed">, Recap>;

/** A message that starts or resumes a game. */
export type Dealt = AnyOf<ReplyOf<"started"> | Extract<EventOf<"start">, Start> | Resumed>;

/** A message that names a room's game and gives its options. */
export type WithSetup = Standings | NextRound | Choose;

/** The reply to each command whose reply a page reads. */
interface Replies {
  ADMIT: ReplyOf<"admitted">;
  BRACKET: ReplyOf<"bracket">;
  CARDS: ReplyOf<"cards">;
  ENROL: ReplyOf<"enrolled">;
  EXPORT: ReplyOf<"export">;
  KEEP: ReplyOf<"kept">;
  NEW: ReplyOf<"started">;
  ONCE: Entered;
  OPPONENT: ReplyOf<"opponent">;
  PEEK: AnyOf<ReplyOf<"peek">>;
  PLAYERS: ReplyOf<"players">;
  PUZZLES: ReplyOf<"puzzles">;
  QR: ReplyOf<"qr">;
  REISSUE: ReplyOf<"reissued">;
  RESUME: Entered;
  REVIEW: ReplyOf<"review">;
  SETTINGS: ReplyOf<"settings">;
  STANDINGS: ReplyOf<"standings">;
  TEAMS: ReplyOf<"teams">;
  TOTALS: ReplyOf<"totals">;
  VOID: ReplyOf<"voided">;
  WALL: ReplyOf<"wall">;
  WATCH: ReplyOf<"watching">;
}

/** The first word of a line. */
type CommandOf<Line> = Line extends `${infer Command} ${string}` ? Command : Line;

type ReplyToCommand<Command> = Command extends keyof Replies ? Replies[Command] : Reply;

export type ReplyTo<Line extends string> = NoInfer<ReplyToCommand<CommandOf<Line>>>;

/** Sends a command and gives its reply. A refusal is thrown as a `ServerError`. */
export type SendCommand = <Line extends string>(line: Line) => Promise<ReplyTo<Line>>;
