//! Programs made to strain what the rewrite leaves out: floats that pass through a few locals, in
//! branches and loops, and stores close to one another at the ends of pages.

use std::collections::BTreeMap;

use crate::bridge::Bridge;
use crate::instructions::{float_instructions, lane_op, only_moves};
use crate::reference::{Reached, compare};
use vitrine_testing::{Seeded, cases};

const TYPES: [&str; 3] = ["f32", "f64", "v128"];

struct Writer {
    random: Seeded,
    /// By result type: each instruction that does not trap, its operands' type and their number.
    instructions: BTreeMap<String, Vec<(String, String, usize)>>,
}

impl Writer {
    fn new() -> Self {
        let mut instructions: BTreeMap<String, Vec<_>> = BTreeMap::new();
        for name in float_instructions()
            .into_iter()
            .filter(|name| !only_moves(name))
        {
            let op = lane_op(&name);
            let (from, to) = match name.as_bytes()[3] {
                b'x' => ("v128".into(), "v128".into()),
                _ if op.compares() => (op.from.name(), "i32".into()),
                _ => (op.from.name(), op.to.name()),
            };
            if TYPES.contains(&&*from) && !["trunc_s", "trunc_u"].contains(&&*op.name) {
                instructions.entry(to).or_default().push((
                    name,
                    from,
                    1 + usize::from(op.is_binary()),
                ));
            }
        }
        Self {
            random: Seeded(0),
            instructions,
        }
    }

    fn local(&mut self, ty: &str) -> String {
        format!("${ty}_{}", self.random.below(3))
    }

    fn computed(&mut self, ty: &str, depth: u32) -> String {
        let choices = &self.instructions[ty];
        let (name, from, count) = choices[self.random.below(choices.len())].clone();
        let operands: String = (0..count).map(|_| self.value(&from, depth)).collect();
        format!("({name} {operands})")
    }

    fn condition(&mut self) -> String {
        match self.random.below(2) {
            0 => self.computed("i32", 0),
            _ => format!(
                "(i32.and (local.get $i32_0) (i32.const {}))",
                1 << self.random.below(6)
            ),
        }
    }

    fn value(&mut self, ty: &str, depth: u32) -> String {
        let Some(depth) = depth.checked_sub(1) else {
            return format!("(local.get {})", self.local(ty));
        };
        let (first, second) = (self.value(ty, depth), self.value(ty, 0));
        match (self.random.below(16), ty) {
            (0, _) => format!("(select {first} {second} {})", self.condition()),
            (1, _) => format!("(local.tee {} {first})", self.local(ty)),
            (2, _) => format!(
                "(if (result {ty}) {} (then {first}) (else {second}))",
                self.condition()
            ),
            (3, _) => format!(
                "(block (result {ty}) (drop (br_if 0 {first} {})) {second})",
                self.condition()
            ),
            (4, _) => format!(
                "{first} (block (param {ty}) (result {ty}) {})",
                self.statement(0, 0)
            ),
            (5, "f32") => format!("(f32x4.extract_lane 1 {})", self.value("v128", depth)),
            (5, "f64") => format!("(f64x2.extract_lane 1 {})", self.value("v128", depth)),
            (5, _) => format!(
                "(f32x4.replace_lane 1 {first} {})",
                self.value("f32", depth)
            ),
            (6 | 7, _) => second,
            _ => self.computed(ty, depth),
        }
    }

    fn statements(&mut self, depth: u32, exits: usize) -> String {
        (0..1 + self.random.below(4))
            .map(|_| self.statement(depth, exits))
            .collect()
    }

