//! `ugolki dxp`, against a peer on loopback that asks for the games.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    net::{TcpListener, TcpStream},
    path::PathBuf,
    process::{Command, Stdio},
    time::Duration,
};

use tempfile::TempDir;
use ugolki::{Color, Game, RecordedGame};

use crate::{
    common::{self, BINARY, Process},
    game,
};

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(60);
/// White takes Black's last man.
const ONE_CAPTURE: &str = "W:W28:B23";

struct Follower {
    process: Process,
    folder: TempDir,
}

impl Follower {
    fn start(folder: TempDir, flags: &[&str]) -> Self {
        let mut command = Command::new(BINARY);
        command.args(["dxp", "--out", "games.pdn"]).args(flags).stderr(Stdio::null());
        command.current_dir(folder.path()).env("UGOLKI_HOME", folder.path());
        Self { process: Process::spawn(&mut command), folder }
    }

    /// A follower that waits for calls, and its address.
    fn listening(flags: &[&str]) -> (Self, String) {
        Self::start(TempDir::new().unwrap(), &[&["--listen", "0"], flags].concat()).with_address()
    }

    fn with_address(mut self) -> (Self, String) {
        let line = self.process.until("listening on 127.0.0.1:").remove(0);
        (self, line.rsplit(' ').next().unwrap().into())
    }

    fn file(&self) -> PathBuf {
        self.folder.path().join("games.pdn")
    }

    fn games(&self) -> Vec<RecordedGame> {
        ugolki::read_games(fs::File::open(self.file()).unwrap(), None).map(Result::unwrap).collect()
    }

    fn tags(&self, name: &str) -> Vec<String> {
        let text = fs::read_to_string(self.file()).unwrap();
        let start = format!("[{name} \"");
        text.lines().filter_map(|line| Some(line.strip_prefix(&start)?.strip_suffix("\"]")?.into())).collect()
    }
}

struct Peer(BufReader<TcpStream>);

impl Peer {
    fn new(stream: TcpStream) -> Self {
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_nodelay(true).unwrap();
        Self(BufReader::new(stream))
    }

    fn call(address: &str) -> Self {
        Self::new(TcpStream::connect(address).unwrap())
    }

    fn send(&mut self, message: impl AsRef<[u8]>) {
        self.0.get_mut().write_all(&[message.as_ref(), b"\0"].concat()).unwrap();
    }

    /// The next message, which is empty if the connection has ended.
    fn hear(&mut self) -> String {
        let mut message = Vec::new();
        self.0.read_until(0, &mut message).unwrap();
        message.pop();
        assert!(message.len() < 128 && message.is_ascii());
        String::from_utf8(message).unwrap()
    }

    fn ask(&mut self, message: impl AsRef<[u8]>) -> String {
        self.send(message);
        self.hear()
    }

    /// Asks for a game. `terms` are the follower's colour, the minutes and the moves.
    fn begin(&mut self, terms: &str, fen: &str) {
        let answer = self.ask(request(terms, fen));
        assert!(answer.starts_with("AUgolki ") && answer.ends_with(" 0") && answer.len() == 34, "{answer}");
    }

    /// Hears the follower's move, and plays it. Its time is left out of what is returned.
    fn hear_move(&mut self, game: &mut Game) -> String {
        let heard = self.hear();
        let mv = game.legal_moves().into_iter().find(|mv| heard.get(5..) == Some(&move_message(mv)[5..]));
        game.play(&mv.expect(&heard)).unwrap();
        heard[5..].into()
    }

    fn play(&mut self, game: &mut Game, text: &str) {
        let mv = game.parse_move(text).unwrap();
        game.play(&mv).unwrap();
        self.send(move_message(&mv));
    }

    fn lose_at_once(&mut self) {
        self.begin("W.01000", ONE_CAPTURE);
        self.hear_move(&mut game("international", ONE_CAPTURE));
        assert_eq!(self.ask("E10"), "E00");
    }
}

