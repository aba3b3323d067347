//! Games as PDN, in and out.
