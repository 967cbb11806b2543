//! `tertium simulate`.

use crate::arguments::{Properties, Simulate, TraceFormat};
use crate::terminal::Terminal;
use crate::{Failure, input};
use std::rc::Rc;
use tertium::explore::{Choice, Watched};
use tertium::{Event, Explorer, Host, Logic, Refusal, Remark, Request, Scalar, State};

const LISTED_CHOICES: usize = 20;
const HELP: &str = "Type a step's number, `name = value` to narrow the list, `r` or `r COUNT` for random steps, \
                    `b` to go back, or `q` to quit.";

pub fn run(options: &Simulate, terminal: &Rc<Terminal>) -> Result<String, Failure> {
    let request = Request {
        properties: input::formulas("--watch", Logic::Ctl, &options.watch),
        skip_model_properties: true,
        memory_limit_mb: Some(options.limits.memory_limit),
        ..input::request(&options.input, &Properties::default())?
    };
    terminal.remember_texts(&request);
    let mut explorer = Explorer::open(&request, terminal.clone())?;
    terminal.event(Event::Outline(Box::new(explorer.outline().clone())));
    if options.interactive {
        Dialogue { explorer, terminal, path: Vec::new(), only: State::new(), seed: options.seed }.hold()?;
        return Ok(String::new());
    }
    let (mut trace, watched) = explorer.walk(None, options.steps, options.seed)?;
    for (state, values) in watched.iter().enumerate() {
        trace.remarks.extend(remarks(&explorer, values).into_iter().map(|text| Remark { state, text }));
    }
    Ok(match options.to {
        TraceFormat::Text => {
            terminal.print(|printer| printer.trace(&trace));
            String::new()
        }
        TraceFormat::Json => serde_json::to_string(&trace).expect("plain data always has a JSON form") + "\n",
        TraceFormat::Csv => tertium_interchange::trace_to_csv(&trace),
        TraceFormat::Itf => tertium_interchange::trace_to_itf(&trace),
        TraceFormat::Dot => tertium_interchange::trace_to_dot(&trace),
    })
}

fn remarks(explorer: &Explorer, values: &[Watched]) -> Vec<String> {
    let known = explorer.watched().into_iter().zip(values);
    known.filter_map(|(text, value)| Some(format!("`{text}` is {}", value.as_ref()?))).collect()
}

struct Dialogue<'a> {
    explorer: Explorer,
    terminal: &'a Terminal,
    path: Vec<Choice>,
    /// What the list is narrowed to.
    only: State,
    seed: u64,
}

impl Dialogue<'_> {
    fn hold(&mut self) -> Result<(), Refusal> {
        self.terminal.print(|printer| printer.say(HELP));
        let mut listed = self.offer()?;
        for line in std::io::stdin().lines().map_while(Result::ok).take_while(|line| line.trim() != "q") {
            let before = self.only.clone();
            match self.obey(line.trim(), &listed).and_then(|()| self.offer()) {
                Ok(new) => listed = new,
                Err(refusal) => {
                    self.only = before;
                    self.terminal.print(|printer| printer.say(&refusal.message));
                }
            }
        }
        Ok(())
    }

    fn offer(&mut self) -> Result<Vec<Choice>, Refusal> {
        let here = self.path.last();
        let choices = self.explorer.choices(here.map(|here| &here.state), &self.only, LISTED_CHOICES)?;
        self.terminal.end_progress();
        self.terminal.print(|printer| {
            if let Some(here) = here {
                printer.position(self.path.len(), &here.state, &remarks(&self.explorer, &here.watched));
            }
            printer.choices(here.map(|here| &here.state), &choices, !self.only.is_empty());
        });
        Ok(choices.listed)
    }

    fn obey(&mut self, line: &str, listed: &[Choice]) -> Result<(), Refusal> {
        if let Some((name, value)) = line.split_once('=') {
            self.only.insert(name.trim().into(), Scalar::Text(value.trim().into()));
            return Ok(());
        }
        let chosen = line.parse().ok().and_then(|number: usize| listed.get(number.checked_sub(1)?));
        let count = line
            .strip_prefix('r')
            .and_then(|count| if count.is_empty() { Some(1) } else { count.trim().parse().ok() });
        match (chosen, count) {
            (Some(choice), _) => self.path.push(choice.clone()),
            (_, Some(count)) => self.wander(count)?,
            _ if line == "b" && self.only.is_empty() => drop(self.path.pop()),
            _ if line == "b" => {}
            _ => return Err(Refusal { message: HELP.into(), limit: None }),
        }
        self.only.clear();
        Ok(())
    }

    fn wander(&mut self, count: usize) -> Result<(), Refusal> {
        let (trace, watched) =
            self.explorer.walk(self.path.last().map(|here| &here.state), count, self.seed)?;
        self.seed = self.seed.wrapping_add(1);
        self.terminal.print(|printer| printer.trace(&trace));
        let steps = [None].into_iter().chain(trace.steps.into_iter().map(Some));
        let choices = steps.zip(trace.states).zip(watched).map(|((step, state), watched)| Choice {
            step,
            state,
            watched,
        });
        self.path.extend(choices.skip(usize::from(!self.path.is_empty())));
        Ok(())
    }
}
