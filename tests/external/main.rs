//! Tests that need other programs, which `.ci/run` installs: `cargo test --test external`.

#![cfg(unix)]

#[path = "../support/mod.rs"]
mod support;

#[cfg(target_os = "linux")]
mod autograder;
mod headers;
mod languages;
#[cfg(target_os = "linux")]
mod proxies;
mod screens;
mod starter_bots;
mod terminals;
mod tls;
