use ugolki::{Game, Reason};

use crate::{after, engine, game};

/// Plays on without a capture or a repetition until the game is drawn. `allowed` is told whether a king
/// moves, and where to.
fn shuffle(game: &mut Game, allowed: &impl Fn(&Game, bool, &str) -> bool) -> bool {
    if let Some(outcome) = game.outcome() {
        return outcome.reason == Reason::CountedDraw;
    }
    let fen = game.fen();
    for mv in game.legal_moves() {
        let by_king =
            fen.split([':', ',']).any(|piece| piece.ends_with(&format!("K{}", mv.path()[0].name())));
        if mv.as_str().contains('-') && allowed(game, by_king, mv.path()[1].name()) {
            game.play(mv.as_str()).unwrap();
            if shuffle(game, allowed) {
                return true;
            }
            game.undo();
        }
    }
    false
}

fn moves_until_drawn(mut game: Game, allowed: impl Fn(&Game, &str) -> bool) -> usize {
    let before = game.history().len();
    assert!(shuffle(&mut game, &|game, by_king, to| by_king && allowed(game, to)));
    assert_eq!(game.outcome().unwrap().winner, None);
    let plies = game.history().len() - before;
    assert_eq!(plies % 2, 0);
    plies / 2
}

pub fn on_long_diagonal(square: &str) -> bool {
    square.as_bytes()[0] - b'a' == square.as_bytes()[1] - b'1'
}

#[test]
fn each_count_runs_out_on_its_move() {
    let cases = [
        ("international", "W:WK47,K48,45:BK3,K4,6", 25),
        ("international", "W:WK47,K48,45:BK3", 16),
        ("canadian", "W:WK68:BK3", 5),
        ("english", "W:WK29,K30:BK3,K4", 40),
        ("italian", "W:WK29,K30:BK3,K4", 40),
        ("pool", "W:WK30,K31,K32:BK5", 13),
        ("russian", "W:WKc1,Ke1,h2:BKd8,Kf8,a7", 15),
        ("brazilian", "W:WKc1,Ke1:BKb8", 5),
    ];
    for (variant, fen, moves) in cases {
        assert_eq!(moves_until_drawn(game(variant, fen), |_, _| true), moves, "{variant} {fen}");
    }
}

#[test]
fn a_lone_king_on_the_long_diagonal_draws_sooner() {
    let holding = |game: &Game, to: &str| on_long_diagonal(to) == game.fen().starts_with('B');
    assert_eq!(moves_until_drawn(game("russian", "W:WKc1,Ke1,Kg1:BKh8"), holding), 5);
    assert_eq!(moves_until_drawn(game("russian", "W:WKc1,Ke1,Kg1:BKb8"), |_, to| !on_long_diagonal(to)), 15);
}

#[test]
fn a_mans_move_restarts_the_kings_count_but_not_an_endings() {
    let start = |fen| after("international", fen, "47-42 3-8 45-40 8-3");
    assert_eq!(moves_until_drawn(start("W:WK47,K49,45:BK3"), |_, _| true), 14);
    let start = after("international", "W:WK47,K49,45:BK3,6", "47-42 3-8 45-40 6-11");
    assert_eq!(moves_until_drawn(start, |_, _| true), 25);
}

#[test]
fn nothing_restarts_a_count_of_five_moves() {
    let crowned = after("russian", "W:WKc1,g7:BKa7", "c1-d2 a7-b8 g7-h8 b8-a7");
    assert_eq!(moves_until_drawn(crowned, |_, _| true), 3);
    let moves = "46-41 50-45 41-46 45-50 46-37 50-45 37-46 45-50 46-28";
    assert_eq!(after("international", "W:WK46,K1:BK50", moves).outcome(), None);
    let captured = after("international", "W:WK46,K1:BK50", &format!("{moves} 50x22"));
    assert_eq!(captured.outcome().unwrap().reason, Reason::CountedDraw);
}

#[test]
fn a_game_that_was_won_after_its_count_keeps_its_result() {
    let record = r#"[GameType "20"] [FEN "W:WK46,K1:BK50"] [Result "0-2"]
        1. 46-41 50-45 2. 41-46 45-50 3. 46-37 50-45 4. 37-46 45-50 5. 46-28 50x22 6. 1-18 22x4 *"#;
    let games: Vec<_> = ugolki::read_games(record.as_bytes(), None).map(Result::unwrap).collect();
    assert_eq!((games[0].game().history().len(), games[0].result()), (12, "0-2"));
}

#[test]
fn five_pieces_have_thirty_moves_to_change_the_balance() {
    let a_man_now_and_then = |game: &Game, by_king, _: &str| by_king != (game.history().len() % 25 == 24);
    let mut game = game("russian", "W:WKc1,h2:BKf8,a7,b8");
    assert!(shuffle(&mut game, &a_man_now_and_then));
    assert_eq!(game.history().len(), 60);
}

#[test]
fn the_third_time_is_a_draw_but_the_fourth_in_italian() {
    for (variant, there_and_back, rounds) in
        [("english", "30-26 3-7 26-30 7-3 ", 2), ("italian", "30-26 3-7 26-30 7-3 ", 3)]
    {
        let reason = |rounds| after(variant, "W:WK30:BK3", &there_and_back.repeat(rounds)).outcome();
        assert_eq!(reason(rounds - 1), None);
        assert_eq!(reason(rounds).unwrap().reason, Reason::Repetition);
    }
}

#[test]
fn play_may_go_on_past_a_draw() {
    let mut engine = engine("russian");
    let moves = "c1-d2 b8-a7 d2-c1 a7-b8 ".repeat(4);
    assert_eq!(engine.sync(&format!("position fen W:WKc1,Ke1:BKb8 moves {moves}")), [""; 0]);
    assert_eq!((engine.query("gameover"), engine.query("result")), ("true".into(), "draw".into()));
    assert_eq!(engine.query("reason"), "repetition");
    let best = engine.best("go depth 4");
    assert!(engine.query("moves").split(' ').any(|mv| mv == best), "{best}");
    assert_ne!(engine.ask("go perft 2", "Nodes").pop().unwrap(), "Nodes searched: 0");
}

#[test]
fn antidraughts_has_no_count_to_throw_a_win_away_for() {
    let game =
        crate::after("antidraughts", "W:WK50:BK1", "50-39 1-40 39-17 40-45 17-21 45-50 21-26 50-33 26-8");
    let analysis = ugolki::Engine::new().think(&game, ugolki::Limits::depth(4));
    assert_eq!(analysis.lines[0].score, ugolki::Score::Win(1));
}

#[test]
fn the_count_in_a_fen_also_runs_in_the_short_endings() {
    for (fen, is_drawn) in [
        ("W:WK47,K48,K49:BK5:H32", true),
        ("W:WK47,K48,K49:BK5:H31", false),
        ("W:WK47:BK5:H10", true),
        ("W:WK47,K48,K49,K50:BK5:H32", false),
    ] {
        assert_eq!(crate::game("international", fen).outcome().is_some(), is_drawn, "{fen}");
    }
}
