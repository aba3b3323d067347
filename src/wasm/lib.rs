//! The shell for WebAssembly: requests as text, for the npm package in `package/` and the site in `site/`.

#![cfg(target_family = "wasm")]

mod browser;
mod upload;

use serde_json::{Value, json};
use ugolki_app::{
    api::{Action, Answerer, Letter, Request, RequestError},
    coach::Cancel,
    requests::{App, Connection},
    store::Store,
};
use ugolki_core::{
    eval::{built_in, nets},
    rules::Variant,
};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

/// Answers on the calling thread.
#[wasm_bindgen]
#[derive(Default)]
pub struct Core(Answerer);

#[wasm_bindgen]
impl Core {
    /// It has a table of its own, and shares the nets.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// The answer, or else `{"needs": VARIANT}` until that variant's net has been given to [`load_net`].
    pub fn answer(&mut self, text: &str) -> String {
        let letter = Letter::read(text.as_bytes());
        let language = letter.language.unwrap_or_default();
        let answer = |fields| {
            let request = Request::read(fields)?;
            if let Action::Cancel(_) = request.action {
                return Err(RequestError::NoCancel.into());
            }
            let game = request.searches().then(|| request.common.game.game()).transpose()?;
            let lacking = game.and_then(|game| lacking_net(game.variant()));
            lacking.map_or_else(|| self.0.answer(&request, language, &Cancel::default()), Ok)
        };
        letter.reply(answer, |failure| language.cause(&failure.message)).to_string()
    }
}

fn lacking_net(variant: Variant) -> Option<Value> {
    built_in::slot(variant.name())?.get().is_none().then(|| json!({ "needs": variant.name() }))
}

/// Checks a variant's net, and keeps it.
#[wasm_bindgen(js_name = loadNet)]
pub fn load_net(variant: &str, bytes: Vec<u8>) -> Result<(), JsError> {
    let net = nets::read(&bytes).map_err(|cause| JsError::new(&cause))?;
    let slot = built_in::slot(variant).filter(|_| net.variant() == variant);
    slot.ok_or_else(|| JsError::new(&format!("it is the net of {}", net.variant())))?.get_or_init(|| bytes);
    Ok(())
}

/// Whether a request of the page will search, and so must not hold up the worker that keeps things.
#[wasm_bindgen]
pub fn searches(text: &str) -> bool {
    Letter::read(text.as_bytes()).fields.is_ok_and(|fields| App::searches(&fields))
}

/// Answers a request of the page from the files that `ugolkiHost` has at hand. It too may say what it `needs`.
#[wasm_bindgen(js_name = answerPage)]
pub fn answer_page(text: &str, file: upload::HostFile, build: String) -> String {
    let app = App { store: Store::new(browser::Browser), language: None, build };
    let tell = |finding: Value| browser::tell(&finding.to_string());
    let connection =
        &mut Connection { cancel: &Cancel::default(), tell: &tell, upload: &mut upload::open(file) };
    let letter = Letter::read(text.as_bytes());
    let lacking = letter.fields.as_ref().ok().and_then(|fields| lacking_net(app.searched_variant(fields)?));
    lacking.unwrap_or_else(|| app.answer_in_part(letter, connection)).to_string()
}
