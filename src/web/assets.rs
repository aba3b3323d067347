//! The page's files, built into the program.

use axum::{
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use ugolki_app::text::{Language, say};

macro_rules! embedded {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("page/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = embedded![
    "index.html",
    "icon.svg",
    "style.css",
    "board.css",
    "layout.css",
    "lists.css",
    "main.js",
    "address.js",
    "api.js",
    "clicks.js",
    "dom.js",
    "notices.js",
    "preferences.js",
    "sides.js",
    "sounds.js",
    "texts.js",
    "transport.js",
    "board/board.js",
    "board/drawing.js",
    "board/entry.js",
    "board/input.js",
    "board/viewport.js",
    "parts/advice.js",
    "parts/backup.js",
    "parts/clocks.js",
    "parts/editor.js",
    "parts/facts.js",
    "parts/graph.js",
    "parts/house-rules.js",
    "parts/importer.js",
    "parts/link.js",
    "parts/moves.js",
    "parts/refusals.js",
    "study/backed-up.js",
    "study/engine.js",
    "study/findings.js",
    "study/notes.js",
    "study/panel.js",
    "study/setting.js",
    "study/sheets.js",
    "study/study.js",
    "study/tools.js",
    "study/tree.js",
    "views/analysis.js",
    "views/exercise.js",
    "views/exercises.js",
    "views/game.js",
    "views/history.js",
    "views/new-game.js",
    "views/review.js",
];

pub(super) fn file(path: &str, language: Language) -> Response {
    let wanted = path.strip_prefix('/').filter(|name| !name.is_empty()).unwrap_or("index.html");
    let Some(&(name, contents)) = FILES.iter().find(|(name, _)| *name == wanted) else {
        return (StatusCode::NOT_FOUND, "not found\n").into_response();
    };
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    // The page needs these words just when it cannot fetch its texts.
    let contents = contents.replace("OFFLINE_TEXT", &say!(language, "offline"));
    ([(header::CONTENT_TYPE, kind)], contents).into_response()
}
