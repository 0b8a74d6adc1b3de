//! Infers where things belong, and gives advice.
