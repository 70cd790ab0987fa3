//! Items gathered by name.

use std::collections::HashMap;

/// Each name with its items, in order of first appearance.
pub fn in_groups<T>(items: impl Iterator<Item = (String, T)>) -> Vec<(String, Vec<T>)> {
    let (mut places, mut groups) = (HashMap::new(), Vec::new());
    for (name, item) in items {
        let place = *places.entry(name).or_insert_with_key(|name| {
            groups.push((name.clone(), Vec::new()));
            groups.len() - 1
        });
        groups[place].1.push(item);
    }
    groups
}
