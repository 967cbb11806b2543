//! Comments and long lines.

const WIDTH: usize = 100;

/// Text that can neither end a comment nor continue its line.
pub fn inert(text: &str) -> String {
    text.replace(char::is_control, " ").replace("*/", "* /").replace("/*", "/ *").replace('\\', "\u{2216}")
}

pub fn comment(text: &str) -> String {
    format!("/* {} */", inert(text))
}

/// Breaks a statement only after an operator or a separator, since elsewhere SPIN takes a line's end for a `;`.
pub fn wrapped(statement: &str, indent: usize) -> String {
    let alternatives = statement.split_inclusive("|| ");
    let pieces = alternatives.flat_map(|alternative| match alternative.len() + indent + 4 > WIDTH {
        true => ["&& ", ", ", "; "].iter().fold(vec![alternative], |pieces, end| {
            pieces.into_iter().flat_map(|piece| piece.split_inclusive(end)).collect()
        }),
        false => vec![alternative],
    });
    let (mut text, mut column) = (" ".repeat(indent), indent);
    for piece in pieces {
        if column > indent + 4 && column + piece.len() > WIDTH {
            text.pop();
            column = indent + 4;
            text += &format!("\n{:column$}", "");
        }
        column += piece.len();
        text += piece;
    }
    text
}
