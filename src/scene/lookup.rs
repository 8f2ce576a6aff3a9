//! Finds single values in a JSON document without writing it. No grid or list is made unless the path leads into it.

use serde::ser::{self, Impossible, Serialize, Serializer};
use serde_json::{Error, Value};

/// This step of a path leads to every item of a list.
pub(crate) const EACH: &str = "*";

/// There is an entry for each item that an [`EACH`] step passed, or else just one.
type Found = Vec<Option<Value>>;

/// Follows a path of keys and indices. It finds a number, a word, a truth value, a null or a pair, but no list or
/// object.
pub(super) fn look_up(document: &impl Serialize, path: &[&str]) -> Found {
    document.serialize(Lookup(path)).unwrap_or_default()
}

fn nothing() -> Found {
    vec![None]
}

/// A serializer that holds the rest of the path.
struct Lookup<'a>(&'a [&'a str]);

impl<'a> Lookup<'a> {
    fn leaf(self, value: impl Into<Value>) -> Result<Found, Error> {
        Ok(vec![self.0.is_empty().then(|| value.into())])
    }

    fn object(self) -> Result<Object<'a>, Error> {
        Ok(Object { path: self.0, is_at_key: false, found: nothing() })
    }
}

fn unsupported<T>() -> Result<T, Error> {
    Err(ser::Error::custom("no report holds a value of this kind"))
}

macro_rules! leaves {
    ($($method:ident($kind:ty)),+) => {$(
        fn $method(self, value: $kind) -> Result<Found, Error> {
            self.leaf(value)
        }
    )+};
}

impl<'a> Serializer for Lookup<'a> {
    type Ok = Found;
    type Error = Error;
    type SerializeSeq = Impossible<Found, Error>;
    type SerializeTuple = Tuple<'a>;
    type SerializeTupleStruct = Impossible<Found, Error>;
    type SerializeTupleVariant = Impossible<Found, Error>;
    type SerializeMap = Object<'a>;
    type SerializeStruct = Object<'a>;
    type SerializeStructVariant = Impossible<Found, Error>;

    leaves!(serialize_bool(bool), serialize_str(&str), serialize_bytes(&[u8]), serialize_f32(f32), serialize_f64(f64));
    leaves!(serialize_i8(i8), serialize_i16(i16), serialize_i32(i32), serialize_i64(i64));
    leaves!(serialize_u8(u8), serialize_u16(u16), serialize_u32(u32), serialize_u64(u64));

    fn serialize_char(self, value: char) -> Result<Found, Error> {
        self.leaf(value.to_string())
    }

    fn serialize_none(self) -> Result<Found, Error> {
        self.leaf(Value::Null)
    }

    fn serialize_unit(self) -> Result<Found, Error> {
        self.leaf(Value::Null)
    }

    fn serialize_unit_struct(self, _: &'static str) -> Result<Found, Error> {
        self.leaf(Value::Null)
    }

    fn serialize_unit_variant(self, _: &'static str, _: u32, variant: &'static str) -> Result<Found, Error> {
        self.leaf(variant)
    }

    fn serialize_some<T: ?Sized + Serialize>(self, value: &T) -> Result<Found, Error> {
        value.serialize(self)
    }

    fn serialize_newtype_struct<T: ?Sized + Serialize>(self, _: &'static str, value: &T) -> Result<Found, Error> {
        value.serialize(self)
    }

    /// Every list of a report comes here, with items that may not be made yet.
    fn collect_seq<I: IntoIterator<Item: Serialize>>(self, items: I) -> Result<Found, Error> {
        let Some((&step, rest)) = self.0.split_first() else { return Ok(nothing()) };
        if step == EACH {
            return Ok(items.into_iter().flat_map(|item| look_up(&item, rest)).collect());
        }
        let item = step.parse().ok().and_then(|index| items.into_iter().nth(index));
        Ok(item.map_or_else(nothing, |item| look_up(&item, rest)))
    }

