//! Typed views of a buffer. Elements are read one by one, so an accessor costs nothing for what
//! a primitive does not use.

use gltf_json::{
    self as json, Index,
    accessor::{ComponentType, Type, sparse::Sparse},
    validation::Checked::Valid,
};

use vitrine_format::gltf::slice;

use super::document::{Document, element};

/// Elements, all known to lie inside their buffer.
#[derive(Clone, Copy)]
struct Elements<'a> {
    bytes: &'a [u8],
    stride: usize,
    component: ComponentType,
}

impl<'a> Elements<'a> {
    fn new(
        (view, stride): (&'a [u8], Option<usize>),
        offset: u64,
        count: u64,
        component: ComponentType,
        width: usize,
    ) -> Result<Self, String> {
        let size = component.size() * width;
        let stride = stride.unwrap_or(size);
        if stride < size {
            return Err(format!(
                "its elements have {size} bytes, more than the byteStride of {stride}"
            ));
        }
        let length = count.checked_sub(1).map_or(0, |gaps| {
            gaps.saturating_mul(stride as u64)
                .saturating_add(size as u64)
        });
        let bytes = slice(view, offset, length)
            .ok_or_else(|| format!("its {count} elements run past the end of their buffer view"))?;
        Ok(Self {
            bytes,
            stride,
            component,
        })
    }

    /// f64 holds every component type exactly.
    fn component(&self, element: usize, lane: usize) -> f64 {
        let bytes = &self.bytes[element * self.stride + lane * self.component.size()..];
        match self.component {
            ComponentType::I8 => (bytes[0] as i8).into(),
            ComponentType::U8 => bytes[0].into(),
            ComponentType::I16 => i16::from_le_bytes([bytes[0], bytes[1]]).into(),
            ComponentType::U16 => u16::from_le_bytes([bytes[0], bytes[1]]).into(),
            ComponentType::U32 => {
                u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into()
            }
            ComponentType::F32 => {
                f32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into()
            }
        }
    }
}

/// The elements that a sparse accessor replaces.
struct Replacements<'a> {
    count: usize,
    indices: Elements<'a>,
    values: Elements<'a>,
}

impl<'a> Replacements<'a> {
    fn new(
        document: &'a Document<'_>,
        sparse: &Sparse,
        component: ComponentType,
        width: usize,
    ) -> Result<Self, String> {
        let Sparse {
            count,
            indices,
            values,
            ..
        } = sparse;
        let Valid(index_type) = indices.component_type else {
            return Err("its sparse indices have an unknown componentType".into());
        };
        let packed = |view| document.view(view).map(|(bytes, _)| (bytes, None));
        Ok(Self {
            count: count.0 as usize,
            indices: Elements::new(
                packed(indices.buffer_view)?,
                indices.byte_offset.0,
                count.0,
                index_type.0,
                1,
            )?,
            values: Elements::new(
                packed(values.buffer_view)?,
                values.byte_offset.0,
                count.0,
                component,
                width,
            )?,
        })
    }

    /// A binary search, since the format has the indices rise.
    fn find(&self, index: usize) -> Option<usize> {
        let (mut low, mut high) = (0, self.count);
        while low < high {
            let middle = low.midpoint(high);
            match (self.indices.component(middle, 0) as usize).cmp(&index) {
                std::cmp::Ordering::Less => low = middle + 1,
                std::cmp::Ordering::Greater => high = middle,
                std::cmp::Ordering::Equal => return Some(middle),
            }
        }
        None
    }
}

pub(super) struct Accessor<'a> {
    pub count: usize,
    /// Without them, all are zero.
    elements: Option<Elements<'a>>,
    replacements: Option<Replacements<'a>>,
    component: ComponentType,
    width: usize,
    normalized: bool,
}

impl<'a> Accessor<'a> {
    /// The accessor at `index`, which must be of one of the `types`.
    pub fn new(
        document: &'a Document<'_>,
        index: Index<json::Accessor>,
        types: &[Type],
    ) -> Result<Self, String> {
        let accessor = element(&document.root.accessors, index, "accessors")?;
        Self::checked(document, accessor, types).map_err(|msg| format!("accessors[{index}]: {msg}"))
    }

    /// As [`new`](Self::new), with an element for each of a primitive's vertices.
    pub fn of_vertices(
        document: &'a Document<'_>,
        index: Index<json::Accessor>,
        kind: Type,
        vertices: usize,
    ) -> Result<Self, String> {
        match Self::new(document, index, &[kind])? {
            Self { count, .. } if count < vertices => Err(format!(
                "accessors[{index}] has {count} elements, but POSITION has {vertices}"
            )),
            accessor => Ok(accessor),
        }
    }

    fn checked(
        document: &'a Document<'_>,
        accessor: &json::Accessor,
        types: &[Type],
    ) -> Result<Self, String> {
        let width = match accessor.type_ {
            Valid(found) if types.contains(&found) => found.multiplicity(),
            _ => {
                return Err(format!(
                    "its type must be {}",
                    format!("{:?}", types[0]).to_uppercase()
                ));
            }
        };
        let Valid(json::accessor::GenericComponentType(component)) = accessor.component_type else {
            return Err("its componentType is unknown".into());
        };
        let count =
            u32::try_from(accessor.count.0).map_err(|_| "its count does not fit 32 bits")?;
        let offset = accessor.byte_offset.unwrap_or_default().0;
        let elements =
            |view| Elements::new(document.view(view)?, offset, count.into(), component, width);
        let replacements = |sparse| Replacements::new(document, sparse, component, width);
        Ok(Self {
            count: count as usize,
            elements: accessor.buffer_view.map(elements).transpose()?,
            replacements: accessor.sparse.as_ref().map(replacements).transpose()?,
            component,
            width,
            normalized: accessor.normalized,
        })
    }

    pub fn holds_indices(&self) -> bool {
        use ComponentType::{U8, U16, U32};
        matches!(self.component, U8 | U16 | U32) && !self.normalized
    }

    /// Integers are read as fractions, whether or not the file says so.
    pub fn normalized(self) -> Self {
        Self {
            normalized: true,
            ..self
        }
    }

    /// The work of reading one element.
    pub fn steps(&self) -> u64 {
        let searched = self.replacements.as_ref().map_or(0, |sparse| sparse.count);
        u64::from(4 + 2 * (searched + 1).ilog2())
    }

    /// The element at an `index` below `count`. A component that it lacks is 1, as alpha needs.
    pub fn get<const N: usize>(&self, index: usize) -> [f64; N] {
        let replaced = self
            .replacements
            .as_ref()
            .and_then(|sparse| Some((sparse.values, sparse.find(index)?)));
        let source = replaced.or(self.elements.map(|elements| (elements, index)));
        std::array::from_fn(|lane| match source {
            _ if lane >= self.width => 1.0,
            Some((elements, at)) => self.normalize(elements.component(at, lane)),
            None => 0.0,
        })
    }

    fn normalize(&self, value: f64) -> f64 {
        let largest = match self.component {
            _ if !self.normalized => return value,
            ComponentType::F32 => return value,
            ComponentType::I8 => i8::MAX.into(),
            ComponentType::U8 => u8::MAX.into(),
            ComponentType::I16 => i16::MAX.into(),
            ComponentType::U16 => u16::MAX.into(),
            ComponentType::U32 => f64::from(u32::MAX),
        };
        (value / largest).max(-1.0)
    }
}
