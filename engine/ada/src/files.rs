//! Finds the program and its predicates.

use crate::limits;
use tertium_report::{Request, SourceFile};
use tertium_source::{Diagnostic, FileId, Sources, Span};

#[derive(Clone, Copy)]
pub struct Files {
    pub program: FileId,
    pub query: Option<FileId>,
}

impl Files {
    /// `ids` are those of the request's files, and `beside` finds a file by its name, beside another.
    pub fn find(
        request: &Request,
        ids: &[FileId],
        sources: &mut Sources,
        beside: &dyn Fn(&str, &str) -> Option<SourceFile>,
    ) -> Result<Files, Box<Diagnostic>> {
        let refuse =
            |id, message: &str, hint| Err(Diagnostic::error(Span::new(id, 0, 0), message).hint(hint).into());
        let (queries, programs): (Vec<_>, Vec<_>) =
            request.files.iter().zip(ids).partition(|(file, _)| file.is_companion());
        let (file, &program) = match (&programs[..], &queries[..]) {
            ([], _) => {
                return refuse(ids[0], "these are predicates, not a program", "give the `.adb` file too");
            }
            ([_, (_, second), ..], _) => {
                return refuse(
                    **second,
                    "a program must be in one file",
                    "put its packages before the main procedure",
                );
            }
            (_, [_, (_, second), ..]) => {
                return refuse(**second, "a program has one file of predicates", "join them");
            }
            ([only], _) => *only,
        };
        let mut add = |file: &SourceFile| sources.add(&file.name, &file.text);
        let query = (request.predicates.as_ref().map(&mut add))
            .or(queries.first().map(|(_, id)| **id))
            .or_else(|| beside(&file.name, &format!("{}.query", file.stem())).as_ref().map(add));
        match query.into_iter().chain([program]).find(|&id| sources.text(id).len() > limits::FILE_BYTES) {
            Some(id) => refuse(
                id,
                &format!("this file is larger than {} MB", limits::FILE_BYTES >> 20),
                "arrays and loops say much in little text",
            ),
            None => Ok(Files { program, query }),
        }
    }
}
