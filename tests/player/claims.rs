//! Checks what the coach says against the board, by plain code that shares only the rules with it.

use std::{collections::BTreeMap, env, fs};

use serde_json::Value;
use ugolki::{Cell, Color, Engine, Game, Limits, Move, Reason, Square};

use crate::user::User;

/// One line of a review, played out: the position before each move, and the last.
struct Line {
    moves: Vec<Move>,
    positions: Vec<Game>,
    mover: Color,
}

impl Line {
    fn play(game: &Game, moves: &Value) -> Self {
        let mut line = Self { moves: Vec::new(), positions: vec![game.clone()], mover: game.turn() };
        for text in moves.as_array().unwrap().iter().map(|mv| mv.as_str().unwrap()) {
            let mut next = line.end().clone();
            line.moves.push(next.parse_move(text).unwrap());
            next.play(text).unwrap();
            line.positions.push(next);
        }
        line
    }

    fn end(&self) -> &Game {
        self.positions.last().unwrap()
    }

    /// By how much the mover's lead grows, with a king worth so many men.
    fn wins(&self, king: i64) -> i64 {
        lead(self.end(), self.mover, king) - lead(&self.positions[0], self.mover, king)
    }

    fn crowns(&self, side: Color) -> bool {
        self.positions.windows(2).any(|pair| kings(&pair[1], side) > kings(&pair[0], side))
    }

    fn keeps_a_new_king(&self, side: Color) -> bool {
        kings(self.end(), side) > kings(&self.positions[0], side)
    }

    fn gain(&self, ply: usize) -> i64 {
        gain(&self.positions[ply], &self.moves[ply])
    }

    /// The mover's steps less the opponent's, over so many plies.
    fn ground(&self, plies: usize) -> i64 {
        (0..plies).map(|ply| if ply % 2 == 0 { self.gain(ply) } else { -self.gain(ply) }).sum()
    }

    fn longest_move(&self, ply: usize) -> i64 {
        self.positions[ply].legal_moves().iter().map(|mv| gain(&self.positions[ply], mv)).max().unwrap()
    }

    fn forfeits(&self) -> bool {
        self.end()
            .outcome()
            .is_some_and(|end| end.reason == Reason::HomeRule && end.winner != Some(self.mover))
    }

    /// Whether the first move ends in the target, with an empty square of it farther on.
    fn stops_short(&self) -> bool {
        let game = &self.positions[1];
        let end = ends(&self.moves[0])[1];
        let mut target = game.board().cells.into_iter().filter(|cell| cell.home == Some(!self.mover));
        let is_beyond = |square| progress(game, self.mover, square) > progress(game, self.mover, end);
        cell(game, end).home == Some(!self.mover)
            && target.any(|cell| cell.piece.is_none() && is_beyond(cell.square))
    }

    /// How far the man on `square` has got after so many plies.
    fn follows(&self, square: Square, plies: usize) -> i64 {
        let hops = self.moves[..plies].iter().map(ends);
        progress(self.end(), self.mover, hops.fold(square, |at, [from, to]| if from == at { to } else { at }))
    }

    fn men_left(&self, is_there: impl Fn(Square) -> bool) -> usize {
        pieces(self.end(), self.mover).into_iter().filter(|&(square, king)| !king && is_there(square)).count()
    }
}

fn ends(mv: &Move) -> [Square; 2] {
    [mv.path()[0], *mv.path().last().unwrap()]
}

fn cell(game: &Game, square: Square) -> Cell {
    *game.board().named(square.name()).unwrap()
}

/// Each with whether it is a king.
fn pieces(game: &Game, side: Color) -> Vec<(Square, bool)> {
    let own =
        |cell: &Cell| cell.piece.filter(|piece| piece.color == side).map(|piece| (cell.square, piece.king));
    game.board().cells.iter().filter_map(own).collect()
}

fn kings(game: &Game, side: Color) -> usize {
    pieces(game, side).iter().filter(|(_, king)| *king).count()
}

fn lead(game: &Game, side: Color, king: i64) -> i64 {
    let worth = |side| pieces(game, side).iter().map(|piece| if piece.1 { king } else { 1 }).sum::<i64>();
    worth(side) - worth(!side)
}

