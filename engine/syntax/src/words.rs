//! Characters and words.

/// The first word outside comments, from which a language can be guessed.
pub fn first_word(text: &str) -> &str {
    let mut rest = text;
    loop {
        rest = rest.trim_start_matches(is_blank);
        if let Some(comment) = rest.strip_prefix("/--") {
            rest = comment.split_once("--/").map_or("", |(_, after)| after);
        } else if rest.starts_with("--") || rest.starts_with('#') {
            rest = &rest[line_length(rest)..];
        } else {
            return token_at(rest);
        }
    }
}

/// The word, number or symbol with which a text starts.
pub fn token_at(text: &str) -> &str {
    const SYMBOLS: [&str; 10] = [":=", "::", "..", "->", "<->", "||", "&&", "!=", "<=", ">="];
    let length = match text.chars().next() {
        None => 0,
        Some(first) if is_word_character(first) => {
            text.find(|character| !is_word_character(character)).unwrap_or(text.len())
        }
        Some(first) => {
            SYMBOLS.iter().find(|symbol| text.starts_with(**symbol)).map_or(first.len_utf8(), |s| s.len())
        }
    };
    &text[..length]
}

pub fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

pub fn continues_name(character: char) -> bool {
    character.is_ascii_digit()
        || character.is_alphabetic()
        || matches!(character, '_' | '-' | '$' | '#' | '\\')
}

/// White space, and the invisible characters that editors and slides leave behind.
pub fn is_blank(character: char) -> bool {
    character.is_whitespace()
        || matches!(character, '\u{1a}' | '\u{ad}' | '\u{feff}' | '\u{fe0e}' | '\u{fe0f}')
        || matches!(character, '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}')
}

/// The name in quotes with which a text starts. A word processor makes them curly.
pub fn quoted_at(text: &str) -> Option<&str> {
    let (opening, closing) = [('"', '"'), ('“', '”')].into_iter().find(|&(it, _)| text.starts_with(it))?;
    let end = opening.len_utf8() + text[opening.len_utf8()..].find([opening, closing, '\n', '\r'])?;
    text[end..].starts_with(closing).then(|| &text[..end + closing.len_utf8()])
}

pub fn unquoted(name: &str) -> &str {
    let inside = |opening, closing| name.strip_prefix(opening)?.strip_suffix(closing);
    inside('"', '"').or(inside('“', '”')).unwrap_or(name)
}

pub fn may_be_temporal(word: &str) -> bool {
    match word.as_bytes() {
        [letter] => b"FGHORSTUVWXYZ".contains(letter),
        [b'A' | b'E', b'X' | b'F' | b'G'] | [b'A' | b'E', b'B', b'F' | b'G'] | b"BU" => true,
        _ => false,
    }
}

pub fn line_length(text: &str) -> usize {
    text.bytes().position(|byte| byte == b'\n' || byte == b'\r').unwrap_or(text.len())
}

/// Whether the grammars read a text as one name, with no need for quotes.
pub fn is_plain_name(text: &str) -> bool {
    let is_plain = |part: &str| {
        part.starts_with(|first: char| first.is_alphabetic() || first == '_')
            && part.chars().all(continues_name)
            && !part.contains("--")
    };
    text.split('.').all(is_plain)
}