    fn serialize_tuple(self, _: usize) -> Result<Tuple<'a>, Error> {
        Ok(Tuple { path: self.0, index: 0, found: Vec::new() })
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Object<'a>, Error> {
        self.object()
    }

    fn serialize_struct(self, _: &'static str, _: usize) -> Result<Object<'a>, Error> {
        self.object()
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Self::SerializeSeq, Error> {
        unsupported()
    }

    fn serialize_tuple_struct(self, _: &'static str, _: usize) -> Result<Self::SerializeTupleStruct, Error> {
        unsupported()
    }

    fn serialize_newtype_variant<T: ?Sized>(self, _: &str, _: u32, _: &str, _: &T) -> Result<Found, Error> {
        unsupported()
    }

    fn serialize_tuple_variant(self, _: &str, _: u32, _: &str, _: usize) -> Result<Impossible<Found, Error>, Error> {
        unsupported()
    }

    fn serialize_struct_variant(self, _: &str, _: u32, _: &str, _: usize) -> Result<Impossible<Found, Error>, Error> {
        unsupported()
    }
}

struct Tuple<'a> {
    path: &'a [&'a str],
    index: usize,
    found: Found,
}

impl ser::SerializeTuple for Tuple<'_> {
    type Ok = Found;
    type Error = Error;

    fn serialize_element<T: ?Sized + Serialize>(&mut self, item: &T) -> Result<(), Error> {
        match self.path {
            [] => self.found.extend(look_up(&item, &[])),
            [step, rest @ ..] if *step == EACH || step.parse() == Ok(self.index) => {
                self.found.extend(look_up(&item, rest));
            }
            _ => {}
        }
        self.index += 1;
        Ok(())
    }

    fn end(self) -> Result<Found, Error> {
        Ok(match self.path {
            [] => vec![self.found.into_iter().collect::<Option<Value>>()],
            _ if self.found.is_empty() => nothing(),
            _ => self.found,
        })
    }
}

struct Object<'a> {
    path: &'a [&'a str],
    /// This is true if the last key was the next step of the path.
    is_at_key: bool,
    found: Found,
}

impl ser::SerializeMap for Object<'_> {
    type Ok = Found;
    type Error = Error;

    fn serialize_key<T: ?Sized + Serialize>(&mut self, key: &T) -> Result<(), Error> {
        let key = serde_json::to_value(key)?;
        self.is_at_key = self.path.first().is_some_and(|&step| key == step);
        Ok(())
    }

    fn serialize_value<T: ?Sized + Serialize>(&mut self, value: &T) -> Result<(), Error> {
        if self.is_at_key {
            self.found = value.serialize(Lookup(&self.path[1..]))?;
        }
        Ok(())
    }

    fn end(self) -> Result<Found, Error> {
        Ok(self.found)
    }
}

impl ser::SerializeStruct for Object<'_> {
    type Ok = Found;
    type Error = Error;

    fn serialize_field<T: ?Sized + Serialize>(&mut self, key: &'static str, value: &T) -> Result<(), Error> {
        ser::SerializeMap::serialize_entry(self, key, value)
    }

    fn end(self) -> Result<Found, Error> {
        Ok(self.found)
    }
}

#[cfg(test)]
mod tests {
    use serde::Serialize;
    use serde_json::json;

    use super::*;

    struct EndlessGrid;

    impl Serialize for EndlessGrid {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.collect_seq(0u64..)
        }
    }

    #[derive(Serialize)]
    struct Record {
        grid: EndlessGrid,
        depth: u32,
    }

    #[test]
    fn a_grid_is_made_only_as_far_as_the_path_leads() {
        let records = vec![Record { grid: EndlessGrid, depth: 6 }, Record { grid: EndlessGrid, depth: 4 }];
        assert_eq!(look_up(&records, &[EACH, "depth"]), [Some(json!(6)), Some(json!(4))]);
        assert_eq!(look_up(&records, &[EACH, "grid"]), [None, None]);
        assert_eq!(look_up(&records, &["1", "grid", "9"]), [Some(json!(9))]);
    }
}
