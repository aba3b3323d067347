use crate::common::run;

fn last_line(arguments: &[&str]) -> String {
    let output = run(arguments);
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap().lines().last().unwrap().into()
}

#[test]
fn perft_follows_the_variant_the_position_and_the_settings() {
    assert_eq!(last_line(&["perft", "4"]), "Nodes searched: 53824");
    assert_eq!(last_line(&["perft", "0"]), "Nodes searched: 1");
    assert_eq!(
        last_line(&["perft", "3", "--variant", "corners-3x4", "--json"]),
        r#"{"depth":3,"nodes":4412}"#
    );
    assert_eq!(last_line(&["perft", "1", "--fen", "7p/8/8/8/8/8/8/P7 w 1"]), "Nodes searched: 2");
    assert_eq!(last_line(&["perft", "3", "--home-deadline", "1"]), "Nodes searched: 0");
}

#[test]
fn bench_ends_with_its_nodes_and_speed() {
    let line = last_line(&["bench", "--depth", "3", "--variant", "corners-triangle"]);
    let [nodes, "nodes", speed, "nps"] = line.split(' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
    assert!(nodes.parse::<u64>().unwrap() > 100 && speed.parse::<u64>().is_ok());
}

#[test]
fn bad_data_exits_with_1_and_bad_usage_with_2() {
    assert_eq!(run(&["perft", "2", "--fen", "8/8 w"]).status.code(), Some(1));
    assert_eq!(run(&["perft", "two"]).status.code(), Some(2));
    assert_eq!(run(&["perft", "2", "--variant", "chess"]).status.code(), Some(2));
}
