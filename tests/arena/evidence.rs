//! Games that would make a result claim more than it shows: repeated ones, and those of another build.

use serde_json::json;

use crate::{DUEL, Hall};

#[test]
fn a_pair_that_repeats_an_earlier_one_is_not_counted() {
    let hall = Hall::new();
    hall.write("two", "c3-d3 h6-h5\nc2-d2 f6-f5\n");
    let command = format!("{DUEL} --openings two --sprt elo0=0 elo1=100 --out games.pdn");
    let once = hall.report(&format!("{command} --rounds 2"));
    let endless = hall.report(&command);
    for key in ["games", "pairs", "margin", "llr", "verdict", "standings"] {
        assert_eq!(endless[key], once[key], "{key}");
    }
    assert_eq!(json!([once["repeated_games"], endless["repeated_games"]]), json!([0, 4]));
    assert_eq!(hall.report("rate games.pdn --sprt elo0=0 elo1=100"), endless);
    assert_eq!(hall.json(&command), [endless]);
}

#[test]
fn an_opening_that_is_played_differently_counts_again() {
    let hall = Hall::new();
    hall.write("one", "c3-d3 h6-h5\n");
    let report = hall.report(&format!("{DUEL} option.Level=Novice --openings one --rounds 3"));
    assert_eq!(json!([report["games"], report["repeated_games"]]), json!([6, 0]));
}

#[cfg(unix)]
mod rebuilt {
    use crate::{Hall, common::BINARY};

    const MATCH: &str = "match --engine name=old cmd=UGOLKI --engine name=new cmd=sh arg=engine.sh \
                         --each depth=1 --maxmoves 6 --out games.pdn";

    #[test]
    fn a_match_goes_on_with_another_build_only_when_told_to() {
        let hall = Hall::new();
        let build = |number: u32| hall.write("engine.sh", format!("exec '{BINARY}' # {number}"));
        build(1);
        hall.report(MATCH);
        build(1);
        hall.report(&format!("{MATCH} --rounds 2"));
        let before = hall.read("games.pdn");
        build(2);
        hall.refuses(&format!("{MATCH} --rounds 3"), 1, "the program of new has changed");
        assert_eq!(hall.read("games.pdn"), before);
        hall.report(&format!("{MATCH} --rounds 3 --mixed-builds"));
        assert_eq!(hall.report(&format!("{MATCH} --rounds 4"))["games"], 8);
        hall.refuses("rate games.pdn", 0, "the games of new come from several builds");
    }

    #[test]
    fn an_engine_that_is_rebuilt_during_a_match_is_not_started_again() {
        let hall = Hall::new();
        hall.write("engine.sh", format!("echo >>engine.sh; exec '{BINARY}'\n"));
        hall.refuses(&format!("{MATCH} --each restart=on"), 1, "changed since the match began");
        assert_eq!(hall.games("games.pdn").len(), 1);
    }
}
