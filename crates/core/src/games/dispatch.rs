//! Turns the list of games into enums with a variant for each.
//!
//! The methods here pass each call on to a trait in [`interface`](super::interface), which
//! documents it.

macro_rules! games {
    ($($name:ident($game:ty),)+) => {
        use std::fmt;
        use std::time::Duration;

        use rand::Rng;
        use strum::{Display, EnumString, IntoStaticStr, VariantArray, VariantNames};

        use self::interface::{
            Coach as _, Commands as _, FindPuzzle, Game as _, Moves, Options as _, Puzzle as _,
        };
        use crate::protocol::{Arguments, CommandSpec, Message, Refusal, Value};

        type OptionsOf<G> = <G as interface::Game>::Options;

        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        #[derive(Display, EnumString, IntoStaticStr, VariantArray, VariantNames)]
        #[strum(serialize_all = "lowercase", ascii_case_insensitive)]
        pub enum GameKind {
            #[default]
            $($name,)+
        }

        /// The game that somebody asked for, before it is dealt.
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub enum GameOptions {
            $($name(OptionsOf<$game>),)+
        }

        /// What a player is dealt, answer included.
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub enum Puzzle {
            $($name(<$game as interface::Game>::Puzzle),)+
        }

        /// A puzzle and the moves made on it. Whoever holds one owns it outright: a solo game is
        /// its session's, and a game in a round is its room's.
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub enum Game {
            $($name(Box<$game>),)+
        }

        /// Something a player does that changes their game.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Move {
            $($name(<$game as interface::Game>::Move),)+
            Hint,
            GiveUp,
        }

        impl GameKind {
            /// Its name as a heading.
            pub fn title(self) -> &'static str {
                match self { $(Self::$name => stringify!($name),)+ }
            }

            pub fn names(self) -> &'static [&'static str] {
                match self { $(Self::$name => <$game>::NAMES,)+ }
            }

            pub fn rules(self) -> &'static [&'static str] {
                match self { $(Self::$name => <$game>::RULES,)+ }
            }

            pub fn commands(self) -> &'static [CommandSpec<()>] {
                match self { $(Self::$name => <$game>::COMMANDS,)+ }
            }

            pub fn help(self) -> &'static [(&'static str, &'static str)] {
                match self { $(Self::$name => <$game>::HELP,)+ }
            }

            pub fn can_be_chosen(self) -> bool {
                match self { $(Self::$name => <$game as interface::Game>::Puzzle::CAN_BE_CHOSEN,)+ }
            }

            pub fn round_time(self) -> Duration {
                match self { $(Self::$name => OptionsOf::<$game>::ROUND_TIME,)+ }
            }

            pub fn bot_pace(self, strength: Strength) -> Duration {
                match self { $(Self::$name => <$game>::bot_pace(strength),)+ }
            }

            pub fn for_rooms(self) -> GameOptions {
                match self { $(Self::$name => GameOptions::$name(OptionsOf::<$game>::for_rooms()),)+ }
            }

            fn default_options(self) -> GameOptions {
                match self { $(Self::$name => GameOptions::$name(Default::default()),)+ }
            }

            fn keys(self) -> &'static [&'static str] {
                match self { $(Self::$name => OptionsOf::<$game>::KEYS,)+ }
            }

            pub fn key_for(self, value: &str) -> Option<&'static str> {
                match self { $(Self::$name => OptionsOf::<$game>::key_for(value),)+ }
            }

            fn is_slow_to_deal(self) -> bool {
                match self { $(Self::$name => OptionsOf::<$game>::IS_SLOW_TO_DEAL,)+ }
            }

            fn parse(self, arguments: &mut Arguments) -> Result<GameOptions, Refusal> {
                match self {
                    $(Self::$name => OptionsOf::<$game>::parse(arguments).map(GameOptions::$name),)+
                }
            }
        }

        impl GameOptions {
            pub fn kind(&self) -> GameKind {
                match self { $(Self::$name(_) => GameKind::$name,)+ }
            }

            /// Earlier options for another game are ignored.
            pub fn with_defaults(self, earlier: &Self) -> Self {
                match (self, earlier) {
                    $((Self::$name(it), Self::$name(earlier)) => Self::$name(it.with_defaults(earlier)),)+
                    (options, _) => options,
                }
            }

            pub fn without_puzzle(&self) -> Self {
                match self { $(Self::$name(it) => Self::$name(it.without_puzzle()),)+ }
            }

            pub fn reveals_answer(&self) -> bool {
                match self { $(Self::$name(it) => it.reveals_answer(),)+ }
            }

            pub fn spells_out_puzzle(&self) -> bool {
                match self { $(Self::$name(it) => it.spells_out_puzzle(),)+ }
            }

            pub fn names_puzzle(&self) -> bool {
                match self { $(Self::$name(it) => it.names_puzzle(),)+ }
            }

            pub fn is_copy_of(&self, fingerprint: &str) -> bool {
                match self { $(Self::$name(it) => it.is_copy_of(fingerprint),)+ }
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

            pub fn describe(&self, message: Message, dealt: Option<&Puzzle>) -> Message {
                let message = message.with("game", <&str>::from(self.kind()));
                match (self, dealt) {
                    $((Self::$name(it), Some(Puzzle::$name(dealt))) => it.describe(message, Some(dealt)),)+
                    $((Self::$name(it), _) => it.describe(message, None),)+
                }
            }
        }

        impl Puzzle {
            pub fn kind(&self) -> GameKind {
                match self { $(Self::$name(_) => GameKind::$name,)+ }
            }

            /// The options that deal another like it.
            pub fn options(&self) -> GameOptions {
                match self { $(Self::$name(it) => GameOptions::$name(OptionsOf::<$game>::like(it)),)+ }
            }

            pub fn equivalent(&self, rng: &mut dyn Rng) -> Self {
                match self { $(Self::$name(it) => Self::$name(it.equivalent(rng)),)+ }
            }

            pub fn with_answer(&self, text: &str) -> Result<Self, Refusal> {
                match self { $(Self::$name(it) => it.with_answer(text).map(Self::$name),)+ }
            }

            pub fn introduce(&self, message: Message) -> Message {
                let message = message.with("game", <&str>::from(self.kind()));
                match self { $(Self::$name(it) => it.introduce(message),)+ }
            }

            pub fn instructions(&self) -> Vec<String> {
                match self { $(Self::$name(it) => it.instructions(),)+ }
            }

            pub fn reveal(&self, message: Message) -> Message {
                match self { $(Self::$name(it) => it.reveal(message),)+ }
            }

            pub fn fingerprint(&self) -> Option<String> {
                match self { $(Self::$name(it) => it.fingerprint(),)+ }
            }

            pub fn export(&self) -> Vec<(&'static str, Value)> {
                let fields = match self { $(Self::$name(it) => it.export(),)+ };
                [vec![("game", <&str>::from(self.kind()).into())], fields].concat()
            }
        }

        impl Game {
            pub fn new(puzzle: Puzzle) -> Self {
                match puzzle { $(Puzzle::$name(it) => Self::$name(Box::new(<$game>::new(it))),)+ }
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

            /// The moves that make this game again, when played on its puzzle.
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

            pub fn describe(&self, message: Message) -> Message {
                let message = message.with("game", <&str>::from(self.kind()));
                match self { $(Self::$name(it) => it.describe(message),)+ }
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

            pub fn bot_move(&self, strength: Strength, rng: &mut dyn Rng) -> Move {
                let made = match self { $(Self::$name(it) => it.bot_move(strength, rng).map(Move::$name),)+ };
                made.unwrap_or(Move::GiveUp)
            }

            fn own_view(&self, command: &str) -> Option<Message> {
                match self { $(Self::$name(it) => it.view(command),)+ }
            }

            #[inline]
            fn own_move(&self, command: Option<&str>, text: &str) -> Result<Move, Refusal> {
                match self { $(Self::$name(it) => it.read_move(command, text).map(Move::$name),)+ }
            }

            #[inline]
            fn own_report(&self, made: Move, answer: Visibility) -> Message {
                match (self, made) {
                    $((Self::$name(it), Move::$name(made)) => it.report(Some(made), answer),)+
                    $((Self::$name(it), _) => it.report(None, answer),)+
                }
            }

            pub fn history(&self, message: Message) -> Message {
                match self { $(Self::$name(it) => it.history(message),)+ }
            }

            fn quick_hint(&self) -> Option<Message> {
                match self { $(Self::$name(it) => it.quick_hint(),)+ }
            }

            fn hint(&self) -> Message {
                match self { $(Self::$name(it) => it.hint(),)+ }
            }

            fn review(&self, message: Message) -> Message {
                match self { $(Self::$name(it) => it.review(message),)+ }
            }
        }

        impl Move {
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
