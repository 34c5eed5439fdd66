//! Scripts and style sheets are served without their comments, which would be a sixth of the first load.

/// Empties the lines that hold only a comment, so that the rest keep their numbers.
///
/// It goes by lines and knows no syntax: no line of a string may begin with `//` or `/*`.
pub(super) fn blank(source: &str) -> String {
    let mut kept = String::with_capacity(source.len());
    let mut in_block = false;
    for line in source.split_inclusive('\n') {
        let text = line.trim_start();
        let rest = if in_block || text.starts_with("/*") {
            let after = text.split_once("*/").map(|(_, after)| after);
            in_block = after.is_none();
            after.unwrap_or("\n")
        } else if text.starts_with("//") {
            "\n"
        } else {
            line
        };
        kept.push_str(rest);
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_line_comments_go_and_code_keeps_its_line() {
        let source =
            "// why\n  /**\n   * @type {a}\n\n   */\nlet a = \"http://b\"; // kept\n  /** @type {c} */ (c).d();\n";
        assert_eq!(blank(source), "\n\n\n\n\nlet a = \"http://b\"; // kept\n (c).d();\n");
    }
}
