//! Vectors for search by meaning.
