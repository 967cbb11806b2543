//! Cuts any text into Ada's words and symbols.

use tertium_source::{FileId, Span};
use tertium_syntax::{is_blank, line_length};

/// Those of Ada 95. The few that came later are left free, since older programs use them as names.
pub const KEYWORDS: &str = "abort abs abstract accept access aliased all and array at begin body case \
    constant declare delay delta digits do else elsif end entry exception exit for function generic goto \
    if in is limited loop mod new not null of or others out package pragma private procedure protected \
    raise range record rem renames requeue return reverse select separate subtype tagged task terminate \
    then type until use when while with xor";
const PAIRS: [&str; 10] = [":=", "=>", "..", "/=", "<=", ">=", "**", "<>", "==", "!="];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Name,
    Keyword,
    Number,
    /// A number with a point.
    Real,
    Text,
    Character,
    Symbol,
    Comment,
    Stray,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub class: Class,
    pub text: &'a str,
    pub span: Span,
}

impl Token<'_> {
    /// Whether it is one of the keywords and symbols in a list.
    pub fn is(&self, list: &str) -> bool {
        matches!(self.class, Class::Keyword | Class::Symbol) && has(list, self.text)
    }
}

/// Whether a list with a space between its words has this one, in any letter case.
pub fn has(list: &str, word: &str) -> bool {
    list.as_bytes().split(|&byte| byte == b' ').any(|listed| listed.eq_ignore_ascii_case(word.as_bytes()))
}

pub fn scan(file: FileId, text: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut rest, mut last) = (Vec::new(), text.trim_start_matches(is_blank), None);
    while !rest.is_empty() {
        let ((class, length), start) = (first_token(rest, last), text.len() - rest.len());
        let token = Token { class, text: &rest[..length], span: Span::new(file, start, start + length) };
        last = if class == Class::Comment { last } else { Some(token) };
        tokens.push(token);
        rest = rest[length..].trim_start_matches(is_blank);
    }
    tokens
}

fn first_token(text: &str, last: Option<Token>) -> (Class, usize) {
    let mut characters = text.chars();
    let [first, second, third] = [(); 3].map(|()| characters.next().unwrap_or('\n'));
    match first {
        '-' if second == '-' => (Class::Comment, line_length(text)),
        '0'..='9' => number(text),
        '"' => string(text),
        // After a name, as in `Character'('x')`, an apostrophe starts an attribute.
        '\'' if third == '\'' && !last.is_some_and(|it| it.class == Class::Name || it.is(")")) => {
            (Class::Character, 2 + second.len_utf8())
        }
        _ if first.is_alphabetic() => {
            let length = word_length(text);
            let is_keyword = has(KEYWORDS, &text[..length]) && !last.is_some_and(|it| it.is("'"));
            (if is_keyword { Class::Keyword } else { Class::Name }, length)
        }
        _ if PAIRS.iter().any(|pair| text.starts_with(pair)) => (Class::Symbol, 2),
        _ if "&'()*+,-./:;<=>|".contains(first) => (Class::Symbol, 1),
        _ => (Class::Stray, first.len_utf8()),
    }
}

fn word_length(text: &str) -> usize {
    text.find(|it: char| !it.is_alphanumeric() && it != '_').unwrap_or(text.len())
}

fn number(text: &str) -> (Class, usize) {
    let (bytes, mut length, mut class) = (text.as_bytes(), word_length(text), Class::Number);
    loop {
        let is_before_digit = bytes.get(length + 1).is_some_and(u8::is_ascii_digit);
        match bytes.get(length) {
            Some(b'#') => {}
            Some(b'.') if is_before_digit => class = Class::Real,
            Some(b'+' | b'-') if is_before_digit && bytes[length - 1].eq_ignore_ascii_case(&b'e') => {}
            _ => return (class, length),
        }
        length += 1 + word_length(&text[length + 1..]);
    }
}

/// A doubled quote stands for one.
fn string(text: &str) -> (Class, usize) {
    let mut length = 0;
    while text[length..].starts_with('"') {
        match text[length + 1..].find(['"', '\n', '\r']).map(|at| length + 1 + at) {
            Some(end) if text[end..].starts_with('"') => length = end + 1,
            _ => return (Class::Stray, line_length(text)),
        }
    }
    (Class::Text, length)
}

/// The value of a literal such as `1_000`, `1E3` or `16#FF#`, if it is well formed and has at most 64 bits.
pub fn integer(literal: &str) -> Option<i128> {
    let plain = literal.replace('_', "").to_ascii_lowercase();
    let (base, digits, exponent) = match plain.split('#').collect::<Vec<_>>()[..] {
        [base, digits, exponent] => (base.parse().ok().filter(|it| (2..=16).contains(it))?, digits, exponent),
        [decimal] => {
            let (digits, exponent) = decimal.split_at(decimal.find('e').unwrap_or(decimal.len()));
            (10, digits, exponent)
        }
        _ => return None,
    };
    let exponent = if exponent.is_empty() { 0 } else { exponent.strip_prefix('e')?.parse().ok()? };
    let scale = u64::from(base).checked_pow(exponent)?;
    Some(u64::from_str_radix(digits, base).ok()?.checked_mul(scale)?.into())
}

/// The text without its comments and line breaks.
pub fn one_line(text: &str) -> String {
    let (mut line, mut end) = (String::new(), 0);
    for token in scan(FileId::default(), text).iter().filter(|token| token.class != Class::Comment) {
        line.extend([if token.span.start == end || line.is_empty() { "" } else { " " }, token.text]);
        end = token.span.end;
    }
    line
}
