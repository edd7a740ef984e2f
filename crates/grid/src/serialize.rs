//! Serde support. Values are read back through their constructors, so stored data cannot make an
//! impossible layout or puzzle.

use crate::{
    BoxShape, Constraint, DigitSet, HouseKind, Layout, LayoutBuilder, Position, Puzzle, Rule, Shape,
};
use serde::de::{Error, MapAccess, Visitor, value::MapAccessDeserializer};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A field that is misspelt, or from a later release, may be a rule, and so is never skipped.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredLayout {
    side: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    shape: Option<Shape>,
    boxes: Option<BoxShape>,
    regions: Option<Vec<usize>>,
    #[serde(default)]
    rules: Vec<Rule>,
    #[serde(default)]
    extra_houses: Vec<Vec<usize>>,
    /// Absent where there is none, so that a release that knows no constraints reads the rest.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    constraints: Vec<Constraint>,
}

impl Serialize for Layout {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let regions = || (0..self.cell_count()).filter_map(|cell| self.box_of(cell)).collect();
        let extra = self.houses().iter().filter(|house| house.kind() == HouseKind::Extra);
        let stored = StoredLayout {
            side: self.side(),
            shape: self.shape().cloned(),
            boxes: self.box_shape(),
            regions: self.box_shape().is_none().then(regions),
            rules: self.rules().to_vec(),
            extra_houses: extra.map(|house| house.cells().to_vec()).collect(),
            constraints: self.constraints().to_vec(),
        };
        stored.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Layout {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = StoredLayout::deserialize(deserializer)?;
        let mut builder = stored.shape.map_or(Layout::builder(stored.side), Shape::builder);
        builder = stored.boxes.into_iter().fold(builder, LayoutBuilder::boxes);
        builder = stored.regions.into_iter().fold(builder, LayoutBuilder::regions);
        builder = stored.rules.into_iter().fold(builder, LayoutBuilder::rule);
        builder = stored.extra_houses.into_iter().fold(builder, LayoutBuilder::house);
        builder = stored.constraints.into_iter().fold(builder, LayoutBuilder::constraint);
        builder.build().map_err(D::Error::custom)
    }
}

/// A shape that has no name. What is left out is as in a classic puzzle.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredShape {
    /// Of each grid, such as `6x9`.
    size: Option<String>,
    /// The lowest and the highest.
    #[serde(skip_serializing_if = "Option::is_none")]
    digits: Option<[u8; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    grids: Option<Vec<Position>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    outside: Vec<Position>,
    #[serde(skip_serializing_if = "Option::is_none")]
    houses: Option<bool>,
}

/// As its name if it has one, and otherwise as an object.
impl Serialize for Shape {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if let Some(name) = self.name() {
            return serializer.serialize_str(name);
        }
        let (usual, values) = (Self::new(self.size().height(), self.size().width()), self.values());
        let stored = StoredShape {
            size: Some(self.size().to_string()),
            digits: (values != usual.values()).then(|| [*values.start(), *values.end()]),
            grids: (self.grids() != usual.grids()).then(|| self.grids().to_vec()),
            outside: self.outside().to_vec(),
            houses: (!self.has_houses()).then_some(false),
        };
        stored.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Shape {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ShapeVisitor)
    }
}

struct ShapeVisitor;

impl<'de> Visitor<'de> for ShapeVisitor {
    type Value = Shape;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("the name of a shape, or an object")
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Shape, E> {
        name.parse().map_err(E::custom)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Shape, A::Error> {
        let stored = StoredShape::deserialize(MapAccessDeserializer::new(map))?;
        let size = stored.size.as_deref().unwrap_or("9x9").parse::<BoxShape>();
        let size =
            size.map_err(|_| A::Error::custom("write the size as HEIGHTxWIDTH, such as 6x9"))?;
        let mut shape = Shape::new(size.height(), size.width()).with_outside(stored.outside);
        shape = stored.digits.into_iter().fold(shape, |to, [low, high]| to.with_values(low..=high));
        shape = stored.grids.into_iter().fold(shape, Shape::with_grids);
        Ok(shape.with_houses(stored.houses.unwrap_or(true)))
    }
}

/// As its name, such as `r3c7`.
impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Position {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        let advice = || format!("{name:?} is not a cell; write its row and column from 1, as r3c7");
        Self::from_name(&name).ok_or_else(|| D::Error::custom(advice()))
    }
}

impl Serialize for DigitSet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.iter().collect::<Vec<u8>>().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for DigitSet {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let digits = Vec::<u8>::deserialize(deserializer)?;
        if digits.contains(&0) {
            return Err(D::Error::custom("0 is not a digit"));
        }
        Ok(digits.into_iter().collect())
    }
}

#[derive(Serialize, Deserialize)]
struct StoredPuzzle {
    layout: Layout,
    cells: StoredCells,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum StoredCells {
    Givens(Vec<u8>),
    Marks(Vec<DigitSet>),
}

impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let cells = match &self.marks {
            Some(marks) => StoredCells::Marks(marks.clone()),
            None => StoredCells::Givens(self.givens.clone()),
        };
        StoredPuzzle { layout: self.layout.clone(), cells }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Puzzle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredPuzzle { layout, cells } = StoredPuzzle::deserialize(deserializer)?;
        let puzzle = match cells {
            StoredCells::Givens(givens) => Puzzle::new(layout, givens),
            StoredCells::Marks(marks) => Puzzle::from_marks(layout, marks),
        };
        puzzle.map_err(D::Error::custom)
    }
}
