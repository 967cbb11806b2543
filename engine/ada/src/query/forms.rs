//! Lists within lists.

use super::tokens::{Class, QUOTES, scan};
use crate::limits;
use crate::syntax::nested_too_deeply;
use crate::syntax::tree::Name;
use tertium_source::{Diagnostic, FileId, Span};

pub enum Form<'a> {
    Word(Name<'a>),
    /// Without its quotes.
    Text(Name<'a>),
    List(Vec<Form<'a>>, Span),
}

impl<'a> Form<'a> {
    pub fn span(&self) -> Span {
        match self {
            Form::Word(name) | Form::Text(name) => name.span,
            Form::List(_, span) => *span,
        }
    }

    pub fn atom(&self) -> Option<Name<'a>> {
        if let Form::Word(name) | Form::Text(name) = self { Some(*name) } else { None }
    }

    /// The first word of a list, in lower case, and the rest.
    pub fn as_call(&self) -> Option<(String, &[Form<'a>])> {
        match self {
            Form::List(items, _) if let [Form::Word(head), rest @ ..] = &items[..] => {
                Some((head.key(), rest))
            }
            _ => None,
        }
    }
}

impl<'a> Name<'a> {
    /// For a slice of its text.
    pub(super) fn part(self, text: &'a str) -> Name<'a> {
        let start = self.span.start as usize + (text.as_ptr().addr() - self.text.as_ptr().addr());
        Name { text, span: Span::new(self.span.file, start, start + text.len()) }
    }
}

pub fn read_forms(file: FileId, text: &str) -> Result<Vec<Form<'_>>, Box<Diagnostic>> {
    let (mut items, mut open) = (Vec::new(), Vec::new());
    let refuse = |span, message, hint| Err(Diagnostic::error(span, message).hint(hint).into());
    for (class, span) in scan(file, text) {
        let name = Name { text: &text[span.start as usize..span.end as usize], span };
        match class {
            Class::Comment => {}
            Class::Word => items.push(Form::Word(name)),
            Class::Text => items
                .push(Form::Text(name.part(name.text.trim_start_matches(QUOTES).trim_end_matches(QUOTES)))),
            Class::Unclosed => {
                return refuse(span, "this string is never closed", "a quote is missing here or earlier");
            }
            Class::Open if open.len() == limits::NESTING => return Err(nested_too_deeply(span).into()),
            Class::Open => open.push((std::mem::take(&mut items), span)),
            Class::Close => {
                let Some((outer, start)) = open.pop() else {
                    return refuse(span, "this `)` closes nothing", "remove it");
                };
                let list = Form::List(std::mem::replace(&mut items, outer), start.to(span));
                items.push(list);
            }
        }
    }
    match open.pop() {
        Some((_, span)) => refuse(span, "this `(` is never closed", "add a `)` at the end of its form"),
        None => Ok(items),
    }
}
