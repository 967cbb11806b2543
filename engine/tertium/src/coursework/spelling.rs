//! What editors, mail and chat do to a text without changing its meaning.

use tertium_syntax::token_at;

/// With no byte order mark, and `\n` at the end of each line.
pub fn with_plain_lines(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}

/// Without the Markdown fence or the backticks that enclose it, if any do.
pub fn unfenced(text: &str) -> &str {
    let trimmed = text.trim();
    let is_fence = |mark: &char| *mark == '`' || *mark == '~' && trimmed.starts_with("~~~");
    let Some(mark) = trimmed.chars().next().filter(|mark| is_fence(mark) && trimmed.ends_with(*mark)) else {
        return text;
    };
    let inner = trimmed.trim_matches(mark);
    // The line that opens a fence may name a language.
    let is_block = trimmed.len() - inner.len() >= 6 && inner.trim_end_matches(' ').ends_with('\n');
    match inner.split_once('\n') {
        Some((first, rest)) if is_block && first.trim().chars().all(char::is_alphanumeric) => {
            if rest.trim().is_empty() { first } else { rest }
        }
        _ => inner,
    }
}

/// A formula or value without what surrounds it in a model file or in a sentence.
pub fn bare(answer: &str) -> &str {
    let text = unfenced(answer.trim().trim_end_matches('.')).trim().trim_end_matches('.');
    match token_at(text) {
        keyword @ ("SPEC" | "CTLSPEC" | "LTLSPEC") => text[keyword.len()..].trim(),
        _ => text,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_enclosing_fence_goes() {
        for (text, inner) in [
            (" `G p` ", "G p"),
            ("```G p```", "G p"),
            ("```ltl\nG p\n```\n", "G p\n"),
            ("~~~\nG p\n~~~", "G p\n"),
            ("```M\n```", "M"),
            ("```G p\n& q\n```", "G p\n& q\n"),
            ("~p", "~p"),
            ("`p", "`p"),
            ("```", ""),
        ] {
            assert_eq!(unfenced(text), inner);
        }
    }
}
