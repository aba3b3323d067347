use ugolki::{Color, Engine, Game, Limits, Outcome, Reason, Score, Settings, Variant};

/// Plays `side` with the engine and the other with `opponent`, from the start.
fn play_out(variant: Variant, side: Color, mut opponent: impl FnMut(&Game) -> String) -> Outcome {
    let (mut engine, mut game) = (Engine::new(), Game::new(variant, Settings::default()));
    loop {
        if let Some(outcome) = game.outcome() {
            return outcome;
        }
        let own =
            |engine: &mut Engine| engine.think(&game, Limits::nodes(4000)).best_move().unwrap().to_string();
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
        assert_eq!(think(number).best_move().unwrap().route()[0], "f6", "at move {number}");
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
            let others = game.legal_moves().into_iter().filter(|mv| mv.route()[0] != seat);
            limits.search_moves = others.map(|mv| mv.to_string()).collect();
            helper.think(game, limits).best_move().unwrap().to_string()
        });
        assert_eq!((outcome.winner, outcome.reason), (Some(side), Reason::HomeRule));
    }
}

#[test]
fn the_engine_finishes_against_a_copier() {
    let turned = |square: &String| {
        let [file, rank] = square.as_bytes() else { unreachable!() };
        String::from_utf8(vec![b'a' + b'h' - file, b'1' + b'8' - rank]).unwrap()
    };
    let outcome = play_out(Variant::default(), Color::White, |game| {
        game.history().last().unwrap().route().iter().map(turned).collect::<Vec<_>>().join(":")
    });
    assert_eq!((outcome.winner, outcome.reason), (None, Reason::Finish));
}

#[test]
fn a_copied_side_still_gives_as_many_lines_as_are_asked_for() {
    let mut engine = crate::common::Process::start();
    engine.send("setoption name MultiPV value 2\nposition fen 5PPP/5PPP/4P1PP/8/8/pp1p4/ppp5/ppp5 w 45");
    let lines = engine.ask("go depth 3", "bestmove");
    assert!(lines[lines.len() - 2].contains("multipv 2"), "{lines:?}");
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
