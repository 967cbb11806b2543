use super::text::prose;
use yew::prelude::*;

const PATTERNS: [(&str, &str); 7] = [
    ("AG p", "`p` is always true"),
    ("EF p", "`p` can become true"),
    ("AF p", "`p` must become true, on every path"),
    ("AG (p -> AF q)", "every `p` is followed by a `q`"),
    ("AG EF p", "`p` can always be reached again"),
    ("A[p U q]", "`p` is true until `q`, which must come"),
    ("G F p", "on every path, `p` is true again and again (LTL)"),
];

pub fn property_help() -> Html {
    html! {
        <details class="help">
            <summary>{"How to write a property"}</summary>
            <dl>
                for (formula, meaning) in PATTERNS {
                    <dt><code>{formula}</code></dt>
                    <dd>{prose(meaning)}</dd>
                }
            </dl>
            <p>{prose("Build `p` and `q` from the model's names with `=`, `<`, `!`, `&`, `|` and `->`.")}</p>
        </details>
    }
}
