//! The shell without its C interface, which `scripts/test-platforms` tries under Wine.

use std::{cell::RefCell, path::Path, time::Duration};

use ugolki_core::{Clock, Color, Game, Limits, Settings};

use crate::{
    board::{Grid, GuiMove, Layout, Place},
    commands::answer,
    module::variant_of,
    session::{Claim, Session, Watcher},
    time::Level,
};

const ENDLESS: Level = Level { seconds: 8_600_000.0, info: 0, more_info: 0 };

#[derive(Default)]
struct Gui {
    status: RefCell<String>,
    is_impatient: bool,
}

impl Watcher for Gui {
    fn show(&self, status: &str) {
        self.status.replace(status.into());
    }

    fn wants_move_now(&self) -> bool {
        self.is_impatient
    }
}

fn session(variant: &str) -> Session {
    let session = Session::new(variant.parse().unwrap());
    answer(&session, "setoption name Endgame Tables value false").unwrap();
    session
}

fn game(variant: &str, fen: &str) -> Game {
    Game::from_fen(variant.parse().unwrap(), Settings::default(), fen).unwrap()
}

fn grid(game: &Game) -> Grid {
    Layout::new(game.variant()).write(game)
}

/// Plays the engine's move in `game`, as the GUI would.
fn play(session: &Session, game: &mut Game, level: Level, gui: &Gui) -> Claim {
    let mut board = grid(game);
    let color = if game.turn() == Color::White { 1 } else { 2 };
    let (_, claim) = session.play(&mut board, color, level, gui).unwrap();
    let mut games = game.legal_moves().into_iter().filter_map(|mv| game.after(&mv));
    *game = games.find(|after| grid(after) == board).expect("a legal move");
    claim
}

#[test]
fn the_name_of_the_file_gives_the_variant_and_its_folder_does_not() {
    let variant = |path| variant_of(Path::new(path)).map(|variant| variant.name());
    assert_eq!(variant("english/Ugolki-Russian (2).DLL"), Ok("russian"));
    assert!(variant("english/ugolki.dll").is_err());
    assert!(variant("ugolki-english-italian.dll").is_err());
}

#[test]
fn squares_lie_and_are_numbered_as_in_the_reference() {
    let at = |x, y| Place { x, y };
    for (variant, from, to) in
        [("english", at(6, 0), at(7, 1)), ("russian", at(6, 0), at(7, 1)), ("italian", at(0, 0), at(1, 1))]
    {
        let game = game(variant, "B:W32:B1");
        assert_eq!(grid(&game)[from.x as usize][from.y as usize], 6, "{variant}");
        let layout = Layout::new(game.variant());
        let found = layout.find_move(&grid(&game), 2, [1, 5]).unwrap();
        assert_eq!((found.from, found.to), (from, to), "{variant}");
        assert!(layout.find_move(&grid(&game), 2, [1, 9]).is_err());
    }
}

#[test]
fn a_capture_lists_its_pieces_in_the_order_of_its_path() {
    // The man is crowned on f8, and flies on.
    let game = game("russian", "W:Wd6:Be7,Kc5,g7");
    let mv = game.parse_move("d6:f8:h6").unwrap();
    let described = Layout::new(game.variant()).describe(&game, &mv);
    let at = |x, y| Place { x, y };
    assert_eq!((described.jumps, described.old_piece, described.new_piece), (2, 5, 9));
    assert_eq!(described.path[..3], [at(4, 2), at(2, 0), at(0, 2)]);
    assert_eq!(described.captured[..2], [at(3, 1), at(1, 1)]);

    let game = self::game("russian", "W:WKh2:BKe5,b6");
    let described = Layout::new(game.variant()).describe(&game, &game.parse_move("h2:c7:a5").unwrap());
    assert_eq!(described.captured_pieces[..2], [10, 6]);
}

#[test]
fn move_lists_are_those_of_the_reference() {
    let session = session("italian");
    let list = |fen| answer(&session, &format!("get movelist {fen}")).unwrap();
    assert_eq!(list("B:W1:B"), "movelist 0");
    for (fen, [first, second]) in [
        ("B:W31:B3", ["0,6,6,3,6;", "0,6,6,3,7;"]),
        ("B:W11,13,19,21:B6,9", ["2,6,6,9,25,18,13,5,25,21,5;", "2,6,6,6,22,15,11,5,22,19,5;"]),
    ] {
        let in_either_order = [format!("movelist 2,{first}{second}"), format!("movelist 2,{second}{first}")];
        assert!(in_either_order.contains(&list(fen)), "{}", list(fen));
    }
}

