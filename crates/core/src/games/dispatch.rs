//! Turns the list of games into enums with a variant for each.
//!
//! The methods here pass each call on to a trait in [`interface`](super::interface), which
//! documents it.

macro_rules! games {
    ($($name:ident($module:ident::Game),)+) => {
        use std::fmt;
        use std::time::Duration;

        use rand::Rng;
        use strum::{Display, EnumString, IntoStaticStr, VariantArray, VariantNames};

        use self::interface::{
            Coach as _, Commands as _, FindPuzzle, Game as _, Homework as _, Moves, Options as _,
            Puzzle as _,
        };
        use crate::protocol::{Arguments, CommandSpec, Envelope, Refusal};

        messages::messages!($($name($module),)+);

        type OptionsOf<G> = <G as interface::Game>::Options;

        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        #[derive(Display, EnumString, IntoStaticStr, VariantArray, VariantNames)]
        #[derive(serde::Serialize)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        #[serde(rename_all = "lowercase")]
        #[strum(serialize_all = "lowercase", ascii_case_insensitive)]
        pub enum GameKind {
            #[default]
            $($name,)+
        }

        /// The game that somebody asked for, before it is dealt.
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub enum GameOptions {
            $($name(OptionsOf<$module::Game>),)+
        }

        /// What a player is dealt, answer included.
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub enum Puzzle {
            $($name(<$module::Game as interface::Game>::Puzzle),)+
        }

        /// A puzzle and the moves made on it. A game is never shared: a solo game belongs to its
        /// session, and a game in a round belongs to its room.
        ///
        /// ```
        /// use bullpen_core::games::{Game, Move, Puzzle, State, bulls};
        ///
        /// let code = "2894".parse().unwrap();
        /// let mut game = Game::new(Puzzle::Bulls(bulls::Puzzle { code, limit: 10 }));
        /// game.play(Move::Bulls("4698".parse().unwrap())).unwrap();
        /// game.play(Move::Bulls(code)).unwrap();
        /// assert_eq!((game.state(), game.tries()), (State::Won, 2));
        ///
        /// // The puzzle and the moves are enough to rebuild the game, so only they are stored.
        /// let mut rebuilt = Game::new(game.puzzle());
        /// for made in game.moves() {
        ///     rebuilt.play(made).unwrap();
        /// }
        /// assert_eq!(rebuilt, game);
        /// ```
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub enum Game {
            $($name(Box<$module::Game>),)+
        }

        /// Something a player does that changes their game.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Move {
            $($name(<$module::Game as interface::Game>::Move),)+
            Hint,
            GiveUp,
        }

        impl GameKind {
            /// The game's name, for a heading.
            pub fn title(self) -> &'static str {
                match self { $(Self::$name => stringify!($name),)+ }
            }

            pub fn names(self) -> &'static [&'static str] {
                match self { $(Self::$name => <$module::Game>::NAMES,)+ }
            }

            pub fn rules(self) -> &'static [&'static str] {
                match self { $(Self::$name => <$module::Game>::RULES,)+ }
            }

            pub fn commands(self) -> &'static [CommandSpec<()>] {
                match self { $(Self::$name => <$module::Game>::COMMANDS,)+ }
            }

            pub fn help(self) -> &'static [(&'static str, &'static str)] {
                match self { $(Self::$name => <$module::Game>::HELP,)+ }
            }

            pub fn can_be_chosen(self) -> bool {
                match self { $(Self::$name => <$module::Game as interface::Game>::Puzzle::CAN_BE_CHOSEN,)+ }
            }

            pub fn has_slides(self) -> bool {
                match self { $(Self::$name => <$module::Game>::HAS_SLIDES,)+ }
            }

            pub fn round_time(self) -> Duration {
                match self { $(Self::$name => OptionsOf::<$module::Game>::ROUND_TIME,)+ }
            }

            pub fn bot_pace(self, strength: Strength) -> Duration {
                match self { $(Self::$name => <$module::Game>::bot_pace(strength),)+ }
            }

            pub fn for_rooms(self) -> GameOptions {
                match self { $(Self::$name => GameOptions::$name(OptionsOf::<$module::Game>::for_rooms()),)+ }
            }

            pub fn for_assignments(self) -> GameOptions {
                match self { $(Self::$name => GameOptions::$name(<$module::Game>::for_assignments()),)+ }
            }

            fn default_options(self) -> GameOptions {
                match self { $(Self::$name => GameOptions::$name(Default::default()),)+ }
            }

            fn keys(self) -> &'static [&'static str] {
                match self { $(Self::$name => OptionsOf::<$module::Game>::KEYS,)+ }
            }

            pub fn key_for(self, value: &str) -> Option<&'static str> {
                match self { $(Self::$name => OptionsOf::<$module::Game>::key_for(value),)+ }
            }

            fn is_slow_to_deal(self) -> bool {
                match self { $(Self::$name => OptionsOf::<$module::Game>::IS_SLOW_TO_DEAL,)+ }
            }

            fn parse(self, arguments: &mut Arguments) -> Result<GameOptions, Refusal> {
                match self {
                    $(Self::$name => OptionsOf::<$module::Game>::parse(arguments).map(GameOptions::$name),)+
                }
            }
        }

        impl GameOptions {
            pub fn kind(&self) -> GameKind {
                match self { $(Self::$name(_) => GameKind::$name,)+ }
            }

            /// Fills in the missing options from `earlier`, unless that is for a different game.
            pub fn with_defaults(self, earlier: &Self) -> Self {
                match (self, earlier) {
                    $((Self::$name(it), Self::$name(earlier)) => Self::$name(it.with_defaults(earlier)),)+
                    (options, _) => options,
                }
            }

            pub fn without_puzzle(&self) -> Self {
                match self { $(Self::$name(it) => Self::$name(it.without_puzzle()),)+ }
            }

            pub fn try_limit(&self) -> Option<u32> {
                match self { $(Self::$name(it) => <$module::Game>::try_limit(it),)+ }
            }

            pub fn reveals_answer(&self) -> bool {
                match self { $(Self::$name(it) => it.reveals_answer(),)+ }
            }

            pub fn spells_out_puzzle(&self) -> bool {
                match self { $(Self::$name(it) => it.spells_out_puzzle(),)+ }
            }

            pub fn puzzle_name(&self) -> Option<&str> {
                match self { $(Self::$name(it) => it.puzzle_name(),)+ }
            }

            pub fn is_copy_of(&self, fingerprint: &str) -> bool {
                match self { $(Self::$name(it) => it.is_copy_of(fingerprint),)+ }
            }

            /// Whether these options spell out this puzzle, or its answer. This is quick.
            pub fn spells_out(&self, puzzle: &Puzzle) -> bool {
                if self.kind().is_slow_to_deal() {
                    return puzzle.fingerprint().is_some_and(|it| self.is_copy_of(&it));
                }
                let answer = |puzzle: &Puzzle| crate::protocol::fields_text(&puzzle.answer());
                let dealt = || self.deal(&mut crate::random::seeded(0), &|_| Err(Illegal::WrongGame.into()));
                self.reveals_answer() && dealt().is_ok_and(|it| answer(&it) == answer(puzzle))
            }

            pub fn deal(&self, rng: &mut dyn Rng, find: FindPuzzle<'_, Puzzle>) -> Result<Puzzle, Refusal> {
                match self {
                    $(Self::$name(it) => {
                        let find = |name: &str| match find(name)? {
                            Puzzle::$name(puzzle) => Ok(puzzle),
                            _ => Err(Illegal::WrongGame.into()),
                        };
                        it.deal(rng, &find).map(Puzzle::$name)
                    })+
                }
            }

            pub fn setup(&self, dealt: Option<&Puzzle>) -> Setup {
                match (self, dealt) {
                    $((Self::$name(it), Some(Puzzle::$name(dealt))) => Setup::$name(it.setup(Some(dealt))),)+
                    $((Self::$name(it), _) => Setup::$name(it.setup(None)),)+
                }
            }
        }

        impl Puzzle {
            pub fn kind(&self) -> GameKind {
                match self { $(Self::$name(_) => GameKind::$name,)+ }
            }

            /// The options that deal another puzzle like this one.
            pub fn options(&self) -> GameOptions {
                match self { $(Self::$name(it) => GameOptions::$name(OptionsOf::<$module::Game>::like(it)),)+ }
            }

            pub fn equivalent(&self, rng: &mut dyn Rng) -> Self {
                match self { $(Self::$name(it) => Self::$name(it.equivalent(rng)),)+ }
            }

            pub fn with_answer(&self, text: &str) -> Result<Self, Refusal> {
                match self { $(Self::$name(it) => it.with_answer(text).map(Self::$name),)+ }
            }

            pub fn announcement(&self) -> &'static str {
                match self { $(Self::$name(_) => <$module::Game as interface::Game>::Puzzle::ANNOUNCEMENT,)+ }
            }

            pub fn introduce(&self) -> Envelope<Intro> {
                match self { $(Self::$name(it) => it.introduce().map(Intro::$name),)+ }
            }

            pub fn instructions(&self) -> Vec<String> {
                match self { $(Self::$name(it) => it.instructions(),)+ }
            }

            pub fn answer(&self) -> Solution {
                match self { $(Self::$name(it) => Solution::$name(it.answer()),)+ }
            }

            pub fn fingerprint(&self) -> Option<String> {
                match self { $(Self::$name(it) => it.fingerprint(),)+ }
            }

            /// What went wrong in the games of a round that had this puzzle.
            pub fn summarize(&self, games: &[&Game]) -> (Slide<Figure>, Option<Mistake>) {
                match self {
                    $(Self::$name(puzzle) => {
                        let games = games.iter().filter_map(|game| match game {
                            Game::$name(it) => Some(&**it),
                            _ => None,
                        });
                        let (slide, mistake) = <$module::Game>::summarize(puzzle, &Vec::from_iter(games));
                        (slide.map(Figure::$name), mistake)
                    })+
                }
            }

            pub fn export(&self) -> PuzzleExport {
                match self { $(Self::$name(it) => PuzzleExport::$name(it.export()),)+ }
            }
        }

        impl Game {
            pub fn new(puzzle: Puzzle) -> Self {
                match puzzle { $(Puzzle::$name(it) => Self::$name(Box::new(<$module::Game>::new(it))),)+ }
            }

            pub fn kind(&self) -> GameKind {
                match self { $(Self::$name(_) => GameKind::$name,)+ }
            }

            pub fn puzzle(&self) -> Puzzle {
                match self { $(Self::$name(it) => Puzzle::$name(Clone::clone(it.puzzle())),)+ }
            }

            #[inline]
            pub fn play(&mut self, made: Move) -> Result<(), Refusal> {
                match (self, made) {
                    $((Self::$name(it), Move::$name(made)) => it.play(made),)+
                    $((Self::$name(it), Move::Hint) => it.take_hint(),)+
                    $((Self::$name(it), Move::GiveUp) => it.give_up(),)+
                    _ => Err(Illegal::WrongGame.into()),
                }
            }

            /// The moves that rebuild this game when they are played on its puzzle.
            pub fn moves(&self) -> Vec<Move> {
                match self { $(Self::$name(it) => Move::in_order(it.moves(), Move::$name),)+ }
            }

            pub fn move_count(&self) -> usize {
                match self { $(Self::$name(it) => it.move_count(),)+ }
            }

            pub fn summary(&self) -> Summary {
                match self { $(Self::$name(it) => it.summary(),)+ }
            }

            pub fn progress(&self) -> Option<Progress> {
                match self { $(Self::$name(it) => it.progress(),)+ }
            }

            pub fn describe(&self) -> Envelope<Description> {
                match self { $(Self::$name(it) => it.describe().map(Description::$name),)+ }
            }

            pub fn slides(&self) -> Vec<Slide<Figure>> {
                match self { $(Self::$name(it) => it.slides().into_iter().map(|it| it.map(Figure::$name)).collect(),)+ }
            }

            pub fn distance(&self) -> usize {
                match self { $(Self::$name(it) => it.distance(),)+ }
            }

            pub fn outline(&self) -> String {
                match self { $(Self::$name(it) => it.outline(),)+ }
            }

            pub fn odds(&self) -> Option<u32> {
                match self { $(Self::$name(it) => it.odds(),)+ }
            }

            pub fn is_unlucky(&self) -> bool {
                match self { $(Self::$name(it) => it.is_unlucky(),)+ }
            }

            pub fn label(&self) -> Option<String> {
                match self { $(Self::$name(it) => it.label(),)+ }
            }

            pub fn transcript(&self) -> Vec<String> {
                match self { $(Self::$name(it) => it.transcript(),)+ }
            }

            pub fn bot_move(&self, strength: Strength, rng: &mut dyn Rng) -> Move {
                let made = match self { $(Self::$name(it) => it.bot_move(strength, rng).map(Move::$name),)+ };
                made.unwrap_or(Move::GiveUp)
            }

            fn own_view(&self, command: &str) -> Option<Envelope<GameReply>> {
                match self { $(Self::$name(it) => Some(it.view(command)?.map(GameReply::$name)),)+ }
            }

            #[inline]
            fn own_move(&self, command: Option<&str>, text: &str) -> Result<Move, Refusal> {
                match self { $(Self::$name(it) => it.read_move(command, text).map(Move::$name),)+ }
            }

            #[inline]
            fn own_report(&self, made: Move, answer: Visibility) -> Envelope<GameReply> {
                match (self, made) {
                    $((Self::$name(it), Move::$name(made)) => it.report(Some(made), answer).map(GameReply::$name),)+
                    $((Self::$name(it), _) => it.report(None, answer).map(GameReply::$name),)+
                }
            }

            fn check_move(&self, made: Move) -> Result<(), Refusal> {
                match (self, made) {
                    $((Self::$name(it), Move::$name(made)) => it.check_move(made),)+
                    _ => Ok(()),
                }
            }

            pub fn history(&self) -> History {
                match self { $(Self::$name(it) => History::$name(it.history()),)+ }
            }

            fn quick_hint(&self) -> Option<Envelope<GameReply>> {
                match self { $(Self::$name(it) => Some(it.quick_hint()?.map(GameReply::$name)),)+ }
            }

            fn hint(&self) -> Envelope<GameReply> {
                match self { $(Self::$name(it) => it.hint().map(GameReply::$name),)+ }
            }

            fn review(&self) -> Envelope<GameReply> {
                match self { $(Self::$name(it) => it.review().map(GameReply::$name),)+ }
            }
        }

        impl GameReply {
            pub fn add_mark(&mut self, mark: f64) {
                match self {
                    $(Self::$name(it) => <$module::Game>::add_mark(it, mark),)+
                    Self::History { .. } | Self::Game(_) => {}
                }
            }
        }

        impl Move {
            pub fn is_help(self) -> bool {
                match self {
                    $(Self::$name(made) => <$module::Game>::is_help(made),)+
                    Self::Hint => true,
                    Self::GiveUp => false,
                }
            }

            fn in_order<M>(Moves { played, hints, gave_up }: Moves<M>, wrap: fn(M) -> Self) -> Vec<Self> {
                let hints = hints.into_iter().map(|before| (before, Self::Hint));
                let played = played.into_iter().map(wrap).enumerate();
                let all = itertools::Itertools::merge_by(hints, played, |hint, made| hint.0 <= made.0);
                all.map(|(_, made)| made).chain(gave_up.then_some(Self::GiveUp)).collect()
            }
        }

        /// A move as an export shows it.
        impl fmt::Display for Move {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self {
                    $(Self::$name(made) => made.fmt(f),)+
                    Self::Hint => f.write_str("hint"),
                    Self::GiveUp => f.write_str("giveup"),
                }
            }
        }
    };
}

pub(super) use games;