fn request(terms: &str, fen: &str) -> String {
    let start = format!("R01{:32}{terms}", "The \"peer\"");
    if fen == "startpos" {
        return start + "A";
    }
    let game = game("international", fen);
    let board = game.board();
    let letter = |color, is_capital| match (color, is_capital) {
        (Color::White, true) => 'W',
        (Color::White, false) => 'w',
        (Color::Black, true) => 'Z',
        (Color::Black, false) => 'z',
    };
    let pieces = (1..=50).map(|number| board.named(&number.to_string()).unwrap().piece);
    let squares: String =
        pieces.map(|piece| piece.map_or('e', |piece| letter(piece.color, piece.king))).collect();
    format!("{start}B{}{squares}", letter(game.turn(), true))
}

fn move_message(mv: &ugolki::Move) -> String {
    let captured: String = mv.captured().iter().map(|square| format!("{square:0>2}")).collect();
    format!("M0000{:0>2}{:0>2}{:02}{captured}", mv.start(), mv.end(), mv.captured().len())
}

#[test]
fn a_whole_game_is_played_with_a_peer_that_is_called_and_kept() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    let mut follower = Follower::start(TempDir::new().unwrap(), &["--connect", &address]);
    let mut peer = Peer::new(listener.accept().unwrap().0);
    let mut played = game("international", "startpos");
    peer.begin("W.01000", "startpos");
    loop {
        peer.hear_move(&mut played);
        let Some(mv) = played.legal_moves().pop().filter(|_| played.outcome().is_none()) else {
            assert_eq!(peer.ask("E01"), "E01");
            break;
        };
        peer.play(&mut played, mv.as_str());
        if played.outcome().is_some() {
            assert!(peer.hear().starts_with('E'));
            peer.send("E01");
            break;
        }
    }
    assert_eq!(follower.process.await_exit().len(), 1);
    let [kept] = &follower.games()[..] else { panic!("one game") };
    assert_eq!(kept.game().history(), played.history());
    assert_eq!(kept.tag("Black"), Some("The \"peer\""));
}

#[test]
fn any_position_is_played_from_with_either_side_to_move() {
    let (follower, address) = Follower::listening(&[]);
    let mut peer = Peer::call(&address);
    let fen = "B:W8,K19,45:BK2";
    peer.begin("Z.01000", fen);
    assert!(peer.hear_move(&mut game("international", fen)).ends_with("020819"));
    assert_eq!(peer.ask("E10"), "E00");
    peer.begin("Z.01000", ONE_CAPTURE);
    assert_eq!(peer.ask("M000028190123"), "E10");
    assert_eq!(follower.tags("Result"), ["0-2", "2-0"]);
    assert_eq!(follower.tags("FEN"), [fen, ONE_CAPTURE]);
}

#[test]
fn captures_with_the_same_ends_are_told_apart_by_their_pieces_in_any_order() {
    let (follower, address) = Follower::listening(&[]);
    let mut peer = Peer::call(&address);
    let fen = "W:WK4:B13,20,32,37";
    for captured in ["203213", "371320"] {
        peer.begin("Z.01000", fen);
        assert!(peer.ask(format!("M0000041503{captured}")).starts_with('M'));
        assert_eq!(peer.ask("E00"), "E00");
    }
    let first_moves: Vec<_> =
        follower.games().iter().map(|kept| kept.game().history()[0].to_string()).collect();
    assert_eq!(first_moves, ["4x27x38x15", "4x31x42x15"]);
}

#[test]
fn moves_are_taken_back_even_during_a_search() {
    let (follower, address) = Follower::listening(&[]);
    let mut peer = Peer::call(&address);
    let fen = "B:W31-50:B1-20";
    peer.begin("W999001", fen);
    peer.send("M0000172100");
    for never in ["B001W", "B002Z", "B000Z", "B1"] {
        assert_eq!(peer.ask(never), "K2");
        assert!(peer.hear().starts_with('C'));
    }
    assert_eq!(peer.ask("B001Z"), "K0");
    peer.send("M0000192300");
    assert_eq!(peer.ask("E00"), "E00");
    assert_eq!(follower.games()[0].game().recorded_moves(), ["19-23"]);

    let mut played = game("international", "startpos");
    peer.begin("W.01000", "startpos");
    peer.hear_move(&mut played);
    assert_eq!(peer.ask("B001W"), "K0");
    peer.hear_move(&mut played.rewound(0));
}

