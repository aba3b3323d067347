//! What an engine says to XBoard.

use ugolki_core::{
    engine::{Analysis, BestLine, OPTIONS, OptionKind},
    excerpt::excerpt,
    rules::{Color, Game, Move, Outcome, Reason, Settings, Variant},
    search::{Score, ScoreBound},
};

use crate::protocol::standstill;

/// A man's place in XBoard's list of pieces picks its picture, and this one is round.
const DISC: usize = 44;
const MATE: i64 = 100_000;
/// The first four have commands of their own: `cores`, `memory`, `hard` and `variant`. The others matter
/// only on bigger boards.
const UNLISTED_OPTIONS: [&str; 6] = ["Threads", "Hash", "Ponder", "UCI_Variant", "Haste", "UCI_AnalyseMode"];

/// The races that fit a chessboard.
pub(super) fn variants() -> impl Iterator<Item = Variant> {
    Variant::all().filter(|&variant| {
        variant.is_race() && Game::new(variant, Settings::default()).board().cells.len() == 64
    })
}

pub(super) fn variant_names() -> String {
    variants().map(Variant::name).collect::<Vec<_>>().join(",")
}

pub(super) fn features() -> String {
    let mut lines = vec![
        format!("feature done=0 myname=\"Ugolki {}\"", env!("CARGO_PKG_VERSION")),
        format!("feature variants=\"{}\"", variant_names()),
        "feature usermove=1 setboard=1 ping=1 playother=1 analyze=1 highlight=1 memory=1 smp=1".into(),
        "feature sigint=0 sigterm=0 colors=0 draw=0 nps=0".into(),
    ];
    let listed = OPTIONS.iter().filter(|option| !UNLISTED_OPTIONS.contains(&option.name));
    lines.extend(
        listed.map(|option| format!("feature option=\"{} -{}\"", option.name, control(&option.kind))),
    );
    lines.push("feature done=1".into());
    lines.join("\n")
}

fn control(kind: &OptionKind) -> String {
    match kind {
        OptionKind::Spin { default, min, max, .. } => format!("spin {default} {min} {max}"),
        OptionKind::Check { default, .. } => format!("check {}", u8::from(*default)),
        OptionKind::Combo { default, choices, .. } => {
            let marked =
                |choice: &&str| if choice == default { format!("*{choice}") } else { choice.to_string() };
            format!("combo {}", choices.iter().map(marked).collect::<Vec<_>>().join(" /// "))
        }
        OptionKind::Text => "string ".into(),
        OptionKind::Button => "button".into(),
    }
}

/// Teaches XBoard the board. Each side's list of pieces ends with its king, of which there is none.
pub(super) fn setup(game: &Game) -> String {
    let fen = game.fen();
    let others = ".".repeat(DISC);
    let men = fen.split(' ').next().unwrap_or_default();
    format!("setup ({others}P.{others}p.) 8x8+0_fairy {men} w - - 0 1")
}

pub(super) fn error(cause: &str, command: &str) -> String {
    format!("Error ({cause}): {}", excerpt(command)).trim_end().into()
}

/// XBoard knows a move by its two ends.
pub(super) fn ends(mv: &Move) -> String {
    format!("{}{}", mv.start(), mv.end())
}

/// Marks in yellow where the man on `square` may go.
pub(super) fn highlight(game: &Game, square: &str) -> String {
    let board = game.board();
    let moves = game.legal_moves();
    let is_target = |column, row| {
        let wanted = board.at(column, row).map(|cell| cell.square);
        moves.iter().any(|mv| mv.start().name() == square && Some(mv.end()) == wanted)
    };
    let write_row = |row| {
        let marks: Vec<bool> = (0..board.columns).map(|column| is_target(column, row)).collect();
        let write_run = |run: &[bool]| if run[0] { "Y".repeat(run.len()) } else { run.len().to_string() };
        marks.chunk_by(PartialEq::eq).map(write_run).collect()
    };
    format!("highlight {}", (0..board.rows).rev().map(write_row).collect::<Vec<String>>().join("/"))
}

/// A line for each best line, the best last. While pondering, each begins with the `expected` move.
pub(super) fn thinking(analysis: &Analysis, expected: Option<&Move>) -> impl Iterator<Item = String> {
    analysis.lines.iter().rev().filter(|line| !line.moves.is_empty()).map(move |line| {
        let score = match line.score {
            Score::Cp(cp) => i64::from(cp),
            Score::Win(moves) => MATE + i64::from(moves),
            Score::Loss(moves) => -MATE - i64::from(moves),
        };
        let mut moves: Vec<String> = expected.into_iter().chain(&line.moves).map(ends).collect();
        if let Some(count) = line.standstill {
            moves.push(format!("{{{}}}", standstill::note(count)));
        }
        // The protocol marks a bound by the last character of the line.
        match line.bound {
            Some(ScoreBound::Lower) => moves.push("!".into()),
            Some(ScoreBound::Upper) => moves.push("?".into()),
            None => {}
        }
        format!(
            "{} {score} {} {} {}",
            line.depth,
            analysis.time.as_millis() / 10,
            analysis.nodes,
            moves.join(" ")
        )
    })
}

/// The answer to `bk`: each of its lines begins with a space, and an empty one ends it.
pub(super) fn book(lines: Option<&[BestLine]>) -> String {
    let describe = |line: &BestLine| {
        let moves: Vec<String> = line.moves.iter().map(ends).collect();
        format!(" {} ({}, depth {})\n", moves.join(" "), line.score, line.depth)
    };
    match lines {
        None => " No opening book is in use. The option BookFile names one.\n".into(),
        Some([]) => " The book has no move for this position.\n".into(),
        Some(lines) => lines.iter().map(describe).collect(),
    }
}

/// The answer to `.`, as of the last whole depth.
pub(super) fn status(analysis: &Analysis, game: &Game) -> String {
    let depth = analysis.lines.first().map_or(0, |line| line.depth);
    format!(
        "stat01: {} {} {depth} 0 {}",
        analysis.time.as_millis() / 10,
        analysis.nodes,
        game.legal_moves().len()
    )
}

pub(super) fn result(outcome: Outcome) -> String {
    let Outcome { winner, reason, .. } = outcome;
    let why = match reason {
        Reason::Finish if winner.is_none() => "both have finished".into(),
        Reason::Finish => "first to finish".into(),
        Reason::HomeRule => "a man is at home after the deadline".into(),
        Reason::MoveLimit => "by the men in the targets at the move limit".into(),
        Reason::Mirror => "copying is not allowed".into(),
        other => other.to_string(),
    };
    match winner {
        Some(Color::White) => format!("1-0 {{White wins: {why}}}"),
        Some(Color::Black) => format!("0-1 {{Black wins: {why}}}"),
        None => format!("1/2-1/2 {{Draw: {why}}}"),
    }
}
