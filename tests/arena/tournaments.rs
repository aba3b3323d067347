//! Schedules, limits, rules and records of matches between sound engines.

use serde_json::json;

use crate::{DUEL, Hall};

const THREE: &str = "match --engine name=a --engine name=b --engine name=c --each cmd=UGOLKI depth=1";

fn pairings(hall: &Hall, command: &str) -> String {
    let games = hall.json(command);
    let names = games
        .iter()
        .filter_map(|game| Some(format!("{}{}", game["white"].as_str()?, game["black"].as_str()?)));
    names.collect::<Vec<_>>().join(" ")
}

#[test]
fn every_pairing_is_played_with_both_colours() {
    let hall = Hall::new();
    assert_eq!(pairings(&hall, THREE), "ab ba ac ca bc cb");
    assert_eq!(
        pairings(&hall, &format!("{THREE} --tournament gauntlet --rounds 2")),
        "ab ba ac ca ab ba ac ca"
    );
}

#[test]
fn an_engine_is_level_with_itself() {
    let report = Hall::new()
        .report("match --engine cmd=UGOLKI --engine cmd=UGOLKI proto=uci --each nodes=100 --rounds 4");
    assert_eq!((&report["pairs"], &report["elo"]), (&json!([0, 0, 4, 0, 0]), &json!(0.0)));
    assert_eq!(report["standings"][1]["name"], "ugolki-2");
}

#[test]
fn the_referee_the_engines_and_the_record_share_the_rules() {
    let hall = Hall::new();
    hall.report(&format!("{DUEL} --variant corners-3x4 --move-limit 12 --out games.pdn --log lines.log"));
    for game in hall.json("replay games.pdn") {
        assert_eq!(
            json!([game["variant"], game["plies"], game["reason"]]),
            json!(["corners-3x4", 24, "move-limit"])
        );
    }
    assert_eq!(hall.read("lines.log").matches("< setoption name Move Limit value 12\n").count(), 2);
}

#[test]
fn the_finish_rule_reaches_the_engines_and_the_record() {
    let hall = Hall::new();
    hall.write("openings", "5PPP/5PPP/6PP/5P2/8/pp6/pppp4/ppp5 w 30");
    let command = format!("{DUEL} --finish first --openings openings --out games.pdn --log lines.log");
    let report = hall.report(&command);
    assert_eq!(hall.read("lines.log").matches("< setoption name Finish value first\n").count(), 2);
    let games = hall.read("games.pdn");
    assert_eq!(games.matches("[Finish \"first\"]").count(), 2);
    let won_as_white = &hall.json("replay games.pdn")[0];
    assert_eq!(json!([won_as_white["reason"], won_as_white["plies"]]), json!(["finish", 1]));
    assert_eq!(hall.json(&command), [report]);
    hall.refuses(&format!("{DUEL} option.finish=first"), 2, "set it with --finish");
}

#[test]
fn each_protocol_gets_its_clocks_in_its_own_words_and_the_record_keeps_them() {
    let hall = Hall::new();
    let engines = "--engine name=g tc=40/10:00+2 --engine name=u proto=uci tc=500 --each cmd=UGOLKI depth=1";
    hall.report(&format!("match {engines} --out games.pdn --log lines.log"));
    let log = hall.read("lines.log");
    let games = hall.read("games.pdn");
    assert!(log.contains("< go p1time 600000 p2time 500000 p1inc 2000 p2inc 0 movestogo 40 depth 1\n"));
    assert!(log.contains("< go wtime 500000 btime 600000 winc 0 binc 2000 depth 1\n"));
    assert!(
        games.contains("[WhiteTimeControl \"40/600+2\"]") && games.contains("[TimeControlBlack \"500\"]")
    );
}