#[test]
fn the_gui_never_gets_more_moves_than_it_has_room_for() {
    let crowd = "W:WK5,K6,K7,K13,K14,K15,K21,K22,K23:B4";
    assert!(game("italian", crowd).legal_moves().len() > 28);
    let list = answer(&session("italian"), &format!("get movelist {crowd}")).unwrap();
    assert!(list.starts_with("movelist 28,") && list.matches(';').count() == 28);
    assert_eq!(answer(&session("russian"), "get movelist B:W1:B"), Err("?".into()));
}

#[test]
fn a_clock_is_unpacked_in_its_unit() {
    let limits = |info, more_info: u32| {
        Level { seconds: 1.0, info, more_info: more_info as i32 }.limits(&Game::default())
    };
    let clock =
        |time, step| Limits::clock(Clock::new(Duration::from_millis(time), Duration::from_millis(step)));
    assert_eq!(limits(1 << 2, 60_000 << 16 | 500), clock(60_000, 500));
    assert_eq!(limits(3 << 2 | 1, 9000 << 16 | 20), clock(900_000, 2000));
    assert_eq!(limits(2, 77), Limits::move_time(Duration::from_secs(1)));
}

#[test]
fn an_endless_search_ends_on_the_flag_or_with_a_forced_move() {
    let session = session("english");
    let impatient = Gui { is_impatient: true, ..Gui::default() };
    assert_eq!(play(&session, &mut game("english", "B:W21-32:B1-12"), ENDLESS, &impatient), Claim::Unknown);
    let gui = Gui::default();
    play(&session, &mut game("english", "B:W18,21,23-32:B1-10,12,15"), ENDLESS, &gui);
    assert!(gui.status.borrow().contains("pv 15x22"), "{:?}", gui.status);
}

/// White is lost, unless it may repeat the position for the third time.
#[test]
fn repetitions_are_known_from_the_history() {
    let fen = "B:WK1:BK14,K15,K23,K24";
    let moves = "24-28 1-5 28-24 5-1 24-28 1-5 28-24";
    let mut repeated = game("english", fen);
    for mv in moves.split(' ') {
        repeated.play(mv).unwrap();
    }
    let session = session("english");
    answer(&session, "set depth 4").unwrap();
    assert_ne!(play(&session, &mut repeated.clone(), ENDLESS, &Gui::default()), Claim::Draw);
    answer(&session, &format!("set gamehist {fen} {moves}")).unwrap();
    assert_eq!(play(&session, &mut repeated, ENDLESS, &Gui::default()), Claim::Draw);
}

#[test]
fn a_game_is_followed_to_its_draw_without_any_history() {
    let session = session("english");
    answer(&session, "set depth 4").unwrap();
    let mut game = game("english", "B:WK1:BK32");
    while game.outcome().is_none() {
        let claim = play(&session, &mut game, ENDLESS, &Gui::default());
        assert_eq!(claim == Claim::Draw, game.outcome().is_some());
    }
    // The user may play on.
    assert_eq!(play(&session, &mut game, ENDLESS, &Gui::default()), Claim::Draw);
}

#[test]
fn a_position_with_no_move_or_against_the_rules_is_left_as_it_is() {
    let session = session("english");
    let mut board = grid(&game("english", "W:W5:B1"));
    let before = board;
    assert_eq!(session.play(&mut board, 1, ENDLESS, &Gui::default()), Ok((GuiMove::NONE, Claim::Loss)));
    assert_eq!(board, before);
    board[0][0] = 5;
    assert!(session.play(&mut board, 1, ENDLESS, &Gui::default()).is_err());
}

#[test]
fn a_refused_setting_changes_nothing_and_its_reply_fits_the_smallest_buffer() {
    let session = session("russian");
    answer(&session, "set hashsize 8").unwrap();
    let long = "x".repeat(300);
    for command in
        ["set hashsize", "set depth", "set gamehist", "setoption name EvalFile value", "setoption name"]
    {
        let refusal = answer(&session, &format!("{command} {long}")).unwrap_err();
        assert!((2..256).contains(&refusal.len()), "{refusal}");
    }
    assert_eq!(answer(&session, "get hashsize"), Ok("8".into()));
}
