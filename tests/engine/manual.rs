//! The exchanges that the manual prints are replayed.

use crate::common::Process;

/// Hides what depends on the machine.
fn steady(line: &str) -> String {
    let mut words: Vec<&str> = line.split(' ').collect();
    for index in 1..words.len() {
        if ["nps", "time"].contains(&words[index - 1]) {
            words[index] = "_";
        }
    }
    words.join(" ")
}

/// In a block of type `exchange`, `> ` marks input, and `...` stands for any number of lines.
fn replay(page: &str) {
    let page = page.replace("\r\n", "\n");
    let exchange = page.split("```exchange\n").nth(1).unwrap().split("```").next().unwrap();
    assert!(exchange.contains("\nbestmove "));
    let mut engine = Process::start();
    let mut skipping = false;
    for line in exchange.lines() {
        if let Some(command) = line.strip_prefix("> ") {
            engine.send(command);
        } else if line == "..." {
            skipping = true;
        } else {
            let prefix: String = line.split_inclusive(' ').take(3).collect();
            let seen = engine.until(if std::mem::take(&mut skipping) { &prefix } else { "" });
            assert_eq!(steady(seen.last().unwrap()), steady(line));
        }
    }
    assert_eq!(engine.finish(), [""; 0]);
}

#[test]
fn the_exchange_in_the_protocol_is_real() {
    replay(include_str!("../../protocol.md"));
}

#[test]
fn the_exchange_in_the_readme_is_real() {
    replay(include_str!("../../README.md"));
}

#[test]
fn the_protocol_describes_every_option() {
    let protocol = include_str!("../../protocol.md");
    for line in Process::start().ask("uci", "uciok") {
        if let Some((name, _)) = line.strip_prefix("option name ").and_then(|rest| rest.split_once(" type "))
        {
            assert!(protocol.contains(&format!("| `{name}` |")), "{name}");
        }
    }
}
