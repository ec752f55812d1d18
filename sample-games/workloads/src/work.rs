//! Work for the CPU and the memory. The benchmarks also compile this file natively.

const TIME_STEP: f64 = 0.001;
/// Keeps the pull between close bodies finite.
const SOFTENING: f64 = 0.01;

#[derive(Clone, Copy)]
struct Body {
    position: [f64; 3],
    velocity: [f64; 3],
    mass: f64,
}

/// Bodies that attract one another, and a ballast of memory that is rewritten piece by piece.
#[derive(Default)]
pub struct Work {
    bodies: Vec<Body>,
    ballast: Vec<u64>,
    touched_words: usize,
    cursor: usize,
}

impl Work {
    /// `ballast_bytes` is a multiple of `touched_bytes`. No page of the ballast is blank.
    pub fn new(bodies: usize, ballast_bytes: usize, touched_bytes: usize) -> Self {
        let body = |index: usize| Body {
            position: [index % 7, index / 7 % 7, index / 49].map(|cell| cell as f64),
            velocity: [3, 5, 11].map(|period| (index % period) as f64 * 0.1),
            mass: 1.0 + (index % 4) as f64,
        };
        Self {
            bodies: (0..bodies).map(body).collect(),
            ballast: (0..ballast_bytes as u64 / 8).collect(),
            touched_words: touched_bytes / 8,
            cursor: 0,
        }
    }

    /// Moves the bodies by one step, and changes every word of the ballast's next piece.
    pub fn advance(&mut self) {
        attract(&mut self.bodies);
        for word in &mut self.ballast[self.cursor..][..self.touched_words] {
            *word += 1;
        }
        self.cursor = (self.cursor + self.touched_words) % self.ballast.len().max(1);
    }

    /// Depends on every bit of the bodies' motion and of the ballast.
    pub fn checksum(&self) -> u64 {
        let motion = self
            .bodies
            .iter()
            .flat_map(|body| [body.position, body.velocity]);
        let words = motion
            .flatten()
            .map(f64::to_bits)
            .chain(self.ballast.iter().copied());
        words.fold(0, |sum, word| {
            (sum.rotate_left(5) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        })
    }
}

fn attract(mut bodies: &mut [Body]) {
    while let Some((body, others)) = bodies.split_first_mut() {
        let Body {
            position,
            mut velocity,
            mass,
        } = *body;
        for other in others.iter_mut() {
            let apart = [0, 1, 2].map(|axis| position[axis] - other.position[axis]);
            let square =
                apart[0] * apart[0] + apart[1] * apart[1] + apart[2] * apart[2] + SOFTENING;
            let pull = TIME_STEP / (square * square.sqrt());
            for axis in 0..3 {
                velocity[axis] -= apart[axis] * (other.mass * pull);
                other.velocity[axis] += apart[axis] * (mass * pull);
            }
        }
        body.velocity = velocity;
        body.position = [0, 1, 2].map(|axis| position[axis] + velocity[axis] * TIME_STEP);
        bodies = others;
    }
}
