//! Ugolki as an engine for CheckerBoard, which loads it as a DLL.
//!
//! One file serves every variant: it plays the one that its name says, as in `ugolki-italian.dll`.

mod board;
mod commands;
mod exports;
mod module;
mod session;
#[cfg(test)]
mod tests;
mod time;
