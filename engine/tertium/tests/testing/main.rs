//! Testing programs against models. The random models are with the other random tests.

#[cfg(unix)]
mod boiler;
#[cfg(unix)]
mod processes;
mod replies;
mod semantics;
mod suites;
mod support;
mod tla;
