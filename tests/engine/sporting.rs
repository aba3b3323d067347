use crate::{common::Process, field, think};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use ugolki::{Color, Engine, Game, Limits, Outcome, Reason, Score, Settings, Variant};

/// Plays `side` with the engine and the other with `opponent`, from the start.
fn play_out(variant: Variant, side: Color, mut opponent: impl FnMut(&Game) -> String) -> Outcome {
    let mut engine = Engine::new();
    let mut game = Game::new(variant, Settings::default());
    loop {
        if let Some(outcome) = game.outcome() {
            return outcome;
        }
        let own =
            |engine: &mut Engine| engine.think(&game, Limits::nodes(2000)).best_move().unwrap().to_string();
        let mv = if game.turn() == side { own(&mut engine) } else { opponent(&game) };
        game.play(&mv).unwrap();
    }
}

#[test]
fn a_lost_engine_races_on_with_that_moves_own_score() {
    // Staying on f6 would hold White up until move 40.
    let think = |number| {
        let fen = format!("5PPP/5PPP/4PpPP/8/8/pp6/ppp5/ppp5 b {number}");
        let game = Game::from_fen(Variant::default(), Settings::default(), &fen).unwrap();
        Engine::new().think(&game, Limits::nodes(50_000))
    };
    for number in [24, 30, 37] {
        assert_eq!(think(number).best_move().unwrap().path()[0].name(), "f6", "at move {number}");
    }
    assert_eq!(think(38).lines[0].score, Score::Loss(1));
}

#[test]
fn a_lost_engine_still_gets_its_last_man_out_in_time() {
    let fen = "5PPP/5PPP/6PP/2p5/2p5/p1Ppp3/ppp5/1p6 w 39";
    let game = Game::from_fen(Variant::default(), Settings::default(), fen).unwrap();
    assert_eq!(Engine::new().think(&game, Limits::nodes(50_000)).best_move().unwrap().as_str(), "c3-b3");
}

#[test]
fn the_engine_collects_the_home_rule_from_a_sitter() {
    for (side, seat) in [(Color::White, "h8"), (Color::Black, "b2")] {
        let mut helper = Engine::new();
        let outcome = play_out(Variant::default(), side, |game| {
            let mut limits = Limits::nodes(1000);
            let others = game.legal_moves().into_iter().filter(|mv| mv.path()[0].name() != seat);
            limits.search_moves = others.map(|mv| mv.to_string()).collect();
            helper.think(game, limits).best_move().unwrap().to_string()
        });
        assert_eq!((outcome.winner, outcome.reason), (Some(side), Reason::HomeRule));
    }
}

#[test]
fn a_copied_side_does_not_throw_the_game_to_get_on() {
    let mut engine = Process::start();
    engine.send("setoption name UCI_Variant value corners-3x4");
    let (info, best) =
        think(&mut engine, "fen 4P1PP/4PPP1/4PPPp/p6P/p6P/Pppp4/1ppp4/pp1p4 w 41", "nodes 400000");
    assert!(best != "f6:f8" && field(&info, "cp")[0].parse::<i32>().unwrap() > -100, "{info}");
}

/// Half of the games are copied, and in the others Black errs often.
#[test]
fn manners_cost_no_more_than_a_hundredth() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut engine = Process::start();
    let mut mannered = 0;
    engine.send("setoption name UCI_ShowWDL value true");
    for (variant, is_copied) in ["corners", "corners-3x4", "corners-triangle"]
        .into_iter()
        .flat_map(|name| [(name, true), (name, false)])
    {
        engine.send(format!("setoption name UCI_Variant value {variant}"));
        let mut game = Game::new(variant.parse().unwrap(), Settings::default());
        while game.outcome().is_none() && game.move_number() < 55 {
            let [(info, best), (_, played)] = [true, false].map(|is_analysis| {
                engine.send(format!("ucinewgame\nsetoption name UCI_AnalyseMode value {is_analysis}"));
                think(&mut engine, &format!("fen {}", game.fen()), "depth 4")
            });
            let [win, draw] = [0, 1].map(|place| field(&info, "wdl")[place].parse::<u32>().unwrap());
            assert!(played == best || win + draw / 2 <= 10, "{played} in {game:?}, for {info}");
            mannered += usize::from(played != best);
            let turn =
                |c: char| char::from(if c.is_ascii_digit() { b'1' + b'8' } else { b'a' + b'h' } - c as u8);
            let last = game.history().pop().filter(|_| game.turn() == Color::Black);
            let reply = match last {
                Some(mv) if is_copied => {
                    mv.path().iter().flat_map(|square| square.name().chars().map(turn)).collect()
                }
                Some(_) if rng.random_bool(0.2) => game.legal_moves().choose(&mut rng).unwrap().to_string(),
                _ => played,
            };
            game.play(&reply).unwrap();
        }
    }
    assert!(mannered > 5, "{mannered}");
}

#[test]
fn every_house_variant_is_won_against_an_idle_opponent() {
    for variant in Variant::all().filter(|variant| variant.name().starts_with("corners")) {
        let outcome = play_out(variant, Color::White, |game| game.legal_moves().last().unwrap().to_string());
        assert_eq!(outcome.winner, Some(Color::White), "{variant}");
        let outcome = play_out(variant, Color::Black, |game| game.legal_moves()[0].to_string());
        assert_eq!(outcome.winner, Some(Color::Black), "{variant}");
    }
}
