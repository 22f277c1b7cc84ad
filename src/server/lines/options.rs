//! Telnet's options. All are refused, but for the three that a drawn screen asks for.

pub const IAC: u8 = 255;
pub const DONT: u8 = 254;
pub const DO: u8 = 253;
pub const WONT: u8 = 252;
pub const WILL: u8 = 251;

const ECHO: u8 = 1;
const SUPPRESS_GO_AHEAD: u8 = 3;
pub const WINDOW_SIZE: u8 = 31;

/// What the server says to ask for each. With the last two, a client sends every key at once.
const WANTED: [(u8, u8); 3] = [(DO, WINDOW_SIZE), (WILL, SUPPRESS_GO_AHEAD), (WILL, ECHO)];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum State {
    #[default]
    Unwanted,
    Asked,
    Agreed,
    Declined,
}

/// The state of each wanted option. Only a change is answered, so that no exchange can loop.
#[derive(Debug, Default)]
pub struct Options([State; 3]);

impl Options {
    /// Returns the bytes to send.
    pub fn ask(&mut self) -> impl Iterator<Item = u8> + use<> {
        self.0 = [State::Asked; 3];
        WANTED.into_iter().flat_map(|(verb, option)| [IAC, verb, option])
    }

    /// Returns the bytes to send. Netcat has agreed to nothing, and is sent none.
    pub fn withdraw(&mut self) -> impl Iterator<Item = u8> + use<> {
        let agreed =
            WANTED.into_iter().zip(std::mem::take(&mut self.0)).filter(|it| it.1 == State::Agreed);
        agreed.flat_map(|((verb, option), _)| [IAC, negative(verb), option])
    }

    pub fn sends_keys(&self) -> bool {
        matches!(self.0, [.., State::Agreed])
    }

    /// Takes what a client says, and returns any answer.
    pub fn answer(&mut self, verb: u8, option: u8) -> Option<[u8; 3]> {
        let (is_yes, own) =
            (matches!(verb, WILL | DO), if matches!(verb, WILL | WONT) { DO } else { WILL });
        let index = WANTED.iter().position(|&wanted| wanted == (own, option));
        let Some(state) = index.map(|it| &mut self.0[it]).filter(|it| **it != State::Unwanted)
        else {
            return is_yes.then_some([IAC, negative(own), option]);
        };
        match (
            std::mem::replace(state, if is_yes { State::Agreed } else { State::Declined }),
            is_yes,
        ) {
            (State::Declined, true) => Some([IAC, own, option]),
            (State::Agreed, false) => Some([IAC, negative(own), option]),
            _ => None,
        }
    }
}

fn negative(verb: u8) -> u8 {
    if verb == DO { DONT } else { WONT }
}
