use yew::{Html, html};

/// A sentence from the engine, with what it put in backticks set as code.
pub fn prose(text: &str) -> Html {
    prose_with(text, &|code| html! { {code} })
}

pub fn prose_with(text: &str, code: &dyn Fn(&str) -> Html) -> Html {
    let part = |(index, part): (usize, &str)| match index % 2 {
        0 => html! { {part} },
        _ => html! { <code>{code(part)}</code> },
    };
    text.split('`').enumerate().map(part).collect()
}

/// Groups the digits of a whole number in threes.
pub fn grouped(number: impl ToString) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{} {}", grouped(count), if count == 1 { one } else { many })
}

/// A count that may have hundreds of digits.
pub fn magnitude(digits: &str) -> String {
    match digits.len() {
        0..=15 => grouped(digits),
        length => format!("about {}.{}e{}", &digits[..1], &digits[1..2], length - 1),
    }
}

pub fn state_count(digits: &str) -> String {
    format!("{} reachable {}", magnitude(digits), if digits == "1" { "state" } else { "states" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn state_counts_stay_short() {
        assert_eq!(state_count("1"), "1 reachable state");
        assert_eq!(state_count("999"), "999 reachable states");
        assert_eq!(state_count("1234567"), "1,234,567 reachable states");
        assert_eq!(state_count("18446744073709551616"), "about 1.8e19 reachable states");
    }
}
