use std::{
    fs::{self, File},
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    sync::{Arc, Mutex},
    thread,
    time::Duration,
};

use serde_json::{Value, json};

use crate::{common::Process, user::User};

pub struct Server {
    _process: Mutex<Process>,
    pub user: Arc<User>,
    host: String,
    token: String,
}

impl Server {
    pub fn start() -> Self {
        Self::of(User::new().into())
    }

    pub fn of(user: Arc<User>) -> Self {
        let mut command = user.command(&["serve", "--port", "0"]);
        command.env("RUST_LOG", "ugolki=debug").stderr(File::create(user.file("log")).unwrap());
        let mut process = Process::spawn(&mut command);
        let address = process.until("http://127.0.0.1:").remove(0);
        let (host, token) = address["http://".len()..].split_once("/?token=").unwrap();
        Self { _process: process.into(), user, host: host.into(), token: token.into() }
    }

    fn open(&self, request: &str, headers: &str, body: &str) -> TcpStream {
        let mut connection = TcpStream::connect(&self.host).unwrap();
        let kind = if body.starts_with("[Event") || request.contains("request=") {
            "text/plain"
        } else {
            "application/json"
        };
        let fixed = format!("Content-Type: {kind}\r\nContent-Length: {}\r\nConnection: close", body.len());
        // A request that is too large is refused before it has all been sent.
        connection
            .write_all(format!("{request} HTTP/1.1\r\n{headers}\r\n{fixed}\r\n\r\n{body}").as_bytes())
            .ok();
        connection
    }

    fn exchange(&self, request: &str, headers: &str, body: &str) -> (u16, String) {
        let mut answer = Vec::new();
        self.open(request, headers, body).read_to_end(&mut answer).ok();
        let answer = String::from_utf8(answer).unwrap();
        (answer[9..12].parse().unwrap(), answer.split_once("\r\n\r\n").unwrap().1.into())
    }

    fn own_host(&self) -> String {
        format!("Host: {}\r\nAuthorization: Bearer {}", self.host, self.token)
    }

    /// The answer to a request that must succeed.
    pub fn ask(&self, request: &str, body: &str) -> String {
        let (status, answer) = self.exchange(request, &self.own_host(), body);
        assert_eq!(status, 200, "{answer}");
        answer
    }

    pub fn json(&self, request: &str, body: &str) -> Value {
        serde_json::from_str(&self.ask(request, body)).unwrap()
    }

    /// The status and the answer of a request to `POST /api`.
    pub fn post(&self, request: &Value) -> (u16, Value) {
        let (status, answer) = self.exchange("POST /api", &self.own_host(), &request.to_string());
        (status, serde_json::from_str(&answer).unwrap())
    }

    /// The answer to a request of the page that must succeed.
    pub fn page(&self, name: &str, mut fields: Value) -> Value {
        fields["action"] = name.into();
        self.json("POST /api", &fields.to_string())
    }

    /// Makes a change in a game's present position.
    pub fn update(&self, game: u32, mut fields: Value) -> Value {
        fields["fen"] = self.page("game", json!({ "game": game }))["position"]["fen"].take();
        fields["game"] = game.into();
        self.page("update-game", fields)
    }

    pub fn backup(&self) -> String {
        self.page("backup", json!({}))["text"].as_str().unwrap().into()
    }

    pub fn restore(&self, backup: &str) -> Value {
        let request = "POST /api?request=%7B%22action%22:%22restore%22%7D";
        serde_json::from_str(&self.exchange(request, &self.own_host(), backup).1).unwrap()
    }

    /// Saves a game's study as it is opened, and gives its number.
    pub fn study(&self, game: u32) -> u32 {
        let opened = self.page("study", json!({ "game": game }));
        let fields =
            json!({ "line": opened["game"]["position"]["line"], "nodes": opened["nodes"], "game": game });
        self.page("save-study", fields)["game"].as_u64().unwrap() as u32
    }

    pub fn pdn(&self, game: u32) -> String {
        self.page("game-record", json!({ "game": game }))["text"].as_str().unwrap().into()
    }
}

