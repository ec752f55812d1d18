//! Cuts a simple polygon into triangles.

type Point = [f64; 2];

/// Twice the area of a triangle; positive if it is counter-clockwise.
pub(super) fn turn(a: Point, b: Point, c: Point) -> f64 {
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

/// The n − 2 triangles of a counter-clockwise polygon, in quadratic time. It must have at least
/// three corners.
pub fn triangulate(polygon: &[Point]) -> Vec<[u32; 3]> {
    let mut ring: Vec<u32> = (0..polygon.len() as u32).collect();
    let mut ears: Vec<bool> = (0..ring.len())
        .map(|at| is_ear(polygon, &ring, at))
        .collect();
    let mut triangles = Vec::with_capacity(ring.len() - 2);
    while ring.len() >= 3 {
        // Only rounding can leave no ear, and then any cut keeps the surface closed.
        let at = ears.iter().position(|&is_ear| is_ear).unwrap_or(0);
        triangles.push(around(&ring, at));
        ring.remove(at);
        ears.remove(at);
        for neighbour in [at + ring.len() - 1, at].map(|at| at % ring.len()) {
            ears[neighbour] = is_ear(polygon, &ring, neighbour);
        }
    }
    triangles
}

fn around(ring: &[u32], at: usize) -> [u32; 3] {
    [at + ring.len() - 1, at, at + 1].map(|at| ring[at % ring.len()])
}

/// A point on the ear's edge blocks it too, or collinear points would end in empty triangles.
fn is_ear(polygon: &[Point], ring: &[u32], at: usize) -> bool {
    let corners = around(ring, at);
    let [a, b, c] = corners.map(|index| polygon[index as usize]);
    let blocks = |index: &u32| {
        let point = polygon[*index as usize];
        turn(c, a, point) >= 0.0
            && turn(a, b, point) >= 0.0
            && turn(b, c, point) >= 0.0
            && !corners.contains(index)
    };
    turn(a, b, c) > 0.0 && !ring.iter().any(blocks)
}
