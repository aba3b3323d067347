use std::{process::Command, time::Duration};

use ugolki_core::engine::Level;

use crate::common::{BINARY, Process};

const START: &str = "Wbbbbbbbbbbbbbbbbbbbbeeeeeeeeeewwwwwwwwwwwwwwwwwwww";
const SMALL_START: &str = "Wbbbbbbbbbbbbeeeeeeeewwwwwwwwwwww";

fn hub(params: &[(&str, &str)]) -> Process {
    let mut engine = Process::spawn(Command::new(BINARY).arg("hub"));
    for (name, value) in params.iter() {
        engine.send(format!("set-param name={name} value={value}"));
    }
    assert_eq!(engine.ask("init", "ready"), ["ready"]);
    engine
}

fn done(engine: &mut Process, text: &str) -> String {
    engine.ask(text, "done").pop().unwrap()
}

/// What comes back from `text`, up to a `ping`.
fn answers(engine: &mut Process, text: &str) -> Vec<String> {
    let mut lines = engine.ask(&format!("{text}\nping"), "pong");
    lines.pop();
    lines
}

/// White to move on 10×10, with these letters on these squares.
fn position(pieces: &[(usize, char)]) -> String {
    let letter = |square| pieces.iter().find(|piece| piece.0 == square).map_or('e', |piece| piece.1);
    ['W'].into_iter().chain((1..=50).map(letter)).collect()
}

#[test]
fn the_word_hub_picks_the_protocol_and_lists_the_parameters() {
    let lines = Process::start().ask("hub", "wait");
    assert!(lines[0].starts_with("id name=Ugolki version="));
    assert!(lines[1].starts_with("param name=variant value=normal type=enum values=\"russian normal "));
    assert!(lines.contains(&"param name=threads value=1 type=int min=1 max=1024".into()), "{lines:?}");
    assert!(lines.contains(&"param name=ponder value=false type=bool".into()), "{lines:?}");
}

#[test]
fn no_move_is_played_after_a_refused_variant() {
    let mut engine = hub(&[]);
    let lines = engine.ask("set-param name=variant value=frisian\npos\ngo think", "done");
    assert!(lines[1].starts_with("error message=\"variant cannot be 'frisian'"), "{lines:?}");
    assert_eq!(lines[2], "done move=0-0");
    assert_ne!(
        done(&mut engine, "set-param name=variant value=normal\nlevel depth=1\ngo think"),
        "done move=0-0"
    );
}

#[test]
fn a_conversation_that_began_in_uci_stays_in_it() {
    let lines = Process::start().sync("uci\nhub");
    assert!(lines.last().unwrap().contains("unknown command 'hub'"), "{lines:?}");
}

#[test]
fn a_bots_parameters_are_taken_without_complaint() {
    hub(&[
        ("book-ply", "4"),
        ("tt-size", "18"),
        ("bb-size", "0"),
        ("initial-time", "60"),
        ("variant", "losing"),
    ]);
}

#[test]
fn a_rating_plays_as_the_skill_that_has_it() {
    let moves = |params: &[(&str, &str)]| {
        let mut engine = hub(params);
        let with_seed =
            |seed| format!("set-param name=seed value={seed}\nnew-game\npos\nlevel depth=6\ngo think");
        (1..=8).map(|seed| done(&mut engine, &with_seed(seed))).collect::<Vec<_>>()
    };
    let elo = Level::RATINGS[1].to_string();
    let rated = moves(&[("uci_limitstrength", "true"), ("uci_elo", &elo)]);
    assert_eq!(rated, moves(&[("skill-level", "1")]));
    assert_ne!(rated, moves(&[("uci_elo", &elo)]));
}

#[test]
fn a_capture_lists_its_ends_and_then_what_it_takes() {
    let mut engine = hub(&[]);
    let lines =
        engine.ask(&format!("pos pos={START} moves=\"32-28 19-23\"\nlevel depth=3\ngo think"), "done");
    assert!(lines.last().unwrap().starts_with("done move=28x19x23 ponder=1"), "{lines:?}");
    assert!(lines[0].starts_with("info depth=1 score=") && lines[0].contains(" pv=\"28x19x23 "), "{lines:?}");
}

#[test]
fn the_captured_squares_tell_two_captures_apart_in_any_order() {
    let pos = position(&[(4, 'W'), (13, 'b'), (32, 'b'), (37, 'b'), (20, 'b')]);
    let mut engine = hub(&[]);
    let reply = done(&mut engine, &format!("pos pos={pos} moves=4x15x20x37x13\nlevel depth=1\ngo think"));
    assert!(reply.starts_with("done move=32-"), "{reply}");
    let refusal = answers(&mut engine, &format!("pos pos={pos} moves=4x15"));
    assert!(refusal[0].contains("ambiguous") && refusal[0].contains("4x15x13x20x32"), "{refusal:?}");
}

#[test]
fn the_small_board_has_two_numberings() {
    let cases = [
        ("russian", "position", "22-18 11-15", "18x11x15"),
        ("russian", "flipped", "10-14 23-19", "14x23x19"),
        ("english", "position", "22-18 11-15", "18x11x15"),
        ("english", "flipped", "11-15 22-18", "15x22x18"),
        ("italian", "flipped", "22-18 10-13 18-14", "11x18x14"),
    ];
    for (variant, numbering, moves, capture) in cases {
        let mut engine = hub(&[("variant", variant), ("numbering", numbering)]);
        let reply =
            done(&mut engine, &format!("pos pos={SMALL_START} moves=\"{moves}\"\nlevel depth=1\ngo think"));
        assert!(reply.starts_with(&format!("done move={capture}")), "{variant} {numbering} {reply}");
    }
}

