//! What an engine says to a client.

use ugolki_core::{
    engine::{Analysis, BestLine, EngineOption, OptionKind},
    eval::Term,
    rules::{Game, Move},
};

use crate::protocol::standstill;

/// The `bestmove` of a position without a move to play.
pub const NO_MOVE: &str = "0000";

pub(super) const HELP: &str = "\
ugolki plays Corners. The commands, which protocol.md describes in full:
  uci, ugi                        name the engine and list its options
  isready                         answers readyok
  setoption name N value V        sets an option
  ucinewgame, uginewgame          forgets earlier searches
  position startpos [moves ...]   sets up a position, as in: position startpos moves c2-d2 f7-e7
  position fen F [moves ...]
  go [LIMIT ...]                  searches; the limits are movetime MS, depth N, nodes N, mate N,
                                  wtime, btime, winc, binc, movestogo, searchmoves, ponder, infinite
  go perft D                      counts the paths of D moves
  stop, ponderhit                 end a search, or start its clock
  query Q                         p1turn, gameover, result, reason, moves or fen
  d, eval                         show the board, and the evaluation
  quit
For the subcommands, run: ugolki --help";

pub fn option(EngineOption { name, kind, .. }: &EngineOption) -> String {
    let details = match kind {
        OptionKind::Spin { default, min, max } => format!("spin default {default} min {min} max {max}"),
        OptionKind::Check { default } => format!("check default {default}"),
        OptionKind::Combo { default, choices } => {
            format!("combo default {default} var {}", choices.join(" var "))
        }
        OptionKind::Text => "string default <empty>".into(),
        OptionKind::Button => "button".into(),
    };
    format!("option name {name} type {details}")
}

pub(super) fn error(cause: &str) -> String {
    format!("info string error: {cause}")
}

/// `head`, then each move after a space.
pub(super) fn with_moves(head: &str, moves: &[Move]) -> String {
    let mut text = String::from(head);
    for mv in moves {
        text.push(' ');
        text.push_str(mv.as_str());
    }
    text
}

/// An `info` line for each best line, after a note if the line runs into a standstill.
pub(super) fn info(analysis: &Analysis, with_chances: bool) -> Vec<String> {
    let Analysis { nodes, deepest_ply, hashfull, .. } = analysis;
    let speed = analysis.nodes_per_second();
    let time = analysis.time.as_millis();
    let describe = move |line: &BestLine, rank: usize| {
        let depth = line.depth;
        let mut score = line.score.to_string();
        if let Some(bound) = line.bound {
            score += &format!(" {}bound", bound.name());
        }
        if with_chances {
            let [win, draw, loss] = line.wdl();
            score += &format!(" wdl {win} {draw} {loss}");
        }
        if line.moves.is_empty() {
            return format!("info depth 0 score {score}");
        }
        let head = format!(
            "info depth {depth} seldepth {deepest_ply} multipv {rank} score {score} \
             nodes {nodes} nps {speed} hashfull {hashfull} time {time} pv"
        );
        with_moves(&head, &line.moves)
    };
    let mut replies = Vec::new();
    for (line, rank) in analysis.lines.iter().zip(1..) {
        if let Some(count) = line.standstill {
            replies.push(format!("info string line {rank}: {}", standstill::note(count)));
        }
        replies.push(describe(line, rank));
    }
    replies
}

pub(super) fn best_move(analysis: &Analysis, with_ponder_move: bool) -> String {
    let best = analysis.best_move().map_or(NO_MOVE, Move::as_str);
    match analysis.ponder_move() {
        Some(reply) if with_ponder_move => format!("bestmove {best} ponder {reply}"),
        _ => format!("bestmove {best}"),
    }
}

pub(super) fn diagram(game: &Game) -> String {
    let state = match game.outcome() {
        None => format!("{} to move", game.turn()),
        Some(outcome) => match outcome.winner {
            Some(winner) => format!("{winner} has won ({})", outcome.reason),
            None => format!("Drawn ({})", outcome.reason),
        },
    };
    format!("{}\nVariant: {}\nFen: {}\n{state}", game.board(), game.variant(), game.fen())
}

pub(super) fn evaluation(terms: &[Term]) -> String {
    let row = |name: &str, [white, black]: [i32; 2]| {
        format!("{name:<14}{white:>8}{black:>8}{:>+8}\n", white - black)
    };
    let total = [0, 1].map(|side| terms.iter().map(|term| term.worth[side]).sum());
    let rows: String = terms.iter().map(|term| row(term.name, term.worth)).collect();
    format!(
        "{:<14}{:>8}{:>8}{:>8}\n{rows}{}Evaluation: {:+} cp for White",
        "Term",
        "White",
        "Black",
        "Lead",
        row("total", total),
        total[0] - total[1]
    )
}