#[test]
fn the_game_ends_after_its_number_of_moves_and_that_end_is_not_answered_twice() {
    let (follower, address) = Follower::listening(&[]);
    let mut peer = Peer::call(&address);
    let mut played = game("international", "startpos");
    peer.begin("W000001", "startpos");
    peer.hear_move(&mut played);
    assert_eq!(peer.ask("M0000172100"), "E00");
    peer.send("E00");
    peer.lose_at_once();
    assert_eq!(follower.tags("Termination"), ["move-limit", "no-move"]);
    assert_eq!(follower.tags("Result"), ["*", "2-0"]);
}

#[test]
fn a_draw_by_the_rules_is_claimed_whoever_has_made_the_last_move() {
    let (follower, address) = Follower::listening(&[]);
    let mut peer = Peer::call(&address);
    for (terms, color) in [("W.01000", Color::White), ("Z.01000", Color::Black)] {
        let fen = "W:WK46:BK1";
        let mut played = game("international", fen);
        peer.begin(terms, fen);
        while played.turn() != color || played.outcome().is_none() {
            if played.turn() == color {
                peer.hear_move(&mut played);
                continue;
            }
            let is_safe = |mv: &&ugolki::Move| {
                played.after(mv).unwrap().legal_moves().iter().all(|reply| reply.captured().is_empty())
            };
            let mv = played.legal_moves().iter().find(is_safe).unwrap().to_string();
            peer.play(&mut played, &mv);
        }
        assert_eq!(peer.hear(), "E20");
        peer.send("E00");
    }
    assert_eq!(follower.tags("Result"), ["1-1", "1-1"]);
}

#[test]
fn the_peers_word_gives_a_result_only_where_the_rules_give_none() {
    let (follower, address) = Follower::listening(&[]);
    let mut peer = Peer::call(&address);
    for end in ["E10", "E20", "E30"] {
        peer.begin("Z001000", "startpos");
        assert_eq!(peer.ask(end), "E00");
    }
    peer.begin("W.01000", ONE_CAPTURE);
    peer.hear();
    assert_eq!(peer.ask("E30"), "E00");
    assert_eq!(follower.tags("Result"), ["0-2", "1-1", "2-0", "2-0"]);
    assert_eq!(follower.tags("Termination"), ["resignation", "claim", "claim", "no-move"]);
}

#[test]
fn nonsense_is_answered_by_chat_and_the_game_goes_on() {
    let (follower, address) = Follower::listening(&[]);
    let mut peer = Peer::call(&address);
    assert!(peer.ask("M0000322800").contains("out of turn"));
    peer.begin("Z.01000", "startpos");
    let long = [b'M'; 100_000];
    for nonsense in
        [&b""[..], b"\xFF\xFE", b"M00003228", b"M0000322801", b"M000032280019", b"E", b"K0", &long]
    {
        assert!(peer.ask(nonsense).starts_with("Cbad message"));
    }
    let bad_position = format!("{}BW{}", &request("W001000", "startpos")[..42], "w".repeat(50));
    for (bad, code) in
        [("R02", '1'), ("R01", '2'), (&request("X001000", "startpos"), '2'), (&bad_position, '2')]
    {
        peer.send(bad);
        let answer = (0..2).map(|_| peer.hear()).find(|message| message.starts_with('A'));
        assert!(answer.unwrap().ends_with(code));
    }
    peer.send("Cgood luck");
    assert!(peer.ask("M0000322800").starts_with('M'));
    // After an illegal move the peer would wait for ever.
    assert_eq!(peer.ask("M0000999900"), "E00");
    assert!(peer.hear().starts_with("Cillegal move"));
    peer.begin("Z999000", "startpos");
    assert_eq!(peer.ask("M0000322100"), "E00");
    assert!(peer.hear().starts_with("Cillegal move"));
    peer.lose_at_once();
    assert_eq!(follower.tags("Termination"), ["illegal move", "illegal move", "no-move"]);
}

