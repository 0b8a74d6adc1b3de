//! Which files count, their role, and which of them changed.