#[test]
fn a_foreign_host_or_origin_is_refused() {
    let server = Server::start();
    let status = |headers: &str| server.exchange("POST /api", headers, r#"{"action": "new-game"}"#).0;
    let own = server.own_host();
    for host in ["Host: example.test", "Host: localhost.example.test:80", "Accept: */*"] {
        assert_eq!(status(host), 403, "{host}");
    }
    for foreign in [
        "Origin: http://example.test",
        "Origin: null",
        "Origin: http://127.0.0.1:1",
        "Sec-Fetch-Site: cross-site",
    ] {
        assert_eq!(status(&format!("{own}\r\n{foreign}")), 403, "{foreign}");
    }
    assert!(!server.user.file("games").exists());
    assert_eq!(status(&format!("{own}\r\nOrigin: http://{}", server.host)), 200);
}

#[test]
fn a_request_that_is_too_large_or_makes_no_sense_is_refused() {
    let server = Server::start();
    assert_eq!(server.post(&" ".repeat(1 << 20).into()).0, 413);
    assert_eq!(server.exchange("GET /../Cargo.toml", &server.own_host(), "").0, 404);
    assert_eq!(server.post(&json!({ "action": "game", "game": 3 })).0, 404);
    for (request, code) in [
        (json!([]), "not-json"),
        (json!({ "action": "position", "variant": "chess" }), "unknown-variant"),
        (json!({ "action": "board", "line": { "moves": ["a1-h8"] } }), "illegal-move"),
        (json!({ "action": "board", "line": { "moves": 7 } }), "not-a-list"),
        (json!({ "action": "new-game", "clock": "soon" }), "bad-clock"),
        (json!({ "action": "exercise", "name": "none" }), "unknown-exercise"),
        (json!({ "action": "game", "game": "first" }), "not-understood"),
        (json!({ "action": "nothing" }), "unknown-action"),
    ] {
        let (status, answer) = server.post(&request);
        assert_eq!((status, &answer["code"]), (400, &json!(code)), "{answer}");
    }
}

#[test]
fn it_answers_a_bots_requests_as_the_pipe_does_and_cancels_them() {
    let server = Server::start();
    for request in [
        json!({ "id": 1, "action": "move", "moves": ["c2-d2"], "nodes": 500 }),
        json!({ "id": 2, "action": "position", "moves": ["c2-e4"], "lang": "ru" }),
        json!({ "action": "about" }),
    ] {
        assert_eq!([server.post(&request).1], server.user.run(&["api"], request.to_string()).json()[..]);
    }
    let endless = json!({ "id": 3, "action": "analyse", "depth": 90 });
    thread::scope(|scope| {
        let search = scope.spawn(|| server.post(&endless).1);
        while !search.is_finished() {
            assert_eq!(server.post(&json!({ "action": "cancel", "target": 3 })).0, 200);
        }
        assert_eq!(search.join().unwrap()["cancelled"], true);
    });
}

#[test]
fn a_short_search_waits_behind_no_review_and_one_that_waits_can_be_cancelled() {
    let server = Server::start();
    let moves = ["c2-d2", "f7-e7", "d2-c2", "e7-f7"].repeat(100);
    let review =
        |id| json!({ "id": id, "action": "review", "moves": moves, "homeDeadline": 0, "moveLimit": 1000 });
    let running = [(); 8].map(|()| {
        let mut client = server.open("POST /api?progress=true", &server.own_host(), &review(1).to_string());
        // An answer begins once its review has got its turn.
        client.read_exact(&mut [0]).unwrap();
        client
    });
    server.page("move", json!({ "nodes": 100 }));
    thread::scope(|scope| {
        let waiting = scope.spawn(|| server.post(&review(2)).1);
        while !waiting.is_finished() {
            server.page("cancel", json!({ "target": 2 }));
        }
        assert_eq!(waiting.join().unwrap()["cancelled"], true);
    });
    server.page("cancel", json!({ "target": 1 }));
    for mut client in running {
        let mut answer = String::new();
        client.read_to_string(&mut answer).unwrap();
        assert!(answer.contains(r#""cancelled":true"#), "this review had ended by itself");
    }
}

#[test]
fn a_games_fields_keep_the_order_by_which_browsers_have_stored_their_studies() {
    let answer = Server::start().ask("POST /api", r#"{"action": "board", "line": {}}"#);
    let line = answer.split_once(r#""line":"#).unwrap().1;
    let fields = ["fen", "finish", "homeDeadline", "mirrorLimit", "moveLimit", "moves", "variant"];
    assert!(fields.map(|field| line.find(field).unwrap()).is_sorted(), "{line}");
}

#[test]
fn the_routes_for_scripts_answer_with_no_fields_but_their_own() {
    let server = Server::start();
    let imported = server.json("POST /api/games/import", "[Event \"x\"] [Variant \"corners\"] 1. c2-d2 *");
    assert_eq!([&imported["ids"], &imported["notices"]], [&json!([1]), &json!([])]);
    assert_eq!(server.json("DELETE /api/games/1", ""), json!({ "id": 1, "removed": true }));
    assert_eq!(server.json("POST /api/games/1/restore", ""), json!({ "id": 1, "removed": false }));
}

#[test]
fn a_search_stops_when_its_page_has_gone() {
    let server = Server::start();
    let page = BufReader::new(server.open(
        "POST /api?progress=true",
        &server.own_host(),
        r#"{"action": "best-lines", "line": {}}"#,
    ));
    assert!(page.lines().any(|line| line.unwrap().contains("\"depth\"")));
    let has_stopped = |_| {
        thread::sleep(Duration::from_millis(50));
        fs::read_to_string(server.user.file("log")).unwrap().contains("search called off")
    };
    assert!((0..1200).any(has_stopped));
}

#[test]
fn the_terminal_and_the_page_share_their_games() {
    let server = Server::start();
    server.user.run(&["play", "--two-players", "--no-coach"], "c2-d2\n");
    let fen = server.page("game", json!({ "game": 1 }))["position"]["fen"].take();
    let reply = json!({ "action": "update-game", "game": 1, "change": "move", "fen": fen, "text": "f7-e7" });
    assert_eq!([server.post(&reply).0, server.post(&reply).0], [200, 409]);
    server.user.run(&["play", "--resume"], "").says(&["Move 2: White"]);
}

#[test]
fn two_windows_that_ask_for_the_computers_move_get_one() {
    let server = Server::start();
    server.page("new-game", json!({ "skill": 20, "side": "black" }));
    for mut window in
        [(); 2].map(|()| server.open("POST /api", &server.own_host(), r#"{"action": "reply", "game": 1}"#))
    {
        let mut answer = String::new();
        window.read_to_string(&mut answer).unwrap();
        assert!(answer.contains("\"plies\":1,"), "{answer}");
    }
}

#[test]
fn an_import_that_is_not_all_text_or_holds_no_move_saves_nothing() {
    let server = Server::start();
    for (file, cause) in [("1. c2-d2 *\n\n1. c3\0-d3 *", "zero byte"), ("[Event \"x\"] *", "no game")] {
        let (status, answer) = server.exchange("POST /api/games/import", &server.own_host(), file);
        assert!(status == 400 && answer.to_lowercase().contains(cause), "{answer}");
    }
    assert!(!server.user.file("games").exists());
}

#[test]
fn an_import_says_what_it_had_to_guess() {
    let server = Server::start();
    let (status, answer) = server.exchange("POST /api/games/import", &server.own_host(), "1. 9x13 24-20 *");
    let told = ["names no variant", "as well", "9x13 captures nothing"];
    assert!(status == 200 && told.iter().all(|words| answer.contains(words)), "{answer}");
}

#[test]
fn a_saved_game_that_was_given_side_lines_is_kept_before_it_is_replaced() {
    let server = Server::start();
    let edited = "[Variant \"corners\"]\n[UgolkiFormat \"1\"]\n\n1. c2-d2 (1. c3-d3 {better}) *\n";
    std::fs::create_dir(server.user.file("games")).unwrap();
    std::fs::write(server.user.file("games/1.pdn"), edited).unwrap();
    server.update(1, json!({ "change": "move", "text": "f7-e7" }));
    assert_eq!(std::fs::read_to_string(server.user.file("games/1.pdn.original-1")).unwrap(), edited);
}

#[test]
fn a_port_in_use_is_named() {
    let server = Server::start();
    let port = server.host.rsplit(':').next().unwrap();
    server.user.run(&["serve", "--port", port], "").fails(1, &format!("cannot listen on port {port}"));
}

#[test]
fn only_the_token_lets_a_request_in() {
    let server = Server::start();
    let host = format!("Host: {}", server.host);
    let token = &server.token;
    assert_eq!(&fs::read_to_string(server.user.file("token")).unwrap(), token);
    for request in ["GET /api/games", "DELETE /api/games/1", "POST /api", "GET /api/games?token=0"] {
        for headers in ["Accept: */*", "Authorization: Bearer ", "Cookie: ugolki=0"] {
            assert_eq!(server.exchange(request, &format!("{host}\r\n{headers}"), "").0, 401, "{request}");
        }
    }
    let again = Server::of(server.user.clone());
    assert_eq!(again.exchange("GET /api/games", &server.own_host(), "").0, 200);
    assert!(!server.exchange("GET /", &host, "").1.contains(token));
}

#[test]
fn the_token_is_in_no_cookie_and_the_released_one_is_expired() {
    let server = Server::start();
    let token = &server.token;
    let answer = |request: &str, header: &str| {
        let mut answer = String::new();
        server
            .open(request, &format!("Host: {}\r\n{header}", server.host), "")
            .read_to_string(&mut answer)
            .unwrap();
        answer
    };
    let name = format!("ugolki-{:08x}", crc32fast::hash(token.as_bytes()));
    let expiry = format!("set-cookie: {name}=; Path=/api; Max-Age=0;");
    let page = answer(&format!("GET /?token={token}"), "Accept: */*");
    assert!(!page.contains("set-cookie") && !page.contains(token), "{page}");
    let refusal = answer("GET /api/games", &format!("Cookie: a=b; {name}={token}"));
    assert!(refusal.starts_with("HTTP/1.1 401") && refusal.contains(&expiry), "{refusal}");
    assert_eq!(refusal.matches("set-cookie").count(), 1);
    assert!(!answer("GET /", "Accept: */*").contains("set-cookie"));
}

#[cfg(unix)]
#[test]
fn what_the_data_folder_holds_is_private_even_if_it_was_not() {
    use std::os::unix::fs::PermissionsExt;
    let user = User::new();
    fs::write(user.file("catalogue-1.jsonl"), "").unwrap();
    fs::set_permissions(user.file("catalogue-1.jsonl"), fs::Permissions::from_mode(0o644)).unwrap();
    let server = Server::of(user.into());
    server.ask("POST /api/games/import", "[Event \"x\"] 1. c2-d2 *");
    for file in fs::read_dir(server.user.file(""))
        .unwrap()
        .chain(fs::read_dir(server.user.file("games")).unwrap())
        .flatten()
    {
        assert!(
            file.file_name() == "log" || file.metadata().unwrap().permissions().mode() & 0o077 == 0,
            "{file:?}"
        );
    }
}

#[test]
fn two_servers_that_import_one_file_at_once_save_each_game_once() {
    let first = Server::start();
    let second = Server::of(first.user.clone());
    let file: String =
        (0..500).map(|round| format!("[Event \"{round}\"] [Variant \"corners\"] 1. c2-d2 *\n\n")).collect();
    for mut import in
        [&first, &second].map(|server| server.open("POST /api/games/import", &server.own_host(), &file))
    {
        import.read_to_end(&mut Vec::new()).unwrap();
    }
    assert_eq!(first.json("GET /api/games?limit=1", "")["counts"]["imported"], 500);
}

#[test]
fn a_game_that_a_power_cut_has_emptied_is_imported_again() {
    let server = Server::start();
    let file = "[Event \"x\"] 1. c2-d2 *";
    server.ask("POST /api/games/import", file);
    // As the release left it: the right length and time, with a row in the catalogue.
    let path = server.user.file("games/1.pdn");
    let rows = server.user.file("catalogue-1.jsonl");
    let before = fs::metadata(&path).unwrap();
    fs::write(&path, vec![0; before.len() as usize]).unwrap();
    File::options().write(true).open(&path).unwrap().set_modified(before.modified().unwrap()).unwrap();
    let row: Value = serde_json::from_slice(&fs::read(&rows).unwrap()).unwrap();
    fs::write(rows, json!([row[1], row[2]]).to_string()).unwrap();
    assert_eq!(server.json("POST /api/games/import", file)["ids"], json!([2]));
}

#[test]
fn a_token_that_the_release_put_in_a_cookie_is_replaced_once() {
    let user = Arc::new(User::new());
    let released = "0123456789abcdef".repeat(2);
    fs::write(user.file("token"), &released).unwrap();
    let token = Server::of(user.clone()).token;
    assert!(!token.contains(&released));
    assert_eq!(Server::of(user).token, token);
}
