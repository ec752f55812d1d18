//! The search. It goes in rounds: branches are planned in order, played on any thread against
//! what earlier rounds saw, and merged in order. So the number of threads changes nothing.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use rayon::prelude::*;
use rayon::{ThreadBuilder, ThreadPool, ThreadPoolBuilder};
use vitrine_runtime::{Game, Run, Snapshot};
use vitrine_world::Rng;

use super::gesture::{self, Gesture, Hands, below};
use super::novelty;
use super::outcome::{Case, Coverage, FuzzError};
use super::trial::{EarlyEnd, Outset, Trial};

const BRANCHES: usize = 64;
const FIRST_BRANCHES: usize = 8;
const DRAW_ONE_IN: u64 = 16;
const MOST_FEATURES: usize = 1 << 20;
const MOST_FEATURES_OF_A_BRANCH: usize = 1 << 12;
const MOST_KEPT: usize = 512;
/// What the kept moments' memories could take if they shared nothing.
const MOST_KEPT_BYTES: usize = 2 << 30;

/// A moment to branch from, and the way there.
struct Moment {
    snapshot: Snapshot,
    gestures: Vec<Gesture>,
    memory_bytes: usize,
}

struct Kept {
    moment: Arc<Moment>,
    /// Rises with each branch from it. The least worn are preferred.
    wear: u64,
}

struct Plan {
    from: Option<Arc<Moment>>,
    /// Of the run, if it begins anew.
    seed: u64,
    ticks: u64,
    rng: Rng,
    /// Keeping some ends lets runs grow long in a game that shows nothing new for a while.
    keeps_end: bool,
}

#[derive(Default)]
struct Branch {
    seed: u64,
    gestures: Vec<Gesture>,
    ticks: u64,
    last_tick: u64,
    features: Vec<u64>,
    /// The last moment that showed something new.
    novel: Option<Moment>,
    end: Option<Moment>,
}

struct Worker<'a> {
    game: &'a Game,
    trial: Trial<'a>,
    run: Option<Run>,
}

/// All that decides what a search finds.
pub struct Search<'a> {
    pub game: &'a Game,
    pub outset: Outset<'a>,
    pub seed: u64,
    pub ticks: u64,
    pub depth: u64,
}

impl Search<'_> {
    pub fn run(
        &self,
        threads: usize,
        watch: impl FnMut(Coverage) -> ControlFlow<()>,
    ) -> Result<(Coverage, Option<Case>), FuzzError> {
        ThreadPoolBuilder::new()
            .num_threads(threads.clamp(1, BRANCHES))
            .build_scoped(ThreadBuilder::run, |pool| rounds(self, pool, watch))?
    }
}

fn rounds(
    search: &Search,
    pool: &ThreadPool,
    mut watch: impl FnMut(Coverage) -> ControlFlow<()>,
) -> Result<(Coverage, Option<Case>), FuzzError> {
    let Search {
        game,
        outset,
        depth,
        ..
    } = *search;
    // Each thread keeps its run from round to round, since a restore costs only what differs.
    let workers = pool.broadcast(|_| {
        Mutex::new(Worker {
            game,
            trial: Trial::new(game, outset),
            run: None,
        })
    });
    let mut rng = Rng::new(search.seed);
    let mut coverage = Coverage::default();
    let mut kept = Vec::new();
    let mut seen = HashSet::new();

    while coverage.ticks < search.ticks {
        let mut plans = Vec::new();
        let mut left = search.ticks - coverage.ticks;
        let count = if coverage.ticks == 0 {
            FIRST_BRANCHES
        } else {
            BRANCHES
        };
        while left > 0 && plans.len() < count {
            let from = pick(&mut kept, &mut rng);
            let room = depth
                - from
                    .as_ref()
                    .map_or(outset.tick(), |from| from.snapshot.tick());
            let ticks = (16 << below(&mut rng, 5)).min(room).min(left);
            left -= ticks;
            let is_usual = plans.is_empty() || outset.opening.is_some() || rng.bool();
            plans.push(Plan {
                from,
                seed: if is_usual {
                    outset.start.seed
                } else {
                    rng.u32().into()
                },
                ticks,
                keeps_end: below(&mut rng, 8) == 0,
                rng: Rng::new(rng.u64()),
            });
        }

        let play = |plan| {
            let worker = &workers[rayon::current_thread_index().unwrap_or(0)];
            let mut worker = worker.lock().expect("a panic has ended the search");
            let mut branch = Branch::default();
            let end = worker.play(plan, &seen, &mut branch).err();
            (branch, end)
        };
        let played: Vec<_> = pool.install(|| plans.par_iter().with_max_len(1).map(play).collect());
        for (mut branch, end) in played {
            coverage.ticks += branch.ticks;
            coverage.deepest = coverage.deepest.max(branch.last_tick);
            match end {
                Some(EarlyEnd::Error(error)) => return Err(error),
                Some(EarlyEnd::Bug(bug)) => {
                    branch.gestures.retain(|gesture| gesture.tick <= bug.tick());
                    let Branch { seed, gestures, .. } = branch;
                    return Ok((
                        coverage,
                        Some(Case {
                            seed,
                            gestures,
                            bug,
                        }),
                    ));
                }
                Some(EarlyEnd::Quit) | None => {}
            }
            // The last feature is one that the novel moment showed.
            let is_new = branch
                .features
                .last()
                .is_some_and(|last| !seen.contains(last));
            seen.extend(branch.features);
            coverage.features = seen.len();
            for (moment, wear) in [(branch.novel.filter(|_| is_new), 0), (branch.end, 16)] {
                if let Some(moment) = moment.filter(|moment| moment.snapshot.tick() < depth) {
                    keep(&mut kept, moment, wear);
                }
            }
        }
        if watch(coverage).is_break() {
            break;
        }
    }
    Ok((coverage, None))
}

