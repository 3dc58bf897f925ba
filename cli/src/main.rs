//! The `lifebits` command.

fn main() {}
