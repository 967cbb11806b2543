//! Finds the way to the nearest transition that is still to be taken.
//!
//! A program may not go where it is sent. What it has missed too often is left alone.

use super::chart::Chart;

pub struct Tour<'a> {
    pub chart: &'a Chart,
    pub is_taken: Vec<bool>,
    /// For each link and each initial state, how often in a row it was aimed at in vain.
    pub link_misses: Vec<u32>,
    pub start_misses: Vec<u32>,
    /// The number of misses at which one is left alone.
    pub patience: u32,
    /// Links, of which the last comes first.
    pub route: Vec<usize>,
    /// For each state, the last search that met it and the link by which it did.
    arrivals: Vec<(usize, Option<usize>)>,
    searches: usize,
}

impl<'a> Tour<'a> {
    pub fn new(chart: &'a Chart) -> Tour<'a> {
        Tour {
            chart,
            is_taken: vec![false; chart.links.len()],
            link_misses: vec![0; chart.links.len()],
            start_misses: vec![0; chart.initial],
            patience: 1,
            route: Vec::new(),
            arrivals: vec![(0, None); chart.leaving.len()],
            searches: 0,
        }
    }

    /// The initial state for the next case, unless nothing is left to aim at.
    pub fn start(&mut self) -> Option<usize> {
        self.plan(
            (0..self.chart.initial).filter(|&state| self.start_misses[state] < self.patience).collect(),
        );
        Some(self.chart.links[*self.route.last()?].source)
    }

    /// The link to try next, from one of these ascending states. With `is_late`, no new route is begun.
    pub fn next(&mut self, here: &[usize], is_late: bool) -> Option<usize> {
        let is_here = |&link: &usize| here.binary_search(&self.chart.links[link].source).is_ok();
        if !self.route.last().is_some_and(is_here) {
            if is_late {
                return None;
            }
            self.plan(here.to_vec());
        }
        self.route.pop()
    }

    fn plan(&mut self, mut queue: Vec<usize>) {
        let Chart { links, leaving, .. } = self.chart;
        self.route.clear();
        self.searches += 1;
        queue.iter().for_each(|&state| self.arrivals[state] = (self.searches, None));
        let mut at = 0;
        while let Some(&state) = queue.get(at) {
            at += 1;
            for link in leaving[state].clone().filter(|&link| self.link_misses[link] < self.patience) {
                if !self.is_taken[link] {
                    let before = |&link: &usize| self.arrivals[links[link].source].1;
                    return self.route.extend(std::iter::successors(Some(link), before));
                }
                let arrival = &mut self.arrivals[links[link].target];
                if arrival.0 != self.searches {
                    *arrival = (self.searches, Some(link));
                    queue.push(links[link].target);
                }
            }
        }
    }
}
