//! The DLL's own file, whose name says which variant it plays.
#![allow(unsafe_code)]

use std::path::{Path, PathBuf};

use ugolki_core::Variant;

const VARIANTS: [&str; 4] = ["english", "italian", "russian", "brazilian"];

pub fn variant_of(file: &Path) -> Result<Variant, String> {
    let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let named: Vec<&str> = VARIANTS.into_iter().filter(|variant| name.contains(variant)).collect();
    match named[..] {
        [variant] => Ok(variant.parse().expect("the variant exists")),
        _ => Err(format!("Ugolki's DLL needs just one of these in its name: {}", VARIANTS.join(", "))),
    }
}

/// Keeps the DLL loaded until the process ends, and returns its path. CheckerBoard unloads an engine without a
/// word, and the engine's threads would then run in code that has gone.
#[cfg(windows)]
pub fn pin() -> Option<PathBuf> {
    use std::{
        ffi::{OsString, c_void},
        os::windows::ffi::OsStringExt,
        ptr,
    };

    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn GetModuleHandleExW(flags: u32, address: *const c_void, module: *mut *mut c_void) -> i32;
        fn GetModuleFileNameW(module: *mut c_void, path: *mut u16, size: u32) -> u32;
    }
    const PIN: u32 = 1;
    const FROM_ADDRESS: u32 = 4;
    const LONGEST_PATH: u32 = 32_768;

    let mut module = ptr::null_mut();
    // SAFETY: the address is only looked up, and `module` can be written.
    if unsafe { GetModuleHandleExW(PIN | FROM_ADDRESS, pin as *const c_void, &mut module) } == 0 {
        return None;
    }
    let mut path = vec![0; LONGEST_PATH as usize];
    // SAFETY: `path` has the size that is given.
    let length = unsafe { GetModuleFileNameW(module, path.as_mut_ptr(), LONGEST_PATH) };
    Some(OsString::from_wide(&path[..length as usize]).into())
}

/// Elsewhere the crate is built only for its tests.
#[cfg(not(windows))]
pub fn pin() -> Option<PathBuf> {
    None
}
