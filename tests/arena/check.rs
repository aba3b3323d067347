//! `ugolki check`, on our engine, on the starter engine, and on copies of that with one fault each.

use serde_json::Value;

use crate::Hall;

/// Time enough for any machine.
const SOUND: &str = "check --engine timemargin=60000 timeout=60";
#[cfg(unix)]
const STARTER: &str = include_str!("../../scripts/starter_engine.py");

fn names(trials: &[Value]) -> Vec<&str> {
    trials.iter().map(|trial| trial["check"].as_str().unwrap()).collect()
}

#[test]
fn the_anchor_of_the_scale_passes() {
    let trials = Hall::new().json(&format!("{SOUND} cmd=UGOLKI arg=anchor depth=1"));
    assert!(names(&trials).contains(&"go-infinite"), "{trials:?}");
    assert!(trials.iter().all(|trial| trial["passed"] == true), "{trials:?}");
}

#[test]
fn our_engine_passes_in_each_protocol_and_family() {
    for (words, own) in [
        ("--mirror-limit 9", "mirror-limit"),
        ("proto=uci --variant corners-3x4-diagonal --finish filled", "last-reply"),
        ("--variant english", "perft"),
        ("proto=hub --variant international", "long-chains"),
    ] {
        let trials = Hall::new().json(&format!("{SOUND} cmd=UGOLKI depth=1 {words}"));
        assert!(names(&trials).contains(&own) && names(&trials).ends_with(&["quit"]), "{trials:?}");
        assert!(trials.iter().all(|trial| !trial["detail"].as_str().unwrap().contains("does not offer")));
    }
}

#[test]
fn a_program_that_cannot_start_fails_the_first_trial() {
    let output = Hall::new().run("check --engine cmd=./missing");
    let shown = String::from_utf8_lossy(&output.stdout);
    assert!(
        shown.starts_with("FAIL  handshake") && shown.contains("cannot start") && shown.lines().count() == 1
    );
    assert_eq!(output.status.code(), Some(1));
}

#[cfg(unix)]
#[test]
fn the_starter_engine_passes_and_plays() {
    let hall = Hall::new();
    hall.write("starter.py", STARTER);
    let trials = hall.json(&format!("{SOUND} cmd=python3 arg=starter.py depth=1"));
    assert!(names(&trials).ends_with(&["deadline", "move-limit", "query-moves", "perft", "quit"]));
    let games = hall.json("match --engine cmd=python3 arg=starter.py --engine cmd=UGOLKI --each depth=1");
    assert_eq!(games[2]["standings"][1]["forfeits"], 0);
}

#[cfg(unix)]
#[test]
fn an_exception_in_the_starter_engine_is_a_crash_with_its_traceback() {
    let hall = Hall::new();
    hall.write("broken.py", STARTER.replace("return sign * evaluate(position)", "return 1 // 0"));
    let games = hall
        .json("match --engine cmd=python3 arg=broken.py --engine cmd=UGOLKI --each depth=1 --out games.pdn");
    assert_eq!(games[0]["termination"], "crash");
    assert!(hall.read("games.pdn").contains("| ZeroDivisionError"));
}

/// Checks a starter engine with `good` replaced by `bad`, which must fail `trial`. Returns the details.
#[cfg(unix)]
fn detail(good: &str, bad: &str, trial: &str) -> String {
    let hall = Hall::new();
    assert_eq!(STARTER.matches(good).count(), 1, "{good}");
    hall.write("broken.py", STARTER.replace(good, bad));
    let timeout = if trial == "handshake" { 3 } else { 60 };
    let mut command =
        hall.command(&format!("check --engine cmd=python3 arg=broken.py depth=1 timeout={timeout} --json"));
    let output = command.env_remove("PYTHONUNBUFFERED").output().unwrap();
    let mut trials =
        serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>().map(Result::unwrap);
    let found = trials.find(|found| found["check"] == trial).unwrap();
    assert!(found["passed"] == false && output.status.code() == Some(1), "{bad}: {found}");
    found["detail"].as_str().unwrap().into()
}

#[cfg(unix)]
#[test]
fn each_fault_is_named() {
    let faults = [
        ("    sys.stdout.flush()\n", "", "handshake", "flush standard output"),
        (
            "        stop.wait()",
            "        stop.wait(600)\n        time.sleep(600)",
            "go-infinite",
            "of 'stop'",
        ),
        ("budgets = [limits[name] / 30", "budgets = [limits['p1time'] / 30", "clock", "the side to move"),
        ("if self.ply % 2 == 0:", "if True:", "last-reply", "though the game goes on"),
        ("text[-2:]", "text[3:5]", "perft", "how it plays the moves"),
        ("HOME_DEADLINE = 40", "HOME_DEADLINE = 41", "deadline", "after Black's move 40"),
        (
            "                        routes.append(",
            "                        len(route) > 2 or routes.append(",
            "query-moves",
            "it lacks",
        ),
        (
            "for move in position.legal_moves()) if",
            "for move in position.legal_moves()[1:]) if",
            "perft",
            "should count",
        ),
    ];
    // They spend their time waiting, so they run side by side.
    std::thread::scope(|scope| {
        for (good, bad, trial, words) in faults {
            scope.spawn(move || {
                let detail = detail(good, bad, trial);
                assert!(detail.contains(words), "{detail}");
                if trial == "query-moves" {
                    let board = detail.split(' ').find(|word| word.contains('/')).unwrap();
                    assert_eq!(
                        board.matches(['P', 'p']).count(),
                        4,
                        "a chain of three hops needs no more: {detail}"
                    );
                }
            });
        }
    });
}