    /// `exits` is the number of enclosing labels that lead forwards.
    fn statement(&mut self, depth: u32, exits: usize) -> String {
        let (ty, address) = (self.random.pick(&TYPES), self.local("i32"));
        match self.random.below(if depth == 0 { 10 } else { 15 }) {
            0 | 1 => {
                let offset = self.random.pick(&[0, 112, 240, 4000]) + self.random.below(32);
                format!("({ty}.store offset={offset} (local.get {address}) {})", self.value(ty, 0))
            }
            2 => format!("(local.set {address} (i32.xor (local.get {}) (i32.const 4096)))", self.local("i32")),
            3 if exits > 0 => format!("(br_if {} {})", self.random.below(exits), self.condition()),
            4 if self.random.below(3) == 0 => {
                let length = self.random.pick(&[0, 250, 4090, 8190]) + self.random.below(12);
                let bulk = self.random.pick(&["fill", "copy"]);
                format!("(memory.{bulk} (local.get {address}) (local.get $i32_1) (i32.const {length}))")
            }
            10 => format!("(block {})", self.statements(depth - 1, exits + 1)),
            11 | 12 => {
                let [then, otherwise] = [(); 2].map(|()| self.statements(depth - 1, exits + 1));
                format!("(if {} (then {then}) (else {otherwise}))", self.condition())
            }
            13 => format!(
                "(block (block {} (br_table 0 1 {})) {})",
                self.statements(depth - 1, exits + 2),
                self.condition(),
                self.statements(depth - 1, exits + 1)
            ),
            14 => format!(
                "(loop {} (br_if 0 (i32.and (i32.lt_u (local.get $turns) (i32.const 20))
                    (i32.and (local.tee $turns (i32.add (local.get $turns) (i32.const 1))) (i32.const 1)))))",
                self.statements(depth - 1, 0)
            ),
            _ => format!("(local.set {} {})", self.local(ty), self.value(ty, 1 + depth % 2)),
        }
    }

    /// A loop with no branch but the one back, after which a fix may be put off.
    fn straight_loop(&mut self) -> String {
        let ty = self.random.pick(&TYPES);
        let step = |_| {
            let (to, from) = (self.local(ty), self.local(ty));
            match (self.random.below(9), ty) {
                (0, _) => format!("(local.set {to} (local.get {from}))"),
                (1, _) => format!("({ty}.store (local.get $i32_0) (local.get {from}))"),
                (2, "f32" | "f64") => format!("(local.set {to} ({ty}.neg (local.get {from})))"),
                _ => format!("(local.set {to} {})", self.computed(ty, 0)),
            }
        };
        let body: String = (0..3).map(step).collect();
        let shown: String = (0..3)
            .map(|at| {
                format!(
                    "({ty}.store offset={} (local.get $i32_1) (local.get ${ty}_{at}))",
                    16 * at
                )
            })
            .collect();
        format!(
            "(loop {body} (br_if 0 (i32.and (i32.const 1)
                (local.tee $turns (i32.add (local.get $turns) (i32.const 1)))))) {shown}"
        )
    }

    fn module(&mut self, seed: u64, body: fn(&mut Self) -> String) -> String {
        self.random = Seeded(seed);
        let parameters: String = ["i32", "f32", "f64", "v128"]
            .iter()
            .flat_map(|ty| (0..3).map(move |index| format!("(param ${ty}_{index} {ty})")))
            .collect();
        let mut module = String::from(r#"(module (memory (export "memory") 2)"#);
        for index in 0..12 {
            let ty = self.random.pick(&TYPES);
            let body = body(self) + &self.value(ty, 1);
            module += &format!(
                r#"(func (export "{index}") {parameters} (result {ty}) (local $turns i32) {body})"#
            );
        }
        module + ")"
    }
}

#[test]
fn floats_and_stores_in_branches_and_loops_behave_as_they_do_unrewritten() {
    check(|writer| writer.statements(3, 0) + &writer.statements(2, 0));
}

#[test]
fn floats_carried_round_straight_loops_behave_as_they_do_unrewritten() {
    check(Writer::straight_loop);
}

fn check(body: fn(&mut Writer) -> String) {
    let (modules, mut reached, mut writer) = (cases(60), Reached::default(), Writer::new());
    for seed in 0..modules {
        compare(
            &Bridge::from_text(&writer.module(seed, body)),
            seed,
            3,
            &mut reached,
        );
    }
    println!("{reached:?}");
    assert_eq!(reached.returns, 36 * modules);
    assert!(
        reached.needed_fixes > modules / 2 && reached.wrote_memory > 9 * modules,
        "{reached:?}"
    );
}
