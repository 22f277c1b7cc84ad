/** What the pages need from a game. Each game's `index.js` exports one `Game`. */

import type { AnyOf, Dealt, FieldOf, Resumed, WithSetup } from "../net/messages.d.ts";
import type { Draft } from "../places/draft.js";
import type {
  Figure,
  GameKind,
  GameReply,
  History,
  NextRound,
  PlayerRow,
  Reply,
  Solution,
  StandingsRow,
  Words,
} from "../protocol.d.ts";
import type { Child } from "../ui/dom.js";
import type { FormOption } from "../ui/option-fields.js";

/** The generated types that differ from one game to another. */
export interface GameTypes {
  id: GameKind;
  /** The reply to one of its moves. */
  reply: GameReply;
  /** One of its moves, as `OPPONENT` lists them. */
  row: History[number];
}

/** Those of some messages that are about one game. */
export type About<Types extends GameTypes, Message> = Extract<Message, { game: Types["id"] }>;

/** The reply to a move. If the move counted but its reply was lost, it is the resumed game. */
export type MoveReply<Types extends GameTypes = GameTypes> =
  (Types["reply"] & Words) | About<Types, Resumed>;

/** A message that may reveal a game's answer. */
export type MayReveal = { word?: string } & { [Field in FieldOf<Solution>]?: string };

export interface Game<Types extends GameTypes = GameTypes> {
  /** Its name in the protocol, as in `NEW id` and `game=id`. */
  id: Types["id"];
  title: string;
  /** One line for its card on the home page. */
  blurb: string;
  /** The field in which messages reveal the answer. */
  answerField: FieldOf<Solution>;
  /** Follows the title, as "4 digits" does. */
  settingsText(setup: About<Types, Dealt | WithSetup>): string;
  /** How far a player in the round has got. */
  progressText(row: Progress): string;
  player: PlayerPart<Types>;
  host: HostPart;
  projector: ProjectorPart<Types>;
}

/** What only the player's page uses. */
interface PlayerPart<Types extends GameTypes> {
  /** The options of `NEW` on the game's card. */
  options: FormOption[];
  /** The view keeps unfinished input in the draft. */
  createView(dealt: About<Types, Dealt>, play: Play<Types>, draft: Draft): GameView<Types>;
  /** How to play, with a worked example. */
  rules(): Child[];
  /** Draws a reply to `REVIEW` that has rows. */
  review(reply: Extract<Types["reply"], { word: "review" }> & Words): Child[];
  /** Describes a solo game that is over, from the reply that ended or resumed it. */
  soloResult(outcome: "won" | "lost", reply: GameEnd<Types>): Child[];
  /** The options of `NEW` and `RACE` that ask for another game like this one. */
  optionsLike(game: About<Types, Dealt | WithSetup>): string;
  /** States the answer after a round, if the view does not show it. */
  answerLine?(answer: string): Child[];
  /** Only for a game whose answer another player can choose. */
  duel?: DuelPart<Types>;
}

export type GameEnd<Types extends GameTypes = GameTypes> = AnyOf<
  Extract<MoveReply<Types>, { word: "won" | "lost" | "resumed" }>
>;

export interface DuelPart<Types extends GameTypes> {
  /** `choose` says whether the server took the answer. */
  createChooser(
    setup: About<Types, WithSetup>,
    choose: (answer: string) => Promise<boolean>,
    draft: Draft,
  ): Chooser;
  answerFigure(answer: string): HTMLElement;
  /** One of the opponent's moves, in a few words. */
  moveText(row: Types["row"]): string;
  /** All of the opponent's moves. */
  moveTable(rows: Types["row"][]): HTMLElement;
}

export type Chooser = Required<Pick<GameView, "element" | "focus" | "onKeyDown">> & {
  /** Chooses what has been typed, if it is a whole answer that has not been tried yet. */
  confirm(): void;
  /** What `confirm` would choose now. */
  unconfirmed(): string | undefined;
};

/** What only the host's page uses. */
interface HostPart {
  /** The game's own options of `HOST` and `SETTINGS`. */
  options: RoundOption[];
  /** How long without a move counts as stuck. */
  stuckSeconds: number;
}

/** An option of a room. `SETTINGS` gives its value under its name, or else under `settingsField`. */
export type RoundOption = FormOption &
  ({ name: FieldOf<NextRound>; settingsField?: undefined } | { settingsField: FieldOf<NextRound> });

/** What only the projector uses. */
interface ProjectorPart<Types extends GameTypes> {
  /** The bar of a player who has not solved the round. */
  laneProgress(row: StandingsRow, setup: About<Types, WithSetup>): LaneProgress;
  answerFigure(answer: string): AnswerFigure;
  /** The picture on a slide, and what explains its marks. */
  slideFigure(figure: About<Types, Figure>): { picture: Element; key: Element[] };
  /** What the standings' `spread` counts, in the plural. */
  chartUnit: string;
  /** The most bars in the chart of `spread`. */
  maxBars: number;
  outline: Outline<Types>;
}

interface LaneProgress {
  /** How much of the bar is filled, from 0 to 1. */
  share: number;
  /** How many equal parts the bar is cut into. */
  segments?: number;
}

interface AnswerFigure {
  heading: string;
  element: HTMLElement;
  /** Whether it needs a large square, and not just a line. */
  isSquare?: boolean;
}

/** How a knockout shows a game without giving any of it away. */
export interface Outline<Types extends GameTypes> {
  /** Draws a finalist's board from `BRACKET`. The drawing is scaled to the space that it has. */
  draw(board: string | null, setup: About<Types, WithSetup>, size: "large" | "small"): SVGElement;
}

/** One game on the player's page. */
export interface GameView<Types extends GameTypes = GameTypes> {
  element: HTMLElement;
  /** The page shows it while hints are allowed. */
  hintButton?: HTMLElement;
  focus(options: FocusOptions): void;
  /** Shows the game as the server has it after a drop, and keeps the player's unfinished input. */
  resume?(resumed: About<Types, Resumed>): void;
  /** Gets the page's keys while the game is played. */
  onKeyDown?(event: KeyboardEvent): void;
  /** Makes again a move that an earlier page had not sent, from its `saved` form. */
  replay?(saved: SavedMove): void;
  /** How far the player has got, in a few words, for the list on the home page. */
  progressText?(): string;
  /** Stops taking moves. It may be called again, as the answer can come later. */
  end(answer?: string): void;
}

/** What the player chose, in a form that the browser can store. Only its game can read it. */
export type SavedMove = Record<string, string | undefined>;

export interface Move<Types extends GameTypes = GameTypes> {
  /** A move that has this is kept in the browser until the server has it. */
  saved?: SavedMove;
  /**
   * Names a move that shows nothing until the server answers, such as "Undo". It is refused while
   * the link is down or an earlier one is overdue, since the player could not see what it did.
   */
  awaited?: string;
  /** Called once the earlier moves are done. If it gives no line, nothing is sent. */
  line(): string | undefined;
  /** A command that reads the game, to send along with the move. */
  query?: string;
  /** Given the replies to the move and to the query, or neither if the move was not made. */
  onDone?(reply?: MoveReply<Types>, shown?: Reply): void;
}

/** Makes a move exactly once, after the earlier ones. */
export type Play<Types extends GameTypes = GameTypes> = (move: Move<Types>) => void;

/** The columns that the standings, `PLAYERS` and `OPPONENT` have about a player's game. */
export type Progress = Pick<StandingsRow, "state" | "tries"> &
  Partial<Pick<StandingsRow | PlayerRow, "filled"> & Pick<StandingsRow, "solved" | "score">>;