/// The least worn of a few moments, or now and then none, for a new run.
fn pick(kept: &mut [Kept], rng: &mut Rng) -> Option<Arc<Moment>> {
    if kept.is_empty() || below(rng, 8) == 0 {
        return None;
    }
    let drawn = (0..4).map(|_| below(rng, kept.len() as u64) as usize);
    let index = drawn.min_by_key(|&index| kept[index].wear)?;
    kept[index].wear += 1;
    Some(kept[index].moment.clone())
}

fn keep(kept: &mut Vec<Kept>, moment: Moment, wear: u64) {
    let most = (MOST_KEPT_BYTES / moment.memory_bytes.max(1)).clamp(4, MOST_KEPT);
    while kept.len() >= most {
        let worst = (0..kept.len()).max_by_key(|&index| kept[index].wear);
        kept.swap_remove(worst.unwrap_or(0));
    }
    kept.push(Kept {
        moment: Arc::new(moment),
        wear,
    });
}

impl Worker<'_> {
    fn play(
        &mut self,
        plan: &Plan,
        seen: &HashSet<u64>,
        branch: &mut Branch,
    ) -> Result<(), EarlyEnd> {
        branch.seed = plan.seed;
        let run = match (&plan.from, self.run.take()) {
            (None, _) => self.trial.begin(plan.seed)?,
            (Some(from), None) => self.game.resume(&from.snapshot)?,
            (Some(from), Some(mut run)) => run.restore(&from.snapshot).map(|()| run)?,
        };
        let (run, mut rng) = (self.run.insert(run), plan.rng);
        branch.seed = run.seed();
        let ticks = run.tick() + 1..=run.tick() + plan.ticks;
        branch
            .gestures
            .extend(plan.from.iter().flat_map(|from| &from.gestures));
        let manifest = &self.game.project().manifest;
        branch
            .gestures
            .extend(gesture::improvise(&mut rng, manifest, ticks.clone()));

        let mut hands = Hands::at(&branch.gestures, run.tick(), run.input());
        let mut seen_here = HashSet::new();
        for tick in ticks {
            (branch.ticks, branch.last_tick) = (branch.ticks + 1, tick);
            let draws = below(&mut rng, DRAW_ONE_IN) == 0;
            self.trial.step(run, &hands.advance(), draws)?;
            let before = branch.features.len();
            novelty::features(run.world(), &self.trial.trace, |feature| {
                let has_room =
                    seen.len() < MOST_FEATURES && seen_here.len() < MOST_FEATURES_OF_A_BRANCH;
                if has_room && !seen.contains(&feature) && seen_here.insert(feature) {
                    branch.features.push(feature);
                }
            });
            if branch.features.len() > before {
                branch.novel = Some(Moment::of(run, &branch.gestures)?);
            }
        }
        if plan.keeps_end {
            branch.end = Some(Moment::of(run, &branch.gestures)?);
        }
        Ok(())
    }
}

impl Moment {
    fn of(run: &mut Run, gestures: &[Gesture]) -> Result<Self, EarlyEnd> {
        let begun = gestures.partition_point(|gesture| gesture.tick <= run.tick());
        Ok(Self {
            snapshot: run.snapshot()?,
            gestures: gestures[..begun].to_vec(),
            memory_bytes: run.memory_bytes(),
        })
    }
}
