//! The shell for WebAssembly: requests as text, for the npm package in `package/` and the site in `site/`.

#![cfg(target_family = "wasm")]

mod browser;
mod upload;

use ugolki_app::{
    coach::Cancel,
    requests::{Answerer, App, Context, Envelope, Report, Scope},
    store::Store,
};
use ugolki_core::eval::{built_in, nets};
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

    /// A search is refused with `"needs": VARIANT` until that variant's net has been given to [`load_net`].
    pub fn answer(&mut self, text: &str) -> String {
        self.0.answer_json(text, &Cancel::default())
    }
}

/// Checks a variant's net, and keeps it.
#[wasm_bindgen(js_name = loadNet)]
pub fn load_net(variant: &str, bytes: Vec<u8>) -> Result<(), JsError> {
    let net = nets::read(&bytes).map_err(|cause| JsError::new(&cause))?;
    if net.chances.is_none() {
        return Err(JsError::new("it has no chances of its own, which a built-in net needs"));
    }
    match built_in::slot(variant) {
        Some(slot) if net.variant() == variant => slot.get_or_init(|| bytes),
        _ => return Err(JsError::new(&format!("it is the net of {}", net.variant()))),
    };
    Ok(())
}

/// Whether a request of the page will search, and so must not hold up the worker that keeps things.
#[wasm_bindgen]
pub fn searches(text: &str) -> bool {
    Envelope::read(text.as_bytes(), Scope::Library).searches()
}

/// Answers a request of the page from the files that `ugolkiHost` has at hand. It too may say what it `needs`.
#[wasm_bindgen(js_name = answerPage)]
pub fn answer_page(text: &str, file: upload::HostFile, build: String) -> String {
    let app = App { store: Store::new(browser::Browser), language: None, build };
    let envelope = Envelope::read(text.as_bytes(), Scope::Library);
    let mut upload = upload::open(file);
    let mut context = Context::new(&app, envelope.language, Cancel::default());
    context.report = &|report: Report| browser::report(&report.to_string());
    context.upload = Some(&mut upload);
    context.defers_changes = true;
    context.reply(envelope).to_string()
}
