use std::rc::Rc;
use tertium::{Report, Request, SourceFile};

/// The language follows from the text.
pub fn request(text: &str) -> Request {
    Request { files: vec![SourceFile { name: "model".into(), text: text.into() }], ..Request::default() }
}

pub fn check(text: &str) -> Report {
    tertium::check(&request(text), Rc::new(()))
}
