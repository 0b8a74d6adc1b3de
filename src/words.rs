//! Splits identifiers and queries into words.
