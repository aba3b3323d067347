use crate::{
    common::{Process, rows},
    ends, field, score, think,
};

const MIDDLE: &str = "fen 5p1p/8/3Ppp2/2pPpp2/3PPp2/1PP1pP2/1PP5/8 b 11";

fn is_among(mv: &str, moves: &str) -> bool {
    moves.split(' ').any(|right| ends(right) == ends(mv))
}

#[test]
fn forced_wins_are_found_at_their_true_distance() {
    let mut engine = Process::start();
    for evaluation in ["Learned", "Handmade"] {
        engine.send(format!("setoption name Evaluation value {evaluation}"));
        for row in rows(include_str!("../data/corners-wins.txt")) {
            let (info, best) = think(&mut engine, &format!("fen {}", row[0]), &format!("mate {}", row[1]));
            assert_eq!(score(&info), format!("mate {}", row[1]), "{row:?}");
            assert!(is_among(&best, row[2]), "{best} in {row:?}");
        }
    }
}

#[test]
fn a_pure_race_is_played_without_a_wasted_move() {
    let mut engine = Process::start();
    for row in rows(include_str!("../data/corners-races.txt")) {
        let (info, best) = think(&mut engine, &format!("fen {}", row[0]), "depth 12");
        assert!(is_among(&best, row[2]), "{best} in {row:?}");
        assert!([format!("mate {}", row[1]), "cp 100".into()].contains(&score(&info)), "{info} in {row:?}");
    }
}

#[test]
fn a_loss_counts_the_opponents_moves() {
    let mut engine = Process::start();
    let position = "fen 5PPP/5PPP/6PP/5P2/8/pp6/ppp5/ppp2p2";
    assert_eq!(score(&think(&mut engine, &format!("{position} b 38"), "depth 8").0), "mate -1");
    assert_eq!(score(&think(&mut engine, &format!("{position} w 39 moves f5-f6"), "depth 8").0), "mate 0");
}

#[test]
fn a_deadlines_verdict_stays_at_its_own_ply() {
    let mut engine = Process::start();
    let men = "fen 8/8/8/8/7p/8/8/P7 w";
    for (number, lost) in [(39, true), (10, false), (39, true)] {
        let verdict = score(&think(&mut engine, &format!("{men} {number}"), "depth 6").0);
        assert_eq!(verdict == "mate -2", lost, "{verdict} at move {number}");
    }
    engine.send("setoption name Home Deadline value 0");
    assert!(score(&think(&mut engine, &format!("{men} 39"), "depth 6").0).starts_with("cp"));
}

#[test]
fn the_last_man_leaves_home_by_the_way_that_cannot_be_blocked() {
    for (fen, way_out) in [
        ("7p/1PP5/2P5/PPP5/P5PP/2pp4/p1pp4/p1pp4 b 38", "h8-g8"),
        ("4P2P/8/4PPPP/ppp1ppPP/6p1/8/6p1/P5pp w 38", "a1-b1"),
        ("5PPP/8/4P1PP/pp1p1P1P/6p1/5p1p/5p1p/P6p w 38", "a1-b1"),
    ] {
        let mut engine = Process::start();
        engine.send(format!("position fen {fen}"));
        let answer = engine.ask("go nodes 100000", "bestmove");
        assert_eq!(answer.last().unwrap(), &format!("bestmove {way_out}"), "{fen}");
    }
}

#[test]
fn one_thread_repeats_itself_after_a_new_game() {
    let run = |engine: &mut Process, limits| {
        let (info, best) = think(engine, MIDDLE, limits);
        (field(&info, "nodes")[0].to_owned(), score(&info), field(&info, "pv").join(" "), best)
    };
    for limits in ["nodes 30000", "depth 9"] {
        let mut used = Process::start();
        think(&mut used, MIDDLE, "depth 7");
        used.send("ucinewgame");
        assert_eq!(run(&mut used, limits), run(&mut Process::start(), limits));
    }
}

#[test]
fn a_node_limit_is_kept() {
    assert_eq!(field(&think(&mut Process::start(), MIDDLE, "nodes 12345").0, "nodes")[0], "12345");
}

