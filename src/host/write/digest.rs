//! The digest by which the text of a file is recognised.

use sha2::{Digest, Sha256};

/// SHA-256, in hexadecimal.
pub fn digest(text: &str) -> String {
    Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect()
}