fn is_quiet(game: &Game) -> bool {
    game.legal_moves().iter().all(|mv| !mv.as_str().contains([':', 'x']))
}

fn progress(game: &Game, side: Color, square: Square) -> i64 {
    let is_star = game.variant().name().starts_with("chinese");
    let steps = (square.row() + if is_star { 0 } else { square.column() }) as i64;
    if side == Color::White { steps } else { -steps }
}

fn gain(game: &Game, mv: &Move) -> i64 {
    let [from, to] = ends(mv).map(|square| progress(game, game.turn(), square));
    to - from
}

fn jumps(mv: &Move) -> usize {
    mv.as_str().matches(':').count()
}

/// Whether the reason is true of the played move, false of the better one, and borne out by the lines.
fn holds_in_a_race(reason: &str, words: &str, better: &Line, played: &Line) -> bool {
    let game = &better.positions[0];
    let mover = better.mover;
    let best = &better.moves[0];
    let mv = &played.moves[0];
    let plies = better.moves.len().min(played.moves.len());
    let loses_ground = played.ground(plies) < better.ground(plies);
    let home_of = |square| cell(game, square).home;
    let is_ladder = |line: &Line, other: &Line, ply: usize| {
        let chain = &line.moves[ply];
        let is_long = jumps(chain) >= 2 && line.gain(ply) >= 4.max(other.longest_move(ply) + 2);
        words.ends_with(&format!(": {chain}.")) && is_long && loses_ground
    };
    match reason {
        "home-rule" => {
            [best, mv].map(|mv| home_of(ends(mv)[0]) == Some(mover)) == [true, false]
                && [better, played].map(Line::forfeits) == [false, true]
        }
        "longer-chain" => {
            let is_longer = jumps(best) > jumps(mv) && better.gain(0) >= played.gain(0) + 2;
            words.contains(&format!("of {} jumps", jumps(best))) && is_longer && loses_ground
        }
        "backwards" => played.gain(0) < 0 && better.gain(0) > 0 && loses_ground,
        "shorter-move" => played.gain(0) < better.gain(0) && better.gain(0) > 0 && loses_ground,
        "ladder" => is_ladder(played, better, 1),
        "missed-ladder" => is_ladder(better, played, 2),
        "entrance" => {
            let [from, to] = ends(mv);
            let is_outside = |man| man != from && home_of(man) != Some(!mover);
            words.contains(&format!("on {to} blocks"))
                && [better, played].map(Line::stops_short) == [false, true]
                && cell(&better.positions[1], to).piece.is_none()
                && game.legal_moves().iter().any(|mv| is_outside(ends(mv)[0]) && mv.path().contains(&to))
                && played.moves.iter().any(|mv| ends(mv)[0] == to)
        }
        "straggler" => {
            let man = ends(best)[0];
            let ahead = pieces(game, mover).into_iter().map(|(other, _)| progress(game, mover, other));
            let ahead: Vec<i64> = ahead.map(|steps| steps - progress(game, mover, man)).collect();
            words.contains(&format!("on {man} is being left"))
                && ahead.iter().all(|&steps| steps >= 0)
                && 2 * ahead.iter().filter(|&&steps| steps >= 4).count() >= ahead.len()
                && [1, plies].into_iter().all(|plies| played.follows(man, plies) < better.follows(man, plies))
        }
        _ => false,
    }
}

