//! The table of variants. Other code asks it about a variant, and does not test the variant's name. The exception
//! is `eval/draughts/tables/outdated.rs`, which lists the variants whose old endgame tables are sound.

use super::{draughts::Dialect, race::Home};

/// The home deadline of plain Corners, and of every stored game that states none.
pub const USUAL_DEADLINE: u32 = 40;

/// The kind of game that a variant is, with the data that its rules are made from.
#[derive(Clone, Copy)]
pub(super) enum VariantKind {
    Corners(Home),
    DiagonalCorners(Home),
    Halma(Home),
    ChineseCheckers(Home),
    Draughts(&'static Dialect),
}

/// All that is known of one variant.
pub struct VariantInfo {
    pub(super) name: &'static str,
    pub(super) kind: VariantKind,
    /// The default home deadline, which fair play can meet. Larger sides jam in the middle, unless they can move
    /// diagonally.
    pub deadline: u32,
    /// The contempt of the option `Haste`. It keeps self-play to a median of about 40 moves.
    pub haste: i32,
    /// Only the common variants have this. They are preferred when the variant of a record must be guessed.
    pub guess_rank: Option<GuessRank>,
    /// Its name in Hub, where that is not ours.
    pub in_hub: Option<&'static str>,
    /// Other programs' names for it. They let White move first.
    pub white_first_names: &'static [&'static str],
    /// lidraughts' own `GameType` for a game of it from a position.
    pub set_up_type: Option<u32>,
    /// Whether the draughts subcommands, and the combinations, are of this one.
    pub is_usual_draughts: bool,
}

/// How a common variant's squares are written, and its rank among the variants that write them so. A lower rank
/// is guessed first.
#[derive(Clone, Copy)]
pub enum GuessRank {
    Lettered(usize),
    Numbered(usize),
}

impl VariantInfo {
    pub(super) const fn plain(name: &'static str, kind: VariantKind) -> Self {
        Self {
            name,
            kind,
            deadline: USUAL_DEADLINE,
            haste: 0,
            guess_rank: None,
            in_hub: None,
            white_first_names: &[],
            set_up_type: None,
            is_usual_draughts: false,
        }
    }
}

/// Gives the rows to the macro `$reader`: the folder of the net, the name, the rules, and what is not as in
/// [`VariantInfo::plain`]. A home is its rows' lengths.
macro_rules! variants {
    ($reader:ident) => {
        $reader! {
            race "corners": Corners(&[3, 3, 3]), guess_rank: Some(Lettered(0));
            race "corners-3x4": Corners(&[4, 4, 4]), deadline: 60;
            race "corners-4x3": Corners(&[3, 3, 3, 3]), deadline: 60;
            race "corners-4x4": Corners(&[4, 4, 4, 4]), deadline: 80;
            race "corners-triangle": Corners(&[4, 3, 2, 1]);
            race "corners-diagonal": DiagonalCorners(&[3, 3, 3]);
            race "corners-3x4-diagonal": DiagonalCorners(&[4, 4, 4]);
            race "corners-4x4-diagonal": DiagonalCorners(&[4, 4, 4, 4]);
            race "corners-triangle-diagonal": DiagonalCorners(&[4, 3, 2, 1]);
            draughts "russian": Draughts(&RUSSIAN), guess_rank: Some(Lettered(1)), is_usual_draughts: true;
            draughts "international": Draughts(&INTERNATIONAL), guess_rank: Some(Numbered(1)),
                in_hub: Some("normal"), set_up_type: Some(99);
            draughts "brazilian": Draughts(&BRAZILIAN);
            draughts "canadian": Draughts(&CANADIAN), guess_rank: Some(Numbered(3));
            draughts "pool": Draughts(&POOL);
            draughts "english": Draughts(&ENGLISH), guess_rank: Some(Numbered(0)),
                white_first_names: &["american/english", "american checkers"];
            draughts "italian": Draughts(&ITALIAN), guess_rank: Some(Numbered(2));
            draughts "giveaway": Draughts(&GIVEAWAY);
            draughts "antidraughts": Draughts(&ANTIDRAUGHTS), in_hub: Some("losing");
            race "halma": Halma(&[5, 5, 4, 3, 2]), guess_rank: Some(Lettered(2));
            race "chinese-checkers": ChineseCheckers(&[1, 2, 3, 4]), guess_rank: Some(Lettered(3)), haste: 17;
            race "chinese-checkers-15": ChineseCheckers(&[1, 2, 3, 4, 5]);
        }
    };
}
pub(crate) use variants;

macro_rules! rows {
    ($($folder:ident $name:literal: $kind:expr $(, $field:ident: $value:expr)*;)*) => {
        pub(super) const ROWS: &[VariantInfo] = {
            use {super::draughts::*, GuessRank::*, VariantKind::*};
            &[$(VariantInfo { $($field: $value,)* ..VariantInfo::plain($name, $kind) }),*]
        };
    };
}

variants!(rows);
