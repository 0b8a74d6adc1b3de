//! Finds what exists already, and what has been written twice.