#[test]
fn the_tags_and_commands_of_pdn_hold_only_what_it_has_a_form_for() {
    for (clock, is_standard) in [("100+1", true), ("40/100", true), ("100+0.5", false), ("40/100+1", false)] {
        let hall = Hall::new();
        hall.report(&format!("{DUEL} tc={clock} --maxmoves 5 --out games.pdn"));
        let games = hall.read("games.pdn");
        let name = if is_standard { "TimeControl" } else { "BlackTimeControl" };
        assert!(games.contains(&format!("[{name} \"{clock}\"]")), "{games}");
        assert_eq!(games.contains("[TimeControl"), is_standard, "{games}");
        let shown = games.split("[%clk ").nth(1).and_then(|rest| rest.split(']').next()).unwrap();
        assert!(shown.len() == "0:01:40".len() && games.contains("s tl="), "{games}");
    }
    let written =
        |name| ugolki::write_game(&ugolki::Game::new(Default::default(), Default::default()), name, "b");
    assert!(written(r#"nets\new "b""#).contains(r#"[White "nets\new \"b\""]"#));
    for name in [r"\\host\a", r#"a\"]"#, r"a\"] {
        assert_eq!(
            ugolki::read_games(written(name).as_bytes(), None).next().unwrap().unwrap().tag("White"),
            Some(name)
        );
    }
}

#[test]
fn adjudication_shortens_games() {
    let hall = Hall::new();
    let full = hall.report(&format!("{DUEL} --rounds 3"));
    let short =
        hall.report(&format!("{DUEL} --rounds 3 --resign movecount=2 score=300 twosided=true --out won.pdn"));
    assert!(short["total_plies"].as_u64() < full["total_plies"].as_u64());
    assert!(short["wins"].as_u64() > short["losses"].as_u64());
    assert_eq!(hall.report("rate won.pdn"), short);
    let drawn = hall.json(&format!("{DUEL} --draw movenumber=7 movecount=2 score=9000"));
    assert_eq!(
        json!([drawn[0]["result"], drawn[0]["termination"], drawn[0]["plies"]]),
        json!(["1/2-1/2", "adjudication", 14])
    );
}

#[test]
fn a_name_stays_text() {
    let hall = Hall::new();
    let command = "match --engine 'name=a\"]\n[Result \"0-1\"] {\\' --engine name=Уголки --each cmd=UGOLKI depth=1 --out games.pdn";
    let report = hall.report(command);
    assert_eq!(hall.report("replay games.pdn")["black"], "a\"] [Result \"0-1\"] {\\");
    assert_eq!(hall.json(command), [report]);
}

#[test]
fn bad_usage_is_refused_before_any_game() {
    let hall = Hall::new();
    hall.refuses("match --engine cmd=UGOLKI depth=1", 2, "two engines");
    hall.refuses("match --engine cmd=UGOLKI --engine cmd=UGOLKI", 2, "needs a limit");
    hall.refuses("match --engine name=a --engine name=b --each depth=1", 2, "needs a program");
    hall.refuses(&format!("{THREE} --sprt elo0=0 elo1=5"), 2, "two engines");
    for (words, cause) in [
        ("tc=fast", "tc takes"),
        ("tc=1e300", "tc takes"),
        ("st=0", "st takes"),
        ("colour=red", "unknown key 'colour'"),
        ("proto=morse", "proto takes"),
        ("--engine name=weak depth=1", "named 'weak' too"),
        ("--shard 0/2", "K from 1"),
        ("--resign movecount=3", "score="),
        ("--out same --log same", "of its own"),
    ] {
        hall.refuses(&format!("{DUEL} {words}"), 2, cause);
    }
}

#[test]
fn an_engine_that_cannot_be_set_up_ends_the_match() {
    let hall = Hall::new();
    hall.refuses(&format!("{DUEL} cmd=./missing"), 1, "cannot start strong (cmd=./missing)");
    hall.refuses(&format!("{DUEL} dir=missing"), 1, "not a folder");
    hall.refuses(&format!("{DUEL} option.Hash=lots"), 1, "Hash cannot be 'lots'");
    hall.refuses(&format!("{DUEL} option.uci_variant=halma"), 2, "set it with --variant");
}

#[test]
fn a_match_does_not_start_with_a_net_or_a_book_that_an_engine_would_not_use() {
    let hall = Hall::new();
    hall.write("corners.net", include_bytes!("../data/released/corners.net"));
    hall.write("start", "startpos");
    assert!(hall.run("analyse start --depth 1 --out corners.book").status.success());
    let cases = [
        ("option.EvalFile=corners.net", "EvalFile is a net of corners"),
        ("option.evalfile=corners.net proto=hub", "EvalFile is a net of corners"),
        ("option.BookFile=corners.book proto=uci", "BookFile was made for other rules"),
    ];
    for (words, cause) in cases {
        // The first two engines could play each other.
        let command = format!("{DUEL} --variant russian --out games.pdn --engine name=third depth=1 {words}");
        hall.refuses(&command, 1, cause);
        assert_eq!(hall.read("games.pdn"), "");
    }
    assert_eq!(hall.report(&format!("{DUEL} option.EvalFile=corners.net"))["games"], 2);
}

#[test]
fn an_option_for_each_engine_goes_to_those_that_list_it() {
    let hall = Hall::new();
    let field =
        "match --variant russian --engine name=ugi --engine name=hub proto=hub --each cmd=UGOLKI depth=1";
    let output = hall.run(&format!("{field} option.tt-size=16"));
    let warnings = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{warnings}");
    assert!(
        warnings.contains("ugi does not list the option 'tt-size', so it plays without it"),
        "{warnings}"
    );
    assert!(!warnings.contains("hub does not list"), "{warnings}");
    hall.refuses(&format!("{field} option.Hush=1"), 1, "unknown option 'Hush'");
    hall.refuses(&format!("{field} --engine option.tt-size=16"), 1, "unknown option 'tt-size'");
}
