#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| ugolki::fuzzing::dxp(bytes));
