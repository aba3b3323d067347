//! Which net evaluates a game: the built-in one, one from `EvalFile`, or none.

use std::{fs::File, io::Read, sync::Arc};

use crate::{
    eval::net::{Net, Shape},
    rules::Variant,
};

/// Far above any net that fits the engine.
const LARGEST_FILE: u64 = 16 << 20;

#[derive(Clone, Default)]
pub(crate) enum NetChoice {
    #[default]
    BuiltIn,
    None,
    File(Arc<Net>),
}

impl NetChoice {
    /// Reads the value of `EvalFile`.
    pub fn load(value: &str) -> Result<Self, String> {
        match value {
            "" => Ok(Self::BuiltIn),
            "none" => Ok(Self::None),
            path => {
                // Opening a pipe or a device could wait for ever.
                if !std::fs::metadata(path).map_err(|error| error.to_string())?.is_file() {
                    return Err("it is not a file".into());
                }
                let mut bytes = Vec::new();
                let read = File::open(path).and_then(|file| file.take(LARGEST_FILE).read_to_end(&mut bytes));
                read.map_err(|error| error.to_string())?;
                Net::from_bytes(&bytes).map(|net| Self::File(Arc::new(net)))
            }
        }
    }

    /// The net for a variant whose inputs have `shape`. A file serves only the variant that it was
    /// trained for; the others keep `built_in`.
    pub fn resolve(&self, variant: Variant, shape: Shape, built_in: Option<&[u8]>) -> Option<Arc<Net>> {
        let net = match self {
            Self::None => return None,
            Self::File(net) if net.variant() == variant.name() && net.shape() == shape => {
                return Some(net.clone());
            }
            Self::File(_) | Self::BuiltIn => Net::from_bytes(built_in?),
        };
        net.ok().filter(|net| net.shape() == shape).map(Arc::new)
    }
}

impl PartialEq for NetChoice {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::File(one), Self::File(other)) => Arc::ptr_eq(one, other),
            _ => matches!((self, other), (Self::BuiltIn, Self::BuiltIn) | (Self::None, Self::None)),
        }
    }
}