/// `eval` is the mover's.
fn holds_in_draughts(
    reason: &str,
    words: &str,
    [loss, eval]: [i64; 2],
    better: &Line,
    played: &Line,
) -> bool {
    let game = &better.positions[0];
    let mover = better.mover;
    let board = better.positions[0].board();
    let [best_from, best_to] = ends(&better.moves[0]);
    let [from, to] = ends(&played.moves[0]);
    let by_any_count = |test: fn(i64, i64) -> bool| {
        [1, 2].into_iter().all(|king| test(better.wins(king), played.wins(king)))
    };
    // A proven result is reported as ±1000, which can hide the gap and the lead.
    let is_off_the_scale = eval.abs() == 1000 || eval + loss == 1000;
    let is_material = better.wins(2) > played.wins(2) && (loss >= 60 || is_off_the_scale);
    let is_unpaid = eval <= 100 * lead(played.end(), mover, 2) + 60;
    let is_kept = eval + loss >= 100 * lead(better.end(), mover, 2) - 60;
    let is_level = better.wins(2) == played.wins(2) && !cell(game, from).piece.unwrap().king;
    let on_edge = |square: Square| square.column() == 0 || square.column() == board.columns - 1;
    let at_the_back = |square: Square| square.row() == if mover == Color::White { 0 } else { board.rows - 1 };
    let holds = match reason {
        "loses-material" => {
            let names_the_reply = words.contains(&format!("After {} the", played.moves[1]));
            names_the_reply
                && is_material
                && is_unpaid
                && by_any_count(|better, played| better >= 0 && played < 0)
        }
        "missed-shot" => {
            is_material
                && is_kept
                && is_quiet(game)
                && by_any_count(|better, played| better > 0 && played <= 0)
        }
        "worse-exchange" => {
            is_material && is_unpaid && is_kept && by_any_count(|better, played| better > played)
        }
        "allows-king" => is_material && played.keeps_a_new_king(!mover) && !better.crowns(!mover),
        "missed-king" => is_material && better.keeps_a_new_king(mover) && !played.crowns(mover),
        "edge" => {
            let stays = played.positions[1..].iter().all(|game| pieces(game, mover).contains(&(to, false)));
            words.ends_with(&format!("on {to}."))
                && is_level
                && stays
                && [best_to, to].map(on_edge) == [false, true]
                && played.men_left(on_edge) > better.men_left(on_edge)
        }
        "back-row" => {
            let is_weaker = played.men_left(at_the_back) < better.men_left(at_the_back);
            is_level && is_weaker && [best_from, from].map(at_the_back) == [false, true]
        }
        _ => false,
    };
    holds && is_quiet(better.end()) && is_quiet(played.end())
}

/// Whether all that a rating says holds in the position before its move.
fn is_true(game: &Game, rating: &Value) -> bool {
    let words = rating["comment"].as_str().unwrap();
    let verdict = rating["verdict"].as_str().unwrap();
    let sign = if game.turn() == Color::White { 1 } else { -1 };
    let [best, actual] = [0, 1].map(|line| 500 + sign * (rating["chances"][line].as_i64().unwrap() - 500));
    let is_slip = best - actual >= 50;
    let verdicts: &[&str] = match best - actual {
        ..0 => &[],
        0..50 => &["best", "good"],
        50..100 => &["inaccuracy"],
        100..150 => &["mistake"],
        150.. => &["blunder"],
    };
    let scores = [rating["loss"].as_i64().unwrap(), sign * rating["eval"].as_i64().unwrap()];
    let reason_holds = |reason| {
        let [better, played] = ["line", "sequel"].map(|line| Line::play(game, &rating[line]));
        match game.board().cells.iter().any(|cell| cell.home.is_some()) {
            true => holds_in_a_race(reason, words, &better, &played),
            false => holds_in_draughts(reason, words, scores, &better, &played),
        }
    };
    verdicts.contains(&verdict)
        && words.contains("Better was") == is_slip
        && (!words.contains("loses by force") || actual == 0 && best > 100)
        && (!words.contains("forced win") || best == 1000 && actual < 900)
        && (!words.contains("percentage points")
            || words.contains(&format!(" by {} percentage", (best - actual) as f64 / 10.0)))
        && (!is_slip
            || ["percentage points", "by force", "forced win"].iter().any(|cost| words.contains(cost)))
        && rating["reason"].as_str().is_none_or(|reason| is_slip && reason_holds(reason))
}

#[derive(Debug, Default)]
struct Tally {
    games: usize,
    moves: usize,
    /// Mistakes and blunders, and those of them that got a reason.
    errors: [usize; 2],
    reasons: BTreeMap<String, usize>,
    untrue: Vec<String>,
}

/// `ratings` are the review of `pdn`.
fn check(pdn: &[u8], ratings: &[Value]) -> Tally {
    let mut tally = Tally::default();
    for (record, number) in ugolki::read_games(pdn, None).zip(1..) {
        let Ok(mut game) = record.map(|record| record.game().clone()) else { continue };
        while game.undo() {}
        tally.games += 1;
        for rating in ratings.iter().filter(|rating| rating["game"] == number) {
            tally.moves += 1;
            if rating["verdict"] == "mistake" || rating["verdict"] == "blunder" {
                tally.errors[0] += 1;
                tally.errors[1] += usize::from(rating["reason"].is_string());
            }
            if let Some(reason) = rating["reason"].as_str() {
                *tally.reasons.entry(reason.into()).or_default() += 1;
            }
            if !is_true(&game, rating) {
                tally.untrue.push(format!("{} {rating}", game.fen()));
            }
            game.play(rating["move"].as_str().unwrap()).unwrap();
        }
    }
    tally
}

