//! Finds, in a list of boxes, those that touch an area.

/// Left, top, right and bottom, in a map's pixels.
pub type Area = [f64; 4];

/// Around nothing.
pub(super) const NOWHERE: Area = [f64::MAX, f64::MAX, f64::MIN, f64::MIN];
/// How many boxes, or groups of them, make a group.
const GROUP: usize = 16;

pub(super) fn union(a: Area, b: Area) -> Area {
    [
        a[0].min(b[0]),
        a[1].min(b[1]),
        a[2].max(b[2]),
        a[3].max(b[3]),
    ]
}

pub(super) fn around(points: impl IntoIterator<Item = [f64; 2]>) -> Area {
    let boxes = points.into_iter().map(|[x, y]| [x, y, x, y]);
    boxes.fold(NOWHERE, union)
}

#[inline]
pub(super) fn moved(area: Area, [x, y]: [f64; 2]) -> Area {
    [area[0] + x, area[1] + y, area[2] + x, area[3] + y]
}

/// Where a point must be for `reach` around it to touch `area`.
#[inline]
pub(super) fn widened(area: Area, reach: Area) -> Area {
    [
        area[0] - reach[2],
        area[1] - reach[3],
        area[2] - reach[0],
        area[3] - reach[1],
    ]
}

#[inline]
pub(super) fn touch(a: Area, b: Area) -> bool {
    a[0] <= b[2] && b[0] <= a[2] && a[1] <= b[3] && b[1] <= a[3]
}

/// Boxes in their order, and a box around each group. Editors list near things together, so most
/// groups are passed over.
#[derive(Debug, Default)]
pub(super) struct Boxes {
    each: Vec<Area>,
    groups: Vec<Area>,
}

impl Boxes {
    /// No less than the memory of one.
    pub const BYTES: u64 = 96;

    pub fn new(each: Vec<Area>) -> Self {
        let group = |group: &[Area]| group.iter().copied().fold(NOWHERE, union);
        Self {
            groups: each.chunks(GROUP).map(group).collect(),
            each,
        }
    }

    /// The indices of those that touch an area, rising.
    pub fn touching(&self, area: Area) -> impl DoubleEndedIterator<Item = usize> {
        let groups = (0..self.groups.len()).filter(move |&it| touch(self.groups[it], area));
        let members = groups.flat_map(|it| it * GROUP..self.each.len().min((it + 1) * GROUP));
        members.filter(move |&it| touch(self.each[it], area))
    }

    /// How many boxes that looks at, at most.
    pub fn work(&self, area: Area) -> u64 {
        let each = |&group: &Area| 1 + u64::from(touch(group, area)) * GROUP as u64;
        self.groups.iter().map(each).sum()
    }
}
