//! How text is drawn. No style is the only thing that tells two meanings apart.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Plain,
    Strong,
    Faint,
    Accent,
    Heading,
    Good,
    Bad,
    Gold,
    /// In reverse video.
    Selected,
}

impl Style {
    /// Its parameters for SGR, after a reset.
    pub(super) fn codes(self, has_color: bool) -> &'static str {
        let (weight, colored) = match self {
            Self::Plain => ("", ""),
            Self::Strong => (";1", ";1"),
            Self::Faint => (";2", ";2"),
            Self::Accent => ("", ";36"),
            Self::Heading => (";1", ";1;36"),
            Self::Good => (";1", ";1;32"),
            Self::Bad => (";1", ";1;31"),
            Self::Gold => (";1", ";1;33"),
            Self::Selected => (";7", ";1;7;36"),
        };
        if has_color { colored } else { weight }
    }
}