#[test]
fn several_lines_are_distinct_legal_and_in_order() {
    let mut engine = Process::start();
    for (threads, limits) in [(1, "depth 7"), (1, "nodes 20000"), (2, "nodes 20000")] {
        engine.send(format!("setoption name MultiPV value 4\nsetoption name Threads value {threads}"));
        let lines = engine.ask(&format!("position {MIDDLE}\ngo {limits}"), "bestmove");
        let last = &lines[lines.len() - 5..][..4];
        let mut firsts: Vec<_> = last.iter().map(|line| field(line, "pv")[0]).collect();
        assert_eq!(lines.last().unwrap(), &format!("bestmove {}", firsts[0]));
        firsts.sort_unstable();
        firsts.dedup();
        assert_eq!(firsts.len(), 4);
        assert!(
            last.iter().map(|line| -field(line, "cp")[0].parse::<i32>().unwrap()).is_sorted(),
            "{last:?}"
        );
        for line in last {
            assert!(
                engine.sync(&format!("position {MIDDLE} moves {}", field(line, "pv").join(" "))).is_empty()
            );
        }
    }
}

#[test]
fn searchmoves_bounds_the_choice() {
    let (_, best) = think(&mut Process::start(), "startpos", "searchmoves a3a4 c1-d1 depth 6");
    assert!(["a3-a4", "c1-d1"].contains(&best.as_str()));
}

#[test]
fn a_ponder_move_is_named_only_when_asked_for() {
    let mut engine = Process::start();
    assert!(!engine.ask("go depth 4", "bestmove").last().unwrap().contains("ponder"));
    let answer = engine.ask("setoption name Ponder value true\ngo depth 4", "bestmove").pop().unwrap();
    let moves = [field(&answer, "bestmove")[0], field(&answer, "ponder")[0]].join(" ");
    assert!(engine.sync(&format!("position startpos moves {moves}")).is_empty());
}

#[test]
fn a_search_for_a_mate_that_is_not_there_ends() {
    assert!(score(&think(&mut Process::start(), "startpos", "mate 1").0).starts_with("cp"));
}

#[test]
fn the_terms_of_the_evaluation_are_shown_and_level_at_the_start() {
    let lines = Process::start().sync("setoption name Evaluation value Handmade\neval");
    for term in ["travel", "stragglers", "ladders", "fill order", "home deadline"] {
        assert!(
            lines.iter().any(|line| line.starts_with(term) && line.ends_with("+0")),
            "{term} in {lines:?}"
        );
    }
}

#[test]
fn chances_add_up_and_follow_the_score() {
    let mut engine = Process::start();
    assert!(!think(&mut engine, MIDDLE, "depth 2").0.contains("wdl"));
    engine.send("setoption name UCI_ShowWDL value true");
    let mut chances = |position, limits| {
        let (info, _) = think(&mut engine, position, limits);
        field(&info, "wdl")[..3].iter().map(|share| share.parse().unwrap()).collect::<Vec<u32>>()
    };
    assert_eq!(chances(MIDDLE, "depth 4").iter().sum::<u32>(), 1000);
    assert_eq!(chances("fen 5PPP/5PPP/6PP/5P2/8/pp6/pppp4/ppp5 w 39", "depth 4"), [1000, 0, 0]);
    assert!(chances("fen 6PP/5PPP/3PPP2/4P3/1pppp3/2pppp2/2p5/8 w 20", "depth 2")[0] > 800);
}

#[test]
fn a_search_cut_short_claims_no_loss_that_it_has_not_proven() {
    let mut engine = Process::start();
    for (fen, step) in [
        ("5PPP/6PP/5PPP/4p3/3p4/1p1p1P2/p1p5/ppp5 b 99", 5),
        ("5PPP/5P1P/5PPP/4p3/4p1P1/pp1pp3/p1p5/1p6 b 35", 100),
    ] {
        for nodes in (1..80).map(|count| count * step) {
            engine.send("ucinewgame");
            let verdict = score(&think(&mut engine, &format!("fen {fen}"), &format!("nodes {nodes}")).0);
            assert!(
                !["mate -1", "mate -2"].contains(&verdict.as_str()),
                "{verdict} at {nodes} nodes in {fen}"
            );
        }
    }
}

#[test]
fn threads_with_several_lines_reach_the_depth_asked_for() {
    let mut engine = Process::start();
    engine.send("setoption name Threads value 2\nsetoption name MultiPV value 3");
    for _ in 0..20 {
        assert_eq!(field(&think(&mut engine, "startpos", "depth 6").0, "depth")[0], "6");
    }
}
