//! Walking through a model: the simulator, the state graph and the model's measures.

use crate::Host;
use crate::loaded::{self, Loaded, read_state, refuse};
use std::rc::Rc;
use tertium_check::Checker;
use tertium_model::{Role, Value, VarId};
use tertium_report::explore::{Choice, Choices, Discovery, Exploration, Graph, Watched};
use tertium_report::{Refusal, Report, Request, State, Trace};
use tertium_source::nearest;

/// A loaded model that watches the properties of its request, and checks none.
pub struct Explorer {
    loaded: Loaded,
    outline: Report,
}

impl Explorer {
    /// If the model is refused or a limit is reached, the report says so.
    pub fn open(request: &Request, host: Rc<dyn Host>) -> Result<Explorer, Box<Report>> {
        let (mut outline, unloaded) = loaded::read(request, &*host);
        match unloaded.map(|unloaded| Loaded::new(unloaded, request, host, &mut outline)) {
            Some(Ok(Some(loaded))) => return Ok(Explorer { loaded, outline }),
            Some(Err(stop)) => outline.limit = Some(loaded::limit(stop)),
            Some(Ok(None)) | None => {}
        }
        Err(Box::new(outline))
    }

    /// The algebra, the warnings and the watched formulas.
    pub fn outline(&self) -> &Report {
        &self.outline
    }

    pub fn watched(&self) -> Vec<String> {
        self.outline.properties.iter().map(|property| property.text.clone()).collect()
    }

    /// The methods below as plain data, for a host that passes messages.
    pub fn explore(&mut self, exploration: &Exploration) -> Result<Discovery, Refusal> {
        Ok(match *exploration {
            Exploration::Choices { ref from, ref only, limit } => {
                Discovery::Choices(self.choices(from.as_ref(), only, limit)?)
            }
            Exploration::Watch(ref state) => {
                let state = self.loaded.locate(state)?;
                Discovery::Watch(self.watch(&state)?)
            }
            Exploration::Walk { ref from, steps, seed } => {
                let (trace, watched) = self.walk(from.as_ref(), steps, seed)?;
                Discovery::Walk(Box::new(trace), watched)
            }
            Exploration::Graph { ref project, limit } => Discovery::Graph(self.graph(project, limit)?),
            Exploration::Variables => {
                Discovery::Variables(self.loaded.describer.variables(self.loaded.checker.exprs()))
            }
            Exploration::Size => {
                let size = self.loaded.attempt(Checker::size)?;
                let [initial, reachable, possible] =
                    [size.initial, size.reachable, size.possible].map(|it| it.to_string());
                Discovery::Size { initial, reachable, possible }
            }
            Exploration::Diameter => Discovery::Diameter(self.loaded.attempt(Checker::diameter)?),
        })
    }

    /// See [`Exploration::Walk`].
    pub fn walk(
        &mut self,
        from: Option<&State>,
        steps: usize,
        seed: u64,
    ) -> Result<(Trace, Vec<Vec<Watched>>), Refusal> {
        let from = from.map(|state| self.loaded.locate(state)).transpose()?;
        let Some(path) = self.loaded.attempt(|checker| checker.walk(from.as_deref(), steps, seed))? else {
            return refuse("The model has no initial state.");
        };
        let watched = path.states.iter().map(|state| self.watch(state)).collect::<Result<_, _>>()?;
        Ok((self.loaded.describer.walk(self.loaded.checker.exprs(), &path, steps, seed), watched))
    }

    /// See [`Exploration::Graph`].
    pub fn graph(&mut self, project: &[String], limit: usize) -> Result<Graph, Refusal> {
        let vars =
            project.iter().map(|name| self.variable(name, &[Role::State])).collect::<Result<Vec<_>, _>>()?;
        let build = |checker: &mut Checker| {
            if vars.is_empty() { checker.graph(limit) } else { checker.projection(&vars, limit) }
        };
        let graph = self.loaded.attempt(build)?;
        Ok(self.loaded.describer.graph(self.loaded.checker.exprs(), graph, &vars))
    }

    /// See [`Exploration::Choices`].
    pub fn choices(&mut self, from: Option<&State>, only: &State, limit: usize) -> Result<Choices, Refusal> {
        only.keys().try_for_each(|name| self.variable(name, &[Role::State, Role::Input]).map(drop))?;
        let only = read_state(self.loaded.checker.exprs(), only)?;
        let from = from.map(|state| self.loaded.locate(state)).transpose()?;
        let found = self.loaded.attempt(|checker| checker.choices(from.as_deref(), &only, limit))?;
        let mut listed = Vec::new();
        for (step, values) in found.listed {
            let watched = self.watch(&values)?;
            let (describer, exprs) = (&self.loaded.describer, self.loaded.checker.exprs());
            let step = step.map(|step| describer.step(exprs, step, &values, &[]));
            listed.push(Choice { step, state: describer.state(exprs, &values, &[]), watched });
        }
        Ok(Choices { listed, total: found.total.to_string() })
    }

    fn watch(&mut self, state: &[Value]) -> Result<Vec<Watched>, Refusal> {
        let values = self.loaded.attempt(|checker| checker.watch(state))?;
        let algebra = self.loaded.checker.exprs().algebra();
        Ok(values.into_iter().map(|value| Some(algebra.name_of(value?).into())).collect())
    }

    fn variable(&self, name: &str, roles: &[Role]) -> Result<VarId, Refusal> {
        let exprs = self.loaded.checker.exprs();
        let named: Vec<VarId> = roles.iter().flat_map(|&role| exprs.vars_with_role(role)).collect();
        if let Some(&var) = named.iter().find(|&&var| exprs.variable(var).name == name) {
            return Ok(var);
        }
        match nearest(name, named.iter().map(|&var| exprs.variable(var).name.as_str())).first() {
            Some(other) => refuse(format!("There is no variable `{name}`. Did you mean `{other}`?")),
            None => refuse(format!("There is no variable `{name}`.")),
        }
    }
}
