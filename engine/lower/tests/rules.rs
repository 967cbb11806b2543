//! The parts of a model's text that can fire.

mod common;

use common::{gclang, lowered, model, request, smv};
use tertium_model::{ExprId, RuleSite};
use tertium_report::Request;

/// One line for each rule: its name, site, guard, writes, and its parent and previous arm.
fn rules(request: &Request) -> Vec<String> {
    let (sources, model) = (lowered(request).sources, model(request));
    let show = |rule: &tertium_model::Rule| {
        let site = match rule.site {
            RuleSite::InitialState => "init".into(),
            RuleSite::Anywhere => "anywhere".into(),
            RuleSite::Step(action) => action.map_or("step".into(), |action| format!("step {}", action.0)),
        };
        let guard: Vec<&str> = rule.guard.iter().map(|&(_, span)| sources.snippet(span)).collect();
        let writes: Vec<&str> = rule.writes.iter().map(|&var| &model.exprs.variable(var).name[..]).collect();
        let links = [("in", rule.parent), ("after", rule.previous)];
        let links: String =
            links.iter().filter_map(|(word, at)| Some(format!(" {word} {}", (*at)?))).collect();
        format!("{} @{site} [{}] -> {}{links}", rule.name, guard.join(", "), writes.join(" "))
    };
    model.rules.iter().map(show).collect()
}

#[test]
fn commands_and_their_branches() {
    let request = gclang(
        "VAR a : boolean; n : 0..3; RULES
         rule take(i in 0..1) when i = 0 & a : n := i
         a : n := 2; if n = 2 & a then a := false else skip fi
         a : skip || if a then n := 0 fi",
    );
    assert_eq!(
        rules(&request),
        [
            "take(0) @step 0 [i = 0, a] -> n",
            "take(1) @step 1 [i = 0, a] -> n",
            "rule 2 @step 2 [a] -> a n",
            "rule 2 @step 2 [n = 2, a] -> a in 2",
            "rule 2 @step 2 [] ->  in 2 after 3",
            "rule 3 @step 3 [a] -> n",
            "rule 3 @anywhere [a] -> n in 5",
        ]
    );
    let first_parts: Vec<ExprId> = model(&request).rules[..4].iter().map(|rule| rule.guard[0].0).collect();
    assert_eq!([first_parts[0], first_parts[1], first_parts[3]], [ExprId::TRUE, ExprId::FALSE, ExprId::TRUE]);
}

#[test]
fn both_branches_of_an_uncertain_condition_can_fire() {
    let request = gclang("ALGEBRA kleene VAR u : truth; RULES true : if u then u := T else u := F fi");
    assert_eq!(rules(&request)[1..], ["rule 1 @anywhere [u] -> u in 0", "rule 1 @anywhere [u] -> u in 0"]);
}

#[test]
fn processes_and_arms() {
    let request = smv("VAR p : process m; SPEC case p.a : TRUE; TRUE : FALSE; esac
        MODULE m VAR a : boolean; n : 0..3;
        DEFINE d := case e : 1; TRUE : 0; esac; e := !a;
        ASSIGN init(n) := case a : 0; TRUE : 1; esac;
        next(n) := case a & n < 3 : case e : {1, 2}; TRUE : d; esac; TRUE : n; esac;
        next(a) := case a : a | next(case n = 1 : TRUE; esac); esac;");
    assert_eq!(
        rules(&request),
        [
            "p.d @anywhere [e] -> ",
            "p.d @anywhere [] ->  after 0",
            "p @step 1 [] -> p.n p.a",
            "init(p.n) @init [a] -> p.n",
            "init(p.n) @init [] -> p.n after 3",
            "next(p.n) @step 1 [a, n < 3] -> p.n in 2",
            "next(p.n) @step 1 [e] -> p.n in 5",
            "next(p.n) @step 1 [] -> p.n in 5 after 6",
            "next(p.n) @step 1 [] -> p.n in 2 after 5",
            "next(p.a) @step 1 [a] -> p.a in 2",
            "next(p.a) @anywhere [n = 1] -> p.a",
        ]
    );
}

#[test]
fn alternatives_and_arms_in_trans() {
    let request = smv("VAR a : boolean; n : 0..3;
        TRANS (a & next(n) = case n = 0 : 1; TRUE : 0; esac & next(a) = a) | next(a)
        TRANS case a : next(n) = 0; TRUE : TRUE; esac & (a -> case n = 1 : next(a); esac)");
    assert_eq!(
        rules(&request),
        [
            "alternative 1 @step [a, next(n) = case n = 0 : 1; TRUE : 0; esac, next(a) = a] -> n",
            "alternative 1 @step [n = 0] -> n in 0",
            "alternative 1 @step [] -> n in 0 after 1",
            "alternative 2 @step [next(a)] -> a",
            "TRANS @step [a] -> n",
            "TRANS @step [] ->  after 4",
            "TRANS @anywhere [n = 1] -> a",
        ]
    );
}

#[test]
fn edges() {
    let graph = "<gxl><graph><node ID='s0' initial='true'/><node ID='s1'/>
        <edge from='s0' to='s1'><attr name='weight' value='M'/></edge></graph></gxl>";
    assert_eq!(rules(&request("m.xml", graph)), ["s0 -> s1 @step [s0, s1, M] -> state"]);
}
