//! What the npm package in `package/` calls: the requests of [`crate::api`], as text.

use anyhow::anyhow;
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use crate::{
    api::{Answerer, Request, reply},
    coach::Cancel,
    eval::{built_in, nets},
};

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
        let (id, request) = Request::read(text);
        let answer = request.and_then(|request| match request {
            Request::Cancel(_) => {
                Err(anyhow!("the package works on the calling thread, so it has no cancel"))
            }
            Request::Question(question) => {
                let is_missing = |name: &&str| built_in::slot(name).is_some_and(|net| net.get().is_none());
                match question.searched_variant().map(|variant| variant.name()).filter(is_missing) {
                    Some(variant) => Ok(serde_json::json!({ "needs": variant })),
                    None => self.0.answer(&question, &Cancel::default()),
                }
            }
        });
        reply(id, answer).to_string()
    }
}

/// Checks a variant's net, and keeps it.
#[wasm_bindgen(js_name = loadNet)]
pub fn load_net(variant: &str, bytes: Vec<u8>) -> Result<(), JsError> {
    let net = nets::read(&bytes).map_err(|cause| JsError::new(&cause))?;
    let slot = built_in::slot(variant).filter(|_| net.variant() == variant);
    slot.ok_or_else(|| JsError::new(&format!("it is the net of {}", net.variant())))?.get_or_init(|| bytes);
    Ok(())
}