/// The first 100 plies of a game between two novices.
fn novices(variant: &str, seed: u32) -> String {
    let mut engine = Engine::new();
    let mut game = Game::new(variant.parse().unwrap(), Default::default());
    engine.set_option("Level", "Novice").unwrap();
    engine.set_option("Seed", &seed.to_string()).unwrap();
    while game.outcome().is_none() && game.move_number() <= 50 {
        game.play(engine.think(&game, Limits::nodes(300)).best_move().unwrap().as_str()).unwrap();
    }
    let moves: Vec<String> = game.history().iter().map(Move::to_string).collect();
    format!("[Variant \"{variant}\"]\n{} *\n\n", moves.join(" "))
}

#[test]
fn all_that_the_coach_says_of_novices_is_true() {
    for (variant, games) in [("corners", 1), ("russian", 4), ("chinese-checkers", 1)] {
        let pdn: String = (1..=games).map(|seed| novices(variant, seed)).collect();
        let ratings = User::new().run(&["review", "-", "--json", "--nodes", "1000"], &pdn).json();
        let tally = check(pdn.as_bytes(), &ratings);
        assert!(tally.untrue.is_empty() && tally.errors[1] >= 3, "{variant}: {tally:#?}");
    }
}

/// For each `NAME.json` from `review --json` in the folder `REVIEWS`, with its `NAME.pdn` beside it.
fn reviews() -> impl Iterator<Item = (String, Vec<u8>, Vec<Value>)> {
    let files = fs::read_dir(env::var("REVIEWS").unwrap()).unwrap().map(|entry| entry.unwrap().path());
    files.filter(|path| path.extension().is_some_and(|end| end == "json")).map(|path| {
        let ratings = fs::read_to_string(&path).unwrap();
        let ratings = ratings.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        (path.display().to_string(), fs::read(path.with_extension("pdn")).unwrap(), ratings)
    })
}

#[test]
#[ignore = "needs a folder of reviews"]
fn all_that_a_folder_of_reviews_says_is_true() {
    let tallies: BTreeMap<_, _> =
        reviews().map(|(name, pdn, ratings)| (name, check(&pdn, &ratings))).collect();
    for (name, tally) in tallies.iter() {
        println!("{name}: {tally:?}");
    }
    assert!(!tallies.is_empty() && tallies.values().all(|tally| tally.untrue.is_empty()));
}

/// Prints the spread under which the games' results are likeliest, given each lead that is not proven.
#[test]
#[ignore = "needs a folder of reviews"]
fn the_spread_of_a_folder_of_reviews_can_be_fitted() {
    for (name, pdn, ratings) in reviews() {
        let points = |result: &str| match result {
            "1-0" | "2-0" => 1.0,
            "0-1" | "0-2" => 0.0,
            _ => 0.5,
        };
        let results: Vec<f64> =
            ugolki::read_games(&pdn[..], None).map(|game| points(game.unwrap().result())).collect();
        let sample =
            |rating: &Value| Some((rating["eval"].as_f64()?, results[rating["game"].as_u64()? as usize - 1]));
        let samples: Vec<_> =
            ratings.iter().filter_map(sample).filter(|(lead, _)| lead.abs() < 1000.0).collect();
        let surprise = |spread: &u32| {
            let of = |&(lead, result): &(f64, f64)| {
                let odds = (lead / f64::from(*spread)).exp();
                result * odds.recip().ln_1p() + (1.0 - result) * odds.ln_1p()
            };
            samples.iter().map(of).sum::<f64>()
        };
        let spread =
            (10..=500).step_by(10).min_by(|one, other| surprise(one).total_cmp(&surprise(other))).unwrap();
        println!("{name}: {spread}, from {} games", results.len());
        assert!((20..500).contains(&spread), "{name} fits no spread in the range");
    }
}