#[test]
fn a_peer_that_goes_away_or_falls_silent_loses_no_game_and_holds_up_nobody() {
    let (mut follower, address) = Follower::listening(&[]);
    let mut silent = Peer::call(&address);
    silent.begin("W.01000", ONE_CAPTURE);
    silent.hear();
    assert_eq!(follower.tags("Result"), ["2-0"]);

    let mut leaving = Peer::call(&address);
    leaving.begin("Z999000", "startpos");
    leaving.send("M0000322800");
    drop(leaving);
    follower.process.until("The \"peer\" - Ugolki");
    Peer::call(&address).lose_at_once();
    assert_eq!(follower.tags("Termination"), ["no-move", "abandoned", "no-move"]);
}

#[test]
fn a_seventeenth_peer_is_told_why_it_is_turned_away() {
    let (_follower, address) = Follower::listening(&[]);
    let mut peers: Vec<Peer> = (0..17).map(|_| Peer::call(&address)).collect();
    assert_eq!(peers[16].hear(), "C16 programs are connected already");
    assert_eq!(peers[16].hear(), "");
    peers[15].lose_at_once();
}

#[test]
fn it_ends_after_the_games_that_it_was_given() {
    let (mut follower, address) = Follower::listening(&["--games", "2"]);
    let mut peer = Peer::call(&address);
    peer.lose_at_once();
    peer.lose_at_once();
    assert!(peer.ask(request("W001000", "startpos")).ends_with('3'));
    follower.process.await_exit();
}

#[test]
fn a_later_run_appends_whole_games_wherever_a_power_cut_has_torn_the_last() {
    let (follower, address) = Follower::listening(&[]);
    let mut peer = Peer::call(&address);
    peer.lose_at_once();
    peer.lose_at_once();
    let text = fs::read_to_string(follower.file()).unwrap();
    for (cut, round) in [("vent", "2"), ("[Termination", "3"), ("o-move", "3"), ("x19", "3")] {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("games.pdn"), format!("{}\0\0", &text[..text.rfind(cut).unwrap()]))
            .unwrap();
        let (later, address) = Follower::start(folder, &["--listen", "0"]).with_address();
        Peer::call(&address).lose_at_once();
        let games: Vec<_> = ugolki::read_games(fs::File::open(later.file()).unwrap(), None).collect();
        for (kept, round) in [(&games[0], "1"), (&games[games.len() - 1], round)] {
            let kept = kept.as_ref().unwrap();
            assert_eq!((kept.tag("Round"), kept.game().plies()), (Some(round), 1), "{cut}");
        }
    }
}

#[test]
fn games_that_an_editor_has_saved_over_are_written_again() {
    let (follower, address) = Follower::listening(&[]);
    let mut peer = Peer::call(&address);
    peer.lose_at_once();
    let earlier = fs::read(follower.file()).unwrap();
    peer.lose_at_once();
    fs::write(follower.file(), earlier).unwrap();
    peer.lose_at_once();
    assert_eq!(follower.tags("Round"), ["1", "2", "3"]);
}

#[test]
fn what_cannot_work_is_refused_before_any_game() {
    let folder = TempDir::new().unwrap();
    let notes = folder.path().join("notes.txt");
    fs::write(&notes, "my notes\n").unwrap();
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    for (flags, code, cause) in [
        (&[][..], 2, "--listen"),
        (&["--listen", "70000"], 2, "port"),
        (&["--connect", "27531"], 2, "port"),
        (&["--listen", "0", "--option", "Hush=1"], 2, "Hush"),
        (&["--listen", "0", "--option", "UCI_Variant=russian"], 2, "international"),
        (&["--listen", "0", "--out", notes.to_str().unwrap()], 1, "not from ugolki dxp"),
        (&["--listen", &port], 1, "cannot listen"),
    ] {
        let output = common::run(&[&["dxp"], flags].concat());
        assert_eq!(output.status.code(), Some(code), "{flags:?}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{flags:?}");
    }
    assert_eq!(fs::read_to_string(notes).unwrap(), "my notes\n");
}
