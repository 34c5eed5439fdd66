//! The content security policy of the browser client.

use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};

/// An import map cannot be a file of its own, so it is the one inline script, allowed by its hash.
pub(super) fn for_document(document: &str) -> String {
    let import_map = import_map(document).map(|map| format!(" 'sha256-{}'", hash(map))).unwrap_or_default();
    format!(
        "default-src 'none'; script-src 'self'{import_map}; style-src 'self'; connect-src 'self'; manifest-src 'self'; \
         font-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )
}

fn import_map(document: &str) -> Option<&str> {
    Some(document.split_once(r#"<script type="importmap">"#)?.1.split_once("</script>")?.0)
}

/// A browser hashes what it has parsed, which has lost any Windows line ends.
fn hash(script: &str) -> String {
    BASE64_STANDARD.encode(Sha256::digest(script.replace("\r\n", "\n")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_import_map_is_allowed_inline_whatever_its_line_ends() {
        assert!(for_document("<script>alert(1)</script>").contains("script-src 'self';"));
        for end in ["\n", "\r\n"] {
            let policy = for_document(&format!(r#"<script type="importmap">{{}}{end}</script><script>1</script>"#));
            assert!(
                policy.contains("script-src 'self' 'sha256-yj0WO6sFU4GCciYUBWjzvvfqrBh869doeOC2Pp5EI1Y=';"),
                "{policy}"
            );
        }
    }
}
