//! One-line descriptions, written by a model that the user brings.