#[test]
fn any_clock_gets_a_move() {
    let mut engine = hub(&[]);
    for level in [
        "time=-0.5 inc=0.6",
        "time=-3",
        "moves=1 time=0.01",
        "move-time=0",
        "nodes=1",
        "depth=0",
        "time=-inf inc=inf depth=1",
    ] {
        assert!(done(&mut engine, &format!("level {level}\ngo think")).starts_with("done move=3"), "{level}");
    }
}

#[test]
fn pondering_and_analysis_hold_their_answer_and_still_answer_ping() {
    let mut engine = hub(&[]);
    for (go, release) in [("level depth=1\ngo ponder", "ponder-hit"), ("level infinite\ngo analyze", "stop")]
    {
        let mut lines = answers(&mut engine, &format!("stop\n{go}"));
        lines.extend(engine.listen(Duration::from_millis(50)));
        assert!(lines.iter().all(|line| line.starts_with("info ")), "{lines:?}");
        assert!(done(&mut engine, release).starts_with("done move=3"));
    }
}

#[test]
fn bad_input_gets_one_error_and_no_move_on_the_wrong_board() {
    let mut engine = hub(&[]);
    let cases = [
        (
            "set-param name=variant value=corners\nset-param name=variant value=normal".into(),
            "it takes one of",
        ),
        ("set-param name=tt-size value=99".into(), "16 to 30"),
        ("set-param name=threads".into(), "a name and a value"),
        ("level depth=deep".into(), "takes a number"),
        (format!("pos pos={SMALL_START}"), "needs 51"),
        (format!("pos pos={START} moves=\"32-28 32-27\""), "illegal move '32-27'"),
    ];
    for (line, cause) in cases {
        let lines = answers(&mut engine, &line);
        assert!(
            lines.len() == 1 && lines[0].starts_with("error message=\"") && lines[0].contains(cause),
            "{lines:?}"
        );
    }
    assert_eq!(done(&mut engine, "go think"), "done move=0-0");
    assert_eq!(answers(&mut engine, "frobnicate a=b\nnew-game"), [""; 0]);
    assert!(
        done(&mut engine, &format!("pos pos={START} colour=red\nlevel depth=1\ngo think")).contains("move=3")
    );
}

#[test]
fn a_finished_game_gets_the_null_move_and_the_end_of_input_ends_the_engine() {
    let mut engine = hub(&[]);
    assert_eq!(done(&mut engine, &format!("pos pos={}\ngo think", position(&[(1, 'b')]))), "done move=0-0");
    engine.send(format!("pos pos={START}\nlevel infinite\ngo analyze"));
    assert!(engine.finish().last().unwrap().starts_with("done move=3"));
}

#[test]
fn several_best_lines_come_if_asked_for_with_the_best_last() {
    let asked = "hub\nset-param name=multipv value=3\ninit\npos\nlevel depth=3\ngo think";
    let lines = Process::start().ask(asked, "done");
    let [third, second, best, done] = &lines[lines.len() - 4..] else { unreachable!() };
    assert!(
        third.contains("multipv=3") && second.contains("multipv=2") && best.contains("multipv=1"),
        "{lines:?}"
    );
    assert!(best.contains(&format!("pv=\"{}", &done["done move=".len()..][..5])), "{lines:?}");
}

#[test]
fn no_king_is_given_away_when_the_count_draws_every_move() {
    let mut engine = hub(&[]);
    let kings = position(&[(6, 'W'), (10, 'B')]);
    let mut think = |kings: &str, moves: &str| {
        done(&mut engine, &format!("pos pos={kings} moves=\"{moves}\"\nlevel depth=8\ngo think"))
    };
    // The next move is the last of the count, and the first that is listed would offer the king.
    for (black, white) in [(5, 15), (26, 3)] {
        let reply = think(&kings, &format!("6-50 10-37 50-11 37-10 11-33 10-37 33-20 37-{black} 20-{white}"));
        assert!(reply.starts_with(&format!("done move={black}-")), "{reply}");
        let to = reply.split([' ', '-']).nth(2).unwrap().parse().unwrap();
        let answer = think(&position(&[(white, 'W'), (to, 'B')]), "");
        assert!(!answer.contains('x'), "{reply}, {answer}");
    }
}

#[test]
fn a_refused_level_leaves_the_limits_as_they_were() {
    let mut engine = hub(&[]);
    done(&mut engine, "level depth=2\ngo think");
    for refused in ["depth=x", "nodes=-1", "depth=-1", "depth=9 nodes=x", "inc=1"] {
        let lines = engine.ask(&format!("level {refused}\ngo think"), "done");
        assert!(lines[0].starts_with("error message=\"level "), "{refused}: {lines:?}");
        assert!(lines[lines.len() - 2].starts_with("info depth=2 "), "{refused}: {lines:?}");
    }
    let lines = engine.ask("level dpeth=9\ngo think", "done");
    assert!(lines[lines.len() - 2].starts_with("info depth=2 "), "{lines:?}");
}
