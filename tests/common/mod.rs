//! What the test binaries share.

pub mod cover;
pub mod oracle;
