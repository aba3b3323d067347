//! The ways in which an exchange with an engine can fail.

/// What an engine did that loses it the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Offence {
    Crash,
    Hang,
    Flood,
    Time,
    IllegalMove,
}

impl Offence {
    pub const ALL: [Self; 5] = [Self::Crash, Self::Hang, Self::Flood, Self::Time, Self::IllegalMove];

    /// As the `Termination` tag has it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Crash => "crash",
            Self::Hang => "hang",
            Self::Flood => "flood",
            Self::Time => "time forfeit",
            Self::IllegalMove => "illegal move",
        }
    }
}

#[derive(Debug)]
pub(super) enum Failure {
    /// The game is lost, and the match goes on. The text gives the details.
    Forfeit(Offence, String),
    /// The match cannot be played as it was asked for.
    Fatal(String),
    /// The match is being stopped, and this game will not count.
    Stopped,
}
