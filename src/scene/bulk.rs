//! Refusing a file that is far too big to be a scene or a stage, before parsing it takes gigabytes.

use toml_parser::{Source, lexer::TokenKind};

use super::limits::MAX_BODIES;

/// A body with every key, and a comment on each line, has about a hundred tokens of TOML.
const MAX_TOKENS: usize = 120 * MAX_BODIES;
/// And about fifty of them are not space or comments.
const MAX_PARTS: usize = 64 * MAX_BODIES;
const MAX_PARTS_IN_A_TABLE: usize = 1_000;

const DOTTED: &str = "no key of a scene or a stage has a dot in it";

/// Where the text goes past a limit, and which. However a body is spelled, it is a table.
pub(super) fn check(text: &str) -> Result<(), (usize, String)> {
    let (mut tables, mut parts, mut parts_in_table) = (0, 0, 0);
    let (mut depth, mut is_line_start, mut is_header, mut dots) = (0_usize, true, false, 0);
    for (tokens, token) in Source::new(text).lex().enumerate() {
        let refuse = |cause| Err((token.span().start(), cause));
        if tokens > MAX_TOKENS || parts > MAX_PARTS {
            return refuse(format!(
                "the file has more in it than the limit of {MAX_BODIES} bodies needs"
            ));
        }
        let opens_a_table = match token.kind() {
            TokenKind::Whitespace | TokenKind::Comment => continue,
            TokenKind::Newline => {
                (is_line_start, is_header, dots) = (true, false, 0);
                continue;
            }
            // The dots before this are a number's.
            TokenKind::Comma | TokenKind::LeftCurlyBracket => {
                dots = 0;
                token.kind() == TokenKind::LeftCurlyBracket
            }
            TokenKind::Dot if !is_header => {
                dots += 1;
                false
            }
            // Each dot in a key makes a table, and none of those can be a body.
            TokenKind::Dot => return refuse(DOTTED.into()),
            TokenKind::Equals if dots > 0 => return refuse(DOTTED.into()),
            TokenKind::LeftSquareBracket => {
                depth += 1;
                is_header |= depth == 1 && is_line_start;
                depth == 1 && is_line_start
            }
            TokenKind::RightSquareBracket => {
                depth = depth.saturating_sub(1);
                false
            }
            _ => false,
        };
        if opens_a_table {
            (tables, parts_in_table) = (tables + 1, 0);
        }
        (parts, parts_in_table, is_line_start) = (parts + 1, parts_in_table + 1, false);
        if tables > MAX_BODIES {
            return refuse(format!("this `body` is past the limit of {MAX_BODIES} bodies"));
        }
        if parts_in_table > MAX_PARTS_IN_A_TABLE {
            return refuse(
                "there are far more keys or values here than a body or a scene has".into(),
            );
        }
    }
    Ok(())
}
