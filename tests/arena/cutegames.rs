//! A whole game under a runner that knows no rules, in the lines that CuteGames sends.

use ugolki::{Color, Game, Settings, Variant};

use crate::common::Process;

#[test]
fn a_runner_without_rules_plays_a_whole_game_by_queries() {
    let mut engines = [Process::start(), Process::start()];
    for engine in &mut engines {
        engine.ask("ugi", "ugiok");
        assert_eq!(engine.sync("setoption name hash value 2\nuginewgame"), [""; 0]);
    }
    let mut game = Game::new(Variant::default(), Settings::default());
    ["c2d2", "f6f5"].into_iter().for_each(|mv| game.play(mv).unwrap());
    let mut position = String::from("position fen startpos moves c2d2 f6f5");
    loop {
        engines.iter_mut().for_each(|engine| assert_eq!(engine.sync(&position), [""; 0]));
        if engines[0].query("gameover") == "true" {
            break;
        }
        let mover = usize::from(engines[0].query("p1turn") == "false");
        let answer =
            engines[mover].ask("go p1time 100 p2time 100 p1inc 1 p2inc 1", "bestmove").pop().unwrap();
        // CuteGames waits for ever unless the line is exactly two words.
        let ["bestmove", mv] = answer.split(' ').collect::<Vec<_>>()[..] else { panic!("{answer}") };
        position = format!("{position}{} {mv}", if game.history().len() == 2 { " moves" } else { "" });
        game.play(mv).unwrap();
    }
    let result = match game.outcome().unwrap().winner {
        Some(Color::White) => "p1win",
        Some(Color::Black) => "p2win",
        None => "draw",
    };
    assert_eq!(engines.map(|mut engine| engine.query("result")), [result; 2]);
}
