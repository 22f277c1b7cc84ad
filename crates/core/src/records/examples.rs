//! Checks records against their pinned examples.

use std::collections::HashSet;
use std::mem::discriminant;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use strum::EnumCount;

/// Asserts that there is an example of every variant, that each is written as it was read, and that
/// none can be read with a key missing, renamed or added.
#[track_caller]
pub fn pin<R: Serialize + DeserializeOwned + EnumCount>(examples: &[&str]) {
    let mut variants = HashSet::new();
    for example in examples {
        let record: R = serde_json::from_str(example).unwrap();
        assert_eq!(serde_json::to_string(&record).unwrap(), *example);
        variants.insert(discriminant(&record));
        for damaged in with_one_key_wrong(&serde_json::from_str(example).unwrap()) {
            assert!(serde_json::from_value::<R>(damaged.clone()).is_err(), "{damaged} was read");
        }
    }
    assert_eq!(variants.len(), R::COUNT, "a variant has no pinned example");
}

#[track_caller]
pub fn pin_words<R: Serialize + DeserializeOwned + EnumCount>(words: &str) {
    let quoted: Vec<_> = words.split(' ').map(|word| json!(word).to_string()).collect();
    pin::<R>(&quoted.iter().map(String::as_str).collect::<Vec<_>>());
}

fn with_one_key_wrong(value: &Value) -> Vec<Value> {
    let replacing = |pointer: String, inner: &Value| -> Vec<Value> {
        let replace = |wrong| {
            let mut copy = value.clone();
            *copy.pointer_mut(&pointer).unwrap() = wrong;
            copy
        };
        with_one_key_wrong(inner).into_iter().map(replace).collect()
    };
    match value {
        Value::Array(items) => {
            items.iter().zip(0..).flat_map(|(item, n)| replacing(format!("/{n}"), item)).collect()
        }
        Value::Object(object) => (object.iter())
            .flat_map(|(key, inner)| {
                let [mut missing, mut renamed, mut added] = [(); 3].map(|()| object.clone());
                missing.remove(key);
                renamed.remove(key);
                renamed.insert("other".into(), inner.clone());
                added.insert("other".into(), inner.clone());
                let here = [missing, renamed, added].map(Value::Object);
                here.into_iter().chain(replacing(format!("/{key}"), inner))
            })
            .collect(),
        _ => Vec::new(),
    }
}
